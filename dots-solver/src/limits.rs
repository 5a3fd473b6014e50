//! Ways to stop a search and to watch it.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::progress::Listener;
use crate::{Checkpoint, Progress};

/// A signal that stops searches, from another thread or from their progress callback. Clones share the signal.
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

/// Setting the flag gives the signal. A signal handler can do that.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

type SaveCallback<'a> = Arc<dyn Fn(Checkpoint) + Send + Sync + 'a>;

/// When a search must stop, and who hears of its progress. The default is no limit.
///
/// The solver, the bots, Nimstring and reviews all take these. `'a` is how long the callbacks may borrow.
#[derive(Clone, Default)]
pub struct Limits<'a> {
    /// The longest time to search.
    pub time: Option<Duration>,
    /// The most nodes to search. With one thread, this limit gives the same answer on every run.
    pub nodes: Option<u64>,
    /// A signal that stops the search.
    pub cancel: Option<Cancel>,
    pub(crate) listener: Option<Listener<'a>>,
    pub(crate) saver: Option<SaveCallback<'a>>,
}

impl<'a> Limits<'a> {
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
    ///
    /// A host with one thread stops the search by giving a [`Cancel`] signal from here:
    ///
    /// ```
    /// # use dots_solver::{Cancel, Limits, Solver};
    /// let (cancel, mut reports) = (Cancel::new(), 0);
    /// let limits = Limits::none().with_cancel(cancel.clone()).with_progress(|_| {
    ///     reports += 1;
    ///     cancel.cancel();
    /// });
    /// assert_eq!(Solver::new().solve(&"8x8".parse()?, &limits).value(), None);
    /// drop(limits);
    /// assert!(reports >= 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_progress(self, report: impl FnMut(&Progress) + Send + 'a) -> Self {
        // Clones of these limits may serve searches on several threads.
        let report = Mutex::new(report);
        let callback =
            move |progress: &Progress| report.lock().unwrap_or_else(PoisonError::into_inner)(progress);
        Self { listener: Some(Listener::Callback(Arc::new(callback))), ..self }
    }

    /// Offers `save` a [`Checkpoint`] after two seconds, and then less and less often, but at least every three
    /// minutes. It runs on the thread that asked for the search, so no limit is checked until it returns.
    #[must_use]
    pub fn with_checkpoints(self, save: impl Fn(Checkpoint) + Send + Sync + 'a) -> Self {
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

impl fmt::Debug for Limits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { time, nodes, cancel, .. } = self;
        f.debug_struct("Limits")
            .field("time", time)
            .field("nodes", nodes)
            .field("cancel", cancel)
            .finish_non_exhaustive()
    }
}
