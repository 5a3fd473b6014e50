//! How the program ends: exit codes and error messages.

use std::error::Error;
use std::io;
use std::process::ExitCode;

use crate::message::say;

/// How a command ended. The numbers are the exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    Failed = 1,
    BadInput = 2,
    /// A limit stopped the search, which has only bounds.
    Limited = 3,
    Interrupted = 130,
}

/// Marks an error as a fault in what the user gave us.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
struct BadInput(anyhow::Error);

/// An error that ends the program with [`Status::BadInput`], whatever context is added to it later.
pub fn bad_input(error: impl Into<anyhow::Error>) -> anyhow::Error {
    BadInput(error.into()).into()
}

fn is_closed_pipe(cause: &(dyn Error + 'static)) -> bool {
    let kind = cause.downcast_ref().map(io::Error::kind);
    let json_kind = || cause.downcast_ref().and_then(serde_json::Error::io_error_kind);
    kind.or_else(json_kind) == Some(io::ErrorKind::BrokenPipe)
}

/// Reports a command's error, if any, and gives the exit code.
pub fn conclude(result: anyhow::Result<Status>) -> ExitCode {
    let status = result.unwrap_or_else(|error| {
        // The reader has all that it wanted.
        if error.chain().any(is_closed_pipe) {
            return Status::Done;
        }
        say("error", &format!("{error:#}"));
        if error.chain().any(<dyn Error>::is::<BadInput>) { Status::BadInput } else { Status::Failed }
    });
    ExitCode::from(status as u8)
}
