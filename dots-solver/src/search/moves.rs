//! The moves of a [`Graph`] with their places in the table, and what each is worth.
//!
//! A move cuts a string or opens a detached part, and so hands over `gift` boxes. Let V be the value of the quiet
//! position that is left once they are gone. The opponent takes them all and moves there, for `gift + V`. If the
//! move is loony they may instead decline the last `h`, 2 of a chain or 4 of a loop, for `gift - 2h - V`.
//! The move is worth minus the better of the two.
//!
//! Moves come in batches of eight, which are keyed, looked up and weighed without a branch.

use std::ops::{Add, Neg, Sub};

use fearless_simd::{i16x8, mask16x8, prelude::*, u16x8};

use super::replies::ReplyList;
use crate::Bounds;
use crate::graph::{EightMoves, FIRST_LOOP, Graph, Layout, MoveList, SHORT, out_of_line};
use crate::table::{PackedBounds, Place, Table};

pub(super) const BATCH: usize = 8;
/// The price of declining where it is not possible: more than any game could repay.
const PROHIBITIVE: i16 = 100;

#[derive(Clone, Copy)]
pub(super) struct GraphMove<'a> {
    /// Where the table keeps the position that the move leads to.
    pub(super) place: Place<'a>,
    pub(super) name: u8,
    pub(super) gift: i32,
}

/// The least and the most that a move is worth, given those of the position that it leads to. `price` is the boxes
/// that the opponent gives up to keep control.
#[inline(always)]
fn worth<T>(gift: T, price: T, [lower, upper]: [T; 2], max: impl Fn(T, T) -> T) -> [T; 2]
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Neg<Output = T>,
{
    let declining = -(price + price);
    [-gift - max(upper, declining - lower), -gift - max(max(lower, declining - upper), -price)]
}

impl GraphMove<'_> {
    #[inline(always)]
    pub(super) fn is_loony(&self) -> bool {
        self.gift > SHORT.into()
    }

    #[inline(always)]
    fn price(&self) -> i32 {
        let price = if self.name >= FIRST_LOOP { 4 } else { 2 };
        std::hint::select_unpredictable(self.is_loony(), price, PROHIBITIVE.into())
    }

    /// What the move is worth, given bounds on the value of the position that it leads to.
    #[inline(always)]
    pub(super) fn worth(&self, next: Bounds) -> Bounds {
        let [lower, upper] = worth(self.gift, self.price(), [next.lower, next.upper], i32::max);
        Bounds { lower, upper }
    }

    /// The test of the next position that tells most about whether the move reaches `target`: that declining is not
    /// good enough for the opponent, and once that is known, that taking everything is not.
    #[inline(always)]
    pub(super) fn next_target(&self, target: i32, next: Bounds) -> i32 {
        let declining = target + self.gift - 2 * self.price();
        if self.is_loony() && next.lower < declining { declining } else { 2 - target - self.gift }
    }
}

/// Up to eight moves of one graph.
#[derive(Clone, Copy)]
pub(super) struct MoveBatch<'a> {
    places: [Place<'a>; BATCH],
    pub(super) moves: EightMoves,
    /// A bit for each move that the table has not ruled out.
    pub(super) open: u8,
    /// What the table last said about the position after each move.
    known: [u16; BATCH],
    pub(super) replies: [ReplyList; BATCH],
}

impl<'a> MoveBatch<'a> {
    const EMPTY: Self = Self {
        places: [Place::NOWHERE; _],
        moves: EightMoves { names: [0; _], gifts: [0; _], ranks: [0; _] },
        open: 0,
        known: [0; _],
        replies: [ReplyList::UNSEEN; _],
    };

    /// Adds a batch for the moves of `list` from `first` on, and starts to fetch their entries.
    #[inline(always)]
    pub(super) fn push<L: Layout>(
        batches: &mut Vec<Self>,
        graph: &Graph<L>,
        list: &MoveList,
        first: usize,
        table: &'a Table,
    ) {
        out_of_line!(graph.layout, {
            let (moves, count, fetch) = (list.eight(first), BATCH.min(list.len() - first), table.fetcher());
            let batch = batches.push_mut(Self::EMPTY);
            (batch.moves, batch.open) = (moves, u8::MAX >> (BATCH - count));
            for start in (0..BATCH).step_by(L::GRAPHS) {
                let keys = graph.play_each(u64::from_le_bytes(moves.names) >> (8 * start)).keys();
                for copy in 0..L::GRAPHS {
                    batch.places[start + copy] = fetch(keys.get(copy));
                }
                if start + L::GRAPHS >= count {
                    break;
                }
            }
        });
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> GraphMove<'a> {
        GraphMove {
            place: self.places[lane],
            name: self.moves.names[lane],
            gift: self.moves.gifts[lane].into(),
        }
    }

    /// What the table last said about the position after a move.
    #[inline(always)]
    pub(super) fn known(&self, lane: usize) -> Bounds {
        PackedBounds(self.known[lane]).unpack()
    }

    /// Asks the table about the open moves, and closes those that it rules out.
    ///
    /// Returns the best that is proven about a move, with that move's lane. If it reaches the target, it is a lower
    /// bound on the move's worth. Otherwise it is an upper bound on the worth of all moves that were closed.
    #[inline(always)]
    pub(super) fn ask<S: Simd>(&mut self, simd: S, target: i32) -> (i32, usize) {
        let mut known = [0; BATCH];
        for (known, place) in known.iter_mut().zip(&self.places) {
            *known = place.probe_packed().0;
        }
        let known = u16x8::simd_from(simd, known);
        self.known = known.into();
        let next = PackedBounds::unpack_each(known);
        let gifts = i16x8::simd_from(simd, self.moves.gifts.map(i16::from));
        let is_loop = i16x8::simd_from(simd, self.moves.names.map(i16::from)).simd_ge(i16::from(FIRST_LOOP));
        let prices = is_loop.select(i16x8::splat(simd, 4), i16x8::splat(simd, 2));
        let prices = gifts.simd_gt(i16::from(SHORT)).select(prices, i16x8::splat(simd, PROHIBITIVE));
        let [lower, upper] = worth(
            gifts,
            prices,
            next,
            #[inline(always)]
            |one, other| one.max(other),
        );

        let is_open = mask16x8::from_bitmask(simd, self.open.into());
        let (passes, fails) =
            (is_open & lower.simd_ge(target as i16), is_open & upper.simd_lt(target as i16));
        self.open &= !(fails.to_bitmask() as u8);
        let proven = passes.select(lower, fails.select(upper, i16x8::splat(simd, -1000)));
        let best = ((proven << 3) + i16x8::simd_from(simd, [7, 6, 5, 4, 3, 2, 1, 0])).reduce_max();
        (i32::from(best >> 3), !best as usize % BATCH)
    }
}

/// The numbers of the bits that are set.
#[inline(always)]
pub(super) fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}
