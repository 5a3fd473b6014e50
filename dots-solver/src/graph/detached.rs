//! The chains and loops that touch no joint, reduced to what decides their value.
//!
//! - Two single boxes cancel, and so do two 2-chains: whoever is handed one can hand back the other.
//! - Chains of 4 or more merge into one of `a + b - 4` boxes, and loops of 8 or more into one of `a + b - 8`.
//!   Keeping control past such a part costs 4, or 8, which it always repays, so only their total surplus counts.
//! - Among long chains only the shortest is worth opening, and likewise among loops: it hands over `d` fewer
//!   boxes than another, and the `d` more that it leaves change the value by at most `d`. For the same reason a
//!   single box is as good to hand over as a pair.
//!
//! A graph has a count for each kind of part. For the two kinds that merge, it is 1 plus the boxes beyond the
//! shortest.

use fearless_simd::prelude::*;

use super::move_list::MoveVector;
use super::{Graph, Layout};

/// A part is known by its boxes, plus this if it is a loop.
pub(super) const LOOP: u8 = 0x80;

/// The name of the move that opens a part is this plus the part's kind. It is above the name of every string.
const FIRST_OPENING: u8 = 0xf0;
/// The name of the first move that opens a loop.
pub(crate) const FIRST_LOOP: u8 = FIRST_OPENING + 4;
/// Openings are tried after cuts.
const OPENING_RANK: u8 = 170;
/// The counts of every graph without the extra turn, whose keys must differ from those of all others.
pub(super) const WITHOUT_EXTRA_TURN: [u8; 8] = [0, 0, 0, 0, 0, 0, 0, 1];

/// The shortest part of each kind. No part is of the eighth.
const SHORTEST: [u8; 8] = [1, 2, 3, 4, LOOP + 4, LOOP + 6, LOOP + 8, u8::MAX];
/// How many more boxes a part of each kind may have.
const LEEWAY: [u8; 8] = [0, 0, 0, 60, 0, 0, 56, 0];
/// 1 for the kinds that are counted, 0 for those that merge.
const STEP: [u8; 8] = [1, 1, 1, 0, 1, 1, 0, 0];
/// The bits of each count that matter: only the last where two parts cancel.
const KEPT_BITS: [u8; 8] = [1, 1, 255, 255, 255, 255, 255, 0];

/// Adds one part to the counts in each word. The part is in all of the word's bytes, and 0 stands for none.
#[inline(always)]
pub(super) fn add_part<L: Layout>(layout: L, counts: L::U8, part: L::U8) -> L::U8 {
    let extra_boxes = part - layout.repeat_pattern(SHORTEST);
    let added = (counts + layout.repeat_pattern(STEP)).max(1) + extra_boxes;
    extra_boxes
        .simd_le(layout.repeat_pattern(LEEWAY))
        .select(added & layout.repeat_pattern(KEPT_BITS), counts)
}

impl<L: Layout> Graph<L> {
    #[inline(always)]
    pub(super) fn has_extra_turn(&self) -> bool {
        self.detached.as_slice()[7] == 0
    }

    #[inline(always)]
    pub(super) fn has_detached_parts(&self) -> bool {
        u64::from_le(self.detached.bitcast::<L::U64>().as_slice()[0]) << 8 != 0
    }

    /// The parts worth opening: the shortest of the short chains, of the long chains and of the loops.
    ///
    /// A pair is handed over by its middle line, since an end line would only add the choice of declining it.
    #[inline(always)]
    pub(super) fn openings(&self) -> MoveVector<L> {
        /// For each kind, up to two shorter ones that are opened instead of it. The eighth stands for none.
        const SHORTER: [[u8; 8]; 2] = [[7, 0, 7, 2, 7, 4, 5, 7], [7, 7, 7, 7, 7, 7, 4, 7]];

        let (layout, counts) = (self.layout, self.detached);
        let shorter = L::shuffle(counts, layout.repeat_pattern(SHORTER[0]))
            | L::shuffle(counts, layout.repeat_pattern(SHORTER[1]));
        let is_first_word = layout.graph_numbers().simd_eq(0) & layout.addresses().simd_lt(8);
        let surplus = (counts - 1) & (layout.repeat_pattern(STEP) - 1);
        MoveVector {
            is_wanted: is_first_word & counts.simd_ne(0) & shorter.simd_eq(0),
            names: self.opening_names(),
            gifts: (layout.repeat_pattern(SHORTEST) & !LOOP) + surplus,
            ranks: layout.splat(OPENING_RANK),
        }
    }

    #[inline(always)]
    fn opening_names(&self) -> L::U8 {
        (self.layout.addresses() & 7) + FIRST_OPENING
    }

    /// For each of the [`Self::openings`], how much more it costs to decline than a chain.
    #[inline(always)]
    pub(super) fn loop_discounts(&self) -> L::U8 {
        self.layout.repeat_pattern([0, 0, 0, 0, 2, 2, 2, 0])
    }

    /// Takes away the part that each copy's move opens, if it opens one.
    #[inline(always)]
    pub(super) fn open_part(&mut self, name: L::U8) {
        let left = (self.detached - 1) & !(self.layout.repeat_pattern(STEP) - 1);
        self.detached = name.simd_eq(self.opening_names()).select(left, self.detached);
    }
}
