//! A review as a page of text.

use std::fmt;

use dots_engine::notation::Diagram;

use super::{ChartRow, Judgement, ReviewReport};
use crate::text::counted;

/// A row of a review's page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PageRow {
    /// Text that may be wrapped. It is empty between two paragraphs.
    Text(String),
    /// A row of the chart.
    Chart(ChartRow),
    /// A rule across the chart, with this caption.
    Rule(String),
}

impl fmt::Display for PageRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Chart(row) => row.fmt(f),
            Self::Rule(caption) => write!(f, "{:─^72}", format!(" {caption} ")),
        }
    }
}

/// The rows of [`ReviewReport::page`].
impl fmt::Display for ReviewReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.page().iter().try_for_each(|row| writeln!(f, "{row}"))
    }
}

impl ReviewReport {
    /// The result, the turning point, the chart and the mistakes.
    pub fn page(&self) -> Vec<PageRow> {
        let mut page = vec![PageRow::Text(self.result.clone()), PageRow::Text(self.conclusion.clone())];
        if self.moves.iter().any(|entry| entry.chance.chance.is_some() || entry.estimate.is_some()) {
            page.extend(self.chart_legend().into_iter().map(PageRow::Text));
            page.push(PageRow::Chart(self.chart_heading()));
            for (before, row) in self.chart() {
                if before == self.unsolved && before > self.given {
                    let free =
                        counted(self.position_after(before).free_lines().len(), "free line", "free lines");
                    page.push(PageRow::Rule(format!("The unsolved opening ends here, with {free}")));
                }
                page.push(PageRow::Chart(row));
            }
        }
        page.extend(self.mistakes().into_iter().map(PageRow::Text));
        page
    }

    fn chart_legend(&self) -> Vec<String> {
        let whose = self.voice.possessive(self.voice.viewpoint());
        let scores = self.moves.iter().any(|entry| entry.final_score.is_some());
        let chances = self.moves.iter().any(|entry| entry.chance.estimate().is_some());
        let rows = [
            Some(String::new()),
            scores.then(|| format!("The final score with best play after each line, {whose} boxes first.")),
            chances.then(|| format!("A figure with ~ is {whose} chance: an estimate, not proven.")),
            (!scores && !chances).then(|| "Estimates, not proven: what the expert level would draw.".into()),
            Some(String::new()),
        ];
        rows.into_iter().flatten().collect()
    }

    /// A paragraph for the likely mistakes, and one for the proven ones.
    fn mistakes(&self) -> Vec<String> {
        let mut rows = Vec::new();
        for (judgement, heading) in
            [(Judgement::LikelyMistake, "Likely mistakes:"), (Judgement::Mistake, "Mistakes:")]
        {
            let mut entries =
                (1..).zip(&self.moves).filter(|(_, entry)| entry.judgement == judgement).peekable();
            if entries.peek().is_some() {
                rows.extend([String::new(), heading.into()]);
            }
            for (number, entry) in entries {
                let verdict =
                    entry.verdict_on(&format!("{}{}", entry.line, self.turn_aside(number)), &self.voice);
                rows.push(format!("{number:>4}. {verdict}"));
                rows.extend(
                    entry.remarks(&self.voice).iter().skip(1).map(|remark| format!("      {remark}")),
                );
            }
        }
        let is_clean = self.moves.iter().all(|entry| entry.judgement != Judgement::Mistake);
        if is_clean && self.unsolved < self.moves.len() {
            let when = if self.unsolved > self.given { " after the unsolved opening" } else { "" };
            rows.extend([String::new(), format!("Neither player made a mistake{when}.")]);
        }
        rows
    }

    fn turn_aside(&self, number: usize) -> String {
        let turn = self.moves[number - 1].turn;
        if turn == number { String::new() } else { format!(" (turn {turn})") }
    }

    /// The board at the turning point, and the command that analyses it.
    pub fn closer_look(&self) -> Option<String> {
        let number = self.turning_point?;
        let entry = &self.moves[number - 1];
        let (line, better) = (entry.line, entry.better.or(entry.estimate)?);
        let labels = [(line.point(), "?".into()), (better.point(), "!".into())];
        let board = Diagram::new(&self.position_after(number - 1)).with_labels(labels);
        // With other dots and no caption, it is passed over when the whole page is pasted back.
        let board = board.to_string().replace('+', "·");
        let width = board.lines().next()?.chars().count();
        let board: String = board.lines().map(|row| format!("{row:.width$}\n")).collect();
        Some(format!(
            "Before line {number}{}, with ? on {line} and ! on {better}:\n\n{board}\n\
             For the value of every line there: dots analyze {}",
            self.turn_aside(number),
            self.game_after(number - 1)
        ))
    }
}
