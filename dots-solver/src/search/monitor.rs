//! Checks the limits of one question, describes its progress and offers checkpoints.

use std::time::Duration;

use dots_engine::Line;

use super::path::Branch;
use crate::{Bounds, Budget, Checkpoint, Limits, Solution, Stopped};

const FIRST_SAVE: Duration = Duration::from_secs(2);
const LONGEST_SAVE_INTERVAL: Duration = Duration::from_secs(180);

/// What is known about the question so far.
#[derive(Clone, Copy)]
pub(crate) struct Proven {
    pub(crate) bounds: Bounds,
    pub(crate) best: Option<Line>,
    pub(crate) lines_done: usize,
}

pub(super) struct Monitor<'a> {
    pub(super) proven: Proven,
    /// It counts the nodes of all threads.
    pub(super) budget: Budget<'a>,
    limits: &'a Limits<'a>,
    test_started: Duration,
    test_share: f64,
    next_save: Duration,
}

impl<'a> Monitor<'a> {
    pub(super) fn new(limits: &'a Limits, proven: Proven) -> Self {
        let budget = Budget::new(limits);
        Self { proven, budget, limits, test_started: Duration::ZERO, test_share: 0.0, next_save: FIRST_SAVE }
    }

    pub(super) fn solution(&self) -> Solution {
        let Proven { bounds, best, .. } = self.proven;
        Solution { bounds, best, nodes: self.budget.nodes(), elapsed: self.budget.elapsed() }
    }

    pub(super) fn start_test(&mut self) {
        (self.test_started, self.test_share) = (self.budget.elapsed(), 0.0);
    }

    pub(super) fn test_elapsed(&self) -> Duration {
        self.budget.elapsed() - self.test_started
    }

    pub(super) fn set_nodes(&mut self, total: u64) {
        self.budget.add(total - self.budget.nodes());
    }

    /// Takes note of the running search, offers a checkpoint if one is due, and checks the limits.
    pub(super) fn observe(
        &mut self,
        nodes: u64,
        path: &Branch,
        checkpoint: Checkpoint,
    ) -> Result<(), Stopped> {
        self.set_nodes(nodes);
        if let Some(save) = self.limits.saver.as_ref().filter(|_| self.budget.elapsed() >= self.next_save) {
            save(checkpoint);
            let elapsed = self.budget.elapsed();
            self.next_save = elapsed + elapsed.min(LONGEST_SAVE_INTERVAL);
        }
        self.check(Some(path))
    }

    /// Reports if a report is due, and fails if a limit is reached. There is no path while the table grows.
    pub(super) fn check(&mut self, path: Option<&Branch>) -> Result<(), Stopped> {
        self.budget.check(|progress| {
            self.test_share = path.map_or(self.test_share, Branch::share_done);
            (progress.solution.bounds, progress.solution.best) = (self.proven.bounds, self.proven.best);
            progress.lines_done = self.proven.lines_done;
            progress.test_share = self.test_share;
            progress.test_elapsed = self.budget.elapsed() - self.test_started;
        })
    }
}
