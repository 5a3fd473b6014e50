//! Thinking done on another thread, so that the front stays alive.

use std::panic;
use std::thread::{self, JoinHandle};

use dots_solver::{Cancel, Limits};

/// A running search. Dropping it stops the search.
pub struct Task<T> {
    thread: JoinHandle<T>,
    _stop: CancelOnDrop,
}

struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl FnOnce(Limits<'static>) -> T + Send + 'static) -> Self {
        let cancel = Cancel::new();
        let limits = Limits::none().with_cancel(cancel.clone());
        Self { thread: thread::spawn(move || work(limits)), _stop: CancelOnDrop(cancel) }
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn wait(self) -> T {
        self.thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    }
}
