//! A bot's answer: its line, its score, and what they rest on.

use dots_engine::{Line, Outcome, Position};

use crate::Bounds;

/// A bot's move, and what the bot knows about it.
///
/// ```
/// use dots_solver::bots::{Basis, Choice, Estimate};
///
/// let choice = Choice::new("f5".parse()?, Basis::Estimate(Estimate::new(0.75, 1.5)), 20_000);
/// assert_eq!((choice.margin(), choice.chance(&"5x5".parse()?)), (Some(1.5), Some(0.75)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The line to draw.
    pub line: Line,
    /// What the choice rests on, with its score.
    pub basis: Basis,
    /// The nodes searched.
    pub nodes: u64,
}

/// What a [`Choice`] rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// A finished search: the line is a best one, with this margin still to come.
    Proven(i32),
    /// Best play is proven to end the game this way, both before the line and after it. The margin is not proven.
    Outcome(Outcome),
    /// An opening book, whose lines are proven to keep the outcome.
    Book,
    /// An evaluation, or a search that stops short of the end of the game.
    Estimate(Estimate),
    /// An exact search that was cut short with these bounds on the position's value.
    Unproven(Bounds),
    /// A rule of thumb, or a line that needs no thought.
    Habit,
}

/// A score that is not proven, for the player who draws the line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    chance: Option<f32>,
    margin: f32,
}

/// An estimate never holds a NaN.
impl Eq for Estimate {}

impl Estimate {
    /// An expected result from 0 to 1, where a draw counts ½, and an expected margin still to come.
    ///
    /// A number out of range counts as the nearest in range, and a NaN as an even game.
    pub fn new(chance: f32, margin: f32) -> Self {
        let chance = if chance.is_nan() { 0.5 } else { chance.clamp(0.0, 1.0) };
        Self { chance: Some(chance), ..Self::of_margin(margin) }
    }

    /// An expected margin alone.
    pub fn of_margin(margin: f32) -> Self {
        let widest = Bounds::WIDEST.upper as f32;
        Self { chance: None, margin: if margin.is_nan() { 0.0 } else { margin.clamp(-widest, widest) } }
    }

    /// The expected result from 0 to 1, if it was estimated.
    pub fn chance(self) -> Option<f32> {
        self.chance
    }

    /// The expected margin still to come.
    pub fn margin(self) -> f32 {
        self.margin
    }
}

impl Choice {
    /// A choice that took `nodes` to make. For one by habit, use `Choice::from(line)`.
    pub fn new(line: Line, basis: Basis, nodes: u64) -> Self {
        Self { line, basis, nodes }
    }

    /// The margin still to come for the player who draws the line, if it is proven or estimated.
    pub fn margin(&self) -> Option<f32> {
        match self.basis {
            Basis::Proven(value) => Some(value as f32),
            Basis::Estimate(estimate) => Some(estimate.margin),
            _ => None,
        }
    }

    /// The expected result for the player who draws the line in `position`, if it is proven or estimated.
    /// A win counts 1 and a draw ½.
    pub fn chance(&self, position: &Position) -> Option<f32> {
        let outcome = match self.basis {
            Basis::Proven(value) => Outcome::of_score(position.final_score(value)),
            Basis::Outcome(outcome) => outcome,
            Basis::Estimate(estimate) => return estimate.chance,
            _ => return None,
        };
        Some(outcome.winner().map_or(0.5, |winner| f32::from(winner == position.to_move())))
    }
}

/// A choice by habit.
impl From<Line> for Choice {
    fn from(line: Line) -> Self {
        Self::new(line, Basis::Habit, 0)
    }
}
