//! An analysis as a page of text.

use std::fmt;

use dots_engine::LineSet;
use dots_engine::notation::Diagram;

use super::{AnalysisReport, LineReport, chains};
use crate::study::wording::{self, percent, the};
use crate::text::{counted, signed};

/// How many of the likeliest lines are listed under the board.
const LISTED_LINES: usize = 5;

impl LineReport {
    /// At most three characters: the value, else `W`, `D` or `L` for a proven result, else an estimated chance.
    pub fn label(&self) -> String {
        match (self.value.value, self.chance.chance) {
            (Some(value), _) => signed(value),
            (None, Some(chance)) if self.chance.proven => ["L", "D", "W"][(2.0 * chance) as usize].into(),
            (None, Some(chance)) => percent(chance),
            (None, None) => "?".into(),
        }
    }
}

impl fmt::Display for AnalysisReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.position();
        let labels = self.moves.iter().map(|entry| (entry.line.point(), entry.label()));
        let diagram = Diagram::new(position).with_labels(labels);
        writeln!(f, "{}", wording::heading(position, &diagram, self.solution.value.bounds()))?;
        if position.is_over() {
            return Ok(());
        }
        for row in [self.best_lines(), self.estimate_sentence(), self.likeliest_lines()].into_iter().flatten()
        {
            writeln!(f, "{row}")?;
        }
        writeln!(f, "{}\n", self.legend())?;
        self.write_structure(f)
    }
}

impl AnalysisReport {
    fn best_lines(&self) -> Option<String> {
        let best: LineSet =
            self.moves.iter().filter(|entry| self.is_best(entry)).map(|entry| entry.line).collect();
        let bounds = self.solution.value.bounds();
        let may_be_best = |entry: &LineReport| !self.is_best(entry) && entry.value.upper == bounds.upper;
        match best.len() {
            // Until the result is proven, the line behind the lower bound says less than the estimate does.
            0 if self.estimate.is_some() && !self.chance.proven => None,
            0 => wording::best_line(self.position(), bounds, self.solution.best),
            _ if self.moves.iter().any(may_be_best) => {
                Some(format!("Best lines: {best}, and perhaps others"))
            }
            1 => Some(format!("Best line: {best}")),
            _ => Some(format!("Best lines: {best}")),
        }
    }

    /// What is estimated about the position, unless its result is proven.
    pub fn estimate_sentence(&self) -> Option<String> {
        let (line, mover) = (self.estimate.filter(|_| !self.chance.proven)?, the(self.solution.to_move));
        Some(match self.chance.estimate() {
            Some(chance) => format!("Estimate, not proven: {mover} has a chance of {}.", percent(chance)),
            None => format!("Estimate, not proven: the expert level would draw {line}."),
        })
    }

    fn likeliest_lines(&self) -> Option<String> {
        self.chance.estimate()?;
        let ranked = self.ranked().into_iter().take(LISTED_LINES);
        let cells: Vec<_> = ranked.map(|entry| format!("{} {}", entry.line, entry.label())).collect();
        Some(format!("Likeliest lines: {}", cells.join(", ")))
    }

    /// Explains each kind of label that is on the board.
    fn legend(&self) -> String {
        let mover = the(self.solution.to_move);
        let has = |kind: fn(&LineReport) -> bool| {
            self.moves.iter().filter(|entry| entry.value.value.is_none()).any(kind)
        };
        let mut rows = Vec::new();
        if self.moves.iter().any(|entry| entry.value.value.is_some()) {
            let which = if self.is_complete() {
                "Each line shows its"
            } else {
                "A signed number or 0 is a line's proven"
            };
            rows.push(format!("{which} value for {mover}."));
        }
        if has(|entry| entry.chance.proven) {
            rows.push(format!("W and L mark lines that are proven to win and to lose for {mover}."));
        }
        if has(|entry| entry.chance.estimate().is_some()) {
            rows.push(format!("A percentage is a line's estimated chance for {mover}, with a draw as half."));
        }
        if has(|entry| entry.chance.chance.is_none()) {
            rows.push("? marks a value not yet proven.".into());
        }
        rows.join("\n")
    }

    fn write_structure(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.position();
        writeln!(
            f,
            "Chains and loops, by their boxes:{}",
            if self.chains.is_empty() { " none" } else { "" }
        )?;
        for chain in chains(position) {
            let offered = if chain.is_open() { ", on offer" } else { "" };
            writeln!(f, "  {} of {}{offered}: {}", chain.kind(), chain.length(), chain.boxes)?;
        }
        match position.safe_lines() {
            safe if safe.is_empty() => writeln!(f, "Safe lines: none")?,
            safe => writeln!(f, "Safe lines ({}): {safe}", safe.len())?,
        }
        let Some(rule) = position.long_chain_rule() else {
            return writeln!(f, "The long chain rule does not apply here.");
        };
        let count = counted(rule.long_chains.into(), "long chain", "long chains");
        writeln!(f, "Long chain rule: {} wants an even number of long chains.", the(rule.wants_even))?;
        writeln!(f, "With {count} so far, it favours {}.", the(rule.favours()))
    }
}
