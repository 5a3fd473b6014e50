//! Cutting a string: the move, and the capture of the boxes that it hands over.

use fearless_simd::prelude::*;

use super::detached::{LOOP, add_part};
use super::layout::Mask;
use super::{GROUND, Graph, Layout, NO_STRING, SLOTS, out_of_line};

impl<L: Layout> Graph<L> {
    /// Plays a different move in each copy: byte `n` of `names`, from the lowest, names the one for copy `n`.
    #[inline(always)]
    pub(crate) fn play_each(&self, names: u64) -> Self {
        let names = self.layout.repeat_pattern(names.to_le_bytes());
        self.play_named(L::shuffle(names, self.layout.graph_numbers()))
    }

    /// The same as a call, for callers that keep the graph in memory anyway.
    #[inline(always)]
    pub(crate) fn after_each(&self, names: u64) -> Self {
        out_of_line!(self.layout, self.play_each(names))
    }

    /// The graph after a move, in every copy.
    #[inline(always)]
    pub(crate) fn after(&self, name: u8) -> Self {
        self.after_each(u64::from_ne_bytes([name; 8]))
    }

    #[inline(always)]
    fn play_named(&self, name: L::U8) -> Self {
        let mut graph = *self;
        let mut far_end = self.layout.splat(0);
        for slot in 0..SLOTS {
            let cut = self.names[slot].simd_eq(name);
            far_end = cut.select(self.far[slot], far_end);
            graph.release(slot, cut);
        }
        if !self.has_extra_turn() {
            return graph;
        }
        graph.open_part(name);
        if graph.degree.simd_eq(1).any_true() {
            graph.drop_hanging_joints();
        }
        // The two ends may share another string, so they dissolve one after the other.
        let dissolving = graph.degree.simd_eq(2);
        let is_first = far_end.simd_gt(self.layout.addresses());
        graph.dissolve(dissolving & is_first);
        graph.dissolve(dissolving & !is_first);
        for slot in 0..SLOTS {
            graph.clear(slot, dissolving);
        }
        graph.degree = dissolving.select(self.layout.splat(0), graph.degree);
        graph
    }

    #[inline(always)]
    fn clear(&mut self, slot: usize, joints: Mask<L>) {
        self.far[slot] = joints.select(self.layout.splat(GROUND), self.far[slot]);
        self.lines[slot] = joints.select(self.layout.splat(0), self.lines[slot]);
        self.names[slot] = joints.select(self.layout.splat(NO_STRING), self.names[slot]);
    }

    /// Frees one slot, which must be in use, at some joints.
    #[inline(always)]
    fn release(&mut self, slot: usize, joints: Mask<L>) {
        self.clear(slot, joints);
        self.degree = joints.select(self.degree - 1, self.degree);
    }

    /// A joint with one string left is on offer, and so is that string.
    #[inline(always)]
    fn drop_hanging_joints(&mut self) {
        let stem = self.degree.simd_eq(1).select(least::<L>(self.names) + 1, self.layout.splat(0));
        let stem = self.layout.spread(stem);
        for slot in 0..SLOTS {
            self.release(slot, (self.names[slot] + 1).simd_eq(stem) & stem.simd_ne(0));
        }
    }

    /// Turns a joint with two strings, at most one in each copy, into a box of the string that replaces them.
    /// Its own slots are left for the caller to clear.
    #[inline(always)]
    fn dissolve(&mut self, joint: Mask<L>) {
        let (zero, own) = (self.layout.splat(0), self.layout.addresses());
        let [far, lines] = [self.far, self.lines];
        let joined_lines = joint.select((lines[0] + lines[1]) + (lines[2] + lines[3]), zero);
        let joined_name = least::<L>(self.names);
        // The two unused slots cancel, so a neighbour finds the other end by taking out its own address.
        let both_ends = (far[0] ^ far[1]) ^ (far[2] ^ far[3]);

        for slot in 0..SLOTS {
            let new_lines = L::shuffle(joined_lines, far[slot]);
            let leads_there = far[slot].simd_ne(GROUND) & new_lines.simd_ne(0);
            self.far[slot] = leads_there.select(L::shuffle(both_ends, far[slot]) ^ own, far[slot]);
            self.lines[slot] = leads_there.select(new_lines, lines[slot]);
            self.names[slot] = leads_there.select(L::shuffle(joined_name, far[slot]), self.names[slot]);
        }

        // With no neighbour, the new string is a chain from ground to ground, or a loop that was counted twice.
        let nearest = least::<L>(far);
        let ring = (nearest.simd_eq(own) & both_ends.simd_eq(0)).select((joined_lines >> 1) | LOOP, zero);
        let part = joint.select(nearest.simd_eq(GROUND).select(joined_lines - 1, ring), zero);
        self.detached = add_part(self.layout, self.detached, self.layout.spread(part));
    }
}

#[inline(always)]
fn least<L: Layout>(bytes: [L::U8; SLOTS]) -> L::U8 {
    bytes[0].min(bytes[1]).min(bytes[2].min(bytes[3]))
}
