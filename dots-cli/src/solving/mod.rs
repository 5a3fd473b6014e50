//! What the commands that search have in common: their flags, their limits and their progress.

pub mod batch;
pub mod checkpoint;
pub mod effort;
pub mod games;
pub mod json;
pub mod labels;
pub mod nim;
pub mod progress;
pub mod question;
pub mod ranking;
pub mod reach;
pub mod results;

use std::mem::ManuallyDrop;
use std::time::Duration;

use anyhow::anyhow;
use dots_engine::{Game, Position};
use dots_solver::{Limits, Options, Solver};

use crate::exit::{Status, bad_input};
use crate::flags::parse_time;
use crate::interrupt::{self, is_interrupted};
use crate::message::note;
use crate::resources::ResourceArgs;

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct SearchArgs {
    /// Stop after this long, such as 2s or 5min, and give what is proven [default: no limit]
    #[arg(long, value_name = "TIME", value_parser = parse_time_limit)]
    pub time_limit: Option<Duration>,

    #[command(flatten)]
    pub resources: ResourceArgs,

    /// Print one JSON object a line [default: text]
    #[arg(long)]
    pub json: bool,
}

/// Searches take seconds or more, so whoever leaves out the unit may not expect the usual one.
fn parse_time_limit(text: &str) -> anyhow::Result<Duration> {
    let time = parse_time(text)?;
    if text.parse::<f64>().is_ok() && !time.is_zero() && time < Duration::from_secs(1) {
        note(&format!("--time-limit {text} counts milliseconds; write {text}s for seconds"));
    }
    Ok(time)
}

impl SearchArgs {
    /// The time limit and Ctrl-C. Call it once the input is read, so that Ctrl-C still ends a wait for that.
    pub fn limits(&self) -> Limits<'static> {
        let mut limits = Limits::none().with_cancel(interrupt::on_ctrl_c());
        limits.time = self.time_limit;
        limits
    }
}

/// The part of a time limit that is kept back for estimates of what is left unsolved: a fifth, up to `most`.
pub fn time_for_estimates(limit: Option<Duration>, most: Duration) -> Duration {
    limit.map_or(most, |limit| (limit / 5).min(most))
}

/// The options for an estimate, with the memory that a solver's table has left.
pub fn beside(solver: &Solver, options: Options) -> Options {
    Options { memory: options.memory.saturating_sub(solver.memory_used()), ..options }
}

/// A solver that lasts until the program ends, so that nothing waits for a large table to be freed.
pub fn lasting_solver(options: Options) -> ManuallyDrop<Solver> {
    ManuallyDrop::new(Solver::with_options(options))
}

/// The game's present position, unless it is a dice game.
pub fn solvable(game: &Game) -> anyhow::Result<&Position> {
    let position = game.position();
    match game.dice() {
        None => Ok(position),
        Some(_) => Err(bad_input(anyhow!(
            "a dice game has no exact value; the same position without dice is: {position}"
        ))),
    }
}

/// How a search ended, given whether it found all that was asked.
pub fn status(answered: bool) -> Status {
    match answered {
        true => Status::Done,
        false if is_interrupted() => Status::Interrupted,
        false => Status::Limited,
    }
}
