//! Runs one task on several threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use super::Resources;
use super::order::Habits;
use super::path::Path;
use super::root::Root;
use super::watch::Watch;
use super::worker::{Halted, Observer, Worker};

/// What the threads that work on one task share.
pub(super) struct Crew<'a> {
    pub(super) resources: &'a Resources,
    pub(super) root: &'a Root<'a>,
    halt: AtomicBool,
    nodes: AtomicU64,
    pause_at: u64,
}

/// Stops the other threads when one leaves its task, even by a panic in the user's progress callback.
struct HaltOnDrop<'a>(&'a AtomicBool);

impl Drop for HaltOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl<'a> Crew<'a> {
    /// A crew that works until the question's nodes reach `pause_at`.
    pub(super) fn new(resources: &'a Resources, root: &'a Root<'a>, pause_at: u64) -> Self {
        Self { resources, root, halt: AtomicBool::new(false), nodes: AtomicU64::new(0), pause_at }
    }

    /// Gives the same task to every thread and returns the first answer, unless a limit or the pause comes first.
    /// The calling thread takes part and minds the watch.
    pub(super) fn run<T: Send>(
        self,
        threads: usize,
        watch: &mut Watch,
        habits: &mut Habits,
        task: &(impl Fn(&mut Worker) -> Result<T, Halted> + Sync),
    ) -> Option<T> {
        self.add_nodes(watch.nodes);
        let checkpoint = crate::Checkpoint { table: &self.resources.table, position: self.root.position };
        let mut mind_watch = |nodes, path: &Path| watch.observe(nodes, path, checkpoint);
        let answer = match threads {
            1 => self.work(habits, &mut mind_watch, task),
            _ => thread::scope(|scope| {
                // If the system refuses a thread, the others do its share.
                let help = |mut habits| self.work(&mut habits, &mut |_, _| true, task);
                let spawn = || {
                    let habits = habits.clone();
                    thread::Builder::new().spawn_scoped(scope, move || help(habits)).ok()
                };
                let helpers: Vec<_> = std::iter::from_fn(spawn).take(threads - 1).collect();
                let own = self.work(habits, &mut mind_watch, task);
                let answers = helpers
                    .into_iter()
                    .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
                answers.fold(own, Option::or)
            }),
        };
        watch.nodes = self.nodes.into_inner();
        answer
    }

    fn work<T>(
        &self,
        habits: &mut Habits,
        observer: Observer,
        task: impl Fn(&mut Worker) -> Result<T, Halted>,
    ) -> Option<T> {
        let mut observer = |nodes, path: &Path| observer(nodes, path);
        let mut worker = Worker::new(self, habits.clone(), &mut observer);
        let halt_all = HaltOnDrop(&self.halt);
        let answer = task(&mut worker).ok();
        drop(halt_all);
        worker.report_nodes();
        *habits = worker.habits;
        answer
    }

    /// Adds to the nodes of all threads, and returns the total.
    pub(super) fn add_nodes(&self, nodes: u64) -> u64 {
        self.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    /// How many more nodes may be searched after `total`.
    pub(super) fn allowance(&self, total: u64) -> u64 {
        if self.halt.load(Relaxed) { 0 } else { self.pause_at.saturating_sub(total) }
    }
}
