//! The expert level's suggestions, for the positions that the exact search left unsolved.

use std::time::Duration;

use dots_engine::{Line, Position};
use dots_solver::bots::{Bot, Expert};
use dots_solver::{Limits, Options};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::interrupt::{is_interrupted, on_ctrl_c};

/// The estimates may have one part in this many of a time limit.
const TIME_PARTS: u32 = 5;
const MOST_TIME: Duration = Duration::from_secs(2);

/// The time for all the estimates of a command, which is kept back from its time limit.
pub fn time_within(limit: Option<Duration>) -> Duration {
    limit.map_or(MOST_TIME, |limit| (limit / TIME_PARTS).min(MOST_TIME))
}

/// A line for each position, in equal shares of the time. After Ctrl-C there are no more.
pub fn lines(positions: &[Position], time: Duration, options: Options) -> Vec<Option<Line>> {
    let share = time / positions.len().max(1) as u32;
    let limits = Limits::none().with_time(share).with_cancel(on_ctrl_c());
    let (mut expert, mut rng) = (Expert::new(options), Xoshiro256PlusPlus::seed_from_u64(0));
    let suggest = |&position: &Position| {
        let choice = expert.choose(&position.into(), &limits, &mut rng);
        choice.map(|choice| choice.line).filter(|_| !is_interrupted())
    };
    positions.iter().map(suggest).collect()
}

/// The sentence for the line to draw next.
pub fn sentence(line: Line) -> String {
    format!("Estimate, not proven: the expert level would draw {line}.")
}
