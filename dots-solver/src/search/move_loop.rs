//! The loop over a node's moves, which also shares them out between threads.
//!
//! The sharing is Weill's ABDADA: every thread searches the same tree in the same order, and defers a move
//! that another is already on. The order stays steady, so two threads search only a few percent more nodes.

use arrayvec::ArrayVec;

use super::order::{MAX_MOVES, Queue, Ranked};
use super::path::BranchStep;
use super::proof::{Proof, round_down};
use super::worker::{Halted, SearchWorker};
use crate::Bounds;
use crate::table::Place;

/// A node's moves are shared out once its first ones have taken this many nodes. Until then all threads go the
/// same way: the first move often makes the others needless, and a mark costs as much as a node.
const SHARED_WORK: u64 = 24;

/// The moves of one node, by index, as either search presents them.
pub(super) trait SearchNode<'a> {
    fn place(&self) -> Place<'a>;

    fn target(&self) -> i32;

    /// Whether nodes like this one take many nodes.
    fn is_costly(&self) -> bool {
        false
    }

    /// Where the table keeps the position after a move.
    fn child(&self, index: usize) -> Place<'a>;

    /// How many moves to look ahead at in one go, once so many have failed.
    fn group_size(&self, _failed: usize) -> usize {
        MAX_MOVES
    }

    /// Looks at the replies to some moves.
    fn look_ahead(&mut self, _: &mut SearchWorker<'a>, _group: &[Ranked]) -> Result<(), Halted> {
        Ok(())
    }

    /// What that look has proven about a move's worth, and what it adds to the move's rank.
    fn outlook(&self, _index: usize) -> (Option<Bounds>, i32) {
        (None, 0)
    }

    /// Bounds on a move's worth that lie on one side of the target.
    fn search(
        &mut self,
        worker: &mut SearchWorker<'a>,
        index: usize,
        failed: usize,
    ) -> Result<Bounds, Halted>;
}

/// The moves of a node that the table has not ruled out.
pub(super) struct OpenMoves {
    pub(super) queue: Queue,
    /// How many moves the node has in all.
    count: usize,
    /// The most that any other move is worth.
    pub(super) ceiling: i32,
}

impl OpenMoves {
    #[inline(always)]
    pub(super) fn new(count: usize, ceiling: i32) -> Self {
        Self { queue: Queue::new(), count, ceiling }
    }
}

impl<'a> SearchWorker<'a> {
    /// Finds a move that reaches the node's target, or proves that none does.
    #[inline(always)]
    pub(super) fn try_moves(
        &mut self,
        node: &mut impl SearchNode<'a>,
        OpenMoves { queue: unseen, count, ceiling }: &mut OpenMoves,
    ) -> Result<Proof<usize>, Halted> {
        let (target, ruled_out, tracked) = (node.target(), *count - unseen.len(), self.path.has_room());
        let (mut queue, mut deferred) = (Queue::new(), ArrayVec::<u8, MAX_MOVES>::new());
        let (mut failed, mut work) = (0, 0);
        loop {
            // Step 1: look ahead at the next group of moves. That settles many, and puts the rest in order.
            while queue.is_empty() && !unseen.is_empty() {
                let group = unseen.take(node.group_size(failed));
                node.look_ahead(self, group)?;
                for ranked in group {
                    match node.outlook(ranked.index()) {
                        (Some(worth), _) if worth.lower >= target => {
                            return Ok(Proof { bound: worth.lower, winner: Some(ranked.index()) });
                        }
                        (Some(worth), _) if worth.upper < target => {
                            (*ceiling, failed) = (worth.upper.max(*ceiling), failed + 1);
                        }
                        (_, shift) => {
                            // Threads may rank a costly node's moves differently. One that arrives later joins a
                            // move that is under way, or else each would prove a different winner.
                            let joins = node.is_costly() && self.marks.is_taken(node.child(ranked.index()));
                            let rank = if joins { Queue::FIRST } else { ranked.rank() + shift };
                            queue.push(Ranked::new(ranked.index(), rank));
                        }
                    }
                }
            }

            // Step 2: search the next move, unless another thread is on it and there is other work.
            let Some(index) = queue.pop().or_else(|| deferred.pop_at(0).map(usize::from)) else {
                return Ok(Proof::bound(round_down(*ceiling, target)));
            };
            let shared = tracked && work >= SHARED_WORK;
            if shared && queue.len() + unseen.len() > 0 && self.marks.is_taken(node.child(index)) {
                deferred.push(index as u8);
                continue;
            }
            if tracked {
                self.path.enter(BranchStep {
                    node: node.place(),
                    target,
                    moves: *count,
                    done: ruled_out + failed,
                });
            }
            let mark = (shared || node.is_costly()).then(|| self.marks.take(node.child(index)));
            let nodes_before = self.nodes;
            let worth = node.search(self, index, failed);
            drop(mark);
            if tracked && let Some(bound) = self.path.leave() {
                return Ok(Proof::bound(bound));
            }
            let worth = worth?;
            if worth.lower >= target {
                return Ok(Proof { bound: worth.lower, winner: Some(index) });
            }
            (*ceiling, failed, work) =
                (worth.upper.max(*ceiling), failed + 1, work + self.nodes - nodes_before);
        }
    }
}
