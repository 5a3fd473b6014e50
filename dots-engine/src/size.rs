//! Board sizes.

use std::fmt;
use std::str::FromStr;

use crate::grid::STRIDE;
use crate::{BoxSet, LineSet, Point};

/// The size of a board in boxes, from 1x1 to 8x8. Its text form is `COLSxROWS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    cols: u8,
    rows: u8,
}

/// Why a size was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// The text is not two numbers with an `x` between them.
    #[error("a size is written as columns and rows of boxes, such as 5x5")]
    Malformed,
    /// A side is 0 or above [`Size::MAX_SIDE`].
    #[error("columns and rows must each be from 1 to {}", Size::MAX_SIDE)]
    OutOfRange,
}

const SIDES: usize = Size::MAX_SIDE as usize + 1;

/// The boxes of every board, by columns and rows.
static BOXES: [[u128; SIDES]; SIDES] = {
    let mut masks = [[0; SIDES]; SIDES];
    let mut i = SIDES;
    while i < SIDES * SIDES {
        let (cols, rows) = (i % SIDES, i / SIDES);
        masks[cols][rows] = masks[cols][rows - 1] << STRIDE | ((1 << cols) - 1);
        i += 1;
    }
    masks
};

impl Size {
    /// The most columns or rows that a board can have.
    pub const MAX_SIDE: u8 = 8;

    /// The largest board.
    pub const MAX: Self = Self { cols: Self::MAX_SIDE, rows: Self::MAX_SIDE };

    /// A board of `cols` by `rows` boxes.
    ///
    /// # Errors
    /// If either is 0 or above [`Size::MAX_SIDE`].
    pub const fn new(cols: u8, rows: u8) -> Result<Self, SizeError> {
        match (cols, rows) {
            (1..=Self::MAX_SIDE, 1..=Self::MAX_SIDE) => Ok(Self { cols, rows }),
            _ => Err(SizeError::OutOfRange),
        }
    }

    /// Every size, including those one box wide.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (1..=Self::MAX_SIDE).flat_map(|cols| (1..=Self::MAX_SIDE).map(move |rows| Self { cols, rows }))
    }

    /// Boxes from left to right.
    #[inline]
    pub const fn cols(self) -> u8 {
        self.cols
    }

    /// Boxes from bottom to top.
    #[inline]
    pub const fn rows(self) -> u8 {
        self.rows
    }

    /// The size with columns and rows swapped.
    pub(crate) const fn transposed(self) -> Self {
        Self { cols: self.rows, rows: self.cols }
    }

    /// Whether a lattice point lies on the board.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        point.x <= 2 * self.cols && point.y <= 2 * self.rows
    }

    /// Every box of the board.
    #[inline]
    pub fn boxes(self) -> BoxSet {
        BoxSet(BOXES[usize::from(self.cols)][usize::from(self.rows)])
    }

    /// Every line of the board.
    #[inline]
    pub fn lines(self) -> LineSet {
        self.boxes().sides()
    }

    /// The lines of the outer edge.
    #[inline]
    pub fn frame(self) -> LineSet {
        self.boxes().outline()
    }
}

/// The usual board, 5x5.
impl Default for Size {
    fn default() -> Self {
        Self { cols: 5, rows: 5 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.cols, self.rows)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let side = |digits: &str| {
            if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(SizeError::Malformed);
            }
            digits.parse().map_err(|_| SizeError::OutOfRange)
        };
        let (cols, rows) = text.trim().split_once(['x', 'X', '×']).ok_or(SizeError::Malformed)?;
        Self::new(side(cols)?, side(rows)?)
    }
}
