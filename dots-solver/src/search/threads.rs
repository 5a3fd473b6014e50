//! Runs one task on several threads, until the first has the answer.

use super::Resources;
use super::order::History;
use super::root::Root;
use super::stop::StopSignal;
use super::worker::{Halted, Observer, SearchWorker};
use crate::platform::fan_out;

/// Stops the other threads when one leaves its task, even by a panic in the user's progress callback.
struct RaiseOnDrop<'a>(&'a StopSignal);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.raise();
    }
}

/// The threads that work on one task.
pub(super) struct ThreadGroup<'a> {
    pub(super) count: usize,
    pub(super) resources: &'a Resources,
    pub(super) root: &'a Root<'a>,
    pub(super) stop: &'a StopSignal,
}

impl<'a> ThreadGroup<'a> {
    /// Gives the same task to every thread and returns the first answer, unless they are stopped before that.
    /// All start from `history`. The calling thread takes part, calls `observer` and leaves its history behind.
    pub(super) fn run<T: Send>(
        &self,
        history: &mut History,
        observer: Observer<'a>,
        task: impl Fn(&mut SearchWorker) -> Result<T, Halted> + Sync,
    ) -> Option<T> {
        let mut copies = vec![history.clone(); self.count - 1];
        let helpers = copies.iter_mut().map(|copy| (copy, None));
        let answers =
            fan_out([(history, Some(observer))].into_iter().chain(helpers), |(history, observer)| {
                let mut worker =
                    SearchWorker::new(self.resources, self.root, self.stop, observer, history.clone());
                let stop_all = RaiseOnDrop(self.stop);
                let answer = task(&mut worker).ok();
                drop(stop_all);
                worker.report_nodes();
                *history = worker.history;
                answer
            });
        answers.into_iter().flatten().next()
    }
}
