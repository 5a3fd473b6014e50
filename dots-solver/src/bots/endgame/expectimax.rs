//! Expectimax for dice games: the line with the greatest expected margin.
//!
//! Let V be the mover's expected margin before the throw. A result that allows some lines is worth the best of
//! them. One that allows none passes the turn in the same position, and is worth −V. Solving for V gives
//!
//! ```text
//! V = (sum over the usable throws of their best line) / (36 + the number of throws that pass)
//! ```
//!
//! so endless passing needs no search. Dice are fair to both players, so V depends only on the free lines.

use ahash::AHashMap;
use dots_engine::{Dice, Line, LineSet, Position};

use super::deepen::{Worths, first_best};
use crate::{Budget, Stopped};

/// With this many free lines or fewer, every subset of them is valued: a million, in about 50 ms.
pub(super) const EXACT_LINES: usize = 20;
/// Room for the 18 products of two dice, in whole SIMD registers.
const LANES: usize = 20;

/// One number for each result of the dice.
type ByResult = [f32; LANES];

const UNUSABLE: ByResult = [f32::NEG_INFINITY; LANES];

/// Whether [`exact_line`] fits in these nodes and bytes.
pub(super) fn is_in_reach(position: &Position, nodes: u64, memory: u64) -> bool {
    let free = position.free_lines().len();
    free <= EXACT_LINES && nodes.min(memory / size_of::<f32>() as u64) >= 1 << free
}

/// What `lines` are worth, at every depth below `depths` that the budget allows.
pub(super) fn worths(
    position: &Position,
    odds: &Odds,
    lines: &[Line],
    depths: usize,
    budget: &mut Budget,
) -> Worths {
    let mut lookahead = Lookahead { odds, budget, known: AHashMap::new() };
    (0..depths).map_while(|depth| lookahead.worths(position, lines, depth).ok()).collect()
}

/// Which results allow each free line, and how likely they are.
pub(super) struct Odds {
    /// Of the 36 throws.
    ways: ByResult,
    /// By [`Line::index`]: 0 for each result that allows the line, and −∞ for the others.
    barriers: Vec<ByResult>,
}

impl Odds {
    pub(super) fn new(position: &Position, dice: &Dice) -> Self {
        let mut odds = Self { ways: [0.0; LANES], barriers: vec![UNUSABLE; LineSet::CAPACITY] };
        let results = (1..=36).map(|result| (result, dice.kind().ways(result))).filter(|&(_, ways)| ways > 0);
        for (lane, (result, ways)) in results.enumerate() {
            odds.ways[lane] = ways.into();
            for line in dice.allowed_lines(position, result) {
                odds.barriers[line.index()][lane] = 0.0;
            }
        }
        odds
    }

    fn barrier(&self, line: Line) -> &ByResult {
        &self.barriers[line.index()]
    }

    /// V, from the best line's worth for each result.
    #[inline]
    fn expectation(&self, best: &ByResult) -> f32 {
        // Four running sums let the compiler use vector instructions.
        let (mut totals, mut passes) = ([0.0; 4], [0.0; 4]);
        for (best, ways) in best.as_chunks::<4>().0.iter().zip(self.ways.as_chunks::<4>().0) {
            for lane in 0..4 {
                let usable = best[lane] > f32::NEG_INFINITY;
                totals[lane] += if usable { ways[lane] * best[lane] } else { 0.0 };
                passes[lane] += if usable { 0.0 } else { ways[lane] };
            }
        }
        totals.iter().sum::<f32>() / (36.0 + passes.iter().sum::<f32>())
    }
}

/// Offers a line to all results at once. Those that allow it keep it if it is their best so far.
#[inline]
fn offer(best: &mut ByResult, barrier: &ByResult, worth: f32) {
    for (best, barrier) in best.iter_mut().zip(barrier) {
        let offered = worth + barrier;
        *best = if offered > *best { offered } else { *best };
    }
}

