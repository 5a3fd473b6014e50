//! Times a program's answer, leaving out the time that was not the program's to use.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use super::cpu_times::CpuTimes;

/// The longest that the runner sleeps at a time while it waits for an answer.
const POLL_TIME: Duration = Duration::from_millis(10);
/// A sleep that overruns by this much shows that the runner was stopped, and perhaps the program with it.
const PAUSE_TIME: Duration = Duration::from_millis(250);

pub struct Stopwatch {
    limit: Duration,
    /// The process that the program descends from.
    root: u32,
    cores: NonZeroUsize,
    last_look: Instant,
    /// The time for which the runner has watched. It cannot tell when an answer came while it was not running.
    watched: Duration,
    /// The part of that time in which the program was ready to run, and had no core.
    excused: Duration,
    /// Read only once an answer proves slow, since that costs more than a quick move.
    first_times: Option<CpuTimes>,
}

impl Stopwatch {
    pub fn start(limit: Duration, root: u32, cores: NonZeroUsize) -> Self {
        let (watched, excused) = (Duration::ZERO, Duration::ZERO);
        Self { limit, root, cores, last_look: Instant::now(), watched, excused, first_times: None }
    }

    /// The time that counts against the program.
    pub fn spent(&self) -> Duration {
        self.watched.saturating_sub(self.excused)
    }

    /// How long to sleep before the next look, or `None` if the time is up.
    pub fn next_sleep(&mut self) -> Option<Duration> {
        match &self.first_times {
            None if self.watched >= POLL_TIME => {
                self.first_times = Some(CpuTimes::of_process_tree(self.root));
            }
            Some(first) if self.spent() >= self.limit => {
                let lost = CpuTimes::of_process_tree(self.root).lost_since(first, self.watched, self.cores);
                self.excused = self.excused.max(lost);
            }
            _ => {}
        }
        let left = self.limit.saturating_sub(self.spent());
        (!left.is_zero()).then(|| left.min(POLL_TIME))
    }

    /// Counts the time since the last look, in which the runner meant to sleep no longer than `sleep`.
    pub fn look(&mut self, sleep: Duration) {
        let before = std::mem::replace(&mut self.last_look, Instant::now());
        let step = self.last_look - before;
        if step <= sleep + PAUSE_TIME {
            self.watched += step.min(sleep);
        }
    }
}
