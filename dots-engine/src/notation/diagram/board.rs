//! Reads the lines and owners of one board that was typed or printed.
//!
//! The dots fix the columns, so any width of box will do. Between two rows of dots stands one row of upright
//! lines and owners, or none if it would be blank.

use std::ops::Range;

use super::dots::{self, BARS, DASHES, is_gap, is_margin, row_number};
use super::draw::LABELLED_STEP;
use crate::notation::input::TextRow;
use crate::notation::{ReadError, ReadErrorKind};
use crate::{BoxId, Line, Player, Point, Rules, Setup, Size};

/// The player with the letter `A` or `B`, in either case.
pub(super) fn player_of(letter: &str) -> Option<Player> {
    Player::BOTH
        .into_iter()
        .find(|&player| letter.chars().map(|c| c.to_ascii_uppercase()).eq([player.letter()]))
}

/// A board as it is drawn, before the text around it has been read.
pub(super) struct DrawnBoard {
    pub setup: Setup,
    /// The player to move, if the drawing or Wilson's settings show that.
    pub mover: Option<Player>,
    /// Whether the rows are numbered, as they are when printed.
    pub is_numbered: bool,
    /// Whether a box shows a number, as in a dice game.
    pub has_dice: bool,
}

/// Draws the line at a point, which the caller has found to be a line's.
pub(super) fn draw(setup: &mut Setup, x: u8, y: u8) {
    if let Some(line) = Line::at(Point { x, y }) {
        setup.drawn |= line;
    }
}

/// The size of a board with so many dots across and down.
pub(super) fn size_by_dots(across: usize, down: usize) -> Result<Size, ReadErrorKind> {
    if down == 1 {
        return Err(ReadErrorKind::Missing("second row of dots"));
    }
    let side = |dots: usize| u8::try_from(dots - 1).unwrap_or(u8::MAX);
    Ok(Size::new(side(across), side(down))?)
}

fn is_dot_row(row: &TextRow) -> bool {
    dots::style(row).is_some()
}

/// Reads the board that fills a range of the rows.
pub(super) fn read(rows: &[TextRow], range: Range<usize>) -> Result<DrawnBoard, ReadError> {
    refuse_cut_off(rows, &range)?;
    let rows = &rows[range];
    let bands: Vec<_> = rows.chunk_by(|_, next| !is_dot_row(next)).collect();
    let columns =
        bands.iter().rev().map(|band| dots::places(&band[0])).max_by_key(Vec::len).unwrap_or_default();
    let size = size_by_dots(columns.len(), bands.len())
        .map_err(|kind| ReadError::from(kind).on_line(rows[0].number))?;
    let is_numbered = row_number(&rows[0]).is_some();
    let has_labels = is_numbered && columns[1] - columns[0] == 2 * LABELLED_STEP;
    let mut grid = Grid { setup: Setup::new(size, Rules::STANDARD), columns, has_labels, has_dice: false };
    for (y, band) in (0..=size.rows()).rev().map(|row| 2 * row).zip(bands) {
        grid.read_dots(band[0], y)?;
        match band {
            [_, _, extra, ..] => return Err(extra.unexpected("a row of dots")),
            [_, between] => grid.read_between(*between, y - 1)?,
            _ => {}
        }
    }
    if grid.has_gutter() {
        return Err(
            rows[0].unexpected("evenly spaced dots; put boards under each other, and not side by side")
        );
    }
    let Grid { mut setup, has_dice, .. } = grid;
    if has_labels {
        // In an open box, a letter is a label.
        let open = (size.lines() - setup.drawn).touched_boxes(size);
        setup.owned = setup.owned.map(|boxes| boxes - open);
    }
    Ok(DrawnBoard { setup, mover: None, is_numbered, has_dice })
}

/// A board while it is being read.
struct Grid {
    setup: Setup,
    /// The places of the dots in a row.
    columns: Vec<usize>,
    /// Whether this is the wide drawing that has labels on free lines and in open boxes.
    has_labels: bool,
    has_dice: bool,
}

