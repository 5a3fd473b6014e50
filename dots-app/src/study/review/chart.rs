//! The course of a game: points for a graph, and rows for a chart in text.

use std::fmt;

use dots_engine::Player;
use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use super::{Judgement, MoveReport, ReviewReport};
use crate::study::Chance;
use crate::study::wording::{padded, percent};

/// The characters on each side of the chart's axis.
const BAR_WIDTH: usize = 8;
/// The least height of a proven win, which is above that of any estimate.
const WIN_HEIGHT: f64 = 0.6;

/// How the game stands after some lines, for the voice's viewpoint.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GraphPoint {
    /// How many lines are drawn.
    pub lines: usize,
    /// The chance.
    #[serde(flatten)]
    pub chance: Chance,
    /// The final lead in boxes with best play, if it is proven.
    pub lead: Option<i32>,
    /// From −1 to 1, for drawing estimates and proofs on one scale. Estimates stay under 0.6 either way, and
    /// proven wins rise from there with their lead. `None` if nothing is known.
    pub height: Option<f64>,
}

/// A bar of the chart. The viewpoint's bars go to the right of the axis, and the opponent's to the left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bar {
    /// Whose lead it shows.
    pub player: Player,
    /// Its characters, padded to the width of its side.
    pub text: String,
}

/// A row of the chart in text, in pieces that a screen can colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChartRow {
    /// The columns before the bars.
    pub columns: String,
    /// The bars to the left and to the right of the axis.
    pub bars: [Bar; 2],
    /// What follows the bars.
    pub notes: String,
}

impl ChartRow {
    /// What stands between the two bars.
    pub const AXIS: &str = "│";
}

impl fmt::Display for ChartRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { columns, bars: [left, right], notes } = self;
        f.write_str(format!("{columns}{}{}{}{notes}", left.text, Self::AXIS, right.text).trim_end())
    }
}

impl ReviewReport {
    /// A point for the start and one after each line.
    pub fn graph(&self) -> Vec<GraphPoint> {
        let viewpoint = self.voice.viewpoint();
        let lead = |score: [u8; 2]| {
            i32::from(score[viewpoint as usize]) - i32::from(score[viewpoint.opponent() as usize])
        };
        let first = self.moves.first().filter(|entry| entry.loss.is_some());
        let start_score = first.and_then(|entry| entry.better_score.or(entry.final_score));
        let start = (self.start.seen_by(viewpoint == Player::First), start_score);
        let rest = self
            .moves
            .iter()
            .map(|entry| (entry.chance.seen_by(entry.player == viewpoint), entry.final_score));
        let points: Vec<_> =
            [start].into_iter().chain(rest).map(|(chance, score)| (chance, score.map(lead))).collect();
        let widest =
            points.iter().filter_map(|point| point.1).map(i32::abs).max().unwrap_or(0).max(BAR_WIDTH as i32);
        let point = |(lines, (chance, lead)): (usize, (Chance, Option<i32>))| {
            let extra = (1.0 - WIN_HEIGHT) * f64::from(lead.unwrap_or(0)) / f64::from(widest);
            let height = chance.chance.map(|chance| WIN_HEIGHT * (2.0 * chance - 1.0) + extra);
            GraphPoint { lines, chance, lead, height }
        };
        points.into_iter().enumerate().map(point).collect()
    }

    fn player_width(&self) -> usize {
        Player::BOTH
            .map(|player| self.voice.label(player).width())
            .into_iter()
            .fold("Player".len(), usize::max)
    }

    /// The headings of the chart's columns.
    pub(super) fn chart_heading(&self) -> ChartRow {
        let viewpoint = self.voice.viewpoint();
        let left = format!("{} ", self.voice.label(viewpoint.opponent()));
        let gap = " ".repeat((BAR_WIDTH + 1).saturating_sub(left.width()).max(1));
        ChartRow {
            columns: format!("{:>7}  {}  Line     Score {gap}", "No.", padded("Player", self.player_width())),
            bars: [
                Bar { player: viewpoint.opponent(), text: left },
                Bar { player: viewpoint, text: format!(" {}", self.voice.label(viewpoint)) },
            ],
            notes: String::new(),
        }
    }

