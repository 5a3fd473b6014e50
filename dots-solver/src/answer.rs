//! What the solver reports.

use std::time::Duration;

use dots_engine::{Line, Outcome, Position};

/// Proven limits on a value, both inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The player to move can get at least this margin.
    pub lower: i32,
    /// The opponent can hold them to this margin.
    pub upper: i32,
}

impl Bounds {
    /// What holds for every position of every board.
    pub(crate) const WIDEST: Self = Self { lower: -64, upper: 64 };

    /// What holds without any search: nobody wins more than the open boxes.
    pub fn trivial(position: &Position) -> Self {
        let open = position.open_boxes().len() as i32;
        Self { lower: -open, upper: open }
    }

    /// The value, if the bounds meet.
    pub fn exact(self) -> Option<i32> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// The result of the game from `position`, if the bounds on its value settle it.
    pub fn outcome(self, position: &Position) -> Option<Outcome> {
        let [worst, best] =
            [self.lower, self.upper].map(|margin| Outcome::of_score(position.final_score(margin)));
        (worst == best).then_some(worst)
    }

    /// The mover's result from `position`, if the bounds settle it: 1 for a win, ½ for a draw and 0 for a loss.
    pub fn chance(self, position: &Position) -> Option<f32> {
        Some(self.outcome(position)?.winner().map_or(0.5, |winner| f32::from(winner == position.to_move())))
    }

    /// The bounds on a line's value in `position`, given these on the position after it.
    #[must_use]
    pub fn through(self, position: &Position, line: Line) -> Self {
        let closed = position.captures(line).len() as i32;
        match position.after(line).to_move() == position.to_move() {
            true => Self { lower: closed + self.lower, upper: closed + self.upper },
            false => Self { lower: closed - self.upper, upper: closed - self.lower },
        }
    }

    /// What a test of `target` has proven: `bound` is a lower bound if it reaches the target, else an upper one.
    #[inline(always)]
    pub(crate) fn from_test(target: i32, bound: i32) -> Self {
        if bound >= target {
            Self { lower: bound, ..Self::WIDEST }
        } else {
            Self { upper: bound, ..Self::WIDEST }
        }
    }

    /// What both prove together.
    #[inline(always)]
    #[must_use]
    pub fn meet(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// Whether the value is at least `target`, if the bounds tell.
    #[inline]
    pub fn reaches(self, target: i32) -> Option<bool> {
        (self.lower >= target || self.upper < target).then_some(self.lower >= target)
    }
}

/// What a search proved about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The proven bounds on the value.
    pub bounds: Bounds,
    /// A line that gets at least the lower bound, so a best line once the bounds meet. `None` if the game is over.
    pub best: Option<Line>,
    /// The positions whose moves were examined.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

impl Solution {
    /// What holds without any search, with a sensible line. It stands in where a position is out of reach.
    pub fn unsearched(position: &Position) -> Self {
        let cheapest = || {
            position
                .free_lines()
                .iter()
                .min_by_key(|&line| (position.giveaway(line), position.is_loony(line)))
        };
        let best = position.capturing_lines().first().or(position.safe_lines().first()).or_else(cheapest);
        Self { bounds: Bounds::trivial(position), best, nodes: 0, elapsed: Duration::ZERO }
    }

    /// The exact value, if it was proven.
    pub fn value(&self) -> Option<i32> {
        self.bounds.exact()
    }

    /// What two searches of the same position prove together, with the work of both.
    #[must_use]
    pub fn joined(self, other: Self) -> Self {
        Self {
            bounds: self.bounds.meet(other.bounds),
            best: if other.bounds.lower > self.bounds.lower { other.best } else { self.best },
            nodes: self.nodes + other.nodes,
            elapsed: self.elapsed + other.elapsed,
        }
    }
}

/// What a search proved about one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineValue {
    /// The line.
    pub line: Line,
    /// The margin still to come for the player who draws it, the boxes that it closes included.
    pub bounds: Bounds,
}

/// What a search proved about a position and each of its lines.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The position's value, with the nodes and the time of the whole analysis.
    pub solution: Solution,
    /// Every free line, in reading order.
    pub lines: Vec<LineValue>,
}

impl Analysis {
    /// What holds without any search. It stands in where a position is out of reach.
    pub fn unsearched(position: &Position) -> Self {
        Self::implied_by(position, Solution::unsearched(position))
    }

    /// What the bounds on a position say about its lines.
    pub(crate) fn implied_by(position: &Position, solution: Solution) -> Self {
        let open = position.open_boxes().len() as i32;
        let entry = |line| {
            let closed = position.captures(line).len() as i32;
            let lower = if solution.best == Some(line) { solution.bounds.lower } else { -open };
            LineValue { line, bounds: Bounds { lower: lower.max(2 * closed - open), ..solution.bounds } }
        };
        Self { solution, lines: position.free_lines().in_reading_order().into_iter().map(entry).collect() }
    }

    /// Whether every line's value is exact.
    pub fn is_complete(&self) -> bool {
        self.lines.iter().all(|entry| entry.bounds.exact().is_some())
    }

    /// The lines proven to be best.
    pub fn best_lines(&self) -> impl Iterator<Item = Line> {
        self.lines
            .iter()
            .filter(|entry| entry.bounds.lower == self.solution.bounds.upper)
            .map(|entry| entry.line)
    }
}
