//! A quiet position, one with no box on offer, contracted to a graph.
//!
//! Boxes with three or four free sides are **joints**. A **string** is a run of lines and two-sided boxes that
//! ties a joint to a joint or to the ground. Runs that touch no joint are [`detached`].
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
//!
//! The game without the extra turn has graphs too: see [`alternate`].

mod alternate;
mod build;
mod canonical;
mod cut;
mod detached;
mod ends;
mod layout;
mod move_list;
#[cfg(test)]
pub(crate) mod tests;

use fearless_simd::prelude::*;

pub(crate) use self::build::{BoardString, Contraction, joints, strings};
pub(crate) use self::detached::FIRST_LOOP;
pub(crate) use self::layout::{Layout, Narrow, Wide, narrowed, out_of_line};
pub(crate) use self::move_list::{EightMoves, MoveList, SHORT};

/// The slots of one joint.
pub(crate) const SLOTS: usize = 4;
/// The far end of a string that leaves the board, and of an unused slot. It is above every address.
pub(crate) const GROUND: u8 = 0x80;
/// The name in an unused slot. It is above every real name.
const NO_STRING: u8 = u8::MAX;
/// The name of a move that changes nothing.
const NO_MOVE: u8 = NO_STRING - 1;

/// Copies of a quiet position. They differ only after [`Graph::play_each`].
#[derive(Clone, Copy)]
pub(crate) struct Graph<L: Layout> {
    /// The address of the joint at the string's other end, or [`GROUND`].
    far: [L::U8; SLOTS],
    /// The lines in the string, which is one more than its boxes. 0 marks an unused slot.
    lines: [L::U8; SLOTS],
    /// What both ends call the string: its place in the move order. Joined strings keep the earlier name.
    names: [L::U8; SLOTS],
    /// The slots in use: 0 where there is no joint, and else 3 or 4 with the extra turn.
    degree: L::U8,
    /// The counts of the [`detached`] parts, in every word.
    detached: L::U8,
    pub(crate) layout: L,
}

impl<L: Layout> Graph<L> {
    #[inline(always)]
    pub(crate) fn joints(&self) -> usize {
        L::first_graph_bits(self.degree.simd_gt(0)).count_ones() as usize
    }

    /// Whether no box is left.
    #[inline(always)]
    fn is_empty(&self) -> bool {
        (self.joints() == 0) & !self.has_detached_parts()
    }

    /// For each of the `far` ends, the byte of its joint, or 0 for the ground.
    #[inline(always)]
    fn at_far_end(&self, far: L::U8, bytes: L::U8) -> L::U8 {
        far.simd_ne(GROUND).select(L::shuffle(bytes, far), self.layout.splat(0))
    }

    /// One of the copies, in place of them all.
    #[inline(always)]
    pub(crate) fn copy(&self, number: usize) -> Self {
        let (layout, first_word) = (self.layout, number % L::GRAPHS * L::WORDS);
        let mut graph = *self;
        graph.degree = layout.repeat_graph(&self.degree, first_word);
        graph.detached = layout.repeat_graph(&self.detached, first_word);
        for slot in 0..SLOTS {
            graph.lines[slot] = layout.repeat_graph(&self.lines[slot], first_word);
            graph.names[slot] = layout.repeat_graph(&self.names[slot], first_word);
            graph.far[slot] = layout.repeat_graph(&self.far[slot], first_word);
            if L::JOINTS < L::REACH {
                let (far, joint_bits) = (graph.far[slot], L::JOINTS as u8 - 1);
                let moved = (far & joint_bits) | (layout.addresses() & !joint_bits);
                graph.far[slot] = far.simd_eq(GROUND).select(far, moved);
            }
        }
        graph
    }

    /// The same graph in another layout, which must have room for its joints.
    #[inline(always)]
    pub(crate) fn repacked<To: Layout<Simd = L::Simd>>(&self) -> Graph<To> {
        out_of_line!(self.layout, self.repack())
    }

    #[inline(always)]
    fn repack<To: Layout<Simd = L::Simd>>(&self) -> Graph<To> {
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
        let mut packed = Graph::<To>::empty(layout);
        packed.detached = convert::<L, To>(self.detached, layout);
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
