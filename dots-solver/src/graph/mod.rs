//! A quiet position, one with no box on offer, contracted to a graph.
//!
//! Boxes with three or four free sides are **joints**. A **string** is a run of lines and two-sided boxes that
//! ties a joint to a joint or to the ground. Runs that touch no joint are [`Detached`].
//!
//! ```text
//!   +   +---+---+
//!   | J   .   .        J is a joint with three strings, which all end on the ground.
//!   +   +---+---+      The one upwards holds no box, the one to the right two,
//!   | . |              and the one downwards one.
//!   +   +
//! ```
//!
//! Each joint has four **slots** for the ends of its strings. A graph is a few vectors with one byte for each
//! joint, and a vector holds several copies of the graph (see [`layout`]). Each copy can have a different string
//! cut, so the search makes and keys up to eight children with one run of instructions.

mod build;
mod canonical;
mod cut;
mod detached;
mod layout;
#[cfg(test)]
pub(crate) mod tests;

use fearless_simd::prelude::*;

pub(crate) use self::build::{BoardString, Contraction, joints, strings};
pub(crate) use self::detached::{Detached, Opening};
use self::layout::Mask;
pub(crate) use self::layout::{Layout, Narrow, Wide, out_of_line};

/// The slots of one joint.
pub(crate) const SLOTS: usize = 4;
/// The far end of a string that leaves the board, and of an unused slot. It is above every address.
pub(crate) const GROUND: u8 = 0x80;
/// The name in an unused slot. It is above every real name.
const NO_STRING: u8 = u8::MAX;

/// Copies of a quiet position. They differ only between a [`Graph::cut`] of several strings and their keys.
#[derive(Clone, Copy)]
pub(crate) struct Graph<L: Layout> {
    /// The address of the joint at the string's other end, or [`GROUND`].
    far: [L::U8; SLOTS],
    /// The lines in the string, which is one more than its boxes. 0 marks an unused slot.
    lines: [L::U8; SLOTS],
    /// What both ends call the string: its place in the move order. Joined strings keep the earlier name.
    names: [L::U8; SLOTS],
    /// The slots in use: 3 or 4, or 0 where there is no joint.
    degree: L::U8,
    /// The counts of [`Detached`], in every word.
    detached: L::U8,
    pub(crate) layout: L,
}

/// One end of a string: slot `number / JOINTS` of joint `number % JOINTS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct End(pub(crate) u8);

impl<L: Layout> Graph<L> {
    #[inline(always)]
    fn at(bytes: &[L::U8; SLOTS], End(number): End) -> u8 {
        bytes[usize::from(number) / L::JOINTS % SLOTS].as_slice()[usize::from(number) % L::JOINTS]
    }

    #[inline(always)]
    fn degree(&self, joint: u8) -> u8 {
        self.degree.as_slice()[usize::from(joint) % L::JOINTS]
    }

    #[inline(always)]
    pub(crate) fn joints(&self) -> usize {
        L::first_graph_bits(self.degree.simd_gt(0)).count_ones() as usize
    }

