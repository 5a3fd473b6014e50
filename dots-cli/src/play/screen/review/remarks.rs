//! A review's sentences as rows: those on the line shown, and the whole page.

use dots_app::study::{ChartRow, Judgement, MoveReport, PageRow, ReviewSession};
use ratatui::style::Style;
use ratatui::text::{Line as Phrase, Span};

use super::{OpenReview, Walk};
use crate::play::screen::app::App;
use crate::play::screen::painter::{ScreenRow, paragraph};

impl OpenReview {
    /// What is said about the line shown. Before the first line and after the last, that includes the result.
    pub(super) fn remarks(&self, app: &App<'_>, width: u16) -> Vec<ScreenRow> {
        let plain = |text: &str| paragraph(text, width, Style::new());
        let session = match &self.walk {
            Walk::Judged(host) => &host.session,
            Walk::Unjudged(replay) => return plain(&replay.remarks().join("\n")),
        };
        let (report, mut parts) = (session.report(), Vec::new());
        parts.extend(session.entry().map(|entry| on_line(session, entry, app, width)));
        if [0, report.moves.len()].contains(&session.shown()) && session.has_result() {
            parts.push(plain(&format!("{} {}", report.result, report.conclusion)));
        }
        parts.join(&ScreenRow::Gap)
    }

    /// The page that `dots review` prints, with the chart's bars in the players' colours.
    pub fn page(&self, app: &App<'_>, width: u16) -> Vec<ScreenRow> {
        let row = |row| match row {
            PageRow::Chart(row) => {
                let [left, right] = row
                    .bars
                    .map(|bar| Span::styled(bar.text, app.palette.side(self.side_of(bar.player)).line));
                let axis = ChartRow::AXIS.into();
                vec![ScreenRow::Text(Phrase::from_iter([
                    row.columns.into(),
                    left,
                    axis,
                    right,
                    row.notes.into(),
                ]))]
            }
            text => paragraph(&text.to_string(), width, Style::new()),
        };
        self.session().into_iter().flat_map(|session| session.report().page()).flat_map(row).collect()
    }
}

fn on_line(session: &ReviewSession, entry: &MoveReport, app: &App<'_>, width: u16) -> Vec<ScreenRow> {
    let (voice, palette) = (&session.report().voice, &app.palette);
    let tactic = entry.tactic_text().map(|tactic| format!(", a {tactic}")).unwrap_or_default();
    let drew = format!("{} drew {}{tactic}.", voice.subject(entry.player), entry.line);
    let mut remarks = entry.remarks(voice);
    let verdict = match entry.judgement {
        Judgement::Mistake | Judgement::LikelyMistake => palette.refusal,
        Judgement::Best => palette.allowed,
        _ => palette.faint,
    };
    if entry.judgement == Judgement::Unsolved && session.is_deepening() {
        remarks = vec![session.progress()];
    }
    // A mistake's verdict gives the score already, and a finished game has its result.
    let is_last = session.shown() == session.report().moves.len();
    remarks.extend(entry.outlook(voice).filter(|_| !entry.is_marked() && !is_last));
    let styles = [verdict].into_iter().chain(std::iter::repeat(Style::new()));
    let remarks: Vec<_> =
        remarks.iter().zip(styles).map(|(text, style)| paragraph(text, width, style)).collect();
    [paragraph(&drew, width, Style::new().bold()), remarks.join(&ScreenRow::Gap)].concat()
}
