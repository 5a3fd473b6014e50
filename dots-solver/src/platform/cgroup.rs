//! The memory limits of Linux's control groups, which containers and batch schedulers set.
//!
//! `sysinfo` cannot serve here. Its free memory leaves out cached files, which fill any group in time, and its
//! used memory leaves out the other jobs under a parent's limit.

use std::fs::read_to_string;
use std::path::Path;

use super::machine::Pool;

/// The names that one version of control groups uses.
struct Version {
    /// In `/proc/self/cgroup`, and also the folder under `/sys/fs/cgroup`.
    controller: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// The rows of `memory.stat` that count cached files.
    cache: [&'static str; 2],
}

const VERSIONS: [Version; 2] = [
    Version {
        controller: "memory",
        limit: "memory.limit_in_bytes",
        usage: "memory.usage_in_bytes",
        cache: ["total_active_file", "total_inactive_file"],
    },
    Version {
        controller: "",
        limit: "memory.max",
        usage: "memory.current",
        cache: ["active_file", "inactive_file"],
    },
];

/// Version 1 writes "no limit" as a number above this.
const UNLIMITED: u64 = 1 << 62;

/// A pool for this process's group and for each group above it, where they have a limit.
pub(super) fn pools() -> Vec<Pool> {
    pools_under(Path::new("/sys/fs/cgroup"), &read_to_string("/proc/self/cgroup").unwrap_or_default())
}

/// A container may see its own group as the root, so a missing folder is passed over.
fn pools_under(mount: &Path, membership: &str) -> Vec<Pool> {
    let mut pools = Vec::new();
    for (controller, group) in membership.lines().filter_map(|row| row.split_once(':')?.1.split_once(":/")) {
        if let Some(version) = VERSIONS.iter().find(|version| version.controller == controller) {
            let folders = Path::new(group).ancestors().map(|group| mount.join(controller).join(group));
            pools.extend(folders.filter_map(|folder| version.pool(&folder)));
        }
    }
    pools
}

impl Version {
    fn pool(&self, folder: &Path) -> Option<Pool> {
        let read = |name| read_to_string(folder.join(name)).ok();
        let number = |name| read(name)?.trim().parse::<u64>().ok();
        let total = number(self.limit).filter(|&limit| limit < UNLIMITED)?;
        let stat = read("memory.stat")?;
        let rows = stat.lines().filter_map(|row| row.split_once(' '));
        let cached =
            rows.filter(|(name, _)| self.cache.contains(name)).flat_map(|(_, bytes)| bytes.parse::<u64>());
        Some(Pool { total, free: total.saturating_sub(number(self.usage)?.saturating_sub(cached.sum())) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pools of a process in a made-up tree of groups, each a folder with a limit, a usage and cached bytes.
    fn pools_of(version: &Version, membership: &str, groups: &[(&str, &str, u64, u64)]) -> Vec<Pool> {
        let mount = tempfile::tempdir().unwrap();
        for (folder, limit, usage, cached) in groups {
            let folder = mount.path().join(folder);
            std::fs::create_dir_all(&folder).unwrap();
            let write = |name, text: String| std::fs::write(folder.join(name), text + "\n").unwrap();
            write(version.limit, limit.to_string());
            write(version.usage, usage.to_string());
            write("memory.stat", format!("anon 7\n{} 0\n{} {cached}", version.cache[0], version.cache[1]));
        }
        pools_under(mount.path(), membership)
    }

    #[test]
    fn other_jobs_count_against_the_limit_of_a_parent() {
        let groups = [("job", "1000", 950, 0), ("job/step", "max", 10, 0)];
        let pools = pools_of(&VERSIONS[1], "0::/job/step\n", &groups);
        assert_eq!(pools, [Pool { total: 1000, free: 50 }]);
        assert!(!pools[0].has_spare());
    }

    #[test]
    fn cached_files_count_as_free() {
        let groups = [("memory", "9223372036854771712", 5000, 0), ("memory/job", "1000", 1000, 600)];
        let pools = pools_of(&VERSIONS[0], "5:cpu,cpuacct:/\n4:memory:/job\n0::/\n", &groups);
        assert_eq!(pools, [Pool { total: 1000, free: 600 }]);
        assert!(pools[0].has_spare());
    }

    #[test]
    fn a_container_finds_its_limit_at_the_root() {
        let pools = pools_of(&VERSIONS[0], "4:memory:/docker/abc\n", &[("memory", "1000", 100, 0)]);
        assert_eq!(pools, [Pool { total: 1000, free: 900 }]);
    }
}
