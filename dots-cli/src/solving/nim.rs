//! The search for the Nimstring part of an analysis.

use std::time::Duration;

use anyhow::anyhow;
use dots_engine::Position;
use dots_solver::nimstring::{self, Report};
use dots_solver::{Limits, Reach};

use crate::exit::bad_input;
use crate::message::note;

pub const NEEDS_EXTRA_TURN: &str = "--nim needs the extra turn: without it there is no fight for control";

/// Nimstring can be easy where the score is out of reach, so there it is tried for this long.
const LONG_SHOT: Duration = Duration::from_secs(10);

/// Searches within the limits of the score search. If the score is out of reach, it tries for a while anyway.
pub fn find(position: &Position, reach: Reach, limits: &Limits, memory: u64) -> anyhow::Result<Report> {
    let mut limits = limits.clone();
    if reach == Reach::OutOfReach {
        note(&format!("trying Nimstring alone, for up to {LONG_SHOT:?}"));
        limits.time = Some(LONG_SHOT);
    }
    nimstring::analyze(position, &limits, memory).ok_or_else(|| bad_input(anyhow!(NEEDS_EXTRA_TURN)))
}
