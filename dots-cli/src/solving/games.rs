//! Reviews a file of games side by side, one game to a thread.

use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

use anyhow::anyhow;
use dots_app::study::{ReviewedGame, Reviewer, SolutionReport, Summary};
use dots_engine::notation::Reading;
use dots_solver::{Limits, Options, Solver};
use indicatif::ProgressBar;
use serde::Serialize;

use super::{SearchArgs, effort, json};
use crate::exit::{Status, bad_input};
use crate::input::Games;
use crate::interrupt::is_interrupted;
use crate::message::{bar_style, counted, note, say};
use crate::output::print;

/// What the threads share.
struct Work {
    /// The games that are left, and the place in the file of the last one taken.
    games: Mutex<(Games, u64)>,
    tally: Mutex<FileSummary>,
    free: Option<usize>,
    limits: Limits<'static>,
    bar: ProgressBar,
}

#[derive(Default, Serialize)]
struct FileSummary {
    #[serde(flatten)]
    summary: Summary,
    unreadable: usize,
    with_dice: usize,
    seconds: f64,
}

/// Judges the lines from `free` free lines on, and prints the summary. A bad game is reported, and the rest go on.
pub fn review_all(games: Games, free: Option<usize>, search: SearchArgs) -> anyhow::Result<Status> {
    let bar = ProgressBar::no_length().with_style(bar_style("{elapsed:>2} {human_pos} games reviewed"));
    let limits = search.limits().with_time(search.time_limit.unwrap_or(Reviewer::DEFAULT_TIME));
    let work = Work { games: Mutex::new((games, 0)), tally: Mutex::default(), free, limits, bar };
    let (options, started) = (search.resources.options(), Instant::now());
    let review = || work.review(options.shared_by(options.threads));
    thread::scope(|scope| {
        for _ in 1..options.threads.get() {
            // The other threads do the work of one that the system refuses.
            thread::Builder::new().spawn_scoped(scope, review).ok();
        }
        review();
    });
    work.bar.finish_and_clear();

    let mut tally = lock(&work.tally);
    tally.seconds = SolutionReport::seconds(started.elapsed());
    let FileSummary { summary, unreadable, with_dice, seconds } = &*tally;
    if *with_dice > 0 {
        note(&format!("left out {}: dice games have no exact values", counted(*with_dice, "game", "games")));
    }
    if summary.games == 0 && !is_interrupted() {
        return Err(bad_input(anyhow!("there is no game to review")));
    }
    print(|out| match search.json {
        true => json::write_line(out, &*tally),
        false => {
            writeln!(out, "{summary}")?;
            Ok(effort::write_effort(out, summary.nodes, *seconds)?)
        }
    })?;
    match unreadable {
        0 => Ok(super::status(summary.cut_short == 0 && !is_interrupted())),
        _ => Err(bad_input(anyhow!("{} could not be read", counted(*unreadable, "game", "games")))),
    }
}

impl Work {
    /// Takes games until none is left.
    fn review(&self, options: Options) {
        while let Some((reading, place)) = self.next_game() {
            // Games share few positions, and a table that was kept would only grow.
            let mut solver = Solver::with_options(options);
            match ReviewedGame::new(reading, place, self.free, &mut solver, &self.limits) {
                _ if is_interrupted() => {}
                Some(game) => lock(&self.tally).summary.add(&game),
                None => lock(&self.tally).with_dice += 1,
            }
            self.bar.inc(1);
        }
    }

    /// Bad games are reported under the lock, so their messages keep the file's order.
    fn next_game(&self) -> Option<(Reading, u64)> {
        let (games, place) = &mut *lock(&self.games);
        while !is_interrupted() {
            *place += 1;
            match games.next()? {
                Ok(reading) => return Some((reading, *place)),
                Err(error) => {
                    self.bar.suspend(|| say("error", &format!("{error:#}")));
                    lock(&self.tally).unreadable += 1;
                }
            }
        }
        None
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
