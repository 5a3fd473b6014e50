//! An analysis as a label to train on.

use std::fmt;

use dots_engine::notation::open_spiel_action;
use dots_engine::{Line, Position, Rules};
use serde::Serialize;

use crate::study::{AnalysisReport, wording};

/// An analysis with its lines as OpenSpiel numbers them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OpenSpielLabels {
    /// The actions that lead to the position. `None` after a set-up or in a variant, which OpenSpiel cannot play.
    pub history: Option<Vec<usize>>,
    /// The action of the best line.
    pub best_action: Option<usize>,
    /// The actions of the free lines, from the least.
    pub legal_actions: Vec<usize>,
    /// An entry for every action of the board: its value, or `None` if it is drawn or unproven.
    pub action_values: Vec<Option<i32>>,
    /// An entry for every action of the board: its chance, or `None` if it is drawn or has none.
    pub action_chances: Vec<Option<f64>>,
}

impl From<&AnalysisReport> for OpenSpielLabels {
    fn from(report: &AnalysisReport) -> Self {
        let (game, size) = (&report.solution.position, report.position().size());
        let action = |line| open_spiel_action(line, size);
        let is_playable = *game.start() == Position::new(size, Rules::STANDARD);
        let mut labels = Self {
            history: is_playable.then(|| game.lines().filter_map(action).collect()),
            best_action: report.solution.best.and_then(action),
            legal_actions: Vec::with_capacity(report.moves.len()),
            action_values: vec![None; size.lines().len()],
            action_chances: vec![None; size.lines().len()],
        };
        for (action, entry) in report.moves.iter().filter_map(|entry| Some((action(entry.line)?, entry))) {
            labels.legal_actions.push(action);
            labels.action_values[action] = entry.value.value;
            labels.action_chances[action] = entry.chance.chance;
        }
        labels.legal_actions.sort_unstable();
        labels
    }
}

/// One row with tabs between the position, its value, the best line, each line with its value, and any nim-value.
/// With `as_actions`, lines are given by OpenSpiel's numbers.
pub fn label_row(report: &AnalysisReport, as_actions: bool) -> impl fmt::Display {
    let position = report.position();
    let name = move |line: Line| {
        fmt::from_fn(move |f| match as_actions.then(|| open_spiel_action(line, position.size())).flatten() {
            Some(action) => write!(f, "{action}"),
            None => write!(f, "{line}"),
        })
    };
    fmt::from_fn(move |f| {
        let whole = report.solution.value.bounds();
        write!(f, "{}\t{}\t", report.solution.position, wording::value(whole))?;
        match report.solution.best.filter(|_| wording::has_best_line(position, whole)) {
            Some(best) => write!(f, "{}\t", name(best))?,
            None => f.write_str("-\t")?,
        }
        for (nth, entry) in report.moves.iter().enumerate() {
            write!(f, "{}{}=", if nth == 0 { "" } else { " " }, name(entry.line))?;
            match entry.value.value {
                Some(0) => f.write_str("0")?,
                Some(value) => write!(f, "{value:+}")?,
                None => f.write_str("?")?,
            }
        }
        match report.nim.as_ref().map(|nim| nim.nim) {
            Some(Some(nim)) => write!(f, "\t{nim}"),
            Some(None) => f.write_str("\t?"),
            None => Ok(()),
        }
    })
}
