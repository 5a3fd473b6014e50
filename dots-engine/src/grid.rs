//! Places on the board: points, lines and boxes.
//!
//! Dots are numbered from the bottom left, [`STRIDE`] to a row on every board. A dot lends its number to the
//! horizontal line on its right, the vertical line above it and the box between the two:
//!
//! ```text
//!   9 --h9-- 10 --h10-- 11
//!   |         |          |
//!  v0  box 0  v1  box 1  v2
//!   |         |          |
//!   0 --h0--  1 --h1---  2
//! ```
//!
//! So the sides of all boxes at once are four shifts of two masks, and a line is the same value on every board.

use std::cmp::Reverse;
use std::fmt;

use crate::{BoxSet, LineSet, Size};

/// The distance between the numbers of two dots, one above the other.
pub(crate) const STRIDE: u8 = Size::MAX_SIDE + 1;

const VERTICAL: u8 = 0x80;

/// A place on the lattice of dots, lines and boxes, counted from 0 at the bottom left.
///
/// Dots have two even coordinates, boxes two odd ones and lines one of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// The lattice column: 0 is `a`.
    pub x: u8,
    /// The lattice row: 0 is row `1`.
    pub y: u8,
}

impl Point {
    /// The number of the dot at, left of or below this point, if the largest board has the point.
    fn dot(self) -> Option<u8> {
        Size::MAX.contains(self).then(|| self.y / 2 * STRIDE + self.x / 2)
    }

    fn of_dot(dot: u8) -> Self {
        Self { x: dot % STRIDE * 2, y: dot / STRIDE * 2 }
    }

    /// The letter of the point's column, or `?` past `z`.
    pub const fn letter(self) -> char {
        if self.x < 26 { (b'a' + self.x) as char } else { '?' }
    }

    /// Sorts points as text is read: from the top, left to right.
    pub(crate) fn reading_order(self) -> impl Ord {
        (Reverse(self.y), self.x)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = format_args!("{}{}", self.letter(), u32::from(self.y) + 1);
        match f.width() {
            None => f.write_fmt(name),
            Some(_) => f.pad(&name.to_string()),
        }
    }
}

/// The gap between two neighbouring dots, drawn or not. Its text form is a name such as `f5`.
///
/// Lines are ordered by [`Line::index`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Line(u8);

impl Line {
    /// The line at a lattice point, or `None` if the point is a dot, a box or off the largest board.
    pub fn at(point: Point) -> Option<Self> {
        let dot = point.dot().filter(|_| point.x % 2 != point.y % 2)?;
        Some(Self::from_dot(dot, point.y % 2 == 1))
    }

    #[inline]
    pub(crate) const fn from_dot(dot: u8, vertical: bool) -> Self {
        Self(if vertical { dot | VERTICAL } else { dot })
    }

    #[inline]
    pub(crate) const fn dot(self) -> u8 {
        self.0 & !VERTICAL
    }

    /// Whether the line runs up and down.
    #[inline]
    pub const fn is_vertical(self) -> bool {
        self.0 & VERTICAL != 0
    }

    /// The middle of the line.
    #[inline]
    pub fn point(self) -> Point {
        let Point { x, y } = Point::of_dot(self.dot());
        if self.is_vertical() { Point { x, y: y + 1 } } else { Point { x: x + 1, y } }
    }

    /// The two dots that the line joins, the left or lower one first.
    pub fn ends(self) -> [Point; 2] {
        let step = if self.is_vertical() { STRIDE } else { 1 };
        [self.dot(), self.dot() + step].map(Point::of_dot)
    }

    /// The one or two boxes of a board that have this line as a side.
    #[inline]
    pub fn boxes(self, size: Size) -> BoxSet {
        LineSet::from(self).touched_boxes(size)
    }
}

/// One box of the board. Its text form is the name of its centre, such as `b2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BoxId(pub(crate) u8);

impl BoxId {
    /// The box in a column and a row, both from 0 at the bottom left, or `None` off the largest board.
    pub fn new(col: u8, row: u8) -> Option<Self> {
        (col < Size::MAX_SIDE && row < Size::MAX_SIDE).then(|| Self(row * STRIDE + col))
    }

    /// The box centred on a lattice point, or `None` if the point is a dot, a line or off the largest board.
    pub fn at(point: Point) -> Option<Self> {
        point.dot().filter(|_| point.x % 2 == 1 && point.y % 2 == 1).map(Self)
    }

    /// The column, from 0 at the left.
    #[inline]
    pub const fn col(self) -> u8 {
        self.0 % STRIDE
    }

    /// The row, from 0 at the bottom.
    #[inline]
    pub const fn row(self) -> u8 {
        self.0 / STRIDE
    }

    /// A number below 64 that differs for every box, for indexing arrays.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0 - self.row()) as usize
    }

    /// The centre of the box.
    #[inline]
    pub const fn point(self) -> Point {
        Point { x: 2 * self.col() + 1, y: 2 * self.row() + 1 }
    }

    /// The top side.
    pub const fn top(self) -> Line {
        Line::from_dot(self.0 + STRIDE, false)
    }

    /// The bottom side.
    pub const fn bottom(self) -> Line {
        Line::from_dot(self.0, false)
    }

    /// The left side.
    pub const fn left(self) -> Line {
        Line::from_dot(self.0, true)
    }

    /// The right side.
    pub const fn right(self) -> Line {
        Line::from_dot(self.0 + 1, true)
    }

    /// All four sides.
    #[inline]
    pub fn sides(self) -> LineSet {
        BoxSet::from(self).sides()
    }
}

macro_rules! named_by_point {
    ($($place:ty),*) => {$(
        impl fmt::Display for $place {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.point().fmt(f)
            }
        }

        impl fmt::Debug for $place {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

named_by_point!(Line, BoxId);
