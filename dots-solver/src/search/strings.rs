//! The main search, over the strings of a quiet position's [`Graph`]. Values are those of the player to move.

use dots_engine::Line;
use fearless_simd::dispatch;

use super::move_loop::Node;
use super::moves::{self, Action, Move, Moves};
use super::order;
use super::proof::{Proof, Test};
use super::worker::{Halted, Worker};
use crate::Bounds;
use crate::graph::{Contraction, Graph, Layout, Narrow, out_of_line};
use crate::table::Place;

/// Few nodes have more moves than this.
const TYPICAL_MOVES: usize = 24;

/// What is asked of a graph.
#[derive(Clone, Copy)]
struct Goal<'a> {
    place: Place<'a>,
    /// Has the parity of `boxes`.
    target: i32,
    /// At least as many boxes as the graph has, and of the same parity.
    boxes: i32,
    /// The moves made since the position was contracted.
    depth: usize,
}

struct GraphNode<'a, 'n, L: Layout> {
    graph: &'n Graph<L>,
    goal: Goal<'a>,
    moves: &'n [Move<'a>],
    killer: u8,
    /// Whether the moves are costly enough to be worth a look at the replies to each.
    looks_ahead: bool,
}

impl<'a, L: Layout> Node<'a> for GraphNode<'a, '_, L> {
    #[inline(always)]
    fn place(&self) -> Place<'a> {
        self.goal.place
    }

    #[inline(always)]
    fn target(&self) -> i32 {
        self.goal.target
    }

    #[inline(always)]
    fn move_count(&self) -> usize {
        self.moves.len()
    }

    #[inline(always)]
    fn is_costly(&self) -> bool {
        self.looks_ahead
    }

    #[inline(always)]
    fn child(&self, index: usize) -> Place<'a> {
        self.moves[index].place
    }

    #[inline(always)]
    fn known_worth(&self, index: usize) -> Bounds {
        self.moves[index].worth(self.child(index).probe())
    }

    #[inline(always)]
    fn rank(&self, worker: &mut Worker<'a>, index: usize) -> Result<i32, Halted> {
        let candidate = &self.moves[index];
        let replies = match self.looks_ahead && !candidate.is_loony() {
            true => {
                out_of_line!(self.graph.layout, worker.open_replies(self.graph, self.goal.target, candidate))?
            }
            false => 0,
        };
        Ok(order::rank_move(self.graph, candidate, self.killer, replies))
    }

    /// The table is asked again, as earlier moves may have settled this one. A loony move may take two tests.
    #[inline(always)]
    fn search(&self, worker: &mut Worker<'a>, index: usize) -> Result<Bounds, Halted> {
        let (candidate, goal) = (&self.moves[index], self.goal);
        let boxes = goal.boxes - i32::from(candidate.gift);
        let mut next = candidate.place.probe().meet(Bounds { lower: -boxes, upper: boxes });
        loop {
            let worth = candidate.worth(next);
            if worth.reaches(goal.target).is_some() {
                return Ok(worth);
            }
            let target = candidate.next_target(goal.target, next);
            let goal = Goal { place: candidate.place, target, boxes, depth: goal.depth + 1 };
            let proof = worker.search_graph(&candidate.play(self.graph), goal)?;
            next = next.meet(Bounds::from_test(target, proof.bound));
        }
    }
}

impl<'a> Worker<'a> {
    /// Tests a quiet position. There is no winner if the target is reached by opening a detached part.
    pub(super) fn search_strings(
        &mut self,
        contraction: &Contraction,
        test: Test,
    ) -> Result<Proof<Line>, Halted> {
        let boxes = test.position.open_boxes().len() as i32;
        let proof = dispatch!(self.level, simd => {
            let graph = contraction.graph(simd);
            let place = self.table.fetch(out_of_line!(graph.layout, graph.keys().get(0)));
            self.search_graph(&graph, Goal { place, target: test.target, boxes, depth: 0 })
        })?;
        Ok(proof.and_then(|name| Some(contraction.cutting_line(name))))
    }

    /// Searches a graph in the narrowest layout that holds it. The winner is a string's name.
    #[inline(always)]
    fn search_graph<L: Layout>(&mut self, graph: &Graph<L>, goal: Goal<'a>) -> Result<Proof<u8>, Halted> {
        match graph.joints() {
            ..=8 if L::JOINTS > 8 => {
                self.call_node(&out_of_line!(graph.layout, graph.repacked::<Narrow<_, 8>>()), goal)
            }
            ..=16 if L::JOINTS > 16 => {
                self.call_node(&out_of_line!(graph.layout, graph.repacked::<Narrow<_, 16>>()), goal)
            }
            _ => self.call_node(graph, goal),
        }
    }

    /// The recursive call. Each layout and instruction set gets its own copy of the node.
    #[inline(always)]
    fn call_node<L: Layout>(&mut self, graph: &Graph<L>, goal: Goal<'a>) -> Result<Proof<u8>, Halted> {
        out_of_line!(graph.layout, self.graph_node(graph, goal))
    }

    #[inline(always)]
    fn graph_node<L: Layout>(&mut self, graph: &Graph<L>, goal: Goal<'a>) -> Result<Proof<u8>, Halted> {
        let nodes_before = self.count_node()?;
        let mut moves = self.spare_list();
        let ceiling = moves::list(graph, goal.place.key(), goal.target, self.table, &mut moves);

        let proof = if moves.is_empty() && graph.is_empty() {
            Proof::bound(0)
        } else {
            let (killer, looks_ahead) =
                (self.history.killer(goal.depth), self.history.is_costly(moves.len()));
            self.try_moves(
                &GraphNode { graph, goal, moves: &moves, killer, looks_ahead },
                ceiling.max(-goal.boxes),
            )?
        };
        let work = self.nodes - nodes_before;
        self.table.record(goal.place, Bounds::from_test(goal.target, proof.bound), work);

        let proof = proof.and_then(|index| match moves[index].action {
            Action::Cut(end) => Some(graph.name(end)),
            Action::Open(_) => None,
        });
        self.history.learn(goal.depth, proof.winner, moves.len(), work);
        self.spare_lists.push(moves);
        Ok(proof)
    }

    /// How many replies to a move that is not loony the table has yet to refute. If it knows a reply that wins,
    /// the move is recorded as refuted instead, and costs nothing to try.
    #[inline(always)]
    fn open_replies<L: Layout>(
        &mut self,
        graph: &Graph<L>,
        target: i32,
        candidate: &Move<'a>,
    ) -> Result<usize, Halted> {
        self.count_node()?;
        let (table, target) = (self.table, candidate.next_target(target, Bounds::WIDEST));
        let (mut replies, mut count) = (self.spare_list(), 0);
        moves::list(&candidate.play(graph), candidate.place.key(), target, table, &mut replies);
        for reply in &replies {
            let worth = reply.worth(reply.place.probe());
            if worth.lower >= target {
                table.record(candidate.place, Bounds::from_test(target, worth.lower), 1);
                count = 0;
                break;
            }
            count += usize::from(worth.upper >= target);
        }
        self.spare_lists.push(replies);
        Ok(count)
    }

    #[inline(always)]
    fn spare_list(&mut self) -> Moves<'a> {
        self.spare_lists.pop().unwrap_or_else(|| Moves::with_capacity(TYPICAL_MOVES))
    }
}
