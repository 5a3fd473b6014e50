//! Sets of lines in a layout that is reflected and rotated in a few instructions.
//!
//! Each row of horizontal lines is one byte, from the bottom up, and so is each column of vertical lines, from
//! the left. A reflection then reverses either the bytes or the bits within them, and a transposition only swaps
//! the two masks.

use crate::grid::STRIDE;
use crate::{LineSet, Size, Symmetry};

const STEP: u32 = STRIDE as u32;
const EACH_BYTE: u128 = u128::MAX / 0xff;

#[derive(Clone, Copy)]
pub(crate) struct Bitboard {
    pub horizontal: u128,
    vertical: u128,
}

impl Bitboard {
    #[inline]
    pub fn new(lines: LineSet) -> Self {
        let [horizontal, vertical] = lines.masks();
        let last_col = (0..8).fold(0, |col, row| col | (vertical >> (STEP * row + 8) & 1) << row);
        let vertical = u128::from(transpose(to_bytes(vertical) as u64)) | last_col << 64;
        Self { horizontal: to_bytes(horizontal), vertical }
    }

    #[inline]
    pub fn lines(self) -> LineSet {
        let last_col = (0..8).fold(0, |col, row| col | (self.vertical >> (64 + row) & 1) << (STEP * row + 8));
        let vertical = from_bytes(transpose(self.vertical as u64).into()) | last_col;
        LineSet::from_masks([from_bytes(self.horizontal), vertical])
    }

    /// The image of lines that are all on the board.
    #[inline(always)]
    pub fn image(self, symmetry: Symmetry, size: Size) -> Self {
        let Self { mut horizontal, mut vertical } = self;
        if symmetry.flip_cols {
            (horizontal, vertical) =
                (mirror_bits(horizontal, size.cols()), mirror_bytes(vertical, size.cols()));
        }
        if symmetry.flip_rows {
            (horizontal, vertical) =
                (mirror_bytes(horizontal, size.rows()), mirror_bits(vertical, size.rows()));
        }
        if symmetry.transpose {
            (horizontal, vertical) = (vertical, horizontal);
        }
        Self { horizontal, vertical }
    }
}

/// The first eight bits of each row of a mask, as one byte a row.
#[inline]
fn to_bytes(mask: u128) -> u128 {
    (0..STEP).fold(0, |bytes, row| bytes | mask >> row & 0xff << (8 * row))
}

#[inline]
fn from_bytes(bytes: u128) -> u128 {
    (0..STEP).fold(0, |mask, row| mask | (bytes & 0xff << (8 * row)) << row)
}

/// Reverses the `boxes` lowest bits of every byte.
#[inline]
fn mirror_bits(bytes: u128, boxes: u8) -> u128 {
    let swap = |bytes: u128, (width, low): (u32, u128)| (bytes & low) << width | bytes >> width & low;
    [(1, 0x55 * EACH_BYTE), (2, 0x33 * EACH_BYTE), (4, 0x0f * EACH_BYTE)].into_iter().fold(bytes, swap)
        >> (8 - boxes)
}

/// Reverses the lowest bytes, of which there is one more than `boxes`.
#[inline]
fn mirror_bytes(bytes: u128, boxes: u8) -> u128 {
    bytes.swap_bytes() >> (8 * (15 - boxes))
}

/// Transposes a square of 8 by 8 bits, by swapping the corners of ever larger blocks (Hacker's Delight, 7-3).
#[inline]
fn transpose(square: u64) -> u64 {
    let corners = [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)];
    corners.into_iter().fold(square, |square, (distance, mask)| {
        let differences = (square ^ square >> distance) & mask;
        square ^ differences ^ differences << distance
    })
}
