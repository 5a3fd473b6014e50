//! From games to standings, and the forms in which those are shown.
//!
//! A [`Scoreboard`] counts the games of one match as they come. [`Standings`] join the scoreboards of any
//! number of matches, and rate the players.

pub mod csv;
mod elo;
pub mod html;
mod json;
mod ratings;
mod scoreboard;
pub mod sprt;
mod standings;
mod stats;
mod tables;
mod text;

use std::io::Write;

pub use self::scoreboard::{GameOutcome, Scoreboard};
pub use self::standings::{MatchResults, Standings};
pub use self::stats::{Wdl, half_points};
pub use self::text::fault_notes;
use crate::output;
use crate::solving::json::write_line;

/// Hashes equal games alike throughout a run, whichever match they come from.
pub const STEADY_HASHER: ahash::RandomState = ahash::RandomState::with_seeds(1, 2, 3, 4);

pub fn print(standings: &Standings, as_json: bool) -> anyhow::Result<()> {
    output::print(|out| {
        if as_json {
            write_line(out, &json::summary(standings))
        } else {
            Ok(writeln!(out, "{}", text::to_text(standings))?)
        }
    })
}
