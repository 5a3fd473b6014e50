//! The one place where threads are started.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::thread::{self, ThreadId};

/// How many threads can run at once. In a browser that is one.
pub(crate) fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Does `work` on all `inputs` side by side, and gives the results in their order.
///
/// The first runs on the calling thread. So does, afterwards, any for which the host refuses a thread, as a
/// browser always does. A panic on another thread is raised again on this one.
pub(crate) fn fan_out<I: Send, T: Send>(
    inputs: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> T + Sync,
) -> Vec<T> {
    let mut inputs = inputs.into_iter();
    let Some(own) = inputs.next() else { return Vec::new() };
    // A refused thread drops its closure, so the inputs wait outside it.
    let waiting: Vec<_> = inputs.map(|input| Mutex::new(Some(input))).collect();
    if waiting.is_empty() {
        return vec![work(own)];
    }
    let run = |input: &Mutex<Option<I>>| {
        let input = input.lock().ok().and_then(|mut input| input.take());
        work(input.expect("each input is taken once"))
    };
    thread::scope(|scope| {
        let spawn = |input| (input, thread::Builder::new().spawn_scoped(scope, move || run(input)));
        let helpers: Vec<_> = waiting.iter().map(spawn).collect();
        let others = helpers.into_iter().map(|(input, helper)| match helper {
            Ok(helper) => helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => run(input),
        });
        std::iter::once(work(own)).chain(others).collect()
    })
}

/// Runs `helper` on a new thread and `own` on this one, for two jobs that wait for each other. Unlike
/// [`fan_out`], it fails if the host refuses a thread.
pub(crate) fn alongside<H: Send, T>(
    helper: impl FnOnce() -> H + Send,
    own: impl FnOnce() -> T,
) -> std::io::Result<(H, T)> {
    thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, helper)?;
        let own = own();
        Ok((helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), own))
    })
}

/// Remembers the thread that asked for a search.
pub(crate) struct CallingThread(ThreadId);

impl CallingThread {
    pub(crate) fn new() -> Self {
        Self(thread::current().id())
    }

    pub(crate) fn is_current(&self) -> bool {
        self.0 == thread::current().id()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_only_the_first_input_runs_here() {
        let caller = CallingThread::new();
        let results = fan_out(1..=3, |input| (10 * input, caller.is_current()));
        assert_eq!(results, [(10, true), (20, false), (30, false)]);
        assert!(fan_out(0..0, |input| input).is_empty());
    }
}
