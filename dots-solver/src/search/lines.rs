//! The plain search over single lines. It makes the first moves of positions with too many joints for a graph.

use dots_engine::{Line, LineSet, Position};

use super::move_loop::{OpenMoves, SearchNode};
use super::order::{self, Ranked};
use super::proof::{Proof, Test};
use super::worker::{Halted, SearchWorker};
use crate::Bounds;
use crate::table::Place;

/// The free lines, less those that another stands for: the outer sides of a box touch no other box, so it does
/// not matter which of them is drawn.
#[inline]
fn distinct_lines(position: &Position) -> LineSet {
    let outer = position.free_lines() & position.size().frame();
    let on_edge = outer.touched_boxes(position.size()).iter();
    position.free_lines() - on_edge.flat_map(|id| (id.sides() & outer).iter().skip(1)).collect::<LineSet>()
}

struct LineMove<'a> {
    line: Line,
    place: Place<'a>,
    closed: i32,
}

/// A node in which every line passes the turn. With the extra turn, that holds because the position is quiet.
struct LineNode<'a> {
    test: Test,
    place: Place<'a>,
    moves: Vec<LineMove<'a>>,
}

impl LineMove<'_> {
    fn worth(&self, next: Bounds) -> Bounds {
        Bounds { lower: self.closed - next.upper, upper: self.closed - next.lower }
    }

    /// What the table says that the move is worth in this position.
    fn known_worth(&self, position: &Position) -> Bounds {
        let boxes = position.open_boxes().len() as i32 - self.closed;
        self.worth(self.place.probe().meet(Bounds { lower: -boxes, upper: boxes }))
    }
}

impl<'a> SearchNode<'a> for LineNode<'a> {
    fn place(&self) -> Place<'a> {
        self.place
    }

    fn target(&self) -> i32 {
        self.test.target
    }

    fn child(&self, index: usize) -> Place<'a> {
        self.moves[index].place
    }

    fn search(&mut self, worker: &mut SearchWorker<'a>, index: usize, _: usize) -> Result<Bounds, Halted> {
        let candidate = &self.moves[index];
        let known = candidate.known_worth(&self.test.position);
        if known.reaches(self.test.target).is_some() {
            return Ok(known);
        }
        let ((next, _), nodes_before) = (self.test.after(candidate.line), worker.nodes);
        let bounds = Bounds::from_test(next.target, worker.prove(next)?.bound);
        // If the next position was searched as a graph, its proof has another key.
        worker.table.record(candidate.place, bounds, worker.nodes - nodes_before);
        Ok(candidate.worth(bounds))
    }
}

impl SearchWorker<'_> {
    /// Tests a position that is quiet, or has no extra turn.
    pub(super) fn search_lines(&mut self, test: Test) -> Result<Proof<Line>, Halted> {
        self.count_node()?;
        let (position, nodes_before, keys) = (&test.position, self.nodes, self.root.line_keys());
        let images = keys.of_position(position);
        let moves = distinct_lines(position).iter().map(|line| LineMove {
            line,
            place: self.table.fetch(images.least_without(keys.of_line(line))),
            closed: position.captures(line).len() as i32,
        });
        let mut node = LineNode { test, place: self.table.fetch(images.least()), moves: moves.collect() };
        let mut open = OpenMoves::new(node.moves.len(), Bounds::trivial(position).lower);
        let mut passed = None;
        for (index, candidate) in node.moves.iter().enumerate() {
            let worth = candidate.known_worth(position);
            match worth.reaches(test.target) {
                Some(true) => passed = passed.or(Some(Proof { bound: worth.lower, winner: Some(index) })),
                Some(false) => open.ceiling = open.ceiling.max(worth.upper),
                None => {
                    let rank = order::rank_line(&self.root.order, position, candidate.line, candidate.closed);
                    open.queue.push(Ranked::new(index, rank));
                }
            }
        }
        let proof = passed.map_or_else(|| self.try_moves(&mut node, &mut open), Ok)?;
        self.table.record(
            node.place,
            Bounds::from_test(test.target, proof.bound),
            self.nodes - nodes_before + 1,
        );
        Ok(proof.and_then(|index| Some(node.moves[index].line)))
    }
}
