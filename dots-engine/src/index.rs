//! Lines and boxes as small numbers, and their sets as masks, for indexing tables and feeding networks.
//!
//! A board's lines are numbered from 0 in the order in which a [`LineSet`] iterates: first the horizontal ones,
//! row by row from the bottom left, and then the vertical ones. On 2x1:
//!
//! ```text
//!   +--2--+--3--+
//!   4     5     6
//!   +--0--+--1--+
//! ```

use crate::grid::STRIDE;
use crate::{BoxId, BoxSet, Line, LineSet, Size};

impl Size {
    /// The number of a line on this board, from 0 and with no gaps, or `None` if it is off the board.
    ///
    /// The horizontal lines come first, row by row from the bottom left, and then the vertical ones.
    ///
    /// ```
    /// # use dots_engine::Size;
    /// let (size, line) = (Size::new(2, 1)?, "c2".parse()?);
    /// assert_eq!(size.line_index(line), Some(5));
    /// assert_eq!(size.line_at(5), Some(line));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn line_index(self, line: Line) -> Option<usize> {
        self.contains(line.point()).then(|| self.index_on_board(line))
    }

    /// The line that has this [`Size::line_index`].
    #[inline]
    pub fn line_at(self, index: usize) -> Option<Line> {
        let index = u8::try_from(index).ok()?;
        let (rank, per_row, vertical) = match index.checked_sub(self.horizontal_lines()) {
            None => (index, self.cols(), false),
            Some(rank) => (rank, self.cols() + 1, true),
        };
        let (row, col) = (rank / per_row, rank % per_row);
        (!vertical || row < self.rows()).then(|| Line::from_dot(row * STRIDE + col, vertical))
    }

    #[inline]
    const fn horizontal_lines(self) -> u8 {
        self.cols() * (self.rows() + 1)
    }

    #[inline]
    const fn index_on_board(self, line: Line) -> usize {
        let (row, col) = (line.dot() / STRIDE, line.dot() % STRIDE);
        let before = match line.is_vertical() {
            true => self.horizontal_lines() + row * (self.cols() + 1),
            false => row * self.cols(),
        };
        (before + col) as usize
    }
}

impl Line {
    /// The line's [`Size::line_index`] on the largest board. It is below [`LineSet::CAPACITY`], so one array
    /// serves every board.
    #[inline]
    pub const fn index(self) -> usize {
        Size::MAX.index_on_board(self)
    }

    /// The line that has this [`Line::index`].
    #[inline]
    pub fn from_index(index: usize) -> Option<Self> {
        Size::MAX.line_at(index)
    }
}

impl LineSet {
    /// A bit for each of the set's lines on a board, at its [`Size::line_index`], with the lowest word first.
    /// The first word is enough for 5x5.
    pub fn mask(self, size: Size) -> [u64; 3] {
        let mut words = [0; 3];
        for index in self.iter().filter_map(|line| size.line_index(line)) {
            words[index / 64] |= 1 << (index % 64);
        }
        words
    }

    /// The set that has this [`LineSet::mask`]. Bits past the board's last line are ignored.
    pub fn from_mask(words: [u64; 3], size: Size) -> Self {
        let is_set = |&(index, _): &(usize, Line)| words[index / 64] >> (index % 64) & 1 == 1;
        size.lines().iter().enumerate().filter(is_set).map(|(_, line)| line).collect()
    }
}

impl BoxId {
    /// The box that has this [`BoxId::index`].
    #[inline]
    pub fn from_index(index: usize) -> Option<Self> {
        let index = u8::try_from(index).ok()?;
        Self::new(index % Size::MAX_SIDE, index / Size::MAX_SIDE)
    }
}

impl BoxSet {
    /// A bit for each box of the set, at its [`BoxId::index`].
    pub fn mask(self) -> u64 {
        self.iter().fold(0, |mask, id| mask | 1 << id.index())
    }

    /// The set that has this [`BoxSet::mask`].
    pub fn from_mask(mask: u64) -> Self {
        Size::MAX.boxes().iter().filter(|id| mask >> id.index() & 1 == 1).collect()
    }
}
