//! Finds the boards of `+`, `-` and `|` in a text and reads their lines and owners.
//!
//! The dots fix the columns, so any width of box will do. Between two rows of dots stands one row of upright
//! lines and owners, or none if it would be blank.

use std::ops::Range;

use super::diagram::LABELLED_STEP;
use super::input::Row;
use super::{ReadError, ReadErrorKind};
use crate::{BoxId, Line, LineSet, Player, Point, Rules, Setup, Size};

/// Word processors turn hyphens into the longer dashes.
const DASHES: [char; 4] = ['-', '–', '—', '─'];
const BARS: [char; 2] = ['|', '│'];

/// Row numbers, and the quoting of a mail or a forum.
fn is_margin(c: char) -> bool {
    c.is_whitespace() || c.is_ascii_digit() || c == '>'
}

pub(super) fn player_of(letter: &str) -> Option<Player> {
    Player::BOTH
        .into_iter()
        .find(|&player| letter.chars().map(|c| c.to_ascii_uppercase()).eq([player.letter()]))
}

/// The places of a row's dots. The sign of a label such as `+3` is no dot.
fn dots(row: &Row) -> Vec<usize> {
    let next = row.text.chars().skip(1).chain([' ']);
    let is_dot = |&(_, (c, next)): &(usize, (char, char))| c == '+' && !next.is_alphanumeric();
    row.text.chars().zip(next).enumerate().filter(is_dot).map(|(at, _)| at).collect()
}

pub(super) fn is_dot_row(row: &Row) -> bool {
    let rest = row.text.trim_start_matches(is_margin).strip_prefix('+');
    rest.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric)) && dots(row).len() > 1
}

fn row_number(row: &Row) -> Option<usize> {
    row.text.split_whitespace().find(|word| *word != ">")?.parse().ok()
}

/// Whether a row is words or column letters, within the `width` of the board above it.
fn ends_board(row: &Row, width: usize) -> bool {
    let inside: Vec<char> = row.text.chars().take(width + 4).map(|c| c.to_ascii_lowercase()).collect();
    let has_word = inside.windows(4).any(|run| run.iter().all(|c| c.is_alphabetic()));
    let has_letters = inside.iter().filter(|&&c| !is_margin(c)).take(3).eq(&['a', 'b', 'c']);
    (has_word || has_letters) && !inside.iter().any(|c| BARS.contains(c))
}

/// The rows of each board, from its top row of dots to its bottom one.
pub(super) fn find_all(rows: &[Row]) -> Vec<Range<usize>> {
    let mut boards: Vec<Range<usize>> = Vec::new();
    let mut open_width = None;
    for (index, row) in rows.iter().enumerate() {
        if is_dot_row(row) {
            match boards.last_mut().filter(|_| open_width.is_some()) {
                Some(board) => board.end = index + 1,
                None => boards.push(index..index + 1),
            }
            open_width = dots(row).pop();
        } else {
            open_width = open_width.filter(|&width| !ends_board(row, width));
        }
    }
    boards
}

/// A board as it is drawn: the standard rules and the first player stand in for what only the text can say.
pub(super) struct Board {
    pub setup: Setup,
    /// The places of the dots in a row.
    columns: Vec<usize>,
    /// Whether this is the wide drawing that has labels on free lines and in open boxes.
    has_labels: bool,
    /// Whether the rows are numbered, as they are when printed.
    pub is_numbered: bool,
    /// Whether a box shows a number, as in a dice game.
    pub has_dice: bool,
}

impl Board {
    /// Reads one of the boards of [`find_all`].
    pub fn read(rows: &[Row], range: Range<usize>) -> Result<Self, ReadError> {
        refuse_cut_off(rows, &range)?;
        let rows = &rows[range];
        let bands: Vec<_> = rows.chunk_by(|_, next| !is_dot_row(next)).collect();
        let columns = bands.iter().rev().map(|band| dots(&band[0])).max_by_key(Vec::len).unwrap_or_default();
        let side = |dots: usize| u8::try_from(dots - 1).unwrap_or(u8::MAX);
        let size = match bands.len() {
            1 => Err(ReadErrorKind::Missing("second row of dots")),
            count => Size::new(side(columns.len()), side(count)).map_err(Into::into),
        };
        let size = size.map_err(|kind| ReadError::from(kind).on_line(rows[0].number))?;
        let is_numbered = row_number(&rows[0]).is_some();
        let has_labels = is_numbered && columns[1] - columns[0] == 2 * LABELLED_STEP;
        let mut board = Self {
            setup: Setup::new(size, Rules::STANDARD),
            columns,
            has_labels,
            is_numbered,
            has_dice: false,
        };
        for (y, band) in (0..=size.rows()).rev().map(|row| 2 * row).zip(bands) {
            board.read_dots(band[0], y)?;
            match band {
                [_, _, extra, ..] => return Err(extra.unexpected("a row of dots")),
                [_, between] => board.read_between(*between, y - 1)?,
                _ => {}
            }
        }
        if has_labels {
            // In an open box, a letter is a label.
            let open = (size.lines() - board.setup.drawn).touched_boxes(size);
            board.setup.owned = board.setup.owned.map(|boxes| boxes - open);
        }
        Ok(board)
    }

