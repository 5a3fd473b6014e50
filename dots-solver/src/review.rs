//! Finds the mistakes of a game.

use std::time::Duration;

use dots_engine::{ByPlayer, Game, Line, Outcome, Position};

use crate::{Bounds, Budget, Limits, Solver};

/// What a search proved about each line of a game. See [`Solver::review`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// Every line, in the order played.
    pub moves: Vec<ReviewedMove>,
    /// The bounds on the value of the last position, which is 0 if the game is over.
    pub end: Bounds,
    /// The positions whose moves were examined.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

/// One line of a [`Review`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReviewedMove {
    /// The position that the line was drawn in.
    pub position: Position,
    /// The line.
    pub line: Line,
    /// The value of the line for the player who drew it, if that was proven.
    pub played: Option<i32>,
    /// The bounds on the value of the position.
    pub bounds: Bounds,
    /// A line that gets the lower bound, if that is more than `line` gets.
    pub better: Option<Line>,
}

/// A way of giving boxes away by choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    /// Gives away this many boxes, although there was a safe line or a box to take.
    Sacrifice(u8),
    /// Declines the last two boxes of a chain, or four of a loop, so that the opponent must move on.
    DoubleDeal(u8),
}

impl ReviewedMove {
    /// How far the line's value falls short of the best, if that was proven. A box given up counts 2.
    pub fn loss(&self) -> Option<i32> {
        Some(self.bounds.exact()? - self.played?)
    }

    /// The final score with best play after the line, if that was proven.
    pub fn score_after(&self) -> Option<ByPlayer<u8>> {
        self.played.map(|value| self.position.final_score(value))
    }

    /// Whether the line is proven to have turned a win into a draw or a loss, or a draw into a loss.
    pub fn changed_outcome(&self) -> bool {
        let before = Outcome::of_score(self.position.final_score(self.bounds.lower));
        self.score_after().is_some_and(|score| Outcome::of_score(score) != before)
    }

    /// What the line gives away by choice, whether or not it was right to.
    pub fn tactic(&self) -> Option<Tactic> {
        let Self { position, line, .. } = *self;
        let given = position.giveaway(line);
        if given == 0 || !position.captures(line).is_empty() {
            return None;
        }
        let may_decline = position.offer().filter(|offer| offer.double_deal.is_some());
        if may_decline.is_some_and(|offer| offer.boxes.sides().contains(line))
            && matches!(given, 2 | 4)
            && !position.is_loony(line)
        {
            return Some(Tactic::DoubleDeal(given));
        }
        let had_choice = !(position.safe_lines() | position.capturing_lines()).is_empty();
        had_choice.then_some(Tactic::Sacrifice(given))
    }
}

impl Review {
    /// A review that has judged no line.
    fn unsearched(game: &Game) -> Self {
        let unjudged = |position, line| ReviewedMove {
            position,
            line,
            played: None,
            bounds: Bounds::trivial(&position),
            better: None,
        };
        let moves =
            game.replay().filter_map(|(position, entry)| Some(unjudged(position, entry.line?))).collect();
        Self { moves, end: Bounds::trivial(game.position()), nodes: 0, elapsed: Duration::ZERO }
    }

    /// How many lines at the start of the game have no proven loss. All later lines have one.
    pub fn unsolved(&self) -> usize {
        self.moves.partition_point(|entry| entry.loss().is_none())
    }

    /// The index of the last line that is proven to have changed the result: the one that lost the game, or in
    /// a draw the one that let the win go.
    pub fn decisive(&self) -> Option<usize> {
        self.moves.iter().rposition(ReviewedMove::changed_outcome)
    }
}

impl Solver {
    /// Judges the lines of a game from the last to the first, until a limit is reached.
    ///
    /// Each position is a little harder than the one after it and reuses that one's work. Dice are ignored,
    /// and the review stops at a pass. [`Progress::lines_done`](crate::Progress::lines_done)
    /// counts the lines judged.
    ///
    /// ```
    /// # use dots_solver::{Limits, Solver};
    /// // The second player takes both boxes of a chain, where declining them with g4 was right.
    /// let game = "3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4 e4".parse()?;
    /// let review = Solver::new().review(&game, &Limits::none());
    /// let last = review.moves.last().unwrap();
    /// assert_eq!((last.loss(), last.better), (Some(2), Some("g4".parse()?)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(&mut self, game: &Game, limits: &Limits) -> Review {
        let (mut review, mut budget) = (Review::unsearched(game), Budget::new(limits));
        budget.set_best(review.end, None);
        let end = self.solve(game.position(), &budget.left());
        budget.add(end.nodes);
        let mut later = (*game.position(), end.bounds);
        for (lines_done, entry) in review.moves.iter_mut().rev().enumerate() {
            if later.1.exact().is_none() || entry.position.after(entry.line) != later.0 {
                break;
            }
            budget.describe(|progress| progress.lines_done = lines_done);
            self.judge(entry, later.1.through(&entry.position, entry.line).lower, &mut budget);
            later = (entry.position, entry.bounds);
        }
        Review { end: end.bounds, nodes: budget.nodes(), elapsed: budget.elapsed(), ..review }
    }

    /// The line played proves a lower bound, so a good line costs a single test: that nothing beats it.
    fn judge(&mut self, entry: &mut ReviewedMove, played: i32, budget: &mut Budget) {
        (entry.played, entry.bounds.lower) = (Some(played), played);
        while entry.bounds.exact().is_none() {
            budget.set_best(entry.bounds, entry.better.or(Some(entry.line)));
            let target = entry.bounds.lower + 2;
            let test = self.solve_margin(&entry.position, target, &budget.left());
            budget.add(test.nodes);
            match test.bounds.reaches(target) {
                Some(true) => (entry.bounds.lower, entry.better) = (test.bounds.lower, test.best),
                Some(false) => entry.bounds.upper = entry.bounds.lower,
                None => return,
            }
        }
    }
}
