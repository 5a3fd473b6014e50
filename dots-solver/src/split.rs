//! Shares one position among many machines.
//!
//! [`split`] lists the positions that lie a few lines ahead. Any solver may solve them, in any order, and a
//! [`Combiner`] turns whatever results there are into proven bounds on the first position.
//!
//! ```
//! use dots_solver::split::{Combiner, split};
//! use dots_solver::{Limits, Solver};
//!
//! let position = "2x2".parse()?;
//! let mut combiner = Combiner::new(&position);
//! for part in split(&position, 2)? {
//!     combiner.add(&part, Solver::new().solve(&part, &Limits::none()))?;
//! }
//! assert_eq!(combiner.solution()?.value(), Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::time::Duration;

use ahash::{AHashMap, AHashSet};
use dots_engine::{ByPlayer, Line, Player, Position, Setup, Symmetry};

use crate::{Bounds, Solution};

/// The most positions that may lie between a position and its parts, the parts included.
pub const MAX_POSITIONS: usize = 200_000;

/// Why a position could not be split, or a result could not be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SplitError {
    /// More than [`MAX_POSITIONS`] lie within this many lines.
    #[error("a depth of {0} lines passes the limit of {MAX_POSITIONS} positions")]
    TooMany(usize),
    /// The result is of a position that play cannot reach.
    #[error("this result belongs to another position")]
    Unrelated,
    /// No position has such bounds, or two results disagree.
    #[error("the bounds are impossible, or contradict another result")]
    Contradiction,
}

/// The distinct positions after `depth` more lines, in a fixed order.
///
/// A value depends only on the free lines, so the parts have no owners and the first player is to move.
/// Reflections and rotations are listed once, and lines that are never better than another are left out.
///
/// # Errors
/// If there are too many.
pub fn split(position: &Position, depth: usize) -> Result<Vec<Position>, SplitError> {
    let depth = depth.min(position.free_lines().len());
    Ok(levels(position, depth, |_| true)?.pop().unwrap_or_default())
}

/// Gathers the results of a position's parts, which may come from splits of any depth.
#[derive(Clone, Debug)]
pub struct Combiner {
    position: Position,
    known: AHashMap<Position, Bounds>,
    nodes: u64,
    elapsed: Duration,
}

impl Combiner {
    /// A combiner with no results yet.
    pub fn new(position: &Position) -> Self {
        Self { position: *position, known: AHashMap::new(), nodes: 0, elapsed: Duration::ZERO }
    }

    /// Adds a part's result, exact or not. Its best line is not used.
    ///
    /// # Errors
    /// If the part does not come from the position, or its bounds cannot be true.
    pub fn add(&mut self, part: &Position, result: Solution) -> Result<(), SplitError> {
        let (size, free) = (self.position.size(), self.position.free_lines());
        let follows = |symmetry: Symmetry| (symmetry.lines(part.free_lines(), size) - free).is_empty();
        if (part.size(), part.rules()) != (size, self.position.rules()) || !Symmetry::of(size).any(follows) {
            return Err(SplitError::Unrelated);
        }
        let (key, Bounds { lower, upper }) = (essence(part), result.bounds);
        let open = Bounds::trivial(part).upper;
        if (lower ^ open) & 1 != 0 || (upper ^ open) & 1 != 0 {
            return Err(SplitError::Contradiction);
        }
        self.known.insert(key, self.narrowed(&key, result.bounds)?);
        self.nodes = self.nodes.saturating_add(result.nodes);
        self.elapsed = self.elapsed.saturating_add(result.elapsed);
        Ok(())
    }

    /// What the results prove by minimax, with the work of them all. A missing part proves nothing.
    ///
    /// # Errors
    /// If the results contradict each other, or lie too far ahead.
    pub fn solution(&self) -> Result<Solution, SplitError> {
        let ahead = |part: &Position| self.position.free_lines().len() - part.free_lines().len();
        // The first position is always looked into, since only its parts can name a best line.
        let depth = self.known.keys().map(ahead).fold(1, usize::max);
        let is_open = |part: &Position| ahead(part) == 0 || self.bounds(part).exact().is_none();

        let mut proven = self.clone();
        for part in levels(&self.position, depth, is_open)?.iter().take(depth).rev().flatten() {
            if is_open(part) {
                proven.known.insert(*part, proven.narrowed(part, proven.best_of(part).0)?);
            }
        }
        let start = essence(&self.position);
        let (bounds, (through_lines, best)) = (proven.bounds(&start), proven.best_of(&start));
        // The line was chosen on a reflection of the position.
        let (size, free) = (start.size(), self.position.free_lines());
        let back = Symmetry::of(size).find(|symmetry| symmetry.lines(start.free_lines(), size) == free);
        let best =
            best.filter(|_| through_lines.lower == bounds.lower).and_then(|line| back?.line(line, size));
        Ok(Solution { bounds, best, nodes: self.nodes, elapsed: self.elapsed })
    }

    fn bounds(&self, key: &Position) -> Bounds {
        self.known.get(key).copied().unwrap_or_else(|| Bounds::trivial(key))
    }

    fn narrowed(&self, key: &Position, news: Bounds) -> Result<Bounds, SplitError> {
        let bounds = self.bounds(key).meet(news);
        if bounds.lower <= bounds.upper { Ok(bounds) } else { Err(SplitError::Contradiction) }
    }

    /// The bounds that follow from the positions one line on, and a line that gets the lower.
    fn best_of(&self, position: &Position) -> (Bounds, Option<Line>) {
        let through = |line| (self.bounds(&essence(&position.after(line))).through(position, line), line);
        let lines: Vec<_> = position.lines_worth_searching().iter().map(through).collect();
        let upper = lines.iter().map(|(bounds, _)| bounds.upper).max().unwrap_or(0);
        let best = lines.iter().max_by_key(|(bounds, _)| bounds.lower);
        (Bounds { lower: best.map_or(0, |(bounds, _)| bounds.lower), upper }, best.map(|&(_, line)| line))
    }
}

/// The distinct positions after 0 to `depth` lines, going on only from those that are `open`.
fn levels(
    start: &Position,
    depth: usize,
    open: impl Fn(&Position) -> bool,
) -> Result<Vec<Vec<Position>>, SplitError> {
    let (mut levels, mut seen) = (vec![vec![essence(start)]], AHashSet::new());
    for level in 0..depth {
        let mut next = Vec::new();
        for position in levels[level].iter().filter(|position| open(position)) {
            let parts = position.lines_worth_searching().iter().map(|line| essence(&position.after(line)));
            next.extend(parts.filter(|&part| seen.insert(part)));
            if seen.len() > MAX_POSITIONS {
                return Err(SplitError::TooMany(level + 1));
            }
        }
        levels.push(next);
    }
    Ok(levels)
}

/// One position for all that have the same free lines, up to symmetry, and so the same value.
fn essence(position: &Position) -> Position {
    let setup = Setup { owned: ByPlayer::default(), to_move: Player::First, ..Setup::from(*position) };
    setup.build().expect("a position's lines are on its board").canonical()
}
