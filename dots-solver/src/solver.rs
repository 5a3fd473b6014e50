//! The solver that users hold.

use std::io::{Read, Seek};

use dots_engine::{Line, Position};

use crate::query::Query;
use crate::search::Resources;
use crate::speed::trial_speed;
use crate::table::Table;
use crate::{Analysis, Checkpoint, CheckpointError, Limits, Options, Solution};

/// An exact solver for any position, with or without the extra turn.
///
/// It keeps what it has proven, so asking about related positions, such as the moves of one game, gets cheaper.
/// Every method takes [`Limits`] and answers within a few milliseconds of reaching one.
pub struct Solver {
    resources: Resources,
}

impl Solver {
    /// A solver with the default [`Options`]: every core, and a table that grows with the work.
    pub fn new() -> Self {
        Self::with_options(Options::default())
    }

    /// A solver with its own share of the machine.
    pub fn with_options(options: Options) -> Self {
        Self { resources: Resources::new(options) }
    }

    /// For tests: a table of at most `bytes`, down to a single bucket, so that entries are replaced all the time.
    #[doc(hidden)]
    #[must_use]
    pub fn with_tiny_table(mut self, bytes: u64) -> Self {
        self.resources.table = Table::new(bytes);
        self
    }

    /// For tests: treats a position with more joints as too large for a graph, so that small positions with
    /// known values go the way of the largest ones.
    #[doc(hidden)]
    #[must_use]
    pub fn with_most_joints(mut self, joints: usize) -> Self {
        self.resources.most_joints = joints;
        self
    }

    /// The bytes that the table uses now.
    pub fn memory_used(&self) -> u64 {
        self.resources.table.bytes()
    }

    /// The speed of this solver's searches so far, for turning [`estimate_nodes`](crate::estimate_nodes) into a
    /// time. Before it has searched much, this is the speed of a short trial on this machine.
    pub fn nodes_per_second(&self) -> f64 {
        self.resources.speed.nodes_per_second().unwrap_or_else(|| trial_speed(self.resources.threads))
    }

    /// What the solver has proven so far, to be saved for going on with `position` later.
    pub fn checkpoint<'a>(&'a self, position: &'a Position) -> Checkpoint<'a> {
        Checkpoint { table: &self.resources.table, position }
    }

    /// Learns what a saved [`Checkpoint`] holds. It may come from a solver with other options.
    ///
    /// # Errors
    /// If it cannot be read, is damaged, or was made for another position.
    pub fn restore(&mut self, position: &Position, saved: impl Read + Seek) -> Result<(), CheckpointError> {
        crate::checkpoint::restore(&mut self.resources.table, position, saved)?;
        if !position.rules().extra_turn {
            self.resources.migrate_line_proofs(position);
        }
        Ok(())
    }

    /// The value of a position and a best line.
    pub fn solve(&mut self, position: &Position, limits: &Limits) -> Solution {
        let mut query = Query::new(&mut self.resources, position, limits);
        query.find_value().ok();
        query.solution()
    }

    /// Only as much as it takes to tell a win from a draw from a loss, and a line that gets that result.
    ///
    /// Read the result with [`Bounds::outcome`](crate::Bounds::outcome).
    pub fn solve_outcome(&mut self, position: &Position, limits: &Limits) -> Solution {
        let mut query = Query::new(&mut self.resources, position, limits);
        query.find_outcome().ok();
        query.solution()
    }

    /// Only whether the value is at least `margin`: unless cut short, the bounds lie on one side of it.
    pub fn solve_margin(&mut self, position: &Position, margin: i32, limits: &Limits) -> Solution {
        let mut query = Query::new(&mut self.resources, position, limits);
        query.test_position(margin).ok();
        query.solution()
    }

    /// The first of `candidates` that gets at least `margin`, as the solution's `best`.
    ///
    /// With the position's value and shuffled lines, this picks at random among the best lines. `best` is `None`
    /// if no free candidate gets the margin, or a limit came first.
    pub fn find_line(
        &mut self,
        position: &Position,
        candidates: impl IntoIterator<Item = Line>,
        margin: i32,
        limits: &Limits,
    ) -> Solution {
        let mut query = Query::new(&mut self.resources, position, limits);
        let best = query.find_line(candidates, margin).ok().flatten();
        Solution { best, ..query.solution() }
    }

    /// The value of a position and of each of its free lines.
    pub fn analyze(&mut self, position: &Position, limits: &Limits) -> Analysis {
        let mut query = Query::new(&mut self.resources, position, limits);
        let lines = query.find_line_values();
        Analysis { solution: query.solution(), lines }
    }

    /// A game of best play from the position to the end. Cut short, it gives the lines proven best so far.
    pub fn principal_variation(&mut self, position: &Position, limits: &Limits) -> Vec<Line> {
        let (mut position, mut limits) = (*position, limits.clone());
        let next_line = || {
            let solution = self.solve(&position, &limits);
            let line = solution.best.filter(|_| solution.value().is_some())?;
            limits = limits.after(solution.elapsed, solution.nodes);
            position.play_unchecked(line);
            Some(line)
        };
        std::iter::from_fn(next_line).collect()
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("memory_used", &self.memory_used()).finish_non_exhaustive()
    }
}
