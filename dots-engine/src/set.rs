//! Sets of lines and of boxes, as bit masks laid out as in [`crate::grid`].

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use rand::{Rng, RngExt};

use crate::bits::pick_bit;
use crate::grid::STRIDE;
use crate::{BoxId, Line, Size};

/// A set of lines. Combine sets with `|`, `&`, `^` and `-`; a single [`Line`] works on the right too.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LineSet {
    horizontal: u128,
    vertical: u128,
}

/// A set of boxes. Combine sets with `|`, `&`, `^` and `-`; a single [`BoxId`] works on the right too.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BoxSet(pub(crate) u128);

impl LineSet {
    /// The set with no line.
    pub const EMPTY: Self = Self { horizontal: 0, vertical: 0 };

    /// The number of lines on the largest board.
    pub const CAPACITY: usize = 2 * Size::MAX_SIDE as usize * STRIDE as usize;

    /// The number of lines.
    #[inline]
    pub const fn len(self) -> usize {
        (self.horizontal.count_ones() + self.vertical.count_ones()) as usize
    }

    /// The line that iteration gives first: horizontal before vertical, then from the bottom left.
    #[inline]
    pub const fn first(self) -> Option<Line> {
        match (self.horizontal, self.vertical) {
            (0, 0) => None,
            (0, vertical) => Some(Line::from_dot(vertical.trailing_zeros() as u8, true)),
            (horizontal, _) => Some(Line::from_dot(horizontal.trailing_zeros() as u8, false)),
        }
    }

    /// The masks of the horizontal and of the vertical lines.
    #[inline]
    pub(crate) const fn masks(self) -> [u128; 2] {
        [self.horizontal, self.vertical]
    }

    #[inline]
    pub(crate) const fn from_masks([horizontal, vertical]: [u128; 2]) -> Self {
        Self { horizontal, vertical }
    }

    /// The boxes of a board that have at least one side in the set.
    #[inline]
    pub fn touched_boxes(self, size: Size) -> BoxSet {
        let [bottom, top, left, right] = self.by_side();
        size.boxes() & (bottom | top | left | right)
    }

    /// The boxes whose bottom, top, left and right side is in the set. Some may lie off the board.
    #[inline]
    pub(crate) fn by_side(self) -> [BoxSet; 4] {
        [self.horizontal, self.horizontal >> STRIDE, self.vertical, self.vertical >> 1].map(BoxSet)
    }

    #[inline]
    fn combine(self, other: Self, op: impl Fn(u128, u128) -> u128) -> Self {
        Self {
            horizontal: op(self.horizontal, other.horizontal),
            vertical: op(self.vertical, other.vertical),
        }
    }

    #[inline]
    fn pick(self, rank: impl FnOnce(u32) -> u32) -> Option<Line> {
        let ([a, b], [c, d]) = (words(self.horizontal), words(self.vertical));
        pick_bit([a, b, c, d], rank).map(|bit| Line::from_dot(bit % 128, bit >= 128))
    }

    #[inline]
    fn without_first(self) -> Self {
        match self.horizontal {
            0 => Self { vertical: without_lowest_bit(self.vertical), ..self },
            mask => Self { horizontal: without_lowest_bit(mask), ..self },
        }
    }
}

impl BoxSet {
    /// The set with no box.
    pub const EMPTY: Self = Self(0);

    /// The number of boxes.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The box that iteration gives first: the leftmost of the lowest row.
    #[inline]
    pub const fn first(self) -> Option<BoxId> {
        if self.0 == 0 { None } else { Some(BoxId(self.0.trailing_zeros() as u8)) }
    }

    /// Every side of every box in the set.
    #[inline]
    pub fn sides(self) -> LineSet {
        self.side_lines(|one, other| one | other)
    }

    /// The lines that have a box of the set on exactly one side.
    #[inline]
    pub fn outline(self) -> LineSet {
        self.side_lines(|one, other| one ^ other)
    }

    /// The lines that lie between two boxes of the set.
    #[inline]
    pub fn inner_lines(self) -> LineSet {
        self.side_lines(|one, other| one & other)
    }

    #[inline]
    fn side_lines(self, op: impl Fn(u128, u128) -> u128) -> LineSet {
        LineSet { horizontal: op(self.0, self.0 << STRIDE), vertical: op(self.0, self.0 << 1) }
    }

