//! The main search, over the strings of a position's [`Graph`]. Values are those of the player to move.

use dots_engine::Line;
use fearless_simd::dispatch;

use super::move_loop::{OpenMoves, SearchNode};
use super::moves::{BATCH, GraphMove, MoveBatch};
use super::order::{self, MAX_MOVES, OrderContext, Ranked};
use super::proof::{Proof, Test};
use super::replies::{GROUP, ReplyList};
use super::worker::{Halted, SearchWorker};
use crate::Bounds;
use crate::graph::{Contraction, Graph, Layout, narrowed, out_of_line};
use crate::table::Place;

/// A cheap node that will pass looks ahead at only this many moves at first, and at one more in later groups.
const FIRST_GROUP: usize = 2;

/// What is asked of a graph.
#[derive(Clone, Copy)]
pub(super) struct GraphGoal<'a> {
    place: Place<'a>,
    /// Has the parity of `boxes`.
    pub(super) target: i32,
    /// At least as many boxes as the graph has, and of the same parity.
    pub(super) boxes: i32,
    context: OrderContext,
    /// A guess. A node that will fail has to try all its moves, so it loses nothing by looking at them all at once.
    will_pass: bool,
}

/// The moves of a graph that might reach its target.
struct Listed<'a, 'n> {
    batches: &'n mut [MoveBatch<'a>],
    count: usize,
    /// The most that the graph is worth if no open move reaches the target.
    ceiling: i32,
    /// Whether nothing has been searched since the table was asked about them.
    is_fresh: bool,
}

struct GraphNode<'a, 'n, L: Layout> {
    graph: &'n Graph<L>,
    goal: &'n GraphGoal<'a>,
    moves: &'n mut [MoveBatch<'a>],
    /// The replies to the moves that have been looked at.
    replies: &'n mut Vec<MoveBatch<'a>>,
    /// The thread's count of nodes after the last look at replies.
    looked_at: u64,
    is_costly: bool,
}

impl<'a, L: Layout> GraphNode<'a, '_, L> {
    #[inline(always)]
    fn get(&self, index: usize) -> (GraphMove<'a>, ReplyList) {
        let batch = &self.moves[index / BATCH];
        (batch.get(index % BATCH), batch.replies[index % BATCH])
    }
}

impl<'a, L: Layout> SearchNode<'a> for GraphNode<'a, '_, L> {
    #[inline(always)]
    fn place(&self) -> Place<'a> {
        self.goal.place
    }

    #[inline(always)]
    fn target(&self) -> i32 {
        self.goal.target
    }

    #[inline(always)]
    fn is_costly(&self) -> bool {
        self.is_costly
    }

    #[inline(always)]
    fn child(&self, index: usize) -> Place<'a> {
        self.get(index).0.place
    }

    #[inline(always)]
    fn group_size(&self, failed: usize) -> usize {
        if self.is_costly || !self.goal.will_pass { MAX_MOVES } else { FIRST_GROUP + failed.min(1) }
    }

    #[inline(always)]
    fn look_ahead(&mut self, worker: &mut SearchWorker<'a>, group: &[Ranked]) -> Result<(), Halted> {
        for group in group.chunks(GROUP) {
            let asked = (self.graph, self.goal);
            out_of_line!(self.graph.layout, worker.look_at_replies(asked, self.moves, group, self.replies))?;
        }
        self.looked_at = worker.nodes;
        Ok(())
    }

    #[inline(always)]
    fn outlook(&self, index: usize) -> (Option<Bounds>, i32) {
        let (candidate, replies) = self.get(index);
        (
            (replies.open == 0).then(|| candidate.worth(replies.bounds())),
            order::rank_replies(replies.open, replies.count),
        )
    }

    /// The table is asked again, as earlier moves may have settled this one. A loony move may take two tests.
    #[inline(always)]
    fn search(
        &mut self,
        worker: &mut SearchWorker<'a>,
        index: usize,
        failed: usize,
    ) -> Result<Bounds, Halted> {
        let ((candidate, replies), goal) = (self.get(index), self.goal);
        let boxes = goal.boxes - candidate.gift.abs();
        let mut next = candidate.place.probe().meet(Bounds { lower: -boxes, upper: boxes });
        loop {
            let worth = candidate.worth(next);
            if worth.reaches(goal.target).is_some() {
                return Ok(worth);
            }
            let target = candidate.next_target(goal.target, next);
            let will_pass = !goal.will_pass || failed > 0;
            let goal = &GraphGoal {
                place: candidate.place,
                target,
                boxes,
                context: goal.context.after(candidate.name),
                will_pass,
            };
            let listed = (target == i32::from(replies.target) && replies.open > 0).then(|| Listed {
                batches: &mut self.replies[replies.batches()],
                count: replies.count.into(),
                ceiling: replies.bound.into(),
                is_fresh: worker.nodes == self.looked_at,
            });
            let child = &self.graph.after(candidate.name);
            let proof = narrowed!(child => worker.search_graph(child, goal, listed))?;
            next = next.meet(Bounds::from_test(target, proof.bound));
        }
    }
}

