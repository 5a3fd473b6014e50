//! How long a program has run, and how long it has waited for a core. Only Linux tells, in `/proc`.

use std::fs;
use std::num::NonZeroUsize;
use std::time::Duration;

use ahash::AHashMap;

/// The times of every thread of a process and its descendants, by the thread's id.
pub struct CpuTimes(AHashMap<u32, ThreadTimes>);

#[derive(Clone, Copy, Default)]
struct ThreadTimes {
    running: Duration,
    waiting: Duration,
}

impl CpuTimes {
    pub fn of_process_tree(root: u32) -> Self {
        let (mut threads, mut processes) = (AHashMap::new(), vec![root]);
        while let Some(process) = processes.pop() {
            for task in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
                let numbers = |file| -> Vec<u64> {
                    let text = fs::read_to_string(task.path().join(file)).unwrap_or_default();
                    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
                };
                processes.extend(numbers("children").into_iter().map(|child| child as u32));
                if let Ok(id) = task.file_name().to_string_lossy().parse()
                    && let [running, waiting, ..] = numbers("schedstat")[..]
                {
                    let [running, waiting] = [running, waiting].map(Duration::from_nanos);
                    threads.insert(id, ThreadTimes { running, waiting });
                }
            }
        }
        Self(threads)
    }

    /// How much of the time `spent` since `earlier` the machine's load took from a program with this many `cores`.
    ///
    /// That is the longest wait of a thread. But a program's threads may be waiting for each other, so the time
    /// for which it has had its share of the cores is never excused.
    pub fn lost_since(&self, earlier: &Self, spent: Duration, cores: NonZeroUsize) -> Duration {
        let (mut running, mut waiting) = (Duration::ZERO, Duration::ZERO);
        for (id, now) in &self.0 {
            let before = earlier.0.get(id).copied().unwrap_or_default();
            running += now.running.saturating_sub(before.running);
            waiting = waiting.max(now.waiting.saturating_sub(before.waiting));
        }
        waiting.min(spent.saturating_sub(running.div_f64(cores.get() as f64)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn times(threads: &[[u64; 2]]) -> CpuTimes {
        let threads = threads.iter().map(|times| times.map(Duration::from_millis));
        CpuTimes((0..).zip(threads.map(|[running, waiting]| ThreadTimes { running, waiting })).collect())
    }

    #[test]
    fn the_tree_holds_the_children_of_any_thread_where_the_system_lists_them() {
        use std::process::{Command, Stdio};

        let mut child = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let is_found = CpuTimes::of_process_tree(std::process::id()).0.contains_key(&child.id());
        child.wait().unwrap();
        let is_listed = |file| fs::exists(format!("/proc/thread-self/{file}")).unwrap();
        assert_eq!(is_found, is_listed("children") && is_listed("schedstat"));
    }

    #[test]
    fn waiting_is_excused_unless_the_program_has_had_its_share() {
        for (threads, cores, lost) in [
            (&[[530, 570]][..], 1, 70),
            (&[[500, 500]], 1, 0),
            (&[[550, 550], [50, 50], [50, 50], [50, 50]], 1, 0),
            (&[[530, 570], [30, 60]], 2, 70),
        ] {
            let (earlier, cores) = (times(&[[500, 500]]), NonZeroUsize::new(cores).unwrap());
            let found = times(threads).lost_since(&earlier, Duration::from_millis(100), cores);
            assert_eq!(found.as_millis(), lost, "{threads:?}");
        }
    }
}
