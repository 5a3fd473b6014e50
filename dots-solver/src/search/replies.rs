//! The look at the replies to several moves at once.
//!
//! Most positions are settled by what the table says about their moves, and most of their cost is the wait for
//! memory. So a node lists the replies to a whole group of its moves before it reads any of their entries. That
//! settles many of the moves, and tells which of the rest is cheapest to search.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::moves::{BATCH, MoveBatch, bits};
use super::order::Ranked;
use super::proof::round_down;
use super::strings::GraphGoal;
use super::worker::{Halted, SearchWorker};
use crate::Bounds;
use crate::graph::{Graph, Layout, MoveList, narrowed};
use crate::table::Table;

/// The most moves whose replies are listed in one go.
pub(super) const GROUP: usize = 8;

/// What a look at the moves of a position has shown.
#[derive(Clone, Copy)]
pub(super) struct ReplyList {
    /// Where their batches lie in the node's list.
    first_batch: u16,
    batches: u8,
    /// How many there are, and how many of them might still reach the target.
    pub(super) count: u8,
    pub(super) open: u8,
    pub(super) target: i8,
    /// With no open move, what the test has proven. Otherwise the most that the other moves are worth.
    pub(super) bound: i16,
}

impl ReplyList {
    /// Stands for a position that has not been looked at. No test has its target.
    pub(super) const UNSEEN: Self =
        Self { first_batch: 0, batches: 0, count: 0, open: u8::MAX, target: i8::MIN, bound: 0 };

    #[inline(always)]
    pub(super) fn batches(self) -> std::ops::Range<usize> {
        usize::from(self.first_batch)..usize::from(self.first_batch) + usize::from(self.batches)
    }

    /// What is proven about the position, once no move is open.
    #[inline(always)]
    pub(super) fn bounds(self) -> Bounds {
        Bounds::from_test(self.target.into(), self.bound.into())
    }

    /// Makes the first batch of the `list`, or once that is `keyed`, all others. They lie side by side.
    #[inline(always)]
    fn make_batches<'a, L: Layout>(
        &mut self,
        graph: &Graph<L>,
        list: &MoveList,
        keyed: usize,
        table: &'a Table,
        batches: &mut Vec<MoveBatch<'a>>,
    ) {
        let (first_batch, end) = (batches.len(), if keyed == 0 { list.len().min(BATCH) } else { list.len() });
        if keyed > 0 {
            batches.extend_from_within(self.batches());
        }
        narrowed!(graph => for first in (keyed..end).step_by(BATCH) {
            MoveBatch::push(batches, graph, list, first, table);
        });
        (self.first_batch, self.batches) = (first_batch as u16, (batches.len() - first_batch) as u8);
    }

    /// Asks the table about all of these batches but the first `asked`. In a table that is full, the entry of a
    /// winning reply is promoted.
    #[inline(always)]
    fn ask<S: Simd>(&mut self, simd: S, batches: &mut [MoveBatch], asked: usize, full_table: Option<&Table>) {
        let (target, mut bound, mut open) =
            (i32::from(self.target), i32::from(self.bound), u32::from(self.open));
        for batch in &mut batches[self.batches()][asked..] {
            open -= batch.open.count_ones();
            let (best, lane) = batch.ask(simd, target);
            if let Some(table) = full_table.filter(|_| best >= target) {
                table.promote(batch.get(lane).place);
            }
            bound = bound.max(best);
            open += batch.open.count_ones();
        }
        self.bound = select_unpredictable(bound >= target, bound, round_down(bound, target)) as i16;
        self.open = select_unpredictable(bound >= target, 0, open as u8);
    }
}

/// A position that is being looked at.
struct Successor<L: Layout> {
    graph: Graph<L>,
    /// The move that leads to it.
    index: usize,
    check: u64,
}

impl<'a> SearchWorker<'a> {
    /// Looks at the replies to a group of `moves`, and adds their batches to `batches`.
    #[inline(always)]
    pub(super) fn look_at_replies<L: Layout>(
        &mut self,
        (graph, goal): (&Graph<L>, &GraphGoal<'a>),
        moves: &mut [MoveBatch<'a>],
        group: &[Ranked],
        batches: &mut Vec<MoveBatch<'a>>,
    ) -> Result<(), Halted> {
        let children = &mut ArrayVec::new();
        self.list_replies((graph, goal), moves, group, children)?;
        // The first eight replies often hold one that wins, and then the rest need no keys.
        let (mut unsettled, mut keyed) = ((1_u32 << children.len()) - 1, 0);
        while unsettled != 0 {
            for number in bits(unsettled) {
                let Successor { graph, index, .. } = &children[number];
                let replies = &mut moves[index / BATCH].replies[index % BATCH];
                replies.make_batches(graph, &self.move_lists[number], keyed, self.table, batches);
            }
            // All are asked before any answer is acted on, so that no branch has to wait for memory.
            let mut settled = 0;
            for number in bits(unsettled) {
                let index = children[number].index;
                let replies = &mut moves[index / BATCH].replies[index % BATCH];
                replies.ask(graph.layout.simd(), batches, keyed / BATCH, self.full_table);
                settled |= u32::from(replies.open == 0) << number;
                unsettled &= !(u32::from((keyed > 0) | (usize::from(replies.count) <= BATCH)) << number);
            }
            for index in bits(settled).map(|number| children[number].index) {
                let (batch, lane) = (&moves[index / BATCH], index % BATCH);
                self.table.record(batch.get(lane).place, batch.replies[lane].bounds(), 1);
            }
            (unsettled, keyed) = (unsettled & !settled, BATCH);
        }
        Ok(())
    }

    /// Plays a group of moves, and lists the replies to each in the move list with the child's number.
    #[inline(always)]
    fn list_replies<L: Layout>(
        &mut self,
        (graph, goal): (&Graph<L>, &GraphGoal<'a>),
        moves: &mut [MoveBatch<'a>],
        group: &[Ranked],
        children: &mut ArrayVec<Successor<L>, GROUP>,
    ) -> Result<(), Halted> {
        for part in group.chunks(L::GRAPHS) {
            let name = |ranked: &Ranked| moves[ranked.index() / BATCH].moves.names[ranked.index() % BATCH];
            let names = part.iter().rev().fold(0, |names, ranked| names << 8 | u64::from(name(ranked)));
            let copies = graph.after_each(names);
            for (copy, index) in part.iter().map(|ranked| ranked.index()).enumerate() {
                let (batch, lane) = (&mut moves[index / BATCH], index % BATCH);
                let candidate = batch.get(lane);
                let check = candidate.place.key().check;
                // Of two moves to the same position, the table will answer for the second.
                if children.iter().any(|child| child.check == check) {
                    continue;
                }
                self.count_node()?;
                let (graph, target) =
                    (copies.copy(copy), candidate.next_target(goal.target, batch.known(lane)));
                let list = &mut self.move_lists[children.len()];
                let bound = graph.list_moves(target, list).max(candidate.gift.abs() - goal.boxes) as i16;
                let (count, target) = (list.len() as u8, target as i8);
                batch.replies[lane] = ReplyList { count, open: count, target, bound, ..ReplyList::UNSEEN };
                children.push(Successor { graph, index, check });
            }
        }
        Ok(())
    }
}
