//! A host for the controller that runs every job at once and keeps the record in memory.

use std::ops::{Deref, DerefMut};

use dots_app::play::{Action, Controller, Opponent, Settings, Worker};
use dots_app::record::Record;
use dots_engine::Line;
use dots_solver::{Limits, Options};

/// With nodes in place of the clock, a seed repeats a game under any load.
const NODES: u64 = 200_000;

pub struct TestHost {
    controller: Controller,
    worker: Worker,
    pub record: Record,
}

pub fn controller(size: &str, change: impl FnOnce(&mut Settings)) -> TestHost {
    let mut settings = Settings { size: size.parse().unwrap(), ..Settings::default() };
    change(&mut settings);
    TestHost::new(settings, 1)
}

pub fn two_players(settings: &mut Settings) {
    settings.opponent = Opponent::Person;
}

pub fn line(name: &str) -> Line {
    name.parse().unwrap()
}

pub fn worker() -> Worker {
    Worker::new(Options { memory: 4 << 20, ..Options::default().single_threaded() })
}

impl TestHost {
    pub fn new(settings: Settings, seed: u8) -> Self {
        Self {
            controller: Controller::new(settings, [seed; 32]),
            worker: worker(),
            record: Record::default(),
        }
    }

    /// Runs the job, if there is one, and takes one step.
    pub fn step(&mut self) {
        if let Some(job) = self.controller.job().cloned() {
            self.controller.submit(self.worker.run(job, &Limits::none().with_nodes(NODES)));
        }
        self.advance();
    }

    pub fn catch_up(&mut self) {
        while self.is_busy() {
            self.step();
        }
        while let Some(game) = self.take_finished() {
            let tally = self.record.add(game);
            self.recorded(Ok(tally));
        }
    }

    /// Starts, and throws for people, until one of them may draw a line or the game is over.
    pub fn reach_line(&mut self) {
        self.act(Action::Start).ok();
        self.catch_up();
        while self.act(Action::Throw).is_ok() {
            self.catch_up();
        }
    }

    pub fn draw_all(&mut self, names: &str) {
        for name in names.split(' ') {
            self.act(Action::Draw(line(name))).unwrap();
        }
    }

    pub fn play_out(&mut self) {
        self.reach_line();
        while let Some(line) = self.game().legal_lines().first() {
            self.act(Action::Draw(line)).unwrap();
            self.reach_line();
        }
    }
}

impl Deref for TestHost {
    type Target = Controller;

    fn deref(&self) -> &Controller {
        &self.controller
    }
}

impl DerefMut for TestHost {
    fn deref_mut(&mut self) -> &mut Controller {
        &mut self.controller
    }
}
