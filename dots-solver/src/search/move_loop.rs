//! The loop over a node's moves, which also shares them out between threads.
//!
//! The sharing is Weill's ABDADA: every thread searches the same tree in the same order, and defers a move
//! that another is already on. The order stays steady, so two threads search only a few percent more nodes.

use arrayvec::ArrayVec;

use super::moves::MAX_MOVES;
use super::order::Queue;
use super::path::Step;
use super::proof::Proof;
use super::worker::{Halted, Worker};
use crate::Bounds;
use crate::table::Place;

/// A node's moves are shared out once its first ones have taken this many nodes. Until then all threads go the
/// same way: the first move often makes the others needless, and a mark costs as much as a node.
const SHARED_WORK: u64 = 24;

/// The moves of one node, by index, as either search presents them.
pub(super) trait Node<'a> {
    fn place(&self) -> Place<'a>;

    fn target(&self) -> i32;

    fn move_count(&self) -> usize;

    /// Whether nodes like this one take many nodes, and so are ranked by looking ahead.
    fn is_costly(&self) -> bool {
        false
    }

    /// Where the table keeps the position after a move.
    fn child(&self, index: usize) -> Place<'a>;

    /// What the table says that a move is worth.
    fn known_worth(&self, index: usize) -> Bounds;

    /// Where a move comes in the order, the lowest first.
    fn rank(&self, worker: &mut Worker<'a>, index: usize) -> Result<i32, Halted>;

    /// Bounds on a move's worth that lie on one side of the target.
    fn search(&self, worker: &mut Worker<'a>, index: usize) -> Result<Bounds, Halted>;
}

impl<'a> Worker<'a> {
    /// Finds a move that reaches the node's target, or proves that none does. `ceiling` is the most that any
    /// move which the node has left out is worth.
    #[inline(always)]
    pub(super) fn try_moves(
        &mut self,
        node: &impl Node<'a>,
        mut ceiling: i32,
    ) -> Result<Proof<usize>, Halted> {
        let target = node.target();

        // Step 1: ask the table about every move before searching any. This ends most nodes.
        let (mut open, mut open_count) = ([0; MAX_MOVES], 0);
        for index in 0..node.move_count() {
            let worth = node.known_worth(index);
            if worth.lower >= target {
                return Ok(Proof { bound: worth.lower, winner: Some(index) });
            }
            let ruled_out = worth.upper < target;
            ceiling = ceiling.max(std::hint::select_unpredictable(ruled_out, worth.upper, ceiling));
            open[open_count] = index as u8;
            open_count += usize::from(!ruled_out);
        }

        // Step 2: put the moves that are still open in order. Threads may rank a costly node's moves differently.
        // One that arrives later joins a move that is under way, or else each would prove a different winner.
        let mut queue = Queue::new();
        for &index in &open[..open_count] {
            let rank = node.rank(self, usize::from(index))?;
            let joins = node.is_costly() && self.marks.is_taken(node.child(usize::from(index)));
            queue.push(index, if joins { Queue::FIRST } else { rank });
        }

        // Step 3: search them until one reaches the target.
        let (tracked, nodes_before) = (self.path.has_room(), self.nodes);
        let mut deferred = ArrayVec::<u8, MAX_MOVES>::new();
        let mut searched = 0;
        while let Some(next) = queue.pop().or_else(|| deferred.pop_at(0)) {
            let (index, child) = (usize::from(next), node.child(usize::from(next)));
            let shared = tracked && self.nodes - nodes_before >= SHARED_WORK;
            if shared && !queue.is_empty() && self.marks.is_taken(child) {
                deferred.push(next);
                continue;
            }
            if tracked {
                let (moves, done) = (node.move_count(), node.move_count() - open_count + searched);
                self.path.enter(Step { node: node.place(), target, moves, done });
            }
            let mark = (shared || node.is_costly()).then(|| self.marks.take(child));
            let worth = node.search(self, index);
            drop(mark);
            if tracked && let Some(bound) = self.path.leave() {
                return Ok(Proof::bound(bound));
            }
            let worth = worth?;
            if worth.lower >= target {
                return Ok(Proof { bound: worth.lower, winner: Some(index) });
            }
            ceiling = ceiling.max(worth.upper);
            searched += 1;
        }
        // Values have the parity of the target, so the bound is rounded down to it. Otherwise the next test
        // could have the same target again.
        Ok(Proof::bound(ceiling - ((ceiling ^ target) & 1)))
    }
}