    #[inline]
    fn combine(self, other: Self, op: impl Fn(u128, u128) -> u128) -> Self {
        Self(op(self.0, other.0))
    }

    #[inline]
    fn pick(self, rank: impl FnOnce(u32) -> u32) -> Option<BoxId> {
        pick_bit(words(self.0), rank).map(BoxId)
    }

    #[inline]
    fn without_first(self) -> Self {
        Self(without_lowest_bit(self.0))
    }
}

#[inline]
const fn words(mask: u128) -> [u64; 2] {
    [mask as u64, (mask >> 64) as u64]
}

#[inline]
const fn without_lowest_bit(mask: u128) -> u128 {
    mask & mask.wrapping_sub(1)
}

impl From<Line> for LineSet {
    #[inline]
    fn from(line: Line) -> Self {
        let vertical = line.is_vertical();
        Self { horizontal: u128::from(!vertical) << line.dot(), vertical: u128::from(vertical) << line.dot() }
    }
}

impl From<BoxId> for BoxSet {
    #[inline]
    fn from(id: BoxId) -> Self {
        Self(1 << id.0)
    }
}

macro_rules! set_operator {
    ($set:ty, $op:ident::$method:ident, $assign:ident::$assign_method:ident, $bits:expr) => {
        impl<T: Into<$set>> $op<T> for $set {
            type Output = Self;

            #[inline]
            fn $method(self, other: T) -> Self {
                self.combine(other.into(), $bits)
            }
        }

        impl<T: Into<$set>> $assign<T> for $set {
            #[inline]
            fn $assign_method(&mut self, other: T) {
                *self = self.$method(other);
            }
        }
    };
}

macro_rules! set_of {
    ($set:ident, $member:ty, $iter:ident) => {
        set_operator!($set, BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
        set_operator!($set, BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
        set_operator!($set, BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
        set_operator!($set, Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

        impl $set {
            /// Whether the set has no member.
            #[inline]
            pub fn is_empty(self) -> bool {
                self == Self::EMPTY
            }

            /// Whether `member` is in the set.
            #[inline]
            pub fn contains(self, member: $member) -> bool {
                !(self & member).is_empty()
            }

            /// The members, starting with [`Self::first`].
            #[inline]
            pub fn iter(self) -> $iter {
                $iter(self)
            }

            /// A member picked uniformly at random, or `None` if there is none.
            #[inline]
            pub fn choose<R: Rng + ?Sized>(self, rng: &mut R) -> Option<$member> {
                // A `u32` range gives the same draw from a seed on every platform.
                self.pick(|count| rng.random_range(0..count))
            }

            /// The members as text is read: from the top, left to right.
            pub fn in_reading_order(self) -> Vec<$member> {
                let mut members: Vec<_> = self.iter().collect();
                members.sort_unstable_by_key(|member| member.point().reading_order());
                members
            }
        }

        #[doc = concat!("An iterator over a [`", stringify!($set), "`].")]
        #[derive(Clone, Debug)]
        pub struct $iter($set);

        impl Iterator for $iter {
            type Item = $member;

            #[inline]
            fn next(&mut self) -> Option<$member> {
                let first = self.0.first()?;
                self.0 = self.0.without_first();
                Some(first)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.0.len(), Some(self.0.len()))
            }
        }

        impl ExactSizeIterator for $iter {}

        impl IntoIterator for $set {
            type Item = $member;
            type IntoIter = $iter;

            #[inline]
            fn into_iter(self) -> $iter {
                self.iter()
            }
        }

        impl FromIterator<$member> for $set {
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> Self {
                members.into_iter().fold(Self::EMPTY, |set, member| set | member)
            }
        }

        /// The members' names in reading order, with spaces between them.
        impl fmt::Display for $set {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let names: Vec<_> = self.in_reading_order().iter().map(ToString::to_string).collect();
                f.pad(&names.join(" "))
            }
        }

        impl fmt::Debug for $set {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_set().entries(self.in_reading_order()).finish()
            }
        }
    };
}

set_of!(LineSet, Line, Lines);
set_of!(BoxSet, BoxId, Boxes);
