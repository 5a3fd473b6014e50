//! Runs the shared crate's jobs on another thread, so that the front stays alive.

use std::panic;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use dots_solver::{Cancel, Limits};

/// Runs one job at a time. Dropping it stops the job.
pub struct Runner<Worker, Job, Answer> {
    /// A new job waits here until the one before it has stopped.
    worker: Arc<Mutex<Worker>>,
    run: fn(&mut Worker, Job, &Limits) -> Answer,
    running: Option<(Job, JoinHandle<Answer>, CancelOnDrop)>,
}

struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl<Worker, Job, Answer> Runner<Worker, Job, Answer>
where
    Worker: Send + 'static,
    Job: Clone + PartialEq + Send + 'static,
    Answer: Send + 'static,
{
    pub fn new(worker: Worker, run: fn(&mut Worker, Job, &Limits) -> Answer) -> Self {
        Self { worker: Arc::new(worker.into()), run, running: None }
    }

    /// The running job's answer, if it has come.
    pub fn answer(&mut self) -> Option<Answer> {
        let (_, thread, _) = self.running.take_if(|(_, thread, _)| thread.is_finished())?;
        Some(thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    }

    /// Makes this the running job, and stops any other.
    pub fn want(&mut self, job: Option<&Job>) {
        if self.running.as_ref().map(|(running, ..)| running) == job {
            return;
        }
        self.running = job.map(|job| {
            let (worker, run, own, cancel) = (self.worker.clone(), self.run, job.clone(), Cancel::new());
            let limits = Limits::none().with_cancel(cancel.clone());
            let work = move || run(&mut worker.lock().expect("no earlier search panicked"), own, &limits);
            (job.clone(), thread::spawn(work), CancelOnDrop(cancel))
        });
    }
}
