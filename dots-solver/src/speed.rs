//! Measures how fast this machine searches, which differs a hundredfold between a server and a phone.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::time::Duration;

use dots_engine::{Position, Rules, Size};

use crate::{Limits, Options, Solver};

/// Shorter searches are mostly overhead, and are too quick for a browser's coarse clock.
const LEAST_NODES: u64 = 1000;

/// The nodes and the time of a solver's longer searches.
#[derive(Clone, Copy, Default)]
pub(crate) struct Speedometer {
    nodes: u64,
    time: Duration,
}

impl Speedometer {
    pub(crate) fn add(&mut self, nodes: u64, time: impl FnOnce() -> Duration) {
        if nodes >= LEAST_NODES {
            (self.nodes, self.time) = (self.nodes + nodes, self.time + time());
        }
    }

    pub(crate) fn nodes_per_second(self) -> Option<f64> {
        (!self.time.is_zero()).then(|| self.nodes as f64 / self.time.as_secs_f64())
    }
}

/// The nodes a second that a new solver can expect. They are measured once, in a few milliseconds.
pub(crate) fn trial_speed(threads: NonZeroUsize) -> f64 {
    /// The best trial counts, as the system may interrupt any one of them.
    const TRIALS: usize = 3;
    /// A clock that shows less has not ticked.
    const LEAST_TIME: Duration = Duration::from_micros(100);

    static ONE_THREAD: LazyLock<f64> = LazyLock::new(|| {
        let board = Position::new(Size::new(4, 3).expect("4x3 is a size"), Rules::STANDARD);
        let mut solver = Solver::with_options(Options { threads: NonZeroUsize::MIN, memory: 0 });
        let mut trial = || solver.solve(&board, &Limits::none().with_nodes(LEAST_NODES)).elapsed;
        let fastest = (0..TRIALS).map(|_| trial()).fold(Duration::MAX, Duration::min);
        LEAST_NODES as f64 / fastest.max(LEAST_TIME).as_secs_f64()
    });
    *ONE_THREAD * threads.get() as f64
}
