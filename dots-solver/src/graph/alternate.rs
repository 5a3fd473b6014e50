//! The moves of the game without the extra turn.
//!
//! Chain theory does not hold there. So every open box is a joint, every free line is a string, and nothing
//! dissolves.
//!
//! Three rules leave lines out, because a line `e` that closes a box is at least as good as some other line `f`.
//! All have one proof. After `e`, the player follows their best strategy for the game after `f`, and lets `f` stand
//! for `e`. Once that line is drawn the two games are the same, and only the boxes beside `e` and `f` can have gone
//! to different players.
//!
//! - If the player draws it, they get every box beside `f`, and can have lost only a box that `e` did not close.
//! - If the opponent draws it, the player has gained the boxes that `e` closed, and can have lost only those
//!   beside `f`. A box beside both lines goes the same way in both games.
//!
//! So a line that closes two boxes is as good as any. A line that closes a box on the edge is as good as any other
//! line on the edge. And a line that closes a box is as good as the other sides of the box next to it.

use fearless_simd::prelude::*;

use super::move_list::{MoveList, MoveVector};
use super::{GROUND, Graph, Layout};

/// What it adds to a line's rank that it closes no box, and that it puts one on offer.
const QUIET: u8 = 20;
const OPENS_BOX: u8 = 10;

impl<L: Layout> Graph<L> {
    #[inline(always)]
    pub(super) fn list_lines(&self, list: &mut MoveList) {
        let (zero, one) = (self.layout.splat(0), self.layout.splat(1));
        let is_on_offer = self.degree.simd_eq(1);
        let mut is_next_to_offer = zero;
        for far in self.far {
            is_next_to_offer = self.at_far_end(far, self.degree).simd_eq(1).select(one, is_next_to_offer);
        }
        let has_pair = (is_on_offer & is_next_to_offer.simd_ne(0)).any_true();
        let is_grounded = (self.far[0] & self.far[1] & self.far[2] & self.far[3]).simd_eq(GROUND);
        let has_offer_on_edge = (is_on_offer & is_grounded).any_true();

        for vector in 0..Self::END_VECTORS {
            let ends = &self.ends(vector);
            let closed = is_on_offer.select(one, zero) + ends.far_degree.simd_eq(1).select(one, zero);
            let opens_box = self.degree.simd_eq(2) | ends.far_degree.simd_eq(2);
            let mut is_dominated =
                (is_next_to_offer | self.at_far_end(ends.far[0], is_next_to_offer)).simd_ne(0);
            if has_offer_on_edge {
                is_dominated |= ends.far[0].simd_eq(GROUND);
            }
            let ranks = closed.simd_eq(0).select(ends.names + QUIET, ends.names);
            let ranks = opens_box.select(ranks + OPENS_BOX, ranks);
            let lines = MoveVector::<L> {
                is_wanted: self.is_distinct(ends),
                names: ends.names,
                gifts: zero - closed,
                ranks,
            };
            list.append(&lines, if has_pair { closed.simd_eq(2) } else { closed.simd_ne(0) | !is_dominated });
        }
        if has_pair {
            list.truncate(1);
        }
    }
}