impl<'a> SearchWorker<'a> {
    /// Tests a position by its graph. There is no winner if the target is reached by opening a detached part.
    pub(super) fn search_strings(
        &mut self,
        contraction: &Contraction,
        Test { position, target }: Test,
    ) -> Result<Proof<Line>, Halted> {
        let boxes = position.open_boxes().len() as i32;
        let proof = dispatch!(self.level, simd => self.search_root(&contraction.graph(simd), target, boxes))?;
        Ok(proof.and_then(|name| contraction.cutting_line(name)))
    }

    #[inline(always)]
    fn search_root<L: Layout>(
        &mut self,
        graph: &Graph<L>,
        target: i32,
        boxes: i32,
    ) -> Result<Proof<u8>, Halted> {
        let place = self.table.fetch(graph.key());
        let goal = &GraphGoal { place, target, boxes, context: OrderContext::ROOT, will_pass: true };
        narrowed!(graph => self.search_graph(graph, goal, None))
    }

    /// The recursive call, which names the winner. Each layout and instruction set gets its own copy.
    #[inline(always)]
    fn search_graph<L: Layout>(
        &mut self,
        graph: &Graph<L>,
        goal: &GraphGoal<'a>,
        listed: Option<Listed<'a, '_>>,
    ) -> Result<Proof<u8>, Halted> {
        match listed {
            Some(listed) => self.search_moves(graph, goal, listed),
            None => out_of_line!(graph.layout, {
                self.count_node()?;
                let (mut batches, list) = (self.spare_batches(), &mut self.move_lists[0]);
                let ceiling = graph.list_moves(goal.target, list).max(-goal.boxes);
                let count = list.len();
                for first in (0..count).step_by(BATCH) {
                    MoveBatch::push(&mut batches, graph, list, first, self.table);
                }
                let listed = Listed { batches: &mut batches, count, ceiling, is_fresh: false };
                let proof = self.search_moves(graph, goal, listed);
                self.spare_batches.push(batches);
                proof
            }),
        }
    }

    #[inline(always)]
    fn search_moves<L: Layout>(
        &mut self,
        graph: &Graph<L>,
        goal: &GraphGoal<'a>,
        Listed { batches, count, ceiling, is_fresh }: Listed<'a, '_>,
    ) -> Result<Proof<u8>, Halted> {
        out_of_line!(graph.layout, {
            let (nodes_before, mut proof) = (self.nodes, Proof::bound(ceiling));
            for (number, batch) in
                batches.iter_mut().enumerate().filter(|(_, batch)| !is_fresh && batch.open != 0)
            {
                let (bound, lane) = batch.ask(graph.layout.simd(), goal.target);
                if bound > proof.bound {
                    proof = Proof { bound, winner: Some(number * BATCH + lane) };
                }
            }
            if proof.bound < goal.target {
                let mut open = OpenMoves::new(count, proof.bound);
                self.history.rank_moves(batches, goal.target, goal.context, &mut open.queue);
                let (replies, is_costly) = (&mut self.spare_batches(), self.history.is_costly(count));
                let mut node = GraphNode { graph, goal, moves: batches, replies, looked_at: 0, is_costly };
                proof = self.try_moves(&mut node, &mut open)?;
                self.spare_batches.push(std::mem::take(replies));
            }
            let work = self.nodes - nodes_before + 1;
            self.table.record(goal.place, Bounds::from_test(goal.target, proof.bound), work);
            let proof = proof.and_then(|index| Some(batches[index / BATCH].moves.names[index % BATCH]));
            self.history.learn(goal.context, proof.winner, count, work);
            Ok(proof)
        })
    }

    #[inline(always)]
    fn spare_batches(&mut self) -> Vec<MoveBatch<'a>> {
        let mut batches = self.spare_batches.pop().unwrap_or_default();
        batches.clear();
        batches
    }
}
