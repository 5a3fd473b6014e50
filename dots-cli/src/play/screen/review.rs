//! A review beside the board: the graph of the game, and what is said about the line shown.

use dots_app::play::{Controller, Refusal, Side, names};
use dots_app::record::KeptGame;
use dots_app::study::{ChartRow, GraphPoint, Judgement, PageRow, ReviewSession, ReviewStep};
use dots_engine::Player;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line as Phrase, Span};

use super::app::App;
use super::board::Scene;
use super::control::{Control, Panel};
use super::painter::{Painter, Row, paragraph};
use crate::play::ReviewHost;

/// The column's width, where the window has room for it.
pub const WIDTH: u16 = 38;
/// The graph's rows on each side of its axis.
const HALF_HEIGHT: u16 = 2;
/// The columns before the graph, for the initials.
const GUTTER: u16 = 3;

pub struct OpenReview {
    pub host: ReviewHost,
    /// Whether it was opened from the list of games, to which closing returns.
    pub is_kept: bool,
    initials: [String; 2],
    blue: Player,
}

impl OpenReview {
    pub fn of_game(controller: &Controller) -> Result<Self, Refusal> {
        let (blue, initials) = (controller.player_of(Side::Blue), controller.initials(GUTTER.into()));
        Ok(Self::start(controller.review()?, blue, initials))
    }

    /// `None` for a dice game.
    pub fn of_kept(game: &KeptGame) -> Option<Self> {
        let initials = names::initials(names::YOU_AND_COMPUTER, 1);
        Some(Self { is_kept: true, ..Self::start(game.review()?, game.you, initials) })
    }

    fn start(session: ReviewSession, blue: Player, initials: [String; 2]) -> Self {
        Self { host: ReviewHost::new(session), is_kept: false, initials, blue }
    }

    pub fn is_deepening(&self) -> bool {
        self.host.session.is_deepening()
    }

    fn side_of(&self, player: Player) -> Side {
        if player == self.blue { Side::Blue } else { Side::Orange }
    }

    /// The board after the line, with the better line as a hint.
    pub fn scene(&self) -> Scene {
        let entry = self.host.session.entry();
        Scene {
            fresh: entry.map(|entry| entry.line).into_iter().collect(),
            hint: entry.filter(|entry| entry.is_marked()).and_then(|entry| entry.better.or(entry.estimate)),
            ..Scene::new(self.host.session.game(), self.blue, self.initials.clone())
        }
    }

