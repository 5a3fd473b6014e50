//! The resources that a solver may use.

use std::num::NonZeroUsize;
use std::sync::LazyLock;

use crate::platform::{cores, free_memory};

/// The threads and the memory of a [`Solver`](crate::Solver).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// How many threads search. With one, node counts are the same on every run. The default is every core.
    pub threads: NonZeroUsize,
    /// The most bytes that the table may grow to. A small cap costs time, never correctness, and one under
    /// 64 KiB counts as that. The default is up to half of the memory that the machine, or the container, has
    /// free, and 32 MiB in a browser.
    ///
    /// The table stays smaller if the host refuses so much, or while less than a tenth of the machine's or the
    /// container's memory is free. Under `ulimit -v`, it takes at most a quarter of what is left.
    pub memory: u64,
}

impl Options {
    /// The options for each of `count` solvers that run side by side within these.
    #[must_use]
    pub fn shared_by(self, count: NonZeroUsize) -> Self {
        Self {
            threads: NonZeroUsize::new(self.threads.get() / count).unwrap_or(NonZeroUsize::MIN),
            memory: self.memory / count.get() as u64,
        }
    }

    /// The same memory with a single thread.
    #[must_use]
    pub fn single_threaded(self) -> Self {
        Self { threads: NonZeroUsize::MIN, ..self }
    }
}

impl Default for Options {
    fn default() -> Self {
        static MACHINE: LazyLock<Options> =
            LazyLock::new(|| Options { threads: cores(), memory: default_memory() });
        *MACHINE
    }
}

/// Rounding down to a power of two keeps the cap, and so the node counts, steady while free memory drifts.
fn default_memory() -> u64 {
    /// For systems that do not tell.
    const FALLBACK: u64 = 512 << 20;

    free_memory().and_then(|free| (free / 2).checked_ilog2()).map_or(FALLBACK, |digits| 1 << digits)
}
