//! How a person has done at the puzzles, as it is kept between visits.

use serde::{Deserialize, Serialize};

use super::{Difficulty, Theme};
use crate::stored::Stored;

/// How one puzzle went. It counts as solved only without a wrong line or a look at the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// The puzzle's theme.
    pub theme: Theme,
    /// The puzzle's difficulty.
    pub difficulty: Difficulty,
    /// Whether it was solved.
    pub solved: bool,
}

/// A count of puzzles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PuzzleTally {
    /// How many were tried.
    pub tried: u32,
    /// How many of those were solved.
    pub solved: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct TallyRow {
    theme: Theme,
    difficulty: Difficulty,
    #[serde(flatten)]
    tally: PuzzleTally,
}

/// The puzzles tried and solved. A host reads it afresh before it adds an attempt, in case another window has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleProgress {
    version: u64,
    tallies: Vec<TallyRow>,
    streak: u32,
    best_streak: u32,
}

impl Stored for PuzzleProgress {
    const VERSION: u64 = 1;
}

impl Default for PuzzleProgress {
    fn default() -> Self {
        Self { version: Self::VERSION, tallies: Vec::new(), streak: 0, best_streak: 0 }
    }
}

impl PuzzleProgress {
    /// Counts an attempt.
    pub fn add(&mut self, Attempt { theme, difficulty, solved }: Attempt) {
        let tally =
            self.tally(Some(theme), Some(difficulty)).plus(PuzzleTally { tried: 1, solved: solved.into() });
        self.tallies.retain(|row| (row.theme, row.difficulty) != (theme, difficulty));
        self.tallies.push(TallyRow { theme, difficulty, tally });
        self.streak = if solved { self.streak.saturating_add(1) } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
    }

    /// The count for a theme and a difficulty, where `None` stands for all.
    pub fn tally(&self, theme: Option<Theme>, difficulty: Option<Difficulty>) -> PuzzleTally {
        let is_wanted = |row: &&TallyRow| {
            theme.is_none_or(|one| one == row.theme) && difficulty.is_none_or(|one| one == row.difficulty)
        };
        self.tallies.iter().filter(is_wanted).fold(PuzzleTally::default(), |sum, row| sum.plus(row.tally))
    }

    /// The totals and the streak, in sentences.
    pub fn summary(&self) -> String {
        match self.tally(None, None) {
            PuzzleTally { tried: 0, .. } => "No puzzle tried yet.".into(),
            PuzzleTally { tried, solved } => {
                format!(
                    "Solved {solved} of {tried}. In a row: {}, and at best {}.",
                    self.streak, self.best_streak
                )
            }
        }
    }
}

impl PuzzleTally {
    fn plus(self, other: Self) -> Self {
        Self {
            tried: self.tried.saturating_add(other.tried),
            solved: self.solved.saturating_add(other.solved),
        }
    }
}