    /// The rows of the chart, each with the number of lines before it.
    pub(super) fn chart(&self) -> Vec<(usize, ChartRow)> {
        let graph = self.graph();
        let widest = graph.iter().filter_map(|point| point.lead).map(i32::unsigned_abs).max().unwrap_or(0);
        let rows = self.moves.chunk_by(share_a_row).scan(0, |done, run| {
            let before = std::mem::replace(done, *done + run.len());
            Some((before, self.chart_row(run, &graph[*done], widest as usize)))
        });
        rows.collect()
    }

    /// The row for a run of lines, after which the game stands at `point`.
    fn chart_row(&self, run: &[MoveReport], point: &GraphPoint, widest: usize) -> ChartRow {
        let (first, last, number) = (&run[0], &run[run.len() - 1], point.lines);
        let (numbers, lines) = match run.len() {
            1 => (number.to_string(), first.line.to_string()),
            2 => (format!("{}–{number}", number - 1), format!("{} {}", first.line, last.line)),
            count => (format!("{}–{number}", number + 1 - count), format!("{}…{}", first.line, last.line)),
        };
        let is_shared = run.iter().any(|entry| entry.player != first.player);
        let player =
            padded(if is_shared { "both" } else { self.voice.label(first.player) }, self.player_width());
        let (score, share, symbol) = match (last.final_score, point.lead, point.chance.estimate()) {
            (Some(score), Some(lead), _) => {
                (self.voice.score(score), f64::from(lead) / widest.max(BAR_WIDTH) as f64, "█")
            }
            (.., Some(chance)) => (format!("~{}", percent(chance)), 2.0 * chance - 1.0, "░"),
            // The result is proven, but not the score.
            _ if point.chance.chance == Some(1.0) => ("win".into(), 1.0 / BAR_WIDTH as f64, "█"),
            _ if point.chance.chance == Some(0.0) => ("loss".into(), -1.0 / BAR_WIDTH as f64, "█"),
            _ => ("?".into(), 0.0, " "),
        };
        let bar = |share: f64| symbol.repeat((share.max(0.0) * BAR_WIDTH as f64 - 0.25).ceil() as usize);
        let viewpoint = self.voice.viewpoint();
        ChartRow {
            columns: format!("{numbers:>7}  {player}  {lines:7}  {score:^5}  "),
            bars: [
                Bar { player: viewpoint.opponent(), text: format!("{:>BAR_WIDTH$}", bar(-share)) },
                Bar { player: viewpoint, text: format!("{:BAR_WIDTH$}", bar(share)) },
            ],
            notes: format!(" {}", notes(first)),
        }
    }
}

fn notes(entry: &MoveReport) -> String {
    let judgement = match entry.judgement {
        Judgement::Given => return "given".into(),
        Judgement::Mistake => Some("mistake".into()),
        Judgement::LikelyMistake => Some("likely mistake".into()),
        Judgement::Unsolved if entry.chance.chance.is_none() => {
            entry.estimate.map(|line| format!("estimate: {line}"))
        }
        Judgement::Best | Judgement::Unsolved => None,
    };
    judgement.into_iter().chain(entry.tactic_text()).collect::<Vec<_>>().join(", ")
}

/// Plain lines of one turn share a row, since their value is the same. So do lines about which nothing is known.
fn share_a_row(one: &MoveReport, next: &MoveReport) -> bool {
    let same_turn = one.judgement == Judgement::Best && one.player == next.player;
    let is_plain = |entry: &MoveReport| notes(entry).is_empty();
    let are_given = next.judgement == Judgement::Given && one.chance.chance.is_none();
    are_given || is_plain(one) && is_plain(next) && (same_turn || next.chance.chance.is_none())
}
