//! Gathers the results of a position's parts.

use std::time::Duration;

use ahash::{AHashMap, AHashSet};
use dots_engine::Position;

use super::minimax::{Ahead, PartialMinimax, narrowed};
use super::{MAX_POSITIONS, MarginTest, SplitError, choices, normal_form};
use crate::{Bounds, Solution};

/// Gathers the results of a position's parts, which may come from splits and rounds of any depth.
#[derive(Clone, Debug)]
pub struct Combiner {
    pub(super) position: Position,
    /// The parts are in their normal form.
    results: AHashMap<Position, Bounds>,
    /// The parts whose test a limit cut short.
    pub(super) unfinished: AHashSet<Position>,
    nodes: u64,
    elapsed: Duration,
}

impl Combiner {
    /// A combiner with no results yet.
    pub fn new(position: &Position) -> Self {
        let (results, unfinished) = Default::default();
        Self { position: *position, results, unfinished, nodes: 0, elapsed: Duration::ZERO }
    }

    /// Adds a part's result, exact or not. Its best line is not used.
    ///
    /// # Errors
    /// If the part does not come from the position, or its bounds cannot be true.
    pub fn add(&mut self, part: &Position, result: Solution) -> Result<(), SplitError> {
        let is_same_game = (part.size(), part.rules()) == (self.position.size(), self.position.rules());
        if !is_same_game || Ahead::new(&self.position, [part]).is_empty() {
            return Err(SplitError::Unrelated);
        }
        let (key, trivial) = (normal_form(part).0, Bounds::trivial(part));
        // Every value has the parity of the open boxes.
        if [result.bounds.lower, result.bounds.upper].iter().any(|bound| (bound ^ trivial.upper) & 1 != 0) {
            return Err(SplitError::Contradiction);
        }
        self.results
            .insert(key, narrowed(self.results.get(&key).copied().unwrap_or(trivial), result.bounds)?);
        self.nodes = self.nodes.saturating_add(result.nodes);
        self.elapsed = self.elapsed.saturating_add(result.elapsed);
        Ok(())
    }

    /// As [`Self::add`], for the result of a test. If that was cut short, the next round splits the part further.
    ///
    /// # Errors
    /// As [`Self::add`].
    pub fn add_test(&mut self, test: MarginTest, result: Solution) -> Result<(), SplitError> {
        self.add(&test.position, result)?;
        if result.bounds.reaches(test.margin).is_none() {
            self.unfinished.insert(test.position);
        }
        Ok(())
    }

    /// What the results prove by minimax, with the work of them all. A missing part proves nothing.
    ///
    /// # Errors
    /// If the results contradict each other.
    pub fn solution(&self) -> Result<Solution, SplitError> {
        self.with_minimax(|minimax| self.solution_by(minimax))
    }

    pub(super) fn solution_by(&self, minimax: &mut PartialMinimax) -> Result<Solution, SplitError> {
        let ahead = minimax.ahead();
        let of_line = |line| Ok((line, minimax.line_bounds(&self.position, line, &ahead)?));
        let lines: Vec<_> = choices(&self.position).iter().map(of_line).collect::<Result<_, _>>()?;
        let best = lines.iter().max_by_key(|(_, bounds)| bounds.lower);
        let lower = best.map_or(0, |(_, bounds)| bounds.lower);
        let upper = lines.iter().map(|(_, bounds)| bounds.upper).max().unwrap_or(0);
        let bounds = narrowed(minimax.bounds(&self.position, &ahead)?, Bounds { lower, upper })?;
        let best = best.filter(|_| lower == bounds.lower).map(|&(line, _)| line);
        Ok(Solution { bounds, best, nodes: self.nodes, elapsed: self.elapsed })
    }

    /// Runs a job on what the results prove.
    ///
    /// A lone result from the last lines of a game can be reached by nearly every way to play, so that following
    /// it up would mean solving the game. If the work grows like that, the deepest results are left out.
    pub(super) fn with_minimax<T>(
        &self,
        mut job: impl FnMut(&mut PartialMinimax) -> Result<T, SplitError>,
    ) -> Result<T, SplitError> {
        let limit = 2 * (MAX_POSITIONS + 4 * self.results.len());
        let mut depth = self.position.free_lines().len();
        loop {
            match job(&mut PartialMinimax::new(&self.position, &self.results, depth, limit)) {
                Err(SplitError::TooMany(_)) if depth > 0 => depth = depth * 3 / 4,
                outcome => return outcome,
            }
        }
    }
}
