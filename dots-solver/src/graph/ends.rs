//! Which strings are worth cutting, what each hands over, and how early it is tried.
//!
//! All copies of the graph are equal here, so each copy can stand for one slot. A byte is then one end of a
//! string, and a few instructions judge all ends at once.

use fearless_simd::prelude::*;

use super::layout::Mask;
use super::move_list::{MoveVector, SHORT};
use super::{GROUND, Graph, Layout, SLOTS};

/// As many ends as a vector holds. Item `n` of an array is about the slot of the same joint whose number differs
/// from the end's own by the bits of `n`. So item 0 is about the end itself.
pub(super) struct Ends<L: Layout> {
    slots: L::U8,
    pub(super) far: [L::U8; SLOTS],
    lines: [L::U8; SLOTS],
    pub(super) names: L::U8,
    /// The degree of the joint at the far end, or 0 for the ground.
    pub(super) far_degree: L::U8,
}

impl<L: Layout> Graph<L> {
    /// How many vectors it takes to hold all ends.
    pub(super) const END_VECTORS: usize = SLOTS.div_ceil(L::GRAPHS);

    #[inline(always)]
    pub(super) fn ends(&self, vector: usize) -> Ends<L> {
        let slots = self.layout.graph_numbers() + (vector * L::GRAPHS) as u8;
        let (mut far, mut lines) = (self.far, self.lines);
        for other in 0..SLOTS {
            far[other] = by_slot::<L>(&self.far, slots, other);
            lines[other] = by_slot::<L>(&self.lines, slots, other);
        }
        let names = by_slot::<L>(&self.names, slots, 0);
        Ends { slots, far, lines, names, far_degree: self.at_far_end(far[0], self.degree) }
    }

    /// One end of each string. Of equal strings between the same two ends, the first stands for all.
    #[inline(always)]
    pub(super) fn is_distinct(&self, Ends { slots, far, lines, .. }: &Ends<L>) -> Mask<L> {
        let is_used = slots.simd_lt(SLOTS as u8) & lines[0].simd_ne(0);
        let mut is_distinct = is_used & far[0].simd_ge(self.layout.addresses());
        for other in 1..SLOTS {
            let differs = (far[0] ^ far[other]) | (lines[0] ^ lines[other]);
            is_distinct &= (differs | (!*slots & (1 << other.ilog2()))).simd_ne(0);
        }
        is_distinct
    }

    /// The cuts of one vector of ends.
    #[inline(always)]
    pub(super) fn cuts(&self, vector: usize) -> MoveVector<L> {
        let ends = &self.ends(vector);
        let Ends { far, lines, .. } = ends;
        // A string may return to a joint that is then left hanging by its stem. All of it goes, as one chain.
        let is_lollipop = far[0].simd_eq(self.layout.addresses()) & self.degree.simd_eq(3);
        MoveVector {
            is_wanted: self.is_distinct(ends) & !self.is_dominated(ends),
            names: ends.names,
            // An unused slot's 0 lines wrap round to 255 boxes.
            gifts: is_lollipop.select(lines[1] + lines[2] + lines[3], lines[0]) - 1,
            ranks: self.ranks(ends),
        }
    }

    /// Whether cutting a shorter string between the same two ends is at least as good as cutting this one.
    ///
    /// A string that is shorter by `d` hands over `d` fewer boxes, and leaves the same graph but for `d` more boxes
    /// in one string. If both graphs have the same moves from then on, those boxes change the value by at most
    /// `d`. That is so if the string is long either way, as it stays part of a long chain or a loop until it is
    /// handed over. It is also so if it is detached and short either way.
    #[inline(always)]
    fn is_dominated(&self, Ends { far, lines, .. }: &Ends<L>) -> Mask<L> {
        let mut shortest = self.layout.splat(u8::MAX);
        for other in 1..SLOTS {
            shortest = far[0].simd_eq(far[other]).select(shortest.min(lines[other] - 1), shortest);
        }
        // At a joint that dissolves, the shorter string is joined with the third.
        let dissolves = self.degree.simd_eq(3);
        let boxes_left = dissolves.select(lines[1] + lines[2] + lines[3] - 1, shortest);
        let is_detached = dissolves & (far[0] & far[1] & far[2] & far[3]).simd_eq(GROUND);
        let stays_short = is_detached & (boxes_left + lines[0]).simd_le(SHORT + 1);
        shortest.simd_lt(lines[0] - 1) & (boxes_left.simd_gt(SHORT) | stays_short)
    }

    /// The order of the names, with small shifts. Cuts that leave fewer joints come earlier.
    #[inline(always)]
    fn ranks(&self, ends: &Ends<L>) -> L::U8 {
        const SACRIFICE: u8 = 6;
        const GROUNDED: u8 = 3;
        const JOINT_STAYS: u8 = 2;

        let mut ranks = ends.lines[0].simd_gt(1).select(ends.names + SACRIFICE, ends.names);
        ranks = ends.far[0].simd_eq(GROUND).select(ranks + GROUNDED, ranks);
        ranks = self.degree.simd_eq(3).select(ranks, ranks + JOINT_STAYS);
        ends.far_degree.simd_eq(3).select(ranks, ranks + JOINT_STAYS)
    }
}

/// For each end, the byte of the slot whose number differs from its own by the bits of `other`.
#[inline(always)]
fn by_slot<L: Layout>(bytes: &[L::U8; SLOTS], slots: L::U8, other: usize) -> L::U8 {
    let (is_odd, is_high) = ((slots & 1).simd_ne(0), (slots & 2).simd_ne(0));
    let low = is_odd.select(bytes[other ^ 1], bytes[other]);
    is_high.select(is_odd.select(bytes[other ^ 3], bytes[other ^ 2]), low)
}
