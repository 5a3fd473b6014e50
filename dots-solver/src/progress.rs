//! Reports from a running search.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::platform::{CallingThread, Instant};
use crate::{Bounds, Solution};

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// A report from a running search, review or bot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// What is proven so far, with the nodes and the time of the whole job. A bot's `best` is the line that it
    /// prefers so far, if it has one.
    pub solution: Solution,
    /// During an analysis or a review, how many lines have their exact value.
    pub lines_done: usize,
    /// An estimate, from 0 to 1, of how much of the solver's present test is done. Each test moves one bound.
    pub test_share: f64,
    /// The time spent on the present test.
    pub test_elapsed: Duration,
}

pub(crate) type Callback<'a> = Arc<dyn Fn(&Progress) + Send + Sync + 'a>;

/// Where the progress of a search goes.
#[derive(Clone)]
pub(crate) enum Listener<'a> {
    /// The search is a job of its own.
    Callback(Callback<'a>),
    /// The search is one step of a running job, which has searched this many nodes before it.
    Job(Arc<Reporter<'a>>, u64),
}

/// Paces the reports of one job, however many short searches the job is made of.
pub(crate) struct Reporter<'a> {
    callback: Callback<'a>,
    caller: CallingThread,
    started: Instant,
    latest: Mutex<Progress>,
}

impl<'a> Reporter<'a> {
    pub(crate) fn new(callback: Callback<'a>) -> Self {
        let solution = Solution { bounds: Bounds::WIDEST, best: None, nodes: 0, elapsed: Duration::ZERO };
        let latest = Progress { solution, lines_done: 0, test_share: 0.0, test_elapsed: Duration::ZERO };
        Self { callback, caller: CallingThread::new(), started: Instant::now(), latest: latest.into() }
    }

    /// The last report, with any changes that the next one will show.
    pub(crate) fn latest(&self) -> MutexGuard<'_, Progress> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Calls back if a report is due and this is the caller's thread. `describe` may bring it up to date first.
    pub(crate) fn report_if_due(&self, nodes: u64, describe: impl FnOnce(&mut Progress)) {
        if !self.caller.is_current() {
            return;
        }
        let (elapsed, mut latest) = (self.started.elapsed(), self.latest());
        if elapsed >= latest.solution.elapsed + REPORT_INTERVAL {
            describe(&mut latest);
            (latest.solution.nodes, latest.solution.elapsed) = (nodes.max(latest.solution.nodes), elapsed);
            let progress = *latest;
            drop(latest);
            (self.callback)(&progress);
        }
    }
}
