//! What the analysis board shows about its position.

use dots_engine::Line;
use serde::Serialize;

use super::{AnalysisBoard, Overlay};
use crate::drawing::{analysis_svg, game_svg};
use crate::study::wording::{self, percent, score_for, the};
use crate::study::{AnalysisReport, LineReport};
use crate::text::signed;

/// What a line's mark rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum MarkKind {
    /// The final score is proven.
    Exact,
    /// The result is proven, but not the score.
    Proven,
    /// The chance is an estimate.
    Estimate,
}

/// What to write on a free line. All of it is for the player to move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LineMark {
    /// The line.
    pub line: Line,
    /// What the mark rests on.
    pub kind: MarkKind,
    /// The final score, as `13–12`; or `Win` or `Loss`; or a chance, as `62%`.
    pub label: String,
    /// At most three characters, for a small board: the final lead, as `+1`; or `W` or `L`; or the chance.
    pub short_label: String,
    /// The same in words, for a screen reader or a list.
    pub description: String,
    /// The chance, from 0 to 1.
    pub chance: f64,
    /// Whether the line is proven to be a best one, or while none is, whether it looks best.
    pub is_best: bool,
}

impl AnalysisReport {
    /// A mark for each line about which anything is known, the best first.
    pub fn marks(&self) -> Vec<LineMark> {
        self.ranked().into_iter().filter_map(|entry| self.mark(entry)).collect()
    }

    fn mark(&self, entry: &LineReport) -> Option<LineMark> {
        let (position, line, chance) = (self.position(), entry.line, entry.chance.chance?);
        let mover = position.to_move();
        let (verb, noun) = [("loses", "Loss"), ("draws", "Draw"), ("wins", "Win")][(2.0 * chance) as usize];
        let (kind, label, short_label, description) = match entry.value.value {
            Some(value) => {
                let score = score_for(mover, position.final_score(value));
                (
                    MarkKind::Exact,
                    score.clone(),
                    signed(position.lead(mover) + value),
                    format!("{verb} {score}"),
                )
            }
            None if entry.chance.proven => (MarkKind::Proven, noun.into(), entry.label(), verb.into()),
            None => {
                let description = format!("has an estimated chance of {}", percent(chance));
                (MarkKind::Estimate, entry.label(), entry.label(), description)
            }
        };
        let is_best = self.is_best(entry) || self.estimate == Some(line);
        Some(LineMark {
            line,
            kind,
            label,
            short_label,
            description: format!("{line} {description}"),
            chance,
            is_best,
        })
    }
}

impl AnalysisBoard {
    /// What is known about the position that is shown, once the first result is in.
    pub fn report(&self) -> Option<&AnalysisReport> {
        self.analyst()?.report.as_ref()
    }

    /// A mark for each line about which anything is known, the best first.
    pub fn marks(&self) -> Vec<LineMark> {
        self.report().map(AnalysisReport::marks).unwrap_or_default()
    }

    /// What the marks mean.
    pub fn legend(&self) -> String {
        format!(
            "Marks are for {}, who is to move. A score or a lead is the proven end of the game with best play, and \
             W and L are a proven win and loss. A percentage is an estimate.",
            the(self.position().to_move())
        )
    }

    /// Who wins, as far as that is proven or estimated.
    pub fn verdict(&self) -> String {
        let Some(report) = self.report() else { return "Analysing…".into() };
        report
            .estimate_sentence()
            .unwrap_or_else(|| wording::forecast(self.position(), report.solution.value.bounds()))
    }

    /// The best line, or the one that looks best.
    pub fn best_line(&self) -> Option<Line> {
        let report = self.report()?;
        let proven = report.solution.best.filter(|_| report.solution.value.value.is_some());
        self.best_play().and_then(|lines| lines.first().copied()).or(report.estimate).or(proven)
    }

    /// Best play by both sides to the end of the game, once that is proven.
    pub fn best_play(&self) -> Option<&[Line]> {
        self.analyst()?.best_play.as_deref()
    }

    /// Best play as text, with a comma wherever the turn passes.
    pub fn best_play_text(&self) -> Option<String> {
        self.best_play().filter(|lines| !lines.is_empty()).map(|lines| wording::turns(self.position(), lines))
    }

    /// The chains and loops, and the fight for control.
    pub fn overlay(&self) -> Overlay {
        Overlay::new(self.position(), self.best_play())
    }

    /// An SVG picture of the position, with or without what is known about its lines.
    pub fn picture(&self, with_analysis: bool) -> String {
        let game = self.game();
        self.report()
            .filter(|_| with_analysis)
            .map_or_else(|| game_svg(&game), |report| analysis_svg(&game, report))
    }
}
