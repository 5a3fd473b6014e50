//! Ways to stop a search and to watch it.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::{Checkpoint, Solution};

/// A signal that stops searches from another thread. Clones share the signal.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A signal that has not been given.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that watches this signal, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the signal has been given.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The signal that setting this flag gives, as a signal handler may.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// A report from a running search.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// What is proven so far.
    pub solution: Solution,
    /// During an analysis, how many lines have their exact value.
    pub lines_done: usize,
    /// An estimate, from 0 to 1, of how much of the present test is done. Each test moves one bound.
    pub test_share: f64,
    /// The time spent on the present test.
    pub test_elapsed: Duration,
}

type Reporter = Arc<dyn Fn(&Progress) + Send + Sync>;

type Saver = Arc<dyn Fn(Checkpoint) + Send + Sync>;

/// When a search must stop, and who hears of its progress. The default is no limit.
#[derive(Clone, Default)]
pub struct Limits {
    /// The longest time to search.
    pub time: Option<Duration>,
    /// The most nodes to search. With one thread, this limit gives the same answer on every run.
    pub nodes: Option<u64>,
    /// A signal that stops the search.
    pub cancel: Option<Cancel>,
    pub(crate) reporter: Option<Reporter>,
    pub(crate) saver: Option<Saver>,
}

impl Limits {
    /// No limit: search until the answer is exact.
    pub fn none() -> Self {
        Self::default()
    }

    /// Stops after this long.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops after this many nodes.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Stops when the signal is given.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Calls `report` about ten times a second, on the thread that asked for the search.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { reporter: Some(Arc::new(report)), ..self }
    }

    /// Offers `save` a [`Checkpoint`] after two seconds, and then less and less often, but at least every three
    /// minutes. It is called on the thread that asked for the search, which minds no limit until it returns.
    #[must_use]
    pub fn with_checkpoints(self, save: impl Fn(Checkpoint) + Send + Sync + 'static) -> Self {
        Self { saver: Some(Arc::new(save)), ..self }
    }

    /// What is left of these limits after some time and nodes have been spent.
    #[must_use]
    pub fn after(&self, elapsed: Duration, nodes: u64) -> Self {
        Self {
            time: self.time.map(|limit| limit.saturating_sub(elapsed)),
            nodes: self.nodes.map(|limit| limit.saturating_sub(nodes)),
            ..self.clone()
        }
    }

    /// Whether a search that has spent this much must stop.
    pub fn exceeded(&self, elapsed: Duration, nodes: u64) -> bool {
        self.time.is_some_and(|limit| elapsed >= limit)
            || self.nodes.is_some_and(|limit| nodes >= limit)
            || self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { time, nodes, cancel, .. } = self;
        f.debug_struct("Limits")
            .field("time", time)
            .field("nodes", nodes)
            .field("cancel", cancel)
            .finish_non_exhaustive()
    }
}
