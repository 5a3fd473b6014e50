//! Finds where each board of a text begins and ends.
//!
//! Between two rows of dots of one board stands a row of upright lines, which may be blank or left out. Anything
//! else parts two boards: words, a comment, a fence, or more blank rows than the board has elsewhere.

use std::ops::Range;

use super::dots::{self, BARS, DASHES, Style, is_margin, row_number};
use super::wilson;
use crate::Size;
use crate::notation::input::TextRow;
use crate::notation::{ReadError, ReadErrorKind};

/// The rows of each board, from its top row of dots to its bottom one. `size` is the one that the caller gave.
pub(super) fn boards(rows: &[TextRow], size: Option<Size>) -> Result<Vec<Range<usize>>, ReadError> {
    let mut boards = Vec::new();
    for run in runs(rows) {
        for piece in (DotRun { rows, dot_rows: &run }).pieces(size) {
            let stack = piece.dot_rows.chunks(piece.dot_rows_per_board(size)?);
            boards.extend(stack.map(|dot_rows| dot_rows[0]..dot_rows[dot_rows.len() - 1] + 1));
        }
    }
    Ok(boards)
}

pub(in crate::notation) fn has_board(rows: &[TextRow]) -> bool {
    !runs(rows).is_empty()
}

/// The indices of the rows of dots, grouped wherever nothing between them rules out that they are one board.
fn runs(rows: &[TextRow]) -> Vec<Vec<usize>> {
    let mut styles: Vec<_> = (0..).zip(rows).filter_map(|(at, row)| Some((at, dots::style(row)?))).collect();
    if styles.iter().any(|&(_, style)| style == Style::Screen) {
        // The screen's title and dice are drawn with dots too.
        styles.retain(|&(_, style)| style != Style::Mark(super::screen::DOT));
    }
    if styles.iter().any(|&(at, style)| style == Style::Plus && row_number(&rows[at]).is_some()) {
        // A review prints the game's board, and then an earlier one that only illustrates a mistake.
        styles.retain(|&(at, style)| {
            style != Style::Mark(dots::ILLUSTRATION) || row_number(&rows[at]).is_none()
        });
    }
    let goes_on = |&(upper, style): &(usize, Style), &(lower, next): &(usize, Style)| {
        let width = dots::places(&rows[upper]).pop().unwrap_or_default();
        let restarts = row_number(&rows[upper]) == Some(1) && row_number(&rows[lower]).is_some_and(|y| y > 3);
        let has_text = style != Style::Screen && rows[upper + 1..lower].iter().any(|row| is_text(row, width));
        let is_top =
            rows[lower].text.contains('┌') || (style == Style::Screen && row_number(&rows[upper]) == Some(1));
        style == next && !restarts && !has_text && !is_top
    };
    // A single row such as `* * *` is an ornament.
    let runs = styles.chunk_by(goes_on).filter(|run| run.len() > 1 || run[0].1 == Style::Plus);
    runs.map(|run| run.iter().map(|&(at, _)| at).collect()).collect()
}

/// Whether a row is words or column letters, within the `width` of the board above it.
fn is_text(row: &TextRow, width: usize) -> bool {
    let inside: Vec<char> = row.text.chars().take(width + 4).map(|c| c.to_ascii_lowercase()).collect();
    let has_word = inside.windows(4).any(|run| run.iter().all(|c| c.is_alphabetic()));
    let has_letters = inside.iter().filter(|&&c| !is_margin(c)).take(3).eq(&['a', 'b', 'c']);
    (has_word || has_letters) && !inside.iter().any(|c| BARS.contains(c))
}

/// Rows of dots that may be one board or several. The gap with index `n` lies under the nth of them.
#[derive(Clone, Copy)]
struct DotRun<'a> {
    rows: &'a [TextRow<'a>],
    dot_rows: &'a [usize],
}

impl<'a> DotRun<'a> {
    fn row(self, nth: usize) -> &'a TextRow<'a> {
        &self.rows[self.dot_rows[nth]]
    }

