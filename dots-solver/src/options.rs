//! The resources that a solver may use.

use std::num::NonZeroUsize;
use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The threads and the memory of a [`Solver`](crate::Solver).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// How many threads search. With one, node counts are the same on every run. The default is every core.
    pub threads: NonZeroUsize,
    /// The most bytes that the table may grow to. A small cap costs time, never correctness,
    /// and one under 64 KiB counts as that. Under `ulimit -v`, a table takes at most a quarter of what is left.
    /// The default is up to half of the memory that the machine, or the container, has free.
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
        static MACHINE: LazyLock<Options> = LazyLock::new(|| Options {
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            memory: default_memory(),
        });
        *MACHINE
    }
}

/// Rounding down to a power of two keeps the cap, and so the node counts, steady while free memory drifts.
fn default_memory() -> u64 {
    /// For systems that do not tell.
    const FALLBACK: u64 = 512 << 20;

    free_memory().and_then(|free| (free / 2).checked_ilog2()).map_or(FALLBACK, |digits| 1 << digits)
}

fn free_memory() -> Option<u64> {
    let (mut system, pid) = with_own_process(ProcessRefreshKind::nothing())?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // The process's own group also covers batch schedulers, which limit a job without a container.
    let group = system.process(pid).and_then(Process::cgroup_limits).or_else(|| system.cgroup_limits());
    let allowed = group.map(|group| group.total_memory.saturating_sub(group.rss));
    [Some(system.available_memory()), allowed, free_addresses()].into_iter().flatten().min()
}

/// What `ulimit -v` leaves, if it is set.
pub(crate) fn free_addresses() -> Option<u64> {
    let limit = address_limit()?;
    let (system, pid) = with_own_process(ProcessRefreshKind::nothing().with_memory())?;
    Some(limit.saturating_sub(system.process(pid)?.virtual_memory()))
}

fn address_limit() -> Option<u64> {
    #[cfg(target_os = "linux")]
    return rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(target_os = "linux"))]
    None
}

fn with_own_process(details: ProcessRefreshKind) -> Option<(System, Pid)> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, details.without_tasks());
    Some((system, pid))
}