impl Grid {
    /// Whether a column of boxes may be the space between two boards: no line crosses it, and it has a width of its own.
    fn has_gutter(&self) -> bool {
        let widths: Vec<_> = self.columns.windows(2).map(|dots| dots[1] - dots[0]).collect();
        let is_crossed = |col: u8| self.setup.drawn.iter().any(|line| line.point().x == 2 * col + 1);
        (1..)
            .zip(widths.windows(3))
            .any(|(col, width)| width[1] != width[0] && width[1] != width[2] && !is_crossed(col))
    }

    /// The characters of a row, as far as the board reaches at least.
    fn cells(&self, row: TextRow) -> Result<Vec<char>, ReadError> {
        let width = self.columns[self.columns.len() - 1] + 1;
        let hides_line = |(at, c): (usize, char)| BARS.contains(&c) && self.columns.contains(&at);
        if row.with_comment.chars().enumerate().skip(row.text.chars().count()).any(hides_line) {
            return Err(row.unexpected("no # within a board, as it begins a comment"));
        }
        let mut cells: Vec<char> = row.text.chars().collect();
        cells.resize(cells.len().max(width), ' ');
        match cells[self.columns[0]..width].contains(&'\t') {
            true => Err(row.unexpected("spaces, as a tab has no certain width")),
            false => Ok(cells),
        }
    }

    fn read_dots(&mut self, row: TextRow, y: u8) -> Result<(), ReadError> {
        let (cells, dots) = (self.cells(row)?, dots::places(&row));
        if !self.columns.starts_with(&dots) {
            return Err(row.unexpected("dots in line with those of the other rows"));
        }
        let beyond = cells[dots[dots.len() - 1] + 1..].iter().take(2).find(|c| !c.is_whitespace());
        if beyond.is_some_and(|c| DASHES.contains(c)) {
            return Err(row.unexpected("a + at the end of the last line, or whatever marks the other dots"));
        }
        if cells[dots[dots.len() - 1] + 1..=self.columns[self.columns.len() - 1]].iter().any(|&c| !is_gap(c))
        {
            return Err(row.unexpected("dashes or spaces between the dots"));
        }
        for (col, pair) in (0..).zip(dots.windows(2)) {
            let gap = &cells[pair[0] + 1..pair[1]];
            let dashes = gap.iter().filter(|c| DASHES.contains(c)).count();
            let spaces = gap.iter().filter(|&&c| is_gap(c)).count();
            if gap.is_empty() || (!self.has_labels && dashes + spaces < gap.len()) {
                return Err(row.unexpected("dashes or spaces between the dots"));
            }
            // A label may begin with a minus sign, and our screen draws a hint as a broken line.
            let is_broken =
                self.has_labels || (dashes > 1 && gap.contains(&'━')) || gap.starts_with(&['─', ' ', '─']);
            if dashes == gap.len() || (dashes > 0 && !is_broken) {
                draw(&mut self.setup, 2 * col + 1, y);
            }
        }
        Ok(())
    }

    fn read_between(&mut self, row: TextRow, y: u8) -> Result<(), ReadError> {
        let cells = self.cells(row)?;
        let right_edge = self.columns[self.columns.len() - 1];
        for (at, &c) in cells.iter().enumerate().filter(|(_, c)| !c.is_whitespace()) {
            // OpenSpiel numbers the owners. On a board with labels, a number is a label or a box's dice number.
            let is_number = self.has_labels && c.is_ascii_digit();
            let owner = c.encode_utf8(&mut [0; 4]).parse::<Player>().ok().filter(|_| !is_number);
            match self.columns.binary_search(&at) {
                Ok(col) if BARS.contains(&c) => draw(&mut self.setup, 2 * col as u8, y),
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
fn refuse_cut_off(rows: &[TextRow], board: &Range<usize>) -> Result<(), ReadError> {
    let is_between = |row: &&TextRow| {
        (row.text.contains(BARS) || (row.text.ends_with('+') && !is_dot_row(row)))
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