    pub fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        let area = area.centered_vertically(Constraint::Max(26));
        let heights = [1, 2 * HALF_HEIGHT + 1, area.height.saturating_sub(2 * HALF_HEIGHT + 5), 3];
        let [top, graph, middle, bottom] = area.layout(&Layout::vertical(heights.map(Constraint::Length)));
        painter.rows(&[self.headline(painter.app)], top);
        self.draw_graph(painter, graph);
        let mut remarks = self.remarks(painter.app, area.width);
        if remarks.len() > middle.height.into() {
            remarks.retain(|row| !matches!(row, Row::Gap));
        }
        painter.rows(&remarks, middle);
        let buttons = [
            vec![
                ("◀ Back", Control::Step(ReviewStep::Back)),
                ("Forward ▶", Control::Step(ReviewStep::Forward)),
            ],
            vec![("Next mistake (Enter)", Control::Step(ReviewStep::NextMistake))],
            vec![("As a page", Control::Open(Panel::Review)), ("Close (Esc)", Control::Close)],
        ];
        painter.rows(&buttons.map(Row::Buttons), bottom);
    }

    fn headline(&self, app: &App<'_>) -> Row {
        let (report, lines) = (self.host.session.report(), self.host.session.shown());
        let turning = if report.turning_point == Some(lines) { ": turning point" } else { "" };
        let spinner = if self.is_deepening() { app.spinner() } else { ' ' };
        let text = format!("Line {lines} of {}{turning} {spinner}", report.moves.len());
        Row::Text(Phrase::styled(text, Style::new().bold()))
    }

    /// The viewpoint's lead is above the axis. A row beneath marks the mistakes and the line shown, and all of it
    /// can be clicked.
    fn draw_graph(&self, painter: &mut Painter<'_>, area: Rect) {
        let (theme, report) = (&painter.app.theme, self.host.session.report());
        let above = self.side_of(report.voice.viewpoint());
        let (points, foot) = (report.graph(), area.y + 2 * HALF_HEIGHT);
        for (side, y) in [(above, area.y), (above.other(), foot - 1)] {
            painter.buffer.set_string(area.x, y, &self.initials[side.index()], theme.side(side).line.bold());
        }
        let columns = usize::from(area.width - GUTTER);
        for column in 0..columns {
            let first = column * points.len() / columns;
            let lines = first..((column + 1) * points.len() / columns).max(first + 1);
            let shown = Some(self.host.session.shown()).filter(|now| lines.contains(now));
            let mistake = lines.clone().rfind(|&number| number > 0 && report.moves[number - 1].is_marked());
            let point = &points[shown.or(mistake).unwrap_or(lines.end - 1)];
            let x = area.x + GUTTER + column as u16;
            for row in 0..HALF_HEIGHT {
                let halves =
                    [(above, area.y + HALF_HEIGHT - 1 - row), (above.other(), area.y + HALF_HEIGHT + row)];
                for (side, y) in halves {
                    match bar(point, side == above, row) {
                        Some(symbol) => {
                            painter.buffer[(x, y)].set_char(symbol).set_style(theme.side(side).line)
                        }
                        None if side == above && row == 0 => {
                            painter.buffer[(x, y)].set_char('_').set_style(theme.faint)
                        }
                        None => continue,
                    };
                }
            }
            match (shown, mistake) {
                (Some(_), _) => painter.buffer.set_string(x, foot, "▲", Style::new().bold()),
                (None, Some(_)) => painter.buffer.set_string(x, foot, "×", theme.refusal),
                (None, None) => {}
            }
            painter
                .controls
                .push((Rect { x, width: 1, ..area }, Control::Step(ReviewStep::Line(point.lines))));
        }
    }

    fn remarks(&self, app: &App<'_>, width: u16) -> Vec<Row> {
        let (report, theme) = (self.host.session.report(), &app.theme);
        let Some(entry) = self.host.session.entry() else {
            return paragraph(&format!("{} {}", report.result, report.conclusion), width, Style::new());
        };
        let verdict = match entry.judgement {
            Judgement::Unsolved if self.is_deepening() => {
                return paragraph(&self.host.session.progress(), width, theme.faint);
            }
            Judgement::Mistake | Judgement::LikelyMistake => theme.refusal,
            Judgement::Best => theme.allowed,
            _ => theme.faint,
        };
        let who = report.voice.subject(entry.player);
        let tactic = entry.tactic_text().map(|tactic| format!(", a {tactic}")).unwrap_or_default();
        let drew = paragraph(&format!("{who} drew {}{tactic}.", entry.line), width, Style::new().bold());
        // A mistake's verdict gives the score already.
        let outlook = entry.outlook(&report.voice).filter(|_| !entry.is_marked());
        let styles = [verdict].into_iter().chain(std::iter::repeat(Style::new()));
        let remarks = entry.remarks(&report.voice).into_iter().chain(outlook).zip(styles);
        let remarks: Vec<_> = remarks.map(|(text, style)| paragraph(&text, width, style)).collect();
        [drew, remarks.join(&Row::Gap)].concat()
    }

    /// The page that `dots review` prints, with the chart's bars in the players' colours.
    pub fn page(&self, app: &App<'_>, width: u16) -> Vec<Row> {
        let row = |row| match row {
            PageRow::Chart(row) => {
                let [left, right] =
                    row.bars.map(|bar| Span::styled(bar.text, app.theme.side(self.side_of(bar.player)).line));
                let axis = ChartRow::AXIS.into();
                vec![Row::Text(Phrase::from_iter([row.columns.into(), left, axis, right, row.notes.into()]))]
            }
            text => paragraph(&text.to_string(), width, Style::new()),
        };
        self.host.session.report().page().into_iter().flat_map(row).collect()
    }
}

/// The cell of a point's bar that lies so many rows from the axis, above it or below. An estimate is shaded.
fn bar(point: &GraphPoint, is_above: bool, row: u16) -> Option<char> {
    let height = point.height? * if is_above { 1.0 } else { -1.0 };
    let halves = (height * f64::from(2 * HALF_HEIGHT)).round() as i32 - 2 * i32::from(row);
    match (halves, point.chance.estimate()) {
        (..=0, _) => None,
        (_, Some(_)) => Some('░'),
        (1, None) => Some(if is_above { '▄' } else { '▀' }),
        _ => Some('█'),
    }
}
