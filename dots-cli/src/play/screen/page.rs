//! Lays the window out, and has each part drawn in its place.

use dots_app::play::Action;
use dots_engine::Size;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{self, Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::app::{App, Drawn, StatusText};
use super::board::BoardScene;
use super::control::Control;
use super::geometry::Geometry;
use super::painter::Painter;
use super::review::{self, OpenReview};
use super::sidebar;

/// The columns that 2x2 takes.
const MIN_BOARD_WIDTH: u16 = 17;

impl App<'_> {
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let scene = self.review.as_ref().map(OpenReview::scene);
        let game = scene.as_ref().map_or(self.controller().game(), |scene| &scene.game);
        let (window, size) = (buffer.area, game.position().size());
        if window.width < MIN_BOARD_WIDTH + sidebar::WIDTH + 1 || window.height < sidebar::MIN_HEIGHT + 2 {
            self.layout = Drawn::default();
            return too_small(size, window, buffer);
        }
        // The sidebar's place depends on the window alone, so that its arrows can be clicked again and again.
        let widest = window.height.saturating_mul(5) / 2 + 44;
        let page = window.centered_horizontally(Constraint::Max(widest));
        let [_, main, bottom] = page.layout(&Layout::vertical([Length(1), Fill(1), Length(1)]));
        let is_wide = self.review.is_some() && main.width > Geometry::smallest(size).width() + review::WIDTH;
        let column = if is_wide { review::WIDTH } else { sidebar::WIDTH };
        let [left, right, _] = main.layout(&Layout::horizontal([Fill(1), Length(column), Length(1)]));
        let geometry = Geometry::largest(size, left);
        match geometry {
            Some(geometry) => {
                scene.unwrap_or_else(|| BoardScene::of_game(self, geometry)).draw(
                    &self.palette,
                    geometry,
                    buffer,
                );
            }
            // The sidebar is still there, to choose a smaller board with.
            None => too_small(size, left.inner(Margin::new(1, 0)), buffer),
        }
        let mut painter = Painter::new(self, buffer);
        match &self.review {
            Some(review) => review.draw(&mut painter, right),
            None => sidebar::draw(&mut painter, right, geometry.unwrap_or(Geometry::smallest(size))),
        }
        painter.buffer.set_span(bottom.x + 1, bottom.y, &self.bottom_row(), window.width);
        let [shown_rows, hidden_rows] = self.panel.map_or([0; 2], |panel| panel.draw(&mut painter, window));
        self.layout = Drawn { board: geometry, controls: painter.controls, shown_rows, hidden_rows };
        self.scroll = self.scroll.min(hidden_rows);
    }

    fn bottom_row(&self) -> Span<'_> {
        let tip = |text| Span::styled(text, self.palette.faint);
        match (&self.notice, self.focus) {
            _ if self.panel.is_some() => Span::default(),
            _ if self.review.is_some() => tip(self.review.as_ref().map_or("", OpenReview::legend)),
            _ if !self.typed.is_empty() => Span::styled(
                format!("Line: {}_   Enter draws it, Esc forgets it.", self.typed),
                Style::new().bold(),
            ),
            (StatusText::Refusal(text), _) => Span::styled(text, self.palette.refusal),
            (_, Some(Control::Name(_))) => tip("Type a name of up to 14 characters, then press Enter."),
            (_, Some(_)) => tip("Arrow keys move and change, Enter chooses, Esc goes back to the board."),
            (StatusText::News(text), None) => Span::raw(text),
            (StatusText::Tip, None) if self.controller().check(Action::Hint).is_ok() => {
                tip("Click between two dots, or use the arrow keys and Enter. Tab opens the menu.")
            }
            (StatusText::Tip, None) if self.controller().is_over() => tip("This game is over."),
            (StatusText::Tip, None) => tip("Click Start or press Enter to begin. Tab opens the menu."),
        }
    }
}

fn too_small(size: Size, area: Rect, buffer: &mut Buffer) {
    let board = Geometry::smallest(size);
    let width = board.width().max(MIN_BOARD_WIDTH) + sidebar::WIDTH + 1;
    let height = board.height().max(sidebar::MIN_HEIGHT) + 2;
    let text =
        format!("The window is too small.\nThis board needs {width} columns and {height} rows.\nX quits.");
    let middle = Rect { y: area.y + area.height.saturating_sub(5) / 2, ..area }.intersection(area);
    Paragraph::new(text).centered().wrap(Wrap { trim: true }).render(middle, buffer);
}
