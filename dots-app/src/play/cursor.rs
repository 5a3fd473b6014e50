//! Moving from line to line with the arrow keys.

use dots_engine::{Line, Point, Size};

/// The line that is pointed at.
///
/// Level and upright lines take turns along a row, so each step also sidesteps half a box. It sidesteps back
/// to where it came from, which keeps a held key on one row or column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cursor {
    /// The line under the cursor.
    pub line: Line,
    from: Option<Point>,
}

impl From<Line> for Cursor {
    fn from(line: Line) -> Self {
        Self { line, from: None }
    }
}

impl Cursor {
    /// A level line in the middle of the board.
    pub fn central(size: Size) -> Self {
        Line::at(Point { x: (size.cols() - 1) | 1, y: size.rows() & !1 })
            .expect("one coordinate is odd")
            .into()
    }

    /// One step to the right or up, or with -1 to the left or down. The edge of the board stops it.
    pub fn moved(self, right: i8, up: i8, size: Size) -> Self {
        let here = self.line.point();
        let along = |now: u8, step: i8, before: Option<u8>, last: u8| match step {
            0 => before.or(Some(if now < last { now + 1 } else { now - 1 })),
            _ => now.checked_add_signed(step).filter(|&next| next <= last),
        };
        let x = along(here.x, right, self.from.map(|from| from.x), 2 * size.cols());
        let y = along(here.y, up, self.from.map(|from| from.y), 2 * size.rows());
        let next = x.zip(y).and_then(|(x, y)| Line::at(Point { x, y }));
        next.map_or(self, |line| Self { line, from: Some(here) })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use dots_engine::LineSet;

    use super::*;

    #[test]
    fn the_arrow_keys_reach_every_line() {
        for size in Size::all() {
            let (mut seen, mut open) = (HashSet::new(), vec![Cursor::central(size)]);
            while let Some(cursor) = open.pop() {
                if seen.insert(cursor) {
                    open.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| cursor.moved(x, y, size)));
                }
            }
            assert_eq!(seen.iter().map(|cursor| cursor.line).collect::<LineSet>(), size.lines());
        }
    }

    #[test]
    fn a_held_key_stays_on_its_row() {
        let size = Size::new(2, 2).unwrap();
        let start = Cursor::from("b5".parse::<Line>().unwrap());
        let path = std::iter::successors(Some(start), |cursor| Some(cursor.moved(1, 0, size)));
        assert!(path.take(5).map(|cursor| cursor.line.to_string()).eq(["b5", "c4", "d5", "e4", "e4"]));
    }
}
