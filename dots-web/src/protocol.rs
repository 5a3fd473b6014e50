//! What the page and its worker say to each other, as JSON. Both come from one build, so it has no version.

use dots_app::play::{Job, JobResult};
use dots_engine::Game;
use serde::{Deserialize, Serialize};

/// Something to search for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Question {
    /// The computer's line, or a hint.
    Play(Job),
    /// The exact value, however long that takes. The benchmark and the tests ask for it.
    Solve(Game),
    /// A `StudyJob`. It is JSON here, so that the game's program holds no code to read it.
    Study(String),
}

/// What a search has found, so far or in the end.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "it lives only until it is sent")]
pub enum Answer {
    /// To [`Question::Play`].
    Play(JobResult),
    /// To [`Question::Solve`].
    Solve {
        /// The margin still to come for the player to move.
        value: Option<i32>,
        /// The positions that were searched.
        nodes: u64,
    },
    /// To [`Question::Study`]: a `StudyResult` as JSON.
    Study(String),
}

/// From the page.
#[derive(Debug, Serialize, Deserialize)]
pub struct Request {
    /// What to search for.
    pub question: Question,
    /// The most bytes for a table. A worker keeps to what its first request says.
    pub memory: u64,
}

/// From the worker.
#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// It has loaded, and waits for a request.
    Ready,
    /// The search goes on.
    Report(Answer),
    /// The search is over, and the worker waits for the next request.
    Answer(Answer),
}
