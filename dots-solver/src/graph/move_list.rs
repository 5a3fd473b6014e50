//! The moves of a graph that are worth trying.

use fearless_simd::prelude::*;

use super::layout::Mask;
use super::{Graph, Layout, NO_MOVE, SLOTS, out_of_line};

/// No graph has more moves: a string in every slot, and three openings.
pub(crate) const MAX_MOVES: usize = SLOTS * 32;
/// A whole vector may be written after the last move.
const ROOM: usize = MAX_MOVES + 64;
/// A move that hands over more boxes than this is loony.
pub(crate) const SHORT: u8 = 2;

/// Moves, those that are not loony first. Each array has a byte for each move.
pub(crate) struct MoveList {
    len: usize,
    names: [u8; ROOM],
    gifts: [u8; ROOM],
    ranks: [u8; ROOM],
}

/// Eight moves of a [`MoveList`]. Spare places hold [`NO_MOVE`].
#[derive(Clone, Copy)]
pub(crate) struct EightMoves {
    /// The string that each cuts, or the kind of detached part that it opens.
    pub(crate) names: [u8; 8],
    /// The boxes that each hands over. Without the extra turn, minus the boxes that it closes.
    pub(crate) gifts: [i8; 8],
    /// How early each is tried, the lowest first. The unit is one place in the order of the strings' names.
    pub(crate) ranks: [u8; 8],
}

/// Possible moves, one in each byte.
pub(super) struct MoveVector<L: Layout> {
    pub(super) is_wanted: Mask<L>,
    pub(super) names: L::U8,
    pub(super) gifts: L::U8,
    pub(super) ranks: L::U8,
}

impl MoveList {
    pub(crate) const fn new() -> Self {
        Self { len: 0, names: [0; ROOM], gifts: [0; ROOM], ranks: [0; ROOM] }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The moves from `first` on, which must be one of them.
    #[inline(always)]
    pub(crate) fn eight(&self, first: usize) -> EightMoves {
        let eight = |bytes: &[u8; ROOM]| std::array::from_fn(|step| bytes[first % MAX_MOVES + step]);
        let used = u64::MAX >> (64 - 8 * (self.len - first).min(8));
        let names = u64::from_le_bytes(eight(&self.names)) & used | u64::from_le_bytes([NO_MOVE; 8]) & !used;
        EightMoves {
            names: names.to_le_bytes(),
            gifts: eight(&self.gifts).map(u8::cast_signed),
            ranks: eight(&self.ranks),
        }
    }

    #[inline(always)]
    pub(super) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Adds the wanted candidates among the `chosen`.
    #[inline(always)]
    pub(super) fn append<L: Layout>(&mut self, candidates: &MoveVector<L>, chosen: Mask<L>) {
        let (chosen, end) = (chosen & candidates.is_wanted, self.len % MAX_MOVES);
        candidates.names.compress(chosen).store_slice(&mut self.names[end..][..L::U8::LEN]);
        candidates.gifts.compress(chosen).store_slice(&mut self.gifts[end..][..L::U8::LEN]);
        candidates.ranks.compress(chosen).store_slice(&mut self.ranks[end..][..L::U8::LEN]);
        self.len += chosen.to_bitmask().count_ones() as usize;
    }
}

impl<L: Layout> Graph<L> {
    /// Lists the moves that might reach `target`. Returns the most that the graph is worth if none of them does.
    ///
    /// The opponent can answer a loony move by keeping control, or by taking everything, whichever is better. So
    /// cutting a chain is worth at most 2 minus its boxes, and a loop 4 minus its boxes.
    #[inline(always)]
    pub(crate) fn list_moves(&self, target: i32, list: &mut MoveList) -> i32 {
        out_of_line!(self.layout, self.fill_list(target, list))
    }

    #[inline(always)]
    fn fill_list(&self, target: i32, list: &mut MoveList) -> i32 {
        list.len = 0;
        let ceiling = if self.is_empty() { 0 } else { i32::MIN };
        if !self.has_extra_turn() {
            self.list_lines(list);
            return ceiling;
        }
        let (zero, longest) = (self.layout.splat(0), (2 - target).max(0) as u8);
        let mut shortest_left_out = self.layout.splat(u8::MAX);
        for vector in 0..Self::END_VECTORS {
            let cuts = self.cuts(vector);
            list.append(&cuts, cuts.gifts.simd_le(SHORT));
            let is_left_out = cuts.gifts.simd_gt(longest.max(SHORT));
            shortest_left_out = is_left_out.select(shortest_left_out.min(cuts.gifts), shortest_left_out);
        }
        let openings = self.openings();
        let as_chain = openings.gifts.simd_gt(SHORT).select(openings.gifts - self.loop_discounts(), zero);
        list.append(&openings, as_chain.simd_le(longest));
        let is_left_out = openings.is_wanted & as_chain.simd_gt(longest);
        shortest_left_out = is_left_out.select(shortest_left_out.min(as_chain), shortest_left_out);
        if longest > SHORT {
            for vector in 0..Self::END_VECTORS {
                let cuts = self.cuts(vector);
                list.append(&cuts, cuts.gifts.simd_gt(SHORT) & cuts.gifts.simd_le(longest));
            }
        }
        ceiling.max(2 - i32::from(shortest_left_out.reduce_min()))
    }
}
