//! Draws the board. Every kind of line has a shape of its own as well as a colour.

use dots_engine::{BoxId, Line, Point};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::geometry::Geometry;
use crate::play::Side;

/// The characters that repeat along a level and along an upright line.
type Stroke = [&'static str; 2];

const DRAWN: Stroke = ["━", "┃"];
const FRESH: Stroke = ["■", "█"];
const HINT: Stroke = ["━ ", "╏"];
const HANDOVER: Stroke = ["─ ", "╎"];
const ALLOWED: Stroke = ["·", "·"];
/// In the middle of each line that the dice allow, so that it shows on a marked line too.
const TARGET: &str = "○";
const DOT: &str = "●";

pub fn draw(app: &App<'_>, geometry: Geometry, buffer: &mut Buffer) {
    let mut board = Board { app, geometry, buffer };
    board.dots_and_coordinates();
    board.boxes();
    board.lines();
    board.pointed_line();
}

struct Board<'a> {
    app: &'a App<'a>,
    geometry: Geometry,
    buffer: &'a mut Buffer,
}

impl Board<'_> {
    fn dots_and_coordinates(&mut self) {
        let (size, faint) = (self.app.controller.position().size(), self.app.theme.faint);
        let pointed = self.app.pointed_line().map(Line::point);
        let style = |is_pointed| if is_pointed { Style::new().bold() } else { faint };
        for x in 0..=2 * size.cols() {
            let column = Point { x, y: 0 };
            let (foot, letter) = (self.geometry.cell(column), column.letter().to_string());
            self.buffer.set_string(foot.x, foot.y + 1, letter, style(pointed.is_some_and(|at| at.x == x)));
        }
        for y in 0..=2 * size.rows() {
            let (edge, number) = (self.geometry.cell(Point { x: 0, y }), format!("{:2}", y + 1));
            self.buffer.set_string(edge.x - 3, edge.y, number, style(pointed.is_some_and(|at| at.y == y)));
        }
        for dot in size.lines().iter().flat_map(Line::ends) {
            self.buffer[self.geometry.cell(dot)].set_symbol(DOT);
        }
    }

    fn boxes(&mut self) {
        let (controller, theme) = (&*self.app.controller, &self.app.theme);
        let (game, position) = (self.app.game(), self.app.game().position());
        let initials = controller.initials(self.geometry.box_width().into());
        for side in Side::BOTH {
            let look = theme.side(side);
            for id in position.boxes_of(controller.player_of(side)) {
                self.fill(self.geometry.box_area(id), look.fill, look.tile);
                self.label(id, &initials[side.index()], look.tile.bold());
            }
        }
        let Some(dice) = game.dice() else { return };
        let result = game.pending_throw().map(|throw| dice.kind().result(throw));
        for id in position.open_boxes() {
            let number = dice.number(id);
            let style = if result == Some(number) { theme.allowed.bold().reversed() } else { Style::new() };
            self.label(id, &number.to_string(), style);
        }
    }

    /// From the least telling look to the most, each over the one before.
    fn lines(&mut self) {
        let (controller, theme) = (&*self.app.controller, &self.app.theme);
        let (fresh, hint) = match &self.app.replay {
            Some(replay) => (replay.fresh_lines(), replay.entry.better),
            None => (controller.fresh_lines(), controller.hint()),
        };
        let game = self.app.game();
        self.stroke(game.position().drawn_lines(), DRAWN, theme.faint);
        for entry in game.history() {
            let look = theme.side(controller.side_of(entry.player));
            let is_fresh = entry.line.is_some_and(|line| fresh.contains(line));
            let (stroke, style) = if is_fresh { (FRESH, look.fresh) } else { (DRAWN, look.line) };
            self.stroke(entry.line, stroke, style);
        }
        let allowed = game.pending_throw().map(|_| game.legal_lines()).unwrap_or_default();
        self.stroke(allowed, ALLOWED, theme.allowed);
        self.stroke(controller.marked_lines(), HANDOVER, theme.danger);
        for line in allowed {
            self.buffer[self.geometry.cell(line.point())].set_symbol(TARGET);
        }
        self.stroke(hint, HINT, theme.side(Side::Blue).fresh);
    }

    /// A line that may be drawn shows as it will look, unless it has a mark to show.
    fn pointed_line(&mut self) {
        let (controller, theme) = (&*self.app.controller, &self.app.theme);
        let Some(line) = self.app.pointed_line() else { return };
        let is_marked = controller.marked_lines().contains(line) || controller.hint() == Some(line);
        if controller.awaits_line() && controller.game().legal_lines().contains(line) && !is_marked {
            self.stroke([line], DRAWN, theme.side(controller.mover()).fresh);
        }
        self.buffer.set_style(self.geometry.line_area(line), theme.pointed);
    }

    fn stroke(&mut self, lines: impl IntoIterator<Item = Line>, stroke: Stroke, style: Style) {
        for line in lines {
            self.fill(self.geometry.line_area(line), stroke[usize::from(line.is_vertical())], style);
        }
    }

    fn fill(&mut self, area: Rect, pattern: &str, style: Style) {
        for (cell, symbol) in area.positions().zip(pattern.chars().cycle()) {
            self.buffer[cell].reset();
            self.buffer[cell].set_char(symbol).set_style(style);
        }
    }

    /// Writes in the middle of a box, with a space on each side if there is room.
    fn label(&mut self, id: BoxId, text: &str, style: Style) {
        let has_room = text.width() + 2 <= self.geometry.box_width().into();
        let text = if has_room { format!(" {text} ") } else { text.into() };
        let Position { x, y } = self.geometry.cell(id.point());
        self.buffer.set_string(x - text.width() as u16 / 2, y, text, style);
    }
}
