//! The running account of one job against its limits.

use std::sync::Arc;
use std::time::Duration;

use dots_engine::Line;

use crate::platform::Instant;
use crate::progress::{Listener, Reporter};
use crate::{Bounds, Limits, Options, Progress};

/// Reading the clock costs about as much as a cheap node, so it is read once in this many.
const POLL_NODES: u64 = 64;

/// A limit was reached, or the job was cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was stopped")]
pub struct Stopped;

/// Counts the time and the nodes of a job, tells when its [`Limits`] are reached, and reports its progress.
///
/// The solver, the bots, Nimstring and reviews all keep one, and so can a search of your own:
///
/// ```
/// use dots_engine::Position;
/// use dots_solver::{Budget, Limits, Stopped};
///
/// fn count_games(position: &Position, budget: &mut Budget) -> Result<u64, Stopped> {
///     budget.count_node()?;
///     let after = position.free_lines().iter().map(|line| count_games(&position.after(line), budget));
///     Ok(after.sum::<Result<u64, Stopped>>()?.max(1))
/// }
///
/// let mut budget = Budget::new(&Limits::none().with_nodes(1000));
/// assert_eq!(count_games(&"1x1".parse()?, &mut budget), Ok(24));
/// assert_eq!(count_games(&"5x5".parse()?, &mut budget), Err(Stopped));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Budget<'a> {
    limits: Limits<'a>,
    started: Instant,
    nodes: u64,
    /// A step of a larger job may be about another position, so it adds only its nodes to the reports.
    is_step: bool,
}

impl<'a> Budget<'a> {
    /// Starts the clock. Progress is reported on the thread that calls this.
    pub fn new(limits: &Limits<'a>) -> Self {
        let mut limits = limits.clone();
        let is_step = matches!(limits.listener, Some(Listener::Job(..)));
        if let Some(Listener::Callback(callback)) = limits.listener {
            limits.listener = Some(Listener::Job(Arc::new(Reporter::new(callback)), 0));
        }
        Self { limits, started: Instant::now(), nodes: 0, is_step }
    }

    /// The nodes counted so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time since the start.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// How many more nodes may be searched, or `u64::MAX` if there is no limit on them.
    pub fn nodes_left(&self) -> u64 {
        self.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(self.nodes))
    }

    /// The limits for a step that counts its own nodes, such as a call of the solver. Pass them to [`Self::add`].
    pub fn left(&self) -> Limits<'a> {
        let mut left = self.limits.after(self.elapsed(), self.nodes);
        if let Some(Listener::Job(_, nodes_before)) = &mut left.listener {
            *nodes_before += self.nodes;
        }
        left
    }

    /// Counts the nodes of a step or a part.
    pub fn add(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    /// A budget of its own for a share, from 0 to 1, of what is left. Pass its nodes to [`Self::add`].
    #[must_use]
    pub fn part(&self, share: f64) -> Self {
        let mut limits = self.left();
        // As a float, the longest duration rounds up to more than a duration can hold.
        let scale = |time: Duration| Duration::try_from_secs_f64(time.as_secs_f64() * share).unwrap_or(time);
        limits.time = limits.time.map(scale);
        limits.nodes = limits.nodes.map(|nodes| (nodes as f64 * share) as u64);
        Self { is_step: self.is_step, ..Self::new(&limits) }
    }

    /// A budget for one of `count` searches that run side by side. Pass its nodes to [`Self::add`].
    pub(crate) fn one_of(&self, count: usize) -> Self {
        let left = self.left();
        Self::new(&Limits { nodes: left.nodes.map(|nodes| nodes / count as u64), ..left })
    }

    /// One thread if nodes are the only limit, as only one thread reaches it at the same point every time.
    pub(crate) fn repeatable(&self, options: Options) -> Options {
        if self.limits.time.is_some() { options } else { options.single_threaded() }
    }

    /// Allows no more than `nodes` from here on.
    pub fn cap(&mut self, nodes: u64) {
        self.limits.nodes = Some(self.nodes.saturating_add(nodes.min(self.nodes_left())));
    }

    /// Counts a node. Now and then it also reads the clock and reports progress.
    ///
    /// # Errors
    /// If a limit is reached. The node is then not counted.
    #[inline]
    pub fn count_node(&mut self) -> Result<(), Stopped> {
        let due = self.nodes.is_multiple_of(POLL_NODES);
        if self.nodes_left() == 0 || due && self.is_spent() {
            return Err(Stopped);
        }
        self.nodes += 1;
        Ok(())
    }

    /// Whether a limit is reached. A report that is due comes first, so its callback can still cancel the job.
    pub fn is_spent(&self) -> bool {
        self.check(|_| {}).is_err()
    }

    /// Sets the bounds and the line that later reports show.
    pub fn set_best(&self, bounds: Bounds, best: Option<Line>) {
        self.describe(|progress| (progress.solution.bounds, progress.solution.best) = (bounds, best));
    }

    /// Changes what later reports show.
    pub(crate) fn describe(&self, change: impl FnOnce(&mut Progress)) {
        if let Some(Listener::Job(reporter, _)) = self.limits.listener.as_ref().filter(|_| !self.is_step) {
            change(&mut reporter.latest());
        }
    }

    /// Like [`Self::is_spent`], for a job that describes itself only when a report is due.
    pub(crate) fn check(&self, describe: impl FnOnce(&mut Progress)) -> Result<(), Stopped> {
        if let Some(Listener::Job(reporter, nodes_before)) = &self.limits.listener {
            reporter.report_if_due(nodes_before + self.nodes, |progress| {
                if !self.is_step {
                    describe(progress);
                }
            });
        }
        let elapsed = self.limits.time.map_or(Duration::ZERO, |_| self.elapsed());
        if self.limits.exceeded(elapsed, self.nodes) { Err(Stopped) } else { Ok(()) }
    }
}
