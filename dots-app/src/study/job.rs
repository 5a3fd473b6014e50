//! The searches of study, as data that can cross to a thread or a web worker and back.
//!
//! Each job takes about a second at most, and a long search is a series of them. So a host that cannot interrupt
//! its worker can wait for the running job, and the worker's table carries the work over to the next.

use std::time::Duration;

use dots_solver::{Limits, Options, Solver};
use serde::{Deserialize, Serialize};

use super::board::Analyst;
use super::exercise::{LineCheck, Ruling};
use super::prover::Prover;
use super::{Puzzle, PuzzleRequest, Reviewer};

/// The longest that a job searches.
pub(crate) const LONGEST_JOB: Duration = Duration::from_secs(1);

/// A question for a [`StudyWorker`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudyJob(pub(crate) JobRequest);

/// The answer to a [`StudyJob`]. It says what was asked, so whoever no longer asks that can drop it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudyResult(pub(crate) JobReply);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum JobRequest {
    Analysis(Box<Analyst>),
    /// A review, and how many jobs it has had.
    Review(Box<Reviewer>, u32),
    Exercise(LineCheck),
    Puzzle(PuzzleRequest),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum JobReply {
    Analysis(Box<Analyst>),
    Review(Box<Reviewer>, u32),
    /// There is no ruling if the time ran out.
    Exercise(LineCheck, Option<Ruling>),
    Puzzle(PuzzleRequest, Option<Box<Puzzle>>),
}

/// Runs the jobs of study. It keeps its solver from one to the next, for the sake of the table.
#[derive(Debug)]
pub struct StudyWorker {
    solver: Solver,
    options: Options,
}

impl StudyWorker {
    /// A worker that searches with these options.
    pub fn new(options: Options) -> Self {
        Self { solver: Solver::with_options(options), options }
    }

    /// Searches for the job's own time, unless the limits stop it sooner.
    pub fn run(&mut self, job: StudyJob, limits: &Limits) -> StudyResult {
        let solver = &mut self.solver;
        StudyResult(match job.0 {
            JobRequest::Analysis(mut analyst) => {
                analyst.deepen(solver, limits, self.options);
                JobReply::Analysis(analyst)
            }
            JobRequest::Review(mut reviewer, round) => {
                reviewer.deepen(round, solver, limits, self.options);
                JobReply::Review(reviewer, round)
            }
            JobRequest::Exercise(question) => {
                let ruling = question.rule(&mut Prover::new(solver, &at_most(limits, LONGEST_JOB))).ok();
                JobReply::Exercise(question, ruling)
            }
            JobRequest::Puzzle(request) => {
                JobReply::Puzzle(request, request.generate(solver, limits).map(Box::new))
            }
        })
    }
}

/// The limits, with no more than this time.
pub(crate) fn at_most<'a>(limits: &Limits<'a>, time: Duration) -> Limits<'a> {
    limits.clone().with_time(limits.time.map_or(time, |limit| limit.min(time)))
}
