//! A reviewed game on the board, line by line.

use dots_engine::{Game, LineSet};
use dots_solver::{Review, ReviewedMove};

/// Where a replay can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Back,
    Forward,
    /// After the last mistake comes the first.
    NextMistake,
}

/// The game as it stood after one of its lines.
pub struct Replay {
    pub game: Game,
    pub entry: ReviewedMove,
    pub index: usize,
}

impl Replay {
    /// Begins with the line that decided the game, or else with the first that was solved.
    pub fn open(whole: &Game, review: &Review) -> Option<Self> {
        let first_solved = review.unsolved().min(review.moves.len().saturating_sub(1));
        Self::at(review.decisive().unwrap_or(first_solved), whole, review)
    }

    /// `None` if there is nowhere to go.
    pub fn stepped(&self, step: Step, whole: &Game, review: &Review) -> Option<Self> {
        let index = match step {
            Step::Back => self.index.checked_sub(1)?,
            Step::Forward => self.index + 1,
            Step::NextMistake => {
                let mut round = (self.index + 1..review.moves.len()).chain(0..self.index);
                round.find(|&index| review.moves[index].better.is_some())?
            }
        };
        Self::at(index, whole, review)
    }

    fn at(index: usize, whole: &Game, review: &Review) -> Option<Self> {
        let (entry, mut game) = (*review.moves.get(index)?, Game::from(*whole.start()));
        for line in whole.lines().take(index + 1) {
            game.play(line).ok()?;
        }
        Some(Self { game, entry, index })
    }

    pub fn fresh_lines(&self) -> LineSet {
        self.entry.line.into()
    }

    pub fn headline(&self, review: &Review) -> String {
        format!("Line {} of {}", self.index + 1, review.moves.len())
    }
}
