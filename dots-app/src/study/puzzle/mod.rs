//! Puzzles: positions that the mover wins by few lines, none of them the obvious one.

mod generate;
mod progress;
mod sheet;
mod theme;
mod trainer;

use dots_engine::{Game, Line, Size};
use serde::{Deserialize, Serialize};

pub use self::progress::{Attempt, PuzzleProgress, PuzzleTally};
pub use self::sheet::puzzle_sheet;
pub use self::theme::{Difficulty, Theme};
pub use self::trainer::Trainer;
use super::{Exercise, Extent, Goal};

/// Which puzzle is wanted. The same request gives the same puzzle on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleRequest {
    /// The board.
    pub size: Size,
    /// Whether the outer edge is drawn before the first move.
    pub frame: bool,
    /// The theme, or `None` to leave it to the seed.
    pub theme: Option<Theme>,
    /// The difficulty, or `None` to leave it to the seed.
    pub difficulty: Option<Difficulty>,
    /// Where all chance comes from.
    #[serde(with = "crate::stored::as_text")]
    pub seed: u64,
}

/// A position in which the player to move wins, proven by the solver.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Puzzle {
    /// The game that leads to it.
    pub position: Game,
    /// Every line that wins, in reading order.
    pub solutions: Vec<Line>,
    /// The idea that it turns on.
    pub theme: Theme,
    /// How hard it is.
    pub difficulty: Difficulty,
    /// The final score with best play, as `[first, second]`.
    pub final_score: [u8; 2],
    /// An obvious line, which does not win.
    pub obvious: Line,
    /// Why the obvious line fails.
    pub why: String,
}

impl Puzzle {
    /// The puzzle to be played out, with the computer resisting.
    pub fn exercise(&self) -> Exercise {
        Exercise::new(self.position.clone(), Goal::Win, Extent::Game)
    }

    /// As in "Second player (B) to move and win."
    pub fn task(&self) -> String {
        let mover = self.position.position().to_move();
        format!("{mover} ({}) to move and win.", mover.letter())
    }

    /// The winning lines and the score with best play, as a sentence.
    pub fn answer(&self) -> String {
        let mover = self.position.position().to_move();
        let [own, other] = [mover, mover.opponent()].map(|player| self.final_score[player as usize]);
        let names: Vec<_> = self.solutions.iter().map(Line::to_string).collect();
        format!("{} wins, and best play ends {own}–{other}.", names.join(" or "))
    }
}

impl PuzzleRequest {
    /// The request for the puzzle after this one.
    #[must_use]
    pub fn next(self) -> Self {
        use rand::{Rng, SeedableRng};
        // Neighbouring seeds must not begin the same series.
        Self { seed: rand_chacha::ChaCha8Rng::seed_from_u64(!self.seed).next_u64(), ..self }
    }

    /// What to say when [`Self::generate`] finds no puzzle.
    pub fn refusal(&self) -> String {
        match self.theme.zip(self.difficulty) {
            Some((theme, difficulty)) if !theme.difficulties().contains(&difficulty) => {
                let names: Vec<_> = theme.difficulties().iter().map(|other| other.name()).collect();
                format!("puzzles of the theme {} are only {}", theme.name(), names.join(" or "))
            }
            _ => format!("no such puzzle was found on {}; try another size, theme or difficulty", self.size),
        }
    }
}