    /// The characters of a row, as far as the board reaches at least.
    fn cells(&self, row: Row) -> Result<Vec<char>, ReadError> {
        let width = self.columns[self.columns.len() - 1] + 1;
        let mut cells: Vec<char> = row.text.chars().collect();
        cells.resize(cells.len().max(width), ' ');
        match cells[self.columns[0]..width].contains(&'\t') {
            true => Err(row.unexpected("spaces, as a tab has no certain width")),
            false => Ok(cells),
        }
    }

    fn draw(&mut self, x: u8, y: u8) {
        self.setup.drawn |= Line::at(Point { x, y }).into_iter().collect::<LineSet>();
    }

    fn read_dots(&mut self, row: Row, y: u8) -> Result<(), ReadError> {
        let (cells, dots) = (self.cells(row)?, dots(&row));
        if !self.columns.starts_with(&dots) {
            return Err(row.unexpected("dots in line with those of the other rows"));
        }
        let beyond = cells[dots[dots.len() - 1] + 1..].iter().take(2).find(|c| !c.is_whitespace());
        if beyond.is_some_and(|c| DASHES.contains(c)) {
            return Err(row.unexpected("a + at the end of the last line"));
        }
        for (col, pair) in (0..).zip(dots.windows(2)) {
            let gap = &cells[pair[0] + 1..pair[1]];
            let dashes = gap.iter().filter(|c| DASHES.contains(c)).count();
            let spaces = gap.iter().filter(|c| c.is_whitespace()).count();
            if gap.is_empty() || (!self.has_labels && dashes + spaces < gap.len()) {
                return Err(row.unexpected("dashes or spaces between the dots"));
            }
            if dashes > 0 && (dashes == gap.len() || !self.has_labels) {
                self.draw(2 * col + 1, y);
            }
        }
        Ok(())
    }

    fn read_between(&mut self, row: Row, y: u8) -> Result<(), ReadError> {
        let cells = self.cells(row)?;
        let right_edge = self.columns[self.columns.len() - 1];
        for (at, &c) in cells.iter().enumerate().filter(|(_, c)| !c.is_whitespace()) {
            let owner = player_of(c.encode_utf8(&mut [0; 4]));
            match self.columns.binary_search(&at) {
                Ok(col) if BARS.contains(&c) => self.draw(2 * col as u8, y),
                _ if BARS.contains(&c) => return Err(row.unexpected("each | in line with a dot")),
                Err(next @ 1..) if at < right_edge && owner.is_some() => {
                    let place = owner.zip(BoxId::new(next as u8 - 1, y / 2));
                    place.inspect(|&(owner, id)| self.setup.owned[owner] |= id);
                }
                Err(0) if is_margin(c) => {}
                Err(next @ 1..)
                    if self.has_labels && at == self.columns[next - 1] + LABELLED_STEP && at < right_edge =>
                {
                    self.has_dice |= c.is_ascii_digit();
                }
                _ if self.has_labels || at > right_edge => {}
                _ => return Err(row.unexpected("| for a line, and A or B for the owner of a box")),
            }
        }
        Ok(())
    }
}

/// Refuses a board with signs that its top or bottom was not copied.
fn refuse_cut_off(rows: &[Row], board: &Range<usize>) -> Result<(), ReadError> {
    let is_between = |row: &&Row| {
        (row.text.contains(BARS) || row.text.ends_with('+'))
            && row.text.chars().all(|c| is_margin(c) || BARS.contains(&c) || "ABab+-".contains(c))
    };
    if let Some(row) = rows[..board.start].last().filter(is_between) {
        return Err(row.unexpected("a row of dots above this one"));
    }
    let dot_rows = rows[board.clone()].iter().rev().filter(|row| is_dot_row(row));
    let numbers: Vec<_> = dot_rows.take(2).map_while(row_number).collect();
    let stops_early = matches!(numbers[..], [last, above] if last > 1 && above.checked_sub(last) == Some(2));
    match rows.get(board.end).filter(is_between).or(stops_early.then(|| &rows[board.end - 1])) {
        Some(row) => Err(row.unexpected("a row of dots below this one")),
        None => Ok(()),
    }
}
