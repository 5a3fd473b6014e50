//! The panels that open over the board.

use dots_app::drawing::Sheet;
use dots_app::play::{Side, Variant};
use dots_app::record::Record;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line as Phrase, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

use super::app::{App, StatusText};
use super::control::{Control, Panel};
use super::help;
use super::painter::{Button, Painter, ScreenRow, paragraph};

const WIDTH: u16 = 80;
const BUTTON_WIDTH: u16 = 20;

impl Panel {
    /// Takes the place of everything else, and returns how many of its rows are shown and how many do not fit.
    pub fn draw(self, painter: &mut Painter<'_>, window: Rect) -> [usize; 2] {
        let app = painter.app;
        let title = Span::styled(format!(" {} ", self.title()), Style::reset().bold());
        let mut frame = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(app.palette.side(Side::Blue).line)
            .padding(Padding::horizontal(1))
            .title(title);
        let column = window.centered_horizontally(Constraint::Max(WIDTH));
        let rows = self.rows(app, frame.inner(column).width);
        // The notice takes the gap above the buttons, and more if it is long.
        let mut foot = match &app.panel_notice {
            StatusText::Tip => vec![ScreenRow::Gap],
            StatusText::News(text) => paragraph(text, frame.inner(column).width, app.palette.allowed),
            StatusText::Refusal(text) => paragraph(text, frame.inner(column).width, app.palette.refusal),
        };
        foot.truncate(window.height.into());
        let wanted = u16::try_from(rows.len() + foot.len() + 3).unwrap_or(u16::MAX);
        let area = column.centered_vertically(Constraint::Max(wanted));
        let inside = frame.inner(area);
        let body = Rect { height: inside.height.saturating_sub(foot.len() as u16 + 1), ..inside };
        let hidden_rows = rows.len() - usize::from(body.height);
        let scroll = app.scroll.min(hidden_rows);
        if hidden_rows > 0 {
            let more = if scroll < hidden_rows { " ↓ more " } else { " ↑ more " };
            frame = frame.title_bottom(Phrase::raw(more).right_aligned());
        }

        Clear.render(window, painter.buffer);
        painter.controls.clear();
        frame.render(area, painter.buffer);
        painter.rows(&rows[scroll..], body);
        painter.rows(&foot, Rect { y: body.bottom(), height: inside.height - body.height - 1, ..inside });
        let buttons = self.buttons(app);
        let width = inside.width.min(BUTTON_WIDTH * buttons.len() as u16);
        painter.rows(
            &[ScreenRow::Buttons(buttons)],
            Rect { y: inside.bottom() - 1, width, height: 1, ..inside },
        );
        [body.height.into(), hidden_rows]
    }

    fn title(self) -> &'static str {
        match self {
            Self::Help => "Rules and help",
            Self::Topics => "How to win",
            Self::Record | Self::AskToClear => "Your record against the computer",
            Self::Games | Self::AskToClearGames => "Your last games: choose one to review it",
            Self::Review => "Review",
            Self::Print => "Print",
        }
    }

    fn rows(self, app: &App<'_>, width: u16) -> Vec<ScreenRow> {
        let text = |text: &str| paragraph(text.trim_end(), width, Style::new());
        match (self, &app.record) {
            (Self::Help, _) => help::rules(app, width),
            (Self::Topics, _) => help::topics(app, width),
            (Self::Record | Self::Games, Err(cause)) => paragraph(cause, width, app.palette.refusal),
            (Self::Record, Ok(record)) => text(&record.to_string()),
            (Self::Games, Ok(record)) if record.games().is_empty() => text(Record::NONE_KEPT),
            (Self::Games, Ok(record)) => {
                let row = |(index, game)| ScreenRow::Game(format!("{:3}  {game}", index + 1), index);
                record.games().iter().enumerate().map(row).collect()
            }
            (Self::AskToClear, _) => {
                text("Forget every result and every game in the record? This cannot be undone.")
            }
            (Self::AskToClearGames, _) => {
                text("Forget these games? The results stay. This cannot be undone.")
            }
            (Self::Review, _) => app.review.iter().flat_map(|review| review.page(app, width)).collect(),
            (Self::Print, _) => {
                let settings = app.controller().settings();
                let variants = Some(Variant::list(&settings.variants())).filter(|list| !list.is_empty());
                text(&format!(
                    "Choose how many empty grids of {}{} to put on an A4 page. It is written as a PDF file, to open \
                    and print. The command dots sheet makes more pages, and other sizes of paper.",
                    settings.size,
                    variants.map(|list| format!(" ({list})")).unwrap_or_default()
                ))
            }
        }
    }

    /// "Yes" is never where "Clear" was, so that a double click clears nothing.
    fn buttons(self, app: &App<'_>) -> Vec<Button> {
        let (close, record) = (("Close (Esc)", Control::Close), app.record.as_ref());
        match self {
            Self::Help => vec![close, ("How to win", Control::Open(Self::Topics))],
            Self::Topics => vec![close, ("The rules", Control::Open(Self::Help))],
            Self::Record if record.is_ok_and(|record| !record.is_empty()) => vec![
                close,
                ("Your last games", Control::Open(Self::Games)),
                ("Clear the record", Control::Open(Self::AskToClear)),
            ],
            Self::Games if record.is_ok_and(|record| !record.games().is_empty()) => vec![
                close,
                ("Export to a file", Control::Export),
                ("Clear the games", Control::Open(Self::AskToClearGames)),
            ],
            Self::AskToClear => {
                vec![("Yes, clear it", Control::ClearRecord), ("No, keep it", Control::Open(Self::Record))]
            }
            Self::AskToClearGames => {
                vec![("Yes, clear them", Control::ClearGames), ("No, keep them", Control::Open(Self::Games))]
            }
            Self::Print => {
                let counts = ["1 grid", "2 grids", "4 grids", "6 grids"].into_iter().zip(Sheet::GRIDS);
                [close]
                    .into_iter()
                    .chain(counts.map(|(label, grids)| (label, Control::Print(grids))))
                    .collect()
            }
            _ => vec![close],
        }
    }
}
