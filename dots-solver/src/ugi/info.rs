//! The `info` lines that an engine writes.

use std::time::Duration;

use dots_engine::Position;

use crate::Bounds;
use crate::bots::{Basis, Choice};

/// An estimated chance stays this far from 0 and 1, so that rounding cannot make it look certain.
const LEAST_DOUBT: f32 = 0.001;

/// What a search found. Scores are the mover's final margin at 100 a box, and only a proven one is called `score`.
pub(super) fn of_choice(position: &Position, choice: &Choice, elapsed: Duration) -> String {
    let lead = position.lead(position.to_move());
    let score = match choice.basis {
        Basis::Proven(value) => {
            format!("depth {} score cp {}", position.free_lines().len(), 100 * (lead + value))
        }
        Basis::Unproven(bounds) => format!("depth 1 score cp {} lowerbound", 100 * (lead + bounds.lower)),
        Basis::Estimate(estimate) => {
            format!("depth 1 estimate cp {}", (100.0 * (lead as f32 + estimate.margin())).round() as i32)
        }
        _ => "depth 1".into(),
    };
    let (nodes, speed) = (choice.nodes, u128::from(choice.nodes) * 1_000_000 / elapsed.as_micros().max(1));
    let (chance, time) = (chance(position, choice).unwrap_or_default(), elapsed.as_millis());
    format!("info {score}{chance} time {time} nodes {nodes} nps {speed} pv {}\n", choice.line)
}

fn chance(position: &Position, choice: &Choice) -> Option<String> {
    // The bounds of a search that was cut short, or the boxes already taken, may settle the outcome.
    let bounds = if let Basis::Unproven(bounds) = choice.basis { bounds } else { Bounds::trivial(position) };
    let basis = bounds.outcome(position).map_or(choice.basis, Basis::Outcome);
    let chance = Choice { basis, ..*choice }.chance(position)?;
    Some(match basis {
        Basis::Estimate(_) => format!(" chance {:.3}", chance.clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT)),
        _ => format!(" chance {chance} proven"),
    })
}

/// A line of free text. Characters that could drive a terminal are written as escapes.
pub(super) fn string(text: &str) -> String {
    let show = |c: char| if c.is_ascii_graphic() { c.to_string() } else { c.escape_debug().to_string() };
    format!("info string {}\n", text.chars().map(show).collect::<String>())
}

pub(super) fn error(cause: impl std::fmt::Display) -> String {
    string(&format!("error: {cause}"))
}
