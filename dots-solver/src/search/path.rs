//! The first moves of the branch that a thread is searching. They serve to share out work and to estimate progress.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::table::Place;

/// The positions that some thread is searching. A lost or false mark only changes the order of the work.
pub(super) struct Marks(Vec<AtomicU64>);

impl Marks {
    pub(super) fn new(threads: usize) -> Self {
        let count = if threads == 1 { 1 } else { 1024 * threads.min(256).next_power_of_two() };
        Self((0..count).map(|_| AtomicU64::new(0)).collect())
    }

    fn slot(&self, place: Place) -> &AtomicU64 {
        &self.0[place.key().index as usize & (self.0.len() - 1)]
    }

    pub(super) fn is_taken(&self, place: Place) -> bool {
        self.slot(place).load(Relaxed) == place.key().check
    }

    pub(super) fn take(&self, place: Place) -> BusyMark<'_> {
        let slot = self.slot(place);
        slot.store(place.key().check, Relaxed);
        BusyMark(slot)
    }
}

/// Keeps a position marked as taken until it is dropped.
pub(super) struct BusyMark<'a>(&'a AtomicU64);

impl Drop for BusyMark<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

/// One move of the branch.
#[derive(Clone, Copy)]
pub(super) struct BranchStep<'a> {
    pub(super) node: Place<'a>,
    pub(super) target: i32,
    /// The node's moves, and how many of them are ruled out.
    pub(super) moves: usize,
    pub(super) done: usize,
}

/// The steps from the root, as far down as moves are costly enough to be worth sharing.
pub(super) struct Branch<'a> {
    steps: Vec<BranchStep<'a>>,
    longest: usize,
    /// The step whose node another thread has settled, and the bound that it proved.
    settled: Option<(usize, i32)>,
}

impl<'a> Branch<'a> {
    pub(super) fn new(longest: usize) -> Self {
        Self { steps: Vec::new(), longest, settled: None }
    }

    #[inline(always)]
    pub(super) fn has_room(&self) -> bool {
        self.steps.len() < self.longest
    }

    pub(super) fn enter(&mut self, step: BranchStep<'a>) {
        self.steps.push(step);
    }

    /// Ends the last step. Returns its node's bound if the thread was unwinding to it.
    pub(super) fn leave(&mut self) -> Option<i32> {
        self.steps.pop();
        self.settled.take_if(|&mut (depth, _)| depth == self.steps.len()).map(|(_, bound)| bound)
    }

    /// Whether another thread has settled a node of the branch, so that all work below it can be dropped.
    /// The root is left out: whoever settles it names the move, and then ends the task for all.
    pub(super) fn is_settled(&mut self) -> bool {
        self.settled = self.steps.iter().enumerate().skip(1).find_map(|(depth, step)| {
            let known = step.node.probe();
            known.reaches(step.target).map(|reached| (depth, if reached { known.lower } else { known.upper }))
        });
        self.settled.is_some()
    }

    /// An estimate of the share of the tree that lies before the branch.
    ///
    /// A node that has ruled out few moves, above one that has ruled out many, is probably on its winning move and
    /// so on its last. Any other will probably try them all, the later ones cheaply thanks to the table.
    pub(super) fn share_done(&self) -> f64 {
        let (mut share, mut weight) = (0.0, 1.0);
        for (depth, step) in self.steps.iter().enumerate() {
            if self.steps.get(depth + 1).is_none_or(|next| next.done <= 3 * step.done) {
                let before = |moves: usize| (moves as f64 / step.moves as f64).sqrt();
                share += weight * before(step.done);
                weight *= before(step.done + 1) - before(step.done);
            }
        }
        share
    }
}
