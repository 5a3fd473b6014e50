//! Keeps a batch within `--threads`: while all threads search one position, the other searches pause.

use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::{Duration, Instant};

use dots_solver::Limits;

/// Clones share the gate.
#[derive(Clone, Default)]
pub struct Gate(Arc<RwLock<()>>);

impl Gate {
    pub fn closed_during<T>(&self, work: impl FnOnce() -> T) -> T {
        let _closed = self.0.write();
        work()
    }

    /// Waits until the gate is open.
    pub fn pass(&self) {
        drop(self.0.read());
    }

    /// Runs a search that pauses at a closed gate whenever it reports progress. Also gives the time that it paused.
    pub fn pausing<'a, T>(&self, limits: Limits<'a>, search: impl FnOnce(&Limits<'a>) -> T) -> (T, Duration) {
        let waited = Arc::new(Mutex::new(Duration::ZERO));
        let (gate, total) = (self.clone(), waited.clone());
        let result = search(&limits.with_progress(move |_| {
            if gate.0.try_read().is_err() {
                let arrived = Instant::now();
                gate.pass();
                *total.lock().unwrap_or_else(PoisonError::into_inner) += arrived.elapsed();
            }
        }));
        (result, *waited.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use dots_solver::{Options, Solver};

    use super::*;

    #[test]
    fn a_search_stands_at_a_closed_gate_past_its_time_limit() {
        let (gate, limit) = (Gate::default(), Duration::from_millis(200));
        let search = |limits: &_| {
            Solver::with_options(Options::default().single_threaded()).solve(&"6x6".parse().unwrap(), limits)
        };
        thread::scope(|scope| {
            let searcher = gate.closed_during(|| {
                let searcher = scope.spawn(|| gate.pausing(Limits::none().with_time(limit), search));
                thread::sleep(5 * limit);
                assert!(!searcher.is_finished());
                searcher
            });
            let (solution, waited) = searcher.join().unwrap();
            assert!(waited <= solution.elapsed);
        });
    }
}
