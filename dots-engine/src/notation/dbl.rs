//! The `.dbl` files of KSquares and of Dabble: a header `3,3`, then a move `(1, 0) - (2, 0)` on each row.
//!
//! | Dialect | The header counts | A move joins | From the top left, the first is |
//! |---|---|---|---|
//! | KSquares | boxes, as in `3,3` | two dots | dot 0, 0 |
//! | Dabble | dots, as in `4, 4` | two coins | box 1, 1, with the ground all round |
//!
//! So every Dabble file is also a KSquares file: one of a larger board with no line on its edge. Only the space
//! in the header tells them apart.

use std::fmt::Write;

use super::input::{InputText, TextRow, read_each, small_number};
use super::moves::{self, FromTop};
use super::{Format, ListedGame, ReadError, Reading, WriteError};
use crate::{Game, Line, Rules, Size};

const HEADER: &str = "the size first, such as 3,3";

/// A column and a row.
type Pair = (u8, u8);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    KSquares,
    Dabble,
}

pub(super) fn is_file_name(file_name: &str) -> bool {
    file_name.to_ascii_lowercase().ends_with(".dbl")
}

/// The dialects that a file may be in, with the one that its header shows first.
pub(super) fn dialects(input: &InputText, file_name: &str) -> &'static [Format] {
    let header = input.rows.iter().find(|row| is_header(row));
    // KSquares exports to Dabble under this name, with a header of its own kind.
    if file_name.to_ascii_lowercase().ends_with(".dabble.dbl") {
        &[Format::Dabble]
    } else if header.is_some_and(|row| row.text.contains(", ")) {
        &[Format::Dabble, Format::KSquares]
    } else {
        &[Format::KSquares, Format::Dabble]
    }
}

fn pair(text: &str) -> Option<Pair> {
    let (col, row) = text.split_once(',')?;
    small_number(col.trim()).zip(small_number(row.trim()))
}

fn ends(text: &str) -> Option<[Pair; 2]> {
    let bracketed = |text: &str| pair(text.trim().strip_prefix('(')?.strip_suffix(')')?);
    let (one, other) = text.split_once(['-', '–'])?;
    Some([bracketed(one)?, bracketed(other)?])
}

pub(super) fn is_header(row: &TextRow) -> bool {
    pair(row.text).is_some()
}

pub(super) fn is_move(row: &TextRow) -> bool {
    ends(row.text).is_some()
}

impl Dialect {
    /// How much the header's numbers exceed the size.
    fn excess(self) -> u8 {
        u8::from(self == Self::Dabble)
    }

    fn line(self, [one, other]: [Pair; 2], size: Size) -> Option<Line> {
        let ((col, row), far) = (one.min(other), one.max(other));
        let downwards = match (far.0 - col, far.1.checked_sub(row)?) {
            (0, 1) => true,
            (1, 0) => false,
            _ => return None,
        };
        let place = match (self, downwards) {
            (Self::KSquares, vertical) => FromTop { row, col, vertical },
            // A string crosses its line at right angles.
            (Self::Dabble, true) => FromTop { row, col: col.checked_sub(1)?, vertical: false },
            (Self::Dabble, false) => FromTop { row: row.checked_sub(1)?, col, vertical: true },
        };
        place.line(size)
    }

    fn ends(self, line: Line, size: Size) -> [Pair; 2] {
        let FromTop { row, col, vertical } = FromTop::of(line, size);
        let (right, below, across) = ((col + 1, row), (col, row + 1), (col + 1, row + 1));
        match self {
            Self::KSquares => [(col, row), if vertical { below } else { right }],
            Self::Dabble => [if vertical { below } else { right }, across],
        }
    }

    pub fn read_all(self, input: &InputText) -> Result<Vec<ListedGame>, ReadError> {
        if let Some(row) = input.rows.iter().take_while(|row| !is_header(row)).find(|row| is_move(row)) {
            return Err(row.unexpected(HEADER));
        }
        Ok(read_each(input.after_title(is_header)?, is_header, TextRow::is_title, |rows| self.read(rows)))
    }

    fn read(self, rows: &[TextRow]) -> Result<Reading, ReadError> {
        let (cols, rows_of_boxes) = pair(rows[0].text).ok_or_else(|| rows[0].unexpected(HEADER))?;
        let [cols, rows_of_boxes] = [cols, rows_of_boxes].map(|count| count.saturating_sub(self.excess()));
        let size =
            Size::new(cols, rows_of_boxes).map_err(|error| ReadError::from(error).on_line(rows[0].number))?;
        let mut game = Game::new(size, Rules::STANDARD);
        for row in &rows[1..] {
            let ends = ends(row.text).ok_or_else(|| {
                moves::at_next_move(&game, row.unexpected("a move such as (1, 0) - (2, 0)"))
            })?;
            moves::play(&mut game, row.text, self.line(ends, size), None)
                .map_err(|error| error.on_line(row.number))?;
        }
        Ok(game.into())
    }

    pub fn write(self, game: &Game) -> Result<String, WriteError> {
        let size = game.position().size();
        let space = if self == Self::Dabble { " " } else { "" };
        let mut text = format!("{},{space}{}\n", size.cols() + self.excess(), size.rows() + self.excess());
        for line in moves::from_empty_board(game)?.lines() {
            let [(x1, y1), (x2, y2)] = self.ends(line, size);
            writeln!(text, "({x1}, {y1}) - ({x2}, {y2})").ok();
        }
        Ok(text)
    }
}
