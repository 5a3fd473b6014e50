//! The plain search over single lines. It serves the game without the extra turn, where chain theory does not
//! hold, and the first moves of positions with too many joints for a graph.

use dots_engine::{Line, LineSet, Position};

use super::line_keys::Images;
use super::move_loop::Node;
use super::order;
use super::proof::{Proof, Test};
use super::worker::{Halted, Worker};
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
    images: Images,
    open_boxes: i32,
    moves: Vec<LineMove<'a>>,
}

impl LineMove<'_> {
    #[inline]
    fn worth(&self, next: Bounds) -> Bounds {
        Bounds { lower: self.closed - next.upper, upper: self.closed - next.lower }
    }
}

impl<'a> Node<'a> for LineNode<'a> {
    fn place(&self) -> Place<'a> {
        self.place
    }

    fn target(&self) -> i32 {
        self.test.target
    }

    fn move_count(&self) -> usize {
        self.moves.len()
    }

    fn child(&self, index: usize) -> Place<'a> {
        self.moves[index].place
    }

    #[inline]
    fn known_worth(&self, index: usize) -> Bounds {
        let candidate = &self.moves[index];
        let boxes = self.open_boxes - candidate.closed;
        candidate.worth(candidate.place.probe().meet(Bounds { lower: -boxes, upper: boxes }))
    }

    fn rank(&self, worker: &mut Worker<'a>, index: usize) -> Result<i32, Halted> {
        let LineMove { line, closed, .. } = self.moves[index];
        Ok(order::rank_line(&worker.root.order, &self.test.position, line, closed))
    }

    fn search(&self, worker: &mut Worker<'a>, index: usize) -> Result<Bounds, Halted> {
        let (candidate, known) = (&self.moves[index], self.known_worth(index));
        if known.reaches(self.test.target).is_some() {
            return Ok(known);
        }
        let (next, _) = self.test.after(candidate.line);
        let bound = match next.position.rules().extra_turn {
            true => worker.prove(next)?.bound,
            false => {
                let images = self.images.without(worker.root.line_keys().of_line(candidate.line));
                worker.line_node(next, candidate.place, images)?.bound
            }
        };
        Ok(candidate.worth(Bounds::from_test(next.target, bound)))
    }
}

impl<'a> Worker<'a> {
    /// Tests a position that is quiet, or has no extra turn.
    pub(super) fn search_lines(&mut self, test: Test) -> Result<Proof<Line>, Halted> {
        let images = self.root.line_keys().of_position(&test.position);
        self.line_node(test, self.table.fetch(images.least()), images)
    }

    fn line_node(&mut self, test: Test, place: Place<'a>, images: Images) -> Result<Proof<Line>, Halted> {
        let nodes_before = self.count_node()?;
        let (position, open_boxes) = (&test.position, test.position.open_boxes().len() as i32);
        let (capturing, keys) = (position.capturing_lines(), self.root.line_keys());
        let moves = distinct_lines(position).iter().map(|line| {
            let closed = if capturing.contains(line) { position.captures(line).len() as i32 } else { 0 };
            LineMove { line, place: self.table.fetch(images.least_without(keys.of_line(line))), closed }
        });
        let node = LineNode { test, place, open_boxes, moves: moves.collect(), images };
        let proof = self.try_moves(&node, -open_boxes)?;
        self.table.record(place, Bounds::from_test(test.target, proof.bound), self.nodes - nodes_before);
        Ok(proof.and_then(|index| Some(node.moves[index].line)))
    }
}
