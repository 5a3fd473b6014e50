//! The lines of a position that is not solved, in the order of their chances.

use dots_engine::{Line, Position};
use dots_solver::bots::{Bot, Expert};
use dots_solver::evaluation::{self, LineEstimate};
use dots_solver::{Analysis, Bounds, Limits, Options};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use super::chance::result;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct RankedLine {
    line: Line,
    chance: f32,
    /// Whether the solver proved the line's result on the way.
    is_proven: bool,
}

/// What a search with the learned evaluation believes about a position, for the player to move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ranking {
    best: Line,
    /// The best first. There are none without the extra turn, where the evaluation does not hold.
    lines: Vec<RankedLine>,
}

impl Ranking {
    /// Estimates a position within the limits, which may be spent already. `None` if the game is over.
    pub fn search(position: &Position, limits: &Limits, options: Options) -> Option<Self> {
        let Some(evaluation) = evaluation::search(position, limits, options) else {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
            let choice = Expert::new(options).choose(&(*position).into(), limits, &mut rng)?;
            return Some(Self { best: choice.line, lines: Vec::new() });
        };
        let ranked = |&LineEstimate { line, chance, is_proven, .. }| RankedLine { line, chance, is_proven };
        Some(Self { best: evaluation.best()?.line, lines: evaluation.lines.iter().map(ranked).collect() })
    }

    /// The line that looks best.
    pub fn best(&self) -> Line {
        self.best
    }

    /// The lines with their chances, the best first.
    pub fn lines(&self) -> impl Iterator<Item = (Line, f64)> {
        self.lines.iter().map(|entry| (entry.line, entry.chance.into()))
    }

    /// The chance of a line.
    pub fn chance_of(&self, line: Line) -> Option<f64> {
        self.lines().find(|entry| entry.0 == line).map(|entry| entry.1)
    }

    /// The analysis of the same position, with the results that this search proved as tighter bounds.
    pub(super) fn added_to(&self, position: &Position, analysis: &Analysis) -> Analysis {
        let mut analysis = analysis.clone();
        let Analysis { solution, lines, .. } = &mut analysis;
        for proven in self.lines.iter().filter(|entry| entry.is_proven) {
            let Some(entry) = lines.iter_mut().find(|entry| entry.line == proven.line) else { continue };
            let margins = (entry.bounds.lower..=entry.bounds.upper).step_by(2);
            let margins = margins.filter(|&margin| result(position, margin) == f64::from(proven.chance));
            if let Some((lower, upper)) = margins.clone().min().zip(margins.max()) {
                entry.bounds = Bounds { lower, upper };
            }
            if entry.bounds.lower > solution.bounds.lower {
                (solution.bounds.lower, solution.best) = (entry.bounds.lower, Some(entry.line));
            }
        }
        let most = lines.iter().map(|entry| entry.bounds.upper).max();
        solution.bounds.upper = most.map_or(solution.bounds.upper, |most| most.min(solution.bounds.upper));
        analysis
    }
}