    fn between(self, gap: usize) -> &'a [TextRow<'a>] {
        &self.rows[self.dot_rows[gap] + 1..self.dot_rows[gap + 1]]
    }

    /// How far the next row of dots is, with blank rows counted.
    fn height(self, gap: usize) -> usize {
        self.row(gap + 1).number - self.row(gap).number
    }

    fn has_bars(self, gap: usize) -> bool {
        self.between(gap).iter().any(|row| row.text.contains(BARS))
    }

    fn cols(self) -> usize {
        (0..self.dot_rows.len()).map(|nth| dots::places(self.row(nth)).len()).max().unwrap_or(1) - 1
    }

    fn size(self, dot_rows: usize) -> Option<Size> {
        Size::new(self.cols().try_into().ok()?, (dot_rows - 1).try_into().ok()?).ok()
    }

    /// The run cut at every gap that no board would have. Each piece keeps at least two rows of dots.
    fn pieces(self, given: Option<Size>) -> Vec<Self> {
        let count = self.dot_rows.len();
        if row_number(self.row(0)).is_some() || (given.is_some() && given == self.size(count)) {
            return vec![self];
        }
        let usual_height = (0..count - 1).map(|gap| self.height(gap)).min().unwrap_or_default();
        let is_spaced_apart = |gap| self.height(gap) > usual_height || self.changes_width(gap);
        let (mut pieces, mut start) = (Vec::new(), 0);
        for gap in (1..count.saturating_sub(2)).filter(|&gap| !self.has_bars(gap)) {
            if gap > start && (self.holds_text(gap) || is_spaced_apart(gap)) {
                pieces.push(Self { dot_rows: &self.dot_rows[start..=gap], ..self });
                start = gap + 1;
            }
        }
        pieces.push(Self { dot_rows: &self.dot_rows[start..], ..self });
        pieces
    }

    /// Whether a gap holds a comment, a fence, or a heading as short as "2.". A note beside the board does not count.
    fn holds_text(self, gap: usize) -> bool {
        let width = dots::places(self.row(gap)).pop().unwrap_or_default();
        let is_heading =
            |row: &TextRow| row.text.chars().take(width + 1).any(|c| !c.is_whitespace() && c != '>');
        let follows_aside = |row: &TextRow| row.aside_above.is_some_and(|indentation| indentation <= width);
        follows_aside(self.row(gap + 1))
            || self.between(gap).iter().any(|row| follows_aside(row) || is_heading(row))
    }

    fn changes_width(self, gap: usize) -> bool {
        let [first, upper, lower, last] =
            [gap - 1, gap, gap + 1, gap + 2].map(|nth| dots::places(self.row(nth)));
        first == upper && upper != lower && lower == last
    }

    /// Whether the run could be boards of `each` rows of dots, with one blank row between them.
    fn is_stack_of(self, each: usize) -> bool {
        let count = self.dot_rows.len();
        each < count
            && count.is_multiple_of(each)
            && row_number(self.row(0)).is_none()
            && (each - 1..count - 1).step_by(each).all(|gap| self.height(gap) > 1 && !self.has_bars(gap))
    }

    /// Whether a tall run could be a stack of oblong boards, none of them empty.
    fn is_oblong_stack_of(self, each: usize) -> bool {
        let has_lines = |board: &[usize]| {
            self.rows[board[0]..=board[each - 1]]
                .iter()
                .any(|row| row.text.contains(BARS) || row.text.contains(DASHES))
        };
        self.dot_rows.len() > self.cols() + 1
            && self.is_stack_of(each)
            && self.dot_rows.chunks(each).all(has_lines)
    }

    /// Boards with one blank row between them look just like one tall board. The size that the caller gave
    /// settles that. Without one, such a stack is refused, unless its boards are square and it is too tall to be one.
    fn dot_rows_per_board(self, given: Option<Size>) -> Result<usize, ReadError> {
        let (count, square) = (self.dot_rows.len(), self.cols() + 1);
        let each = given.map_or(square, |size| usize::from(size.rows()) + 1);
        let Some(tall) = self.size(count).filter(|_| given.is_none()) else {
            return Ok(if self.is_stack_of(each) { each } else { count });
        };
        let has_settings = self.rows[..self.dot_rows[0]].last().is_some_and(wilson::is_settings);
        let stacked = self.is_stack_of(square).then_some(square);
        let stacked = stacked.or_else(|| (3..count).find(|&each| self.is_oblong_stack_of(each)));
        match stacked.and_then(|each| self.size(each)).filter(|small| small.cols() > 1 && !has_settings) {
            Some(small) => {
                Err(ReadError::from(ReadErrorKind::Stacked(tall, small)).on_line(self.row(0).number))
            }
            None => Ok(count),
        }
    }
}
