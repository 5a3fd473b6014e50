//! What a proof has to show, and the tests that it is made of.

use std::fmt;
use std::ops::RangeInclusive;

use dots_engine::{Line, Position};

use super::{normal_form, possible_margin};
use crate::Bounds;

/// What a proof has to show about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// The exact value.
    Value,
    /// Only whether the game is won, drawn or lost.
    Outcome,
    /// Only whether the mover can get this margin.
    AtLeast(i32),
}

impl Aim {
    /// Whether these bounds on the position's value show it.
    pub fn is_met(self, position: &Position, bounds: Bounds) -> bool {
        self.margins(position, bounds).all(|margin| bounds.reaches(margin).is_some())
    }

    /// The tests that the aim rests on and the bounds leave open, by rising margin.
    pub(super) fn open_tests(self, position: &Position, bounds: Bounds) -> Vec<MarginTest> {
        let mut tests: Vec<_> =
            self.margins(position, bounds).map(|margin| MarginTest::new(*position, margin)).collect();
        tests.retain(|test| bounds.reaches(test.margin).is_none());
        tests.dedup();
        tests
    }

    fn margins(self, position: &Position, bounds: Bounds) -> RangeInclusive<i32> {
        let to_draw = -position.lead(position.to_move());
        match self {
            Self::Value => bounds.lower..=bounds.upper,
            Self::Outcome => to_draw..=to_draw + 1,
            Self::AtLeast(margin) => margin..=margin,
        }
    }
}

/// The question "can the player to move get at least this margin?", which
/// [`Solver::solve_margin`](crate::Solver::solve_margin) answers. It is shown as `3x3 drawn=d3 >= 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MarginTest {
    /// The position.
    pub position: Position,
    /// The margin still to come.
    pub margin: i32,
}

impl MarginTest {
    /// The margin is rounded up to one that the position can have.
    fn new(position: Position, margin: i32) -> Self {
        Self { position, margin: possible_margin(&position, margin) }
    }

    /// One test for all that ask the same.
    pub(super) fn normalized(self) -> Self {
        Self::new(normal_form(&self.position).0, self.margin)
    }

    /// The test after a line, and whether the same player moves there. If so, the line passes this test when that
    /// one passes, and otherwise when it fails.
    pub(super) fn after(self, line: Line) -> (Self, bool) {
        let position = self.position.after(line);
        let needed = self.margin - self.position.captures(line).len() as i32;
        let keeps_turn = position.to_move() == self.position.to_move();
        (Self::new(position, if keeps_turn { needed } else { 1 - needed }), keeps_turn)
    }
}

impl fmt::Display for MarginTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} >= {}", self.position, self.margin)
    }
}
