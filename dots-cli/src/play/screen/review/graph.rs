//! The graph of a whole game. One side's lead is above the axis, and the other's below.

use dots_app::play::Side;
use dots_app::study::ReviewStep;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::play::screen::control::Control;
use crate::play::screen::painter::Painter;

/// The rows on each side of the axis.
const HALF_HEIGHT: u16 = 2;
/// With a row beneath, which marks the mistakes and the line shown.
pub const HEIGHT: u16 = 2 * HALF_HEIGHT + 1;
/// The columns before the graph, for the initials.
pub const GUTTER: u16 = 3;

pub struct GameGraph<'a> {
    /// One for the start, and one after each line.
    pub bars: Vec<GraphBar>,
    pub shown: usize,
    pub above: Side,
    pub initials: &'a [String; 2],
}

pub struct GraphBar {
    /// From −1 to 1.
    pub height: f64,
    pub is_estimate: bool,
    pub is_mistake: bool,
}

impl GameGraph<'_> {
    /// A click on any column goes to its line.
    pub fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        let (palette, above) = (&painter.app.palette, self.above);
        let (axis, foot) = (area.y + HALF_HEIGHT, area.y + 2 * HALF_HEIGHT);
        for (side, y) in [(above, area.y), (above.other(), foot - 1)] {
            painter.buffer.set_string(
                area.x,
                y,
                &self.initials[side.index()],
                palette.side(side).line.bold(),
            );
        }
        let columns = usize::from(area.width - GUTTER);
        let lines: Vec<_> = (0..columns).map(|column| self.line_in(column, columns)).collect();
        for (column, &line) in lines.iter().enumerate() {
            let (x, bar) = (area.x + GUTTER + column as u16, &self.bars[line]);
            painter.buffer.set_string(x, axis - 1, "_", palette.faint);
            for row in 0..HALF_HEIGHT {
                for (side, y) in [(above, axis - 1 - row), (above.other(), axis + row)] {
                    if let Some(symbol) = bar.cell(side == above, row) {
                        painter.buffer[(x, y)].set_char(symbol).set_style(palette.side(side).line);
                    }
                }
            }
            // In a short game a line has several columns, and only the first is marked.
            if !lines[..column].ends_with(&[line]) {
                if line == self.shown {
                    painter.buffer.set_string(x, foot, "▲", Style::new().bold());
                } else if bar.is_mistake {
                    painter.buffer.set_string(x, foot, "×", palette.refusal);
                }
            }
            painter.controls.push((Rect { x, width: 1, ..area }, Control::Step(ReviewStep::Line(line))));
        }
    }

    /// Of the lines that share a column, it stands for the one shown, or else a mistake, or else the last.
    fn line_in(&self, column: usize, columns: usize) -> usize {
        let first = column * self.bars.len() / columns;
        let mut lines = first..((column + 1) * self.bars.len() / columns).max(first + 1);
        let last = lines.end - 1;
        if lines.contains(&self.shown) {
            return self.shown;
        }
        lines.rfind(|&line| self.bars[line].is_mistake).unwrap_or(last)
    }
}

impl GraphBar {
    /// The cell that lies so many rows from the axis, above it or below. An estimate is shaded.
    fn cell(&self, is_above: bool, row: u16) -> Option<char> {
        let height = if is_above { self.height } else { -self.height };
        match (height * f64::from(2 * HALF_HEIGHT)).round() as i32 - 2 * i32::from(row) {
            ..=0 => None,
            _ if self.is_estimate => Some('░'),
            1 => Some(if is_above { '▄' } else { '▀' }),
            _ => Some('█'),
        }
    }
}
