//! The thread that searches for a UGI engine, so that commands are still answered meanwhile.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use dots_engine::Game;
use dots_solver::bots::{Basis, Bot, Choice, Level};
use dots_solver::{Cancel, Limits};
use rand::rngs::Xoshiro256PlusPlus;

use super::{Config, less_overhead};
use crate::protocol::ugi::{FOREVER, Go};

/// How many searches a script may send ahead before reading pauses.
const QUEUE: usize = 256;

enum Job {
    Reset(Config),
    Search(Box<Game>, Go, Cancel),
}

/// Runs searches in the order given and prints their answers.
pub struct Searcher {
    /// Each queued job holds a handle, so ours is the only one exactly when no job is waiting or running.
    thinker: Arc<Mutex<Thinker>>,
    jobs: SyncSender<(Arc<Mutex<Thinker>>, Job)>,
    thread: JoinHandle<io::Result<()>>,
    level: Level,
    /// Shared by all searches since the last `stop`.
    cancel: Cancel,
    awaits_stop: bool,
}

impl Searcher {
    pub fn start(config: Config) -> Self {
        let (jobs, queue) = mpsc::sync_channel::<(Arc<Mutex<Thinker>>, Job)>(QUEUE);
        let thread = thread::spawn(|| queue.into_iter().try_for_each(|(thinker, job)| run(&thinker, job)));
        let thinker = Arc::new(Mutex::new(Thinker::new(config)));
        Self { thinker, jobs, thread, level: config.level, cancel: Cancel::new(), awaits_stop: false }
    }

    /// Later searches use a fresh player.
    pub fn reset(&mut self, config: Config) -> io::Result<()> {
        self.level = config.level;
        self.submit(Job::Reset(config), true)
    }

    pub fn search(&mut self, game: Game, go: Go) -> io::Result<()> {
        self.awaits_stop = go.infinite;
        let is_instant = self.level <= Level::Medium && !go.infinite;
        self.submit(Job::Search(Box::new(game), go, self.cancel.clone()), is_instant)
    }

    /// Waking the thread takes far longer than an instant job, so that is done here if nothing comes before it.
    fn submit(&self, job: Job, is_instant: bool) -> io::Result<()> {
        if is_instant && Arc::strong_count(&self.thinker) == 1 {
            run(&self.thinker, job)
        } else {
            // The thread ends early only if it cannot write, which `finish` reports.
            self.jobs.send((Arc::clone(&self.thinker), job)).ok();
            Ok(())
        }
    }

    /// Whether a search is running that only `stop` ends.
    pub fn awaits_stop(&self) -> bool {
        self.awaits_stop
    }

    pub fn stop(&mut self) {
        std::mem::take(&mut self.cancel).cancel();
        self.awaits_stop = false;
        self.thread.thread().unpark();
    }

    /// Waits until every search has answered.
    pub fn finish(mut self) -> io::Result<()> {
        if self.awaits_stop {
            self.stop();
        }
        drop(self.jobs);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn run(thinker: &Mutex<Thinker>, job: Job) -> io::Result<()> {
    let mut thinker = thinker.lock().expect("no search has panicked");
    match job {
        Job::Reset(config) => *thinker = Thinker::new(config),
        Job::Search(game, go, cancel) => thinker.answer(&game, &go, &cancel)?,
    }
    Ok(())
}

struct Thinker {
    bot: Box<dyn Bot>,
    rng: Xoshiro256PlusPlus,
}

impl Thinker {
    fn new(config: Config) -> Self {
        Self { bot: config.level.bot(config.options), rng: config.rng() }
    }

    fn answer(&mut self, game: &Game, go: &Go, cancel: &Cancel) -> io::Result<()> {
        let started = Instant::now();
        let choice = self.bot.choose(game, &limits(game, go).with_cancel(cancel.clone()), &mut self.rng);
        let mut text = choice.map_or_else(
            || "info string no line can be drawn\n".into(),
            |choice| info(game, &choice, started.elapsed()),
        );
        if go.infinite {
            io::stdout().write_all(std::mem::take(&mut text).as_bytes())?;
            while !cancel.is_cancelled() {
                thread::park();
            }
        }
        let best = choice.map_or_else(|| "none".into(), |choice| choice.line.to_string());
        io::stdout().write_all(format!("{text}bestmove {best}\n").as_bytes())
    }
}

fn limits(game: &Game, go: &Go) -> Limits<'static> {
    let on_clock = go.time_on_clock(game.position());
    // The search has no depth to limit, so each ply doubles a budget of nodes instead.
    let for_depth = go.depth.map(|depth| 1000 << depth.min(50));
    let mut limits = Limits::none();
    limits.time = [on_clock, go.movetime.map(less_overhead), go.infinite.then_some(FOREVER)]
        .into_iter()
        .flatten()
        .min();
    limits.nodes = [go.nodes, for_depth].into_iter().flatten().min();
    limits
}

/// A score is given only when proven: the mover's final margin, at 100 a box.
fn info(game: &Game, choice: &Choice, elapsed: Duration) -> String {
    let position = game.position();
    let score = |value| 100 * (position.lead(position.to_move()) + value);
    let mut text = match choice.basis {
        Basis::Proven(value) => {
            format!("info depth {} score cp {}", position.free_lines().len(), score(value))
        }
        Basis::Unproven(bounds) => format!("info depth 1 score cp {} lowerbound", score(bounds.lower)),
        _ => "info depth 1".into(),
    };
    let (nodes, speed) = (choice.nodes, u128::from(choice.nodes) * 1_000_000 / elapsed.as_micros().max(1));
    writeln!(text, " time {} nodes {nodes} nps {speed} pv {}", elapsed.as_millis(), choice.line).ok();
    text
}
