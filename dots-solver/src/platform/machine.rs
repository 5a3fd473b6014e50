//! How much memory an operating system has left for this process.

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// Tables leave one part in this many of every [`Pool`] free, whatever their caps.
const RESERVE_PARTS: u64 = 10;

/// Memory that this process shares with others: the machine's, or that of a control group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pool {
    pub(super) total: u64,
    /// This includes cached files, which the system gives up on demand.
    pub(super) free: u64,
}

impl Pool {
    pub(super) fn has_spare(self) -> bool {
        self.free > self.total / RESERVE_PARTS
    }
}

/// The bytes that this process could take now, if the system tells.
pub(crate) fn free_memory() -> Option<u64> {
    pools().map(|pool| pool.free).chain(free_addresses()).min()
}

/// Whether a table may take a little more now. Other programs may have taken much since its cap was set.
pub(crate) fn has_spare_memory() -> bool {
    pools().all(Pool::has_spare)
}

fn pools() -> impl Iterator<Item = Pool> {
    let machine = System::new().ok().map(|mut system| {
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        Pool { total: system.total_memory(), free: system.available_memory() }
    });
    let pools = machine.into_iter().filter(|machine| machine.total > 0);
    #[cfg(target_os = "linux")]
    let pools = pools.chain(super::cgroup::pools());
    pools
}

/// What `ulimit -v` leaves, if it is set.
pub(super) fn free_addresses() -> Option<u64> {
    let limit = address_limit()?;
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let details = ProcessRefreshKind::nothing().with_memory().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, details);
    Some(limit.saturating_sub(system.process(pid)?.virtual_memory()))
}

fn address_limit() -> Option<u64> {
    #[cfg(target_os = "linux")]
    return rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(target_os = "linux"))]
    None
}
