//! The order in which moves are tried.
//!
//! It rests on one ranking of the lines that stays fixed for a whole question. Then different branches reach
//! the same positions, and the table answers for most of them.

use arrayvec::ArrayVec;
use dots_engine::{Line, Point, Position};

use super::moves::{Action, MAX_MOVES, Move};
use crate::graph::{Graph, Layout, joints};

/// Ranks lines by their distance from the middle of the joints.
#[derive(Clone, Copy, Debug)]
pub(super) struct LineOrder {
    centre: [i32; 2],
}

impl LineOrder {
    /// Coordinates are in sixteenths of a lattice step.
    const SCALE: i32 = 16;

    pub(super) fn new(position: &Position) -> Self {
        let joints = joints(position);
        let mean = |coordinate: fn(Point) -> u8| {
            let sum: i32 = joints.iter().map(|joint| i32::from(coordinate(joint.point()))).sum();
            Self::SCALE * sum / joints.len().max(1) as i32
        };
        // The centre is moved slightly off the axes, so that lines that mirror each other get different ranks.
        Self { centre: [mean(|point| point.x) - 1, mean(|point| point.y) - 2] }
    }

    #[inline]
    pub(super) fn rank(&self, line: Line) -> u32 {
        let Point { x, y } = line.point();
        let across = (Self::SCALE * i32::from(x)).abs_diff(self.centre[0]);
        let up = (Self::SCALE * i32::from(y)).abs_diff(self.centre[1]);
        across * across + up * up
    }
}

/// What a thread has learned for ordering moves: the killer moves, and which nodes are costly.
#[derive(Clone)]
pub(super) struct History {
    /// For each depth, the string whose cut last reached a target.
    killers: [u8; MAX_MOVES + 1],
    /// For each count of moves, a running mean of the nodes that such a node takes unless the table ends it.
    typical_work: [u32; MAX_MOVES + 1],
}

impl History {
    /// A look at the replies costs a node for each move, and pays where a node typically takes this many.
    const COSTLY_WORK: u32 = 200;
    /// Until some have been measured, a node with this many moves or more is taken to be costly.
    const COSTLY_MOVES: usize = 24;
    /// Each node has a weight of one in this many in the running mean, which is stored multiplied by it.
    const SMOOTHING: u32 = 16;

    pub(super) fn new() -> Self {
        let guess =
            |moves| if moves < Self::COSTLY_MOVES { 0 } else { 4 * Self::COSTLY_WORK * Self::SMOOTHING };
        Self { killers: [u8::MAX; _], typical_work: std::array::from_fn(guess) }
    }

    #[inline(always)]
    pub(super) fn killer(&self, depth: usize) -> u8 {
        self.killers[depth]
    }

    #[inline(always)]
    pub(super) fn is_costly(&self, moves: usize) -> bool {
        self.typical_work[moves] > Self::COSTLY_WORK * Self::SMOOTHING
    }

    /// Takes note of a finished node.
    #[inline(always)]
    pub(super) fn learn(&mut self, depth: usize, winner: Option<u8>, moves: usize, work: u64) {
        self.killers[depth] = winner.unwrap_or(self.killers[depth]);
        let typical = &mut self.typical_work[moves];
        let updated = *typical - *typical / Self::SMOOTHING + work.min(1 << 24) as u32;
        *typical = std::hint::select_unpredictable(work > 1, updated, *typical);
    }
}

/// Where a move comes in its node's order, the lowest first. The unit is one place in the [`LineOrder`].
///
/// A move with few `open_replies` is both likely to win and cheap to prove.
#[inline(always)]
pub(super) fn rank_move<L: Layout>(
    graph: &Graph<L>,
    candidate: &Move,
    killer: u8,
    open_replies: usize,
) -> i32 {
    const OPEN_REPLY: i32 = 40;
    const KILLER: i32 = -9;
    const SACRIFICE: i32 = 6;
    const GROUNDED: i32 = 3;
    const DISSOLVED_JOINT: i32 = -2;
    const DETACHED: i32 = 200;
    const LOONY: i32 = 10_000;

    let by_place = match candidate.action {
        Action::Cut(end) => {
            i32::from(graph.name(end))
                + KILLER * i32::from(graph.name(end) == killer)
                + SACRIFICE * i32::from(candidate.gift > 0)
                + GROUNDED * i32::from(graph.is_grounded(end))
                + DISSOLVED_JOINT * i32::from(graph.fragile_ends(end))
        }
        Action::Open(_) => DETACHED,
    };
    by_place + OPEN_REPLY * open_replies as i32 + LOONY * i32::from(candidate.is_loony())
}

/// The same for single lines: captures, then safe lines, then those that hand over a box.
pub(super) fn rank_line(order: &LineOrder, position: &Position, line: Line, closed: i32) -> i32 {
    let class = 2 * (2 - closed) + i32::from(position.handover_lines().contains(line));
    class << 18 | order.rank(line) as i32
}

/// Hands out moves by rank. Most nodes stop after one or two, so it finds each when asked and never sorts.
pub(super) struct Queue(ArrayVec<i32, MAX_MOVES>);

impl Queue {
    /// A rank before all others.
    pub(super) const FIRST: i32 = -1000;

    #[inline(always)]
    pub(super) fn new() -> Self {
        Self(ArrayVec::new())
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, index: u8, rank: i32) {
        self.0.push(rank << 8 | i32::from(index));
    }

    /// The index of the move with the lowest rank.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<u8> {
        let mut lowest = self.0.pop()?;
        for entry in &mut self.0 {
            (lowest, *entry) = (lowest.min(*entry), lowest.max(*entry));
        }
        Some(lowest as u8)
    }
}
