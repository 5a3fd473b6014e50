//! Shares one position among many machines.
//!
//! A proof goes in rounds. A [`Combiner`] holds the results so far and lists the [`MarginTest`]s that are still needed, as
//! jobs for any solvers to run in any order. The evaluation guesses which tests those are. A wrong guess costs
//! another round, and only results ever count as proof.
//!
//! ```
//! use dots_solver::split::{Aim, Combiner, RoundOptions};
//! use dots_solver::{Limits, Solver};
//!
//! let mut combiner = Combiner::new(&"2x3".parse()?);
//! while combiner.solution()?.value().is_none() {
//!     for job in combiner.next_round(RoundOptions::new(Aim::Value, 4.try_into()?))?.jobs {
//!         let mut solver = Solver::new();
//!         for test in job {
//!             combiner.add_test(test, solver.solve_margin(&test.position, test.margin, &Limits::none()))?;
//!         }
//!     }
//! }
//! assert_eq!(combiner.solution()?.value(), Some(-2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`split`] lists every position that lies a few lines ahead instead. Their values can be combined too.

mod combine;
mod guide;
mod minimax;
mod proof_tree;
mod round;
mod sample;
mod test;

use ahash::AHashSet;
use dots_engine::{ByPlayer, Line, LineSet, Player, Position, Setup, Symmetry};

pub use self::combine::Combiner;
pub use self::round::{RoundOptions, RoundPlan};
pub use self::sample::{TestSample, sample};
pub use self::test::{Aim, MarginTest};

/// The most positions that may lie between a position and its parts, the parts included.
pub const MAX_POSITIONS: usize = 200_000;

/// Why a position could not be split, or a result could not be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SplitError {
    /// More than [`MAX_POSITIONS`] lie within this many lines.
    #[error("a depth of {0} lines passes the limit of {MAX_POSITIONS} positions")]
    TooMany(usize),
    /// The result is of a position that play cannot reach.
    #[error("this result belongs to another position")]
    Unrelated,
    /// No position has such bounds, or two results disagree.
    #[error("the bounds are impossible, or contradict another result")]
    Contradiction,
}

/// The distinct positions after `depth` more lines, in a fixed order.
///
/// A value depends only on the free lines, so the parts have no owners and the first player is to move.
/// Reflections and rotations are listed once, and lines that are never better than another are left out.
///
/// # Errors
/// If there are too many.
pub fn split(position: &Position, depth: usize) -> Result<Vec<Position>, SplitError> {
    let (mut parts, mut seen) = (vec![normal_form(position).0], AHashSet::new());
    for level in 1..=depth.min(position.free_lines().len()) {
        for position in std::mem::take(&mut parts) {
            let next = choices(&position).iter().map(|line| normal_form(&position.after(line)).0);
            parts.extend(next.filter(|&part| seen.insert(part)));
            if seen.len() > MAX_POSITIONS {
                return Err(SplitError::TooMany(level));
            }
        }
    }
    Ok(parts)
}

/// The position with no owners and the first player to move. It has the same value.
fn without_owners(position: &Position) -> Position {
    let setup = Setup { owned: ByPlayer::default(), to_move: Player::First, ..Setup::from(*position) };
    setup.build().expect("a position's lines are on its board")
}

/// One position for all that have the same free lines up to symmetry, and the symmetry that leads to it.
fn normal_form(position: &Position) -> (Position, Symmetry) {
    without_owners(position).canonical_with_symmetry()
}

/// The lines worth searching. They are picked on the normal form, so that every reflection has the same parts.
fn choices(position: &Position) -> LineSet {
    let (normal, symmetry) = normal_form(position);
    symmetry.inverse().lines(normal.lines_worth_searching(), position.size())
}

/// The line, and any other free side of its box that is on the edge of the board too, as in a corner.
///
/// Such lines border that box alone, so it makes no difference which of them is drawn.
fn equivalent_lines(position: &Position, line: Line) -> LineSet {
    let (size, frame) = (position.size(), position.size().frame());
    if frame.contains(line) { line.boxes(size).sides() & frame & position.free_lines() } else { line.into() }
}

/// The least margin from this one up that has the parity of the open boxes, as every value does.
fn possible_margin(position: &Position, margin: i32) -> i32 {
    let open = position.open_boxes().len() as i32;
    let margin = margin.clamp(-open, open + 1);
    margin + ((margin + open) & 1)
}
