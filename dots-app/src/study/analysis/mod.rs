//! A position's analysis: what is known about each of its lines, and its chains.

mod nim;
mod page;

use dots_engine::{BoxId, Game, Line, Player, Position};
use dots_solver::Analysis;
use serde::{Deserialize, Serialize};

pub use self::nim::{NimRegion, NimReport, Nimber};
use super::wording::has_best_line;
use super::{Chance, Ranking, SolutionReport, Value};

/// A position with the value or the chance of each free line. `Display` gives the page of `dots analyze`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AnalysisReport {
    /// What is proven about the position.
    #[serde(flatten)]
    pub solution: SolutionReport,
    /// The mover's chance.
    #[serde(flatten)]
    pub chance: Chance,
    /// The line that looks best, unless the value is proven.
    pub estimate: Option<Line>,
    /// Every free line, in reading order.
    pub moves: Vec<LineReport>,
    /// The chains and loops, longest first.
    pub chains: Vec<ChainReport>,
    /// The lines that give no box its third or fourth side.
    pub safe_lines: Vec<Line>,
    /// Who gets control if no more long chains form, where the rule applies.
    pub long_chain_rule_favours: Option<Player>,
    /// Nimstring, if it was asked for.
    #[serde(flatten)]
    pub nim: Option<NimReport>,
}

/// What is known about one free line, for the player who draws it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LineReport {
    /// The line.
    pub line: Line,
    /// Its value, the boxes that it closes included.
    #[serde(flatten)]
    pub value: Value,
    /// Its chance.
    #[serde(flatten)]
    pub chance: Chance,
}

/// A chain or a loop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChainReport {
    /// Its boxes, in reading order.
    pub boxes: Vec<BoxId>,
    /// Whether it closes on itself.
    #[serde(rename = "loop")]
    pub is_loop: bool,
    /// Whether one of its boxes can be taken.
    pub on_offer: bool,
}

impl AnalysisReport {
    /// Joins what is proven about the game's present position with an estimate of the rest.
    pub fn new(game: &Game, analysis: &Analysis, ranking: Option<&Ranking>) -> Self {
        let (position, bounds) = (game.position(), analysis.solution.bounds);
        let moves = analysis.lines.iter().map(|entry| LineReport {
            line: entry.line,
            value: entry.bounds.into(),
            chance: Chance::new(
                position,
                entry.bounds,
                ranking.and_then(|ranking| ranking.chance_of(entry.line)),
            ),
        });
        let chains = chains(position).into_iter().map(|chain| ChainReport {
            boxes: chain.boxes.in_reading_order(),
            is_loop: chain.is_loop(),
            on_offer: chain.is_open(),
        });
        let mut report = Self {
            solution: SolutionReport::new(game, &analysis.solution),
            chance: Chance::new(position, bounds, ranking.and_then(|ranking| ranking.chance)),
            estimate: None,
            moves: moves.collect(),
            chains: chains.collect(),
            safe_lines: position.safe_lines().in_reading_order(),
            long_chain_rule_favours: position.long_chain_rule().map(|rule| rule.favours()),
            nim: None,
        };
        if let Some(ranking) = ranking.filter(|_| bounds.exact().is_none()) {
            // A proof may have overtaken the ranking's own choice.
            report.estimate = report.ranked().first().map(|entry| entry.line).or(Some(ranking.best));
            if !has_best_line(position, bounds) {
                report.solution.best = report.estimate;
            }
        }
        report
    }

    /// The position.
    pub fn position(&self) -> &Position {
        self.solution.position.position()
    }

    /// Whether every line's value is exact.
    pub fn is_complete(&self) -> bool {
        self.moves.iter().all(|entry| entry.value.value.is_some())
    }

    /// Whether the line is proven to be a best one.
    pub fn is_best(&self, entry: &LineReport) -> bool {
        entry.value.lower == self.solution.value.upper
    }

    /// The lines that have a chance, the best first.
    pub fn ranked(&self) -> Vec<&LineReport> {
        let mut lines: Vec<_> = self.moves.iter().filter(|entry| entry.chance.chance.is_some()).collect();
        let chance = |entry: &LineReport| entry.chance.chance.unwrap_or_default();
        lines.sort_by(|one, other| {
            chance(other).total_cmp(&chance(one)).then(other.value.lower.cmp(&one.value.lower))
        });
        lines
    }
}

/// Longest first.
fn chains(position: &Position) -> Vec<dots_engine::Chain> {
    let mut chains: Vec<_> = position.chains().collect();
    chains.sort_by_key(|chain| std::cmp::Reverse(chain.length()));
    chains
}