    /// Whether no box is left.
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.joints() == 0 && self.detached().bits() == 0
    }

    #[inline(always)]
    pub(crate) fn detached(&self) -> Detached {
        Detached(std::array::from_fn(|kind| self.detached.as_slice()[kind]))
    }

    /// The same joints and strings beside other detached parts.
    #[inline(always)]
    pub(crate) fn with_detached(&self, detached: Detached) -> Self {
        Self { detached: self.layout.repeat_pattern(detached.0), ..*self }
    }

    /// An end of each string that has at most `boxes` and is not outdone, as bit `n` for `End(64 * word + n)`.
    #[inline(always)]
    pub(crate) fn strings_up_to(&self, boxes: u8, word: usize) -> u64 {
        let slots_per_word = SLOTS.min(64 / L::JOINTS);
        let mut ends = 0;
        for step in 0..slots_per_word {
            let slot = word * slots_per_word + step;
            // An unused slot's 0 lines wrap round to 255 boxes.
            let listed =
                self.far[slot].simd_ge(self.layout.addresses()) & (self.lines[slot] - 1).simd_le(boxes);
            ends |= L::first_graph_bits(listed & !self.is_outdone(slot)) << (step * L::JOINTS);
        }
        ends
    }

    /// Whether cutting some other string between the same two ends is at least as good as cutting this one.
    ///
    /// Of equal strings the first stands for all. And a string that is shorter by `d` hands over `d` fewer boxes,
    /// and leaves the same graph but for `d` more boxes in one string. If that string is long either way, it stays
    /// part of a long chain or a loop until it is handed over, so both games have the same moves, and the extra
    /// boxes change the value by at most `d`.
    #[inline(always)]
    fn is_outdone(&self, slot: usize) -> Mask<L> {
        let (far, lines) = (self.far[slot], self.lines[slot]);
        let other_lines = (self.lines[0] + self.lines[1]) + (self.lines[2] + self.lines[3]) - lines;
        let (mut shortest, mut has_twin) = (lines - 1, lines.simd_eq(0));
        for other in (0..SLOTS).filter(|&other| other != slot) {
            let parallel = far.simd_eq(self.far[other]);
            shortest = parallel.select(shortest.min(self.lines[other] - 1), shortest);
            if other < slot {
                has_twin |= parallel & lines.simd_eq(self.lines[other]);
            }
        }
        // At a joint that dissolves, the shorter string is joined with the third.
        let boxes_left = self.degree.simd_eq(3).select(other_lines - 1, shortest);
        has_twin | (shortest.simd_lt(lines - 1) & boxes_left.simd_ge(3))
    }

    /// The boxes of the shortest string that has more than `boxes`, or 255 if there is none.
    #[inline(always)]
    pub(crate) fn shortest_string_over(&self, boxes: u8) -> u8 {
        let mut shortest = self.layout.splat(u8::MAX);
        for lines in self.lines {
            shortest = (lines - 1).simd_gt(boxes).select(shortest.min(lines - 1), shortest);
        }
        for partner in [1, 2, 4, 8, 16] {
            if partner < L::JOINTS {
                shortest = shortest.min(self.layout.swap_joints(shortest, partner));
            }
        }
        shortest.as_slice()[0]
    }

    /// The boxes in a string.
    #[inline(always)]
    pub(crate) fn boxes(&self, end: End) -> u8 {
        Self::at(&self.lines, end) - 1
    }

    /// A string's name, which is also its place in the move order.
    #[inline(always)]
    pub(crate) fn name(&self, end: End) -> u8 {
        Self::at(&self.names, end)
    }

    #[inline(always)]
    pub(crate) fn is_grounded(&self, end: End) -> bool {
        Self::at(&self.far, end) == GROUND
    }

    /// How many of a string's two joints have only three strings, and so dissolve when it is cut.
    #[inline(always)]
    pub(crate) fn fragile_ends(&self, end: End) -> u8 {
        let far = Self::at(&self.far, end);
        u8::from(self.degree(end.0) == 3) + u8::from((far != GROUND) & (self.degree(far) == 3))
    }

    /// The boxes that cutting a string hands over.
    #[inline(always)]
    pub(crate) fn gift(&self, end: End) -> u8 {
        let (lines, joint) = (Self::at(&self.lines, end), end.0 % L::JOINTS as u8);
        if Self::at(&self.far, end) == joint && self.degree(joint) == 3 {
            // The string returns to a joint that is then left hanging by its stem. All of it goes, as one chain.
            let all: u8 = self.lines.iter().map(|lines| lines.as_slice()[usize::from(joint)]).sum();
            return all - lines - 1;
        }
        lines - 1
    }

    /// The same graph in another layout, which must have room for its joints.
    #[inline(always)]
    pub(crate) fn repacked<To: Layout<Simd = L::Simd>>(&self) -> Graph<To> {
        // Joints keep their order. Spare places copy an address that has no joint, of which there must be one.
        let used = L::first_graph_bits(self.degree.simd_gt(0));
        let (mut sources, mut left) = ([0; 4], used);
        let spare = (!used).trailing_zeros();
        for place in 0..To::JOINTS {
            let source = if left == 0 { spare } else { left.trailing_zeros() };
            sources[place / 8] |= u64::from(source) << (place % 8 * 8);
            left &= left.wrapping_sub(1);
        }
        let sources = self.layout.repeat_words(&sources.map(u64::to_le));
        let layout = To::new(self.layout.simd());
        let mut packed = Graph::<To>::empty(layout).with_detached(self.detached());
        packed.degree = convert::<L, To>(L::shuffle(self.degree, sources), layout);
        let (sources_now, origin) =
            (convert::<L, To>(sources, layout), layout.addresses() & !(To::JOINTS as u8 - 1));
        for slot in 0..SLOTS {
            packed.lines[slot] = convert::<L, To>(L::shuffle(self.lines[slot], sources), layout);
            packed.names[slot] = convert::<L, To>(L::shuffle(self.names[slot], sources), layout);
            let far = convert::<L, To>(L::shuffle(self.far[slot], sources), layout);
            for place in 0..To::JOINTS as u8 {
                let source = To::shuffle(sources_now, layout.splat(place));
                packed.far[slot] = far.simd_eq(source).select(origin + place, packed.far[slot]);
            }
        }
        packed
    }

    #[inline(always)]
    fn empty(layout: L) -> Self {
        let zero = layout.splat(0);
        let (far, names) = ([layout.splat(GROUND); SLOTS], [layout.splat(NO_STRING); SLOTS]);
        Self { far, lines: [zero; SLOTS], names, degree: zero, detached: zero, layout }
    }
}

/// The first joints of the first graph, for every graph of another layout.
#[inline(always)]
fn convert<From: Layout, To: Layout>(bytes: From::U8, layout: To) -> To::U8 {
    layout.repeat_words(bytes.bitcast::<From::U64>().as_slice())
}
