//! The order in which moves are tried.
//!
//! It rests on one ranking of the lines that stays fixed for a whole question. Then different branches reach
//! the same positions, and the table answers for most of them.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use dots_engine::{Line, Point, Position};

use super::moves::{BATCH, MoveBatch, bits};
use crate::Bounds;
use crate::graph::joints;

/// No node has more moves than the largest board has lines.
pub(super) const MAX_MOVES: usize = dots_engine::LineSet::CAPACITY;

/// Killer moves and the results of other tests shift the order only from these depths on. Nearer the root, a shift
/// sends branches to different positions, which can double the work on an empty board.
const KILLER_DEPTH: u8 = 8;
const OTHER_TESTS_DEPTH: u8 = 16;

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

/// Where a node lies in the search, as far as the order of its moves depends on that.
#[derive(Clone, Copy)]
pub(super) struct OrderContext {
    /// The moves made since the position was contracted.
    depth: u8,
    last_move: u8,
}

impl OrderContext {
    pub(super) const ROOT: Self = Self { depth: 0, last_move: u8::MAX };

    #[inline(always)]
    pub(super) fn after(self, name: u8) -> Self {
        Self { depth: self.depth + 1, last_move: name }
    }
}

/// What a thread has learned for ordering moves: which moves won lately, and which nodes are costly.
#[derive(Clone)]
pub(super) struct History {
    /// For each depth, the last two moves that reached a target, the later one first.
    killers: [[u8; 2]; 256],
    /// For each move, the last reply to it that reached a target.
    counter_moves: [u8; 256],
    /// For each count of moves, a running mean of the nodes that such a node takes unless the table ends it.
    typical_work: [u32; MAX_MOVES + 1],
}

impl History {
    /// A look at the replies to all moves costs a node for each, and pays where a node typically takes this many.
    const COSTLY_WORK: u32 = 100;
    /// Until some have been measured, a node with this many moves or more is taken to be costly.
    const COSTLY_MOVES: usize = 24;
    /// Each node has a weight of one in this many in the running mean, which is stored multiplied by it.
    const SMOOTHING: u32 = 16;

    pub(super) fn new() -> Self {
        let guess =
            |moves| if moves < Self::COSTLY_MOVES { 0 } else { 4 * Self::COSTLY_WORK * Self::SMOOTHING };
        Self {
            killers: [[u8::MAX; 2]; _],
            counter_moves: [u8::MAX; _],
            typical_work: std::array::from_fn(guess),
        }
    }

    #[inline(always)]
    pub(super) fn is_costly(&self, moves: usize) -> bool {
        self.typical_work[moves] > Self::COSTLY_WORK * Self::SMOOTHING
    }

    /// Takes note of a finished node.
    #[inline(always)]
    pub(super) fn learn(&mut self, context: OrderContext, winner: Option<u8>, moves: usize, work: u64) {
        if let Some(winner) = winner {
            let [first, second] = &mut self.killers[usize::from(context.depth)];
            *second = select_unpredictable(*first == winner, *second, *first);
            (*first, self.counter_moves[usize::from(context.last_move)]) = (winner, winner);
        }
        let typical = &mut self.typical_work[moves];
        let updated = *typical - *typical / Self::SMOOTHING + work.min(1 << 24) as u32;
        *typical = select_unpredictable(work > 1, updated, *typical);
    }

    /// Puts the open moves of a graph in a queue. The unit of their ranks is one place in the [`LineOrder`].
    #[inline(always)]
    pub(super) fn rank_moves(
        &self,
        batches: &[MoveBatch],
        target: i32,
        context: OrderContext,
        queue: &mut Queue,
    ) {
        const KILLER: i32 = -40;
        const SECOND_KILLER: i32 = -20;
        const COUNTER_MOVE: i32 = -40;
        // The opponent tends to fare after a move as they did there in a test of another margin.
        const PASSED_BEFORE: i32 = 150;
        const NEARLY_REFUTED: i32 = 60;
        const FAILED_BEFORE: i32 = -60;
        const LOONY: i32 = 10_000;

        let [killer, second_killer, counter_move] = match self.killers[usize::from(context.depth)] {
            _ if context.depth < KILLER_DEPTH => [u8::MAX; 3],
            [first, second] => [first, second, self.counter_moves[usize::from(context.last_move)]],
        };
        let heeds_other_tests = context.depth >= OTHER_TESTS_DEPTH;
        for (number, batch) in batches.iter().enumerate() {
            for lane in bits(batch.open.into()) {
                let (candidate, next) =
                    (batch.get(lane), if heeds_other_tests { batch.known(lane) } else { Bounds::WIDEST });
                let rank = i32::from(batch.moves.ranks[lane])
                    + KILLER * i32::from(candidate.name == killer)
                    + SECOND_KILLER * i32::from(candidate.name == second_killer)
                    + COUNTER_MOVE * i32::from(candidate.name == counter_move)
                    + PASSED_BEFORE * i32::from(next.lower > Bounds::WIDEST.lower)
                    + NEARLY_REFUTED * i32::from(next.lower == -target - candidate.gift)
                    + FAILED_BEFORE * i32::from(next.upper < Bounds::WIDEST.upper)
                    + LOONY * i32::from(candidate.is_loony());
                queue.push(Ranked::new(number * BATCH + lane, rank));
            }
        }
    }
}

/// What the replies to a move add to its rank. A move with few `open` ones is cheap to prove, and the more of all
/// its replies are refuted, the likelier it is to win.
#[inline(always)]
pub(super) fn rank_replies(open: u8, count: u8) -> i32 {
    const OPEN_REPLY: i32 = 40;
    const REPLY: i32 = -12;

    OPEN_REPLY * i32::from(open) + REPLY * i32::from(count)
}

/// The rank of a single line: captures, then safe lines, then those that hand over a box.
pub(super) fn rank_line(order: &LineOrder, position: &Position, line: Line, closed: i32) -> i32 {
    let class = 2 * (2 - closed) + i32::from(position.handover_lines().contains(line));
    class << 18 | order.rank(line) as i32
}

/// The index of a move with its rank, which orders it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked(i32);

impl Ranked {
    #[inline(always)]
    pub(super) fn new(index: usize, rank: i32) -> Self {
        Self(rank << 8 | index as i32)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0 as u8)
    }

    #[inline(always)]
    pub(super) fn rank(self) -> i32 {
        self.0 >> 8
    }
}

/// Hands out moves by rank. Most nodes stop after one or two, so it finds each when asked and never sorts.
pub(super) struct Queue {
    moves: ArrayVec<Ranked, MAX_MOVES>,
    /// How many of them have been handed out.
    taken: usize,
}

impl Queue {
    /// A rank before all others.
    pub(super) const FIRST: i32 = -10_000;

    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { moves: ArrayVec::new(), taken: 0 }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.moves.len() - self.taken
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub(super) fn push(&mut self, ranked: Ranked) {
        self.moves.push(ranked);
    }

    /// Up to `count` moves with the lowest ranks, in any order.
    #[inline(always)]
    pub(super) fn take(&mut self, count: usize) -> &[Ranked] {
        let left = &mut self.moves[self.taken..];
        if count < left.len() {
            for place in 0..count {
                let mut lowest = left[place];
                for other in &mut left[place + 1..] {
                    (lowest.0, other.0) = (lowest.0.min(other.0), lowest.0.max(other.0));
                }
                left[place] = lowest;
            }
        }
        self.taken += count.min(left.len());
        &left[..count.min(left.len())]
    }

    /// The index of the move with the lowest rank.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<usize> {
        self.take(1).first().map(|ranked| ranked.index())
    }
}
