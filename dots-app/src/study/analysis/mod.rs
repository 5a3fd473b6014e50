//! A position's analysis: what is known about each of its lines, and its chains.

mod nim;
mod page;

use std::cmp::Ordering;

use dots_engine::{BoxId, Game, Line, Player, Position};
use dots_solver::{Analysis, LineValue};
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
    /// Every free line: the best first if there is a ranking, and else in reading order.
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
        let position = game.position();
        let joined = ranking.map(|ranking| ranking.added_to(position, analysis));
        let analysis = joined.as_ref().unwrap_or(analysis);
        let line_report = |entry: &LineValue| {
            let estimate = ranking.and_then(|ranking| ranking.chance_of(entry.line));
            let chance = Chance::new(position, entry.bounds, estimate);
            LineReport { line: entry.line, value: entry.bounds.into(), chance }
        };
        let mut moves: Vec<_> = analysis.lines.iter().map(line_report).collect();
        let (mut solution, bounds) =
            (SolutionReport::new(game, &analysis.solution), analysis.solution.bounds);
        let (mut estimate, has_chances) = (None, moves.iter().all(|entry| entry.chance.chance.is_some()));
        if let Some(ranking) = ranking {
            moves.sort_by_cached_key(|entry| ranking.lines().position(|(line, _)| line == entry.line));
            moves.sort_by(LineReport::best_first);
            // A proof may have overtaken the ranking's own choice.
            let top = moves.first().filter(|entry| entry.chance.chance.is_some_and(|chance| chance > 0.0));
            estimate = bounds.exact().is_none().then(|| top.map_or(ranking.best(), |entry| entry.line));
            solution.best = estimate.filter(|_| !has_best_line(position, bounds)).or(solution.best);
        }
        let chains = chains(position).into_iter().map(|chain| ChainReport {
            boxes: chain.boxes.in_reading_order(),
            is_loop: chain.is_loop(),
            on_offer: chain.is_open(),
        });
        Self {
            solution,
            chance: Chance::new(
                position,
                bounds,
                moves
                    .iter()
                    .min_by(|one, other| one.best_first(other))
                    .and_then(|entry| entry.chance.chance)
                    .filter(|_| has_chances),
            ),
            estimate,
            moves,
            chains: chains.collect(),
            safe_lines: position.safe_lines().in_reading_order(),
            long_chain_rule_favours: position.long_chain_rule().map(|rule| rule.favours()),
            nim: None,
        }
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
        lines.sort_by(|one, other| one.best_first(other));
        lines
    }
}

impl LineReport {
    fn best_first(&self, other: &Self) -> Ordering {
        let chance = |entry: &Self| entry.chance.chance.unwrap_or_default();
        chance(other).total_cmp(&chance(self)).then(other.value.lower.cmp(&self.value.lower))
    }
}

/// Longest first.
fn chains(position: &Position) -> Vec<dots_engine::Chain> {
    let mut chains: Vec<_> = position.chains().collect();
    chains.sort_by_key(|chain| std::cmp::Reverse(chain.length()));
    chains
}
