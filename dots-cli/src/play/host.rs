//! Does for the shared controllers what they cannot: runs their jobs, and writes the record.

use dots_app::play::{Controller, Job, JobResult, Worker};
use dots_app::study::{ReviewSession, StudyJob, StudyResult, StudyWorker};
use dots_solver::Options;

use super::Store;
use super::runner::Runner;

/// The game, with its thinking and its record.
pub struct Host {
    pub controller: Controller,
    pub store: Store,
    runner: Runner<Worker, Job, JobResult>,
}

impl Host {
    pub fn new(controller: Controller, store: Store) -> Self {
        Self { controller, store, runner: Runner::new(Worker::new(Options::default()), Worker::run) }
    }

    /// Records a finished game, hands in a result that has come, and starts or stops a job. It never waits for one.
    pub fn serve(&mut self) {
        while let Some(game) = self.controller.take_finished() {
            let outcome = self.store.update(|record| record.add(game));
            self.controller.recorded(outcome.map_err(|error| format!("{error:#}")));
        }
        if let Some(result) = self.runner.answer() {
            self.controller.submit(result);
        }
        self.runner.want(self.controller.job());
    }
}

/// A review, with the searches that deepen it.
pub struct ReviewHost {
    pub session: ReviewSession,
    runner: Runner<StudyWorker, StudyJob, StudyResult>,
}

impl ReviewHost {
    pub fn new(session: ReviewSession, options: Options) -> Self {
        Self { session, runner: Runner::new(StudyWorker::new(options), StudyWorker::run) }
    }

    /// Hands in a result that has come, and starts the next job. It never waits for one.
    pub fn serve(&mut self) {
        if let Some(result) = self.runner.answer() {
            self.session.submit(result);
        }
        self.runner.want(self.session.job().as_ref());
    }
}
