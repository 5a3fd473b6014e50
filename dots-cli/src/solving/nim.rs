//! The search for the Nimstring part of an analysis.

use std::time::Duration;

use anyhow::anyhow;
use dots_engine::Position;
use dots_solver::Limits;
use dots_solver::nimstring::{self, Report};

use crate::exit::bad_input;
use crate::message::note;

/// Nimstring can be easy where the score is out of reach, so there it is tried for this long.
const LONG_SHOT: Duration = Duration::from_secs(10);

/// Searches within the limits of the score search. If those say not to begin, it tries for a while anyway.
pub fn find(position: &Position, limits: &Limits, memory: u64) -> anyhow::Result<Report> {
    let mut limits = limits.clone();
    if limits.nodes.take().is_some() {
        note(&format!("trying Nimstring alone, for up to {LONG_SHOT:?}"));
        limits.time = Some(LONG_SHOT);
    }
    nimstring::analyze(position, &limits, memory).ok_or_else(|| {
        bad_input(anyhow!("--nim needs the extra turn: without it there is no fight for control"))
    })
}
