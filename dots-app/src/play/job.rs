//! The computer's thinking, as data that can cross to a thread or a web worker and back.

use dots_engine::{Game, Line};
use dots_solver::bots::{Basis, Bot, Level};
use dots_solver::{Limits, Options};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use serde::{Deserialize, Serialize};

use crate::stored::as_text;

/// A question for a [`Worker`]: the computer's next line, or a hint. Its seed makes it differ from every other job.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Job {
    pub(super) game: Game,
    #[serde(with = "as_text")]
    pub(super) level: Level,
    pub(super) seed: [u8; 32],
}

impl Job {
    /// The level that is asked.
    pub fn level(&self) -> Level {
        self.level
    }
}

/// A job with its answer, for [`Controller::submit`](super::Controller::submit).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JobResult {
    pub(super) job: Job,
    /// `None` only if the job's game had no legal line.
    pub(super) suggestion: Option<Suggestion>,
}

/// A line that a level would draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suggestion {
    /// The line.
    pub line: Line,
    /// What it rests on.
    pub certainty: Certainty,
}

/// How sure a [`Suggestion`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Certainty {
    /// No other line may be drawn.
    Forced,
    /// A search proved that no line is better.
    Best,
    /// A search proved that no line has a better outcome, though one may have a better score.
    Outcome,
    /// It is from the opening book.
    Book,
    /// A guess, from a search that did not reach the end of the game.
    Estimate,
    /// A guess, by rule of thumb.
    Habit,
}

impl Certainty {
    /// Whether the line is proven, and no guess.
    pub fn is_proven(self) -> bool {
        !matches!(self, Self::Estimate | Self::Habit)
    }

    /// A sentence that says so.
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Forced => "It is proven: no other line may be drawn.",
            Self::Best => "It is proven to be a best line.",
            Self::Outcome => "It is proven to keep the best result, if not the best score.",
            Self::Book => "It is proven, and comes from the opening book.",
            Self::Estimate => "It is a guess, from a search that did not reach the end.",
            Self::Habit => "It is a guess, by rule of thumb.",
        }
    }

    fn of(basis: Basis) -> Self {
        match basis {
            Basis::Proven(_) => Self::Best,
            Basis::Outcome(_) => Self::Outcome,
            Basis::Book => Self::Book,
            Basis::Unproven(_) | Basis::Estimate(_) => Self::Estimate,
            _ => Self::Habit,
        }
    }
}

/// Runs jobs. It keeps each level's player from one job to the next, for the sake of its table.
pub struct Worker {
    options: Options,
    bots: Vec<(Level, Box<dyn Bot>)>,
}

impl Worker {
    /// A worker whose players search with these options.
    pub fn new(options: Options) -> Self {
        Self { options, bots: Vec::new() }
    }

    /// Thinks for the level's own time, unless the limits say otherwise or stop it.
    pub fn run(&mut self, job: Job, limits: &Limits) -> JobResult {
        let known = self.bots.iter().position(|(level, _)| *level == job.level);
        let index = known.unwrap_or_else(|| {
            self.bots.push((job.level, job.level.bot(self.options)));
            self.bots.len() - 1
        });
        let choice = self.bots[index].1.choose(&job.game, limits, &mut ChaCha20Rng::from_seed(job.seed));
        let is_forced = job.game.legal_lines().len() == 1;
        let suggestion = choice.map(|choice| Suggestion {
            line: choice.line,
            certainty: if is_forced { Certainty::Forced } else { Certainty::of(choice.basis) },
        });
        JobResult { job, suggestion }
    }
}
