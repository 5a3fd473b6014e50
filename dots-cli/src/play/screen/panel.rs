//! The panels that open over the board.

use dots_engine::Player;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line as Phrase, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

use super::app::App;
use super::canvas::{Button, Canvas, Row, paragraph};
use super::control::{Control, Panel};
use crate::play::settings::Setting;
use crate::play::{Side, help};

const WIDTH: u16 = 80;
const BUTTON_WIDTH: u16 = 20;

impl Panel {
    /// Takes the place of everything else, and returns how many of its rows do not fit.
    pub fn draw(self, canvas: &mut Canvas<'_>, window: Rect) -> usize {
        let app = canvas.app;
        let title = Span::styled(format!(" {} ", self.title()), Style::reset().bold());
        let mut frame = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(app.theme.side(Side::Blue).line)
            .padding(Padding::horizontal(1))
            .title(title);
        let column = window.centered_horizontally(Constraint::Max(WIDTH));
        let rows = self.rows(app, frame.inner(column).width);
        // Two rows are the border, and two the buttons with the gap above them.
        let area = column.centered_vertically(Constraint::Max(rows.len() as u16 + 4));
        let inside = frame.inner(area);
        let body = Rect { height: inside.height - 2, ..inside };
        let hidden_rows = rows.len() - usize::from(body.height);
        let scroll = app.scroll.min(hidden_rows);
        if hidden_rows > 0 {
            let more = if scroll < hidden_rows { " ↓ more " } else { " ↑ more " };
            frame = frame.title_bottom(Phrase::raw(more).right_aligned());
        }

        Clear.render(window, canvas.buffer);
        canvas.controls.clear();
        frame.render(area, canvas.buffer);
        canvas.rows(&rows[scroll..], body);
        let buttons = self.buttons(app);
        let width = BUTTON_WIDTH * buttons.len() as u16;
        canvas.rows(&[Row::Buttons(buttons)], Rect { y: inside.bottom() - 1, width, height: 1, ..inside });
        hidden_rows
    }

    fn title(self) -> &'static str {
        match self {
            Self::Help => "Rules and help",
            Self::Record | Self::AskToClear => "Your record against the computer",
            Self::Review => "Review",
        }
    }

    fn rows(self, app: &App<'_>, width: u16) -> Vec<Row> {
        let text = |text: &str| paragraph(text.trim_end(), width, Style::new());
        match (self, &app.record, app.controller.review_text()) {
            (Self::Help, ..) => help_rows(app, width),
            (Self::Record, Ok(record), _) => text(&record.to_string()),
            (Self::Record, Err(cause), _) => paragraph(cause, width, app.theme.refusal),
            (Self::AskToClear, ..) => text("Forget every game in the record? This cannot be undone."),
            (Self::Review, _, Some(review)) => {
                review.lines().flat_map(|row| chart_row(app, row, width)).collect()
            }
            (Self::Review, _, None) => text(&format!(
                "Working back from the end of the game, for up to {} seconds. {}\nSolved: {} of {} lines.",
                dots_app::study::Reviewer::DEFAULT_TIME.as_secs(),
                app.spinner(),
                app.controller.lines_reviewed(),
                app.controller.game().lines().count(),
            )),
        }
    }

    fn buttons(self, app: &App<'_>) -> Vec<Button> {
        let close = ("Close (Esc)", Control::Close);
        match self {
            Self::Record if app.record.as_ref().is_ok_and(|record| record.games() > 0) => {
                vec![close, ("Clear the record", Control::Open(Self::AskToClear))]
            }
            // "Yes" is not where "Clear" was, so that a double click clears nothing.
            Self::AskToClear => {
                vec![("Yes, clear it", Control::ClearRecord), ("No, keep it", Control::Open(Self::Record))]
            }
            Self::Review if app.controller.review().is_some_and(|review| !review.moves.is_empty()) => {
                vec![close, ("On the board (B)", Control::Replay)]
            }
            _ => vec![close],
        }
    }
}

/// A row of the review, with the bars on each side of the chart's axis in that player's colour.
fn chart_row(app: &App<'_>, row: &str, width: u16) -> Vec<Row> {
    let Some(axis) = row.find('│') else { return paragraph(row, width, Style::new()) };
    let paint = |(at, symbol): (usize, char)| {
        let side = app.controller.side_of(if at < axis { Player::Second } else { Player::First });
        Span::styled(symbol.to_string(), if symbol == '█' { app.theme.side(side).line } else { Style::new() })
    };
    vec![Row::Text(row.char_indices().map(paint).collect())]
}

fn help_rows(app: &App<'_>, width: u16) -> Vec<Row> {
    let (controller, theme) = (&app.controller, &app.theme);
    let rules = controller.settings().rules;
    let text = |text: &str| paragraph(text, width, Style::new());
    let note = |text: &str| paragraph(text, width, theme.faint);
    let heading =
        if controller.is_started() { "Variants (locked: New game unlocks them)" } else { "Variants" };
    [
        text(help::RULES),
        vec![Row::Gap],
        paragraph(heading, width, Style::new().bold()),
        vec![Row::Tick("No extra turn", Control::Next(Setting::NoExtraTurn), !rules.extra_turn)],
        note(help::NO_EXTRA_TURN),
        vec![Row::Tick("Outer edge", Control::Next(Setting::OuterEdge), rules.frame)],
        note(help::OUTER_EDGE),
        vec![Row::Choice("Dice", Setting::Dice)],
        note(help::DICE),
        vec![
            Row::Gap,
            Row::Tick("Mark the lines that hand over a box", Control::Marks, controller.marks),
            Row::Gap,
        ],
        text(
            "To draw a line, click between two dots, or use the arrow keys and Enter, or type its letter and \
            number, such as b1, and Enter. Each button shows its key, and Tab goes from one to the next.",
        ),
        vec![Row::Text(Phrase::from_iter([
            Span::styled("■■■", theme.side(Side::Orange).fresh),
            " last move  ".into(),
            Span::styled("━ ━", theme.side(Side::Blue).fresh),
            " hint  ".into(),
            Span::styled("─ ─", theme.danger),
            " hands over a box  ".into(),
            Span::styled("·○·", theme.allowed),
            " allowed by the dice".into(),
        ]))],
    ]
    .concat()
}
