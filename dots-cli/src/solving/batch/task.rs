//! What a command supplies to run as a batch.

use dots_engine::Position;
use dots_solver::{Limits, Options, Reach, Solution, Solver};

/// How to read, search and write one line. The batch brings the threads, the order, the limits and the errors.
pub trait BatchTask: Send + Sync + 'static {
    /// What a line asks, such as a `Game`.
    type Request: Send;
    type Answer;

    /// Sets aside some of the batch's memory for searches that keep their own, and gives the bytes.
    fn reserve_memory(&mut self, _all: Options) -> u64 {
        0
    }

    /// An error becomes the line's row, and the batch goes on.
    fn read(&self, line: &str, number: usize) -> anyhow::Result<Self::Request>;

    fn position(request: &Self::Request) -> &Position;

    /// It runs a second time, with more threads, if the batch's own node limit cuts the first try short.
    /// A position that is out of reach must not be searched.
    fn search(
        &self,
        solver: &mut Solver,
        request: &Self::Request,
        reach: Reach,
        limits: &Limits,
    ) -> Self::Answer;

    /// The batch reads the work from here, and adds that of a first try.
    fn solution(answer: &mut Self::Answer) -> &mut Solution;

    /// Whether all that was asked is known.
    fn is_complete(answer: &Self::Answer) -> bool;

    /// Writes the final answer, with its line end.
    fn write(&self, out: &mut Vec<u8>, request: &Self::Request, answer: Self::Answer) -> anyhow::Result<()>;
}