/// The worth of a line that closes some boxes and leaves a position of value `rest`.
#[inline]
fn line_worth(closed: usize, rest: f32, extra_turn: bool) -> f32 {
    closed as f32 + if closed > 0 && extra_turn { rest } else { -rest }
}

/// The first of `lines` with the greatest expected margin, and that margin, unless the budget runs out.
///
/// It values every subset of the free lines, the smaller ones first. Bit `i` stands for the `i`th free line.
pub(super) fn exact_line(
    position: &Position,
    odds: &Odds,
    lines: &[Line],
    budget: &mut Budget,
) -> Option<(Line, f32)> {
    let (free, extra_turn) = (position.free_lines(), position.rules().extra_turn);
    let bits = |set: LineSet| -> usize {
        free.iter().enumerate().map(|(i, line)| usize::from(set.contains(line)) << i).sum()
    };
    // A line closes a box when none of the box's sides is left. Beyond the edge, the mask has a bit that stays.
    let ground = 1 << free.len();
    let describe = |line: Line| {
        let mut sides = line.boxes(position.size()).iter().map(|id| bits(id.sides()));
        ([(); 2].map(|()| sides.next().unwrap_or(ground)), *odds.barrier(line))
    };
    let described: Vec<_> = free.iter().map(describe).collect();
    let worth = |values: &[f32], set: usize, index: usize| {
        let rest = set ^ 1 << index;
        let closed = described[index].0.iter().filter(|&&sides| sides & (rest | ground) == 0).count();
        line_worth(closed, values[rest], extra_turn)
    };

    let (all, mut values) = (ground - 1, vec![0.0; ground]);
    for set in 1..all {
        budget.count_node().ok()?;
        let (mut best, mut unseen) = (UNUSABLE, set);
        while unseen != 0 {
            let index = unseen.trailing_zeros() as usize;
            offer(&mut best, &described[index].1, worth(&values, set, index));
            unseen &= unseen - 1;
        }
        values[set] = odds.expectation(&best);
    }
    let worths = lines.iter().map(|&line| worth(&values, all, bits(line.into()).trailing_zeros() as usize));
    first_best(lines, &worths.collect::<Vec<_>>())
}

/// The same recursion, cut off after some lines.
struct Lookahead<'s, 'a> {
    odds: &'s Odds,
    budget: &'s mut Budget<'a>,
    /// The values found in this pass. The number of free lines implies their depth.
    known: AHashMap<LineSet, f32>,
}

impl Lookahead<'_, '_> {
    fn worths(&mut self, position: &Position, lines: &[Line], depth: usize) -> Result<Vec<f32>, Stopped> {
        self.known.clear();
        lines.iter().map(|&line| self.worth(position, line, depth)).collect()
    }

    fn worth(&mut self, position: &Position, line: Line, depth: usize) -> Result<f32, Stopped> {
        let mut next = *position;
        let closed = next.play_unchecked(line).len();
        let rest = if depth == 0 { self.estimate(&next)? } else { self.value(&next, depth)? };
        Ok(line_worth(closed, rest, position.rules().extra_turn))
    }

    fn value(&mut self, position: &Position, depth: usize) -> Result<f32, Stopped> {
        if let Some(&value) = self.known.get(&position.free_lines()) {
            return Ok(value);
        }
        let mut best = UNUSABLE;
        for line in position.free_lines() {
            offer(&mut best, self.odds.barrier(line), self.worth(position, line, depth - 1)?);
        }
        let value = self.odds.expectation(&best);
        self.known.insert(position.free_lines(), value);
        Ok(value)
    }

    /// The mover's edge in the race for the next box on offer, as if every other throw passed.
    fn estimate(&mut self, position: &Position) -> Result<f32, Stopped> {
        self.budget.count_node()?;
        let mut best = UNUSABLE;
        for line in position.capturing_lines() {
            offer(&mut best, self.odds.barrier(line), position.captures(line).len() as f32);
        }
        Ok(self.odds.expectation(&best))
    }
}
