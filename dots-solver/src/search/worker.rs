//! The state of one search thread, and its count of nodes.

use fearless_simd::Level;

use super::Resources;
use super::moves::MoveBatch;
use super::order::History;
use super::path::{Branch, Marks};
use super::replies::GROUP;
use super::root::Root;
use super::stop::StopSignal;
use crate::Stopped;
use crate::graph::MoveList;
use crate::table::Table;

/// A thread checks for a stop after this many nodes. They are far slower in a debug build.
const POLL_NODES: u64 = if cfg!(debug_assertions) { 8 } else { 256 };

/// The thread must unwind: a limit was reached, the table must grow, or another thread has the answer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Halted;

/// Checks the limits, given the nodes of all threads and the branch of this one.
pub(super) type Observer<'a> = &'a mut (dyn FnMut(u64, &Branch) -> Result<(), Stopped> + Send + 'a);

pub(super) struct SearchWorker<'a> {
    pub(super) table: &'a Table,
    /// The same table if it can grow no more, and so has to choose what to keep.
    pub(super) full_table: Option<&'a Table>,
    /// The vector instructions to use.
    pub(super) level: Level,
    pub(super) most_joints: usize,
    /// The nodes that this thread has searched.
    pub(super) nodes: u64,
    pub(super) history: History,
    /// Lists that finished nodes have handed back, so that a node neither allocates nor needs a large frame.
    pub(super) spare_batches: Vec<Vec<MoveBatch<'a>>>,
    /// One for each position of the group that is being looked at.
    pub(super) move_lists: [MoveList; GROUP],
    pub(super) path: Branch<'a>,
    pub(super) marks: &'a Marks,
    pub(super) root: &'a Root<'a>,
    stop: &'a StopSignal,
    /// Only the calling thread has one.
    observer: Option<Observer<'a>>,
    /// How many of `nodes` are in the total of all threads.
    counted: u64,
    next_poll: u64,
}

impl<'a> SearchWorker<'a> {
    pub(super) fn new(
        resources: &'a Resources,
        root: &'a Root<'a>,
        stop: &'a StopSignal,
        observer: Option<Observer<'a>>,
        history: History,
    ) -> Self {
        Self {
            table: &resources.table,
            full_table: (!resources.table.can_grow()).then_some(&resources.table),
            level: resources.level,
            most_joints: resources.most_joints,
            nodes: 0,
            history,
            spare_batches: Vec::new(),
            move_lists: [const { MoveList::new() }; GROUP],
            path: Branch::new(root.shared_depth),
            marks: &resources.marks,
            root,
            stop,
            observer,
            counted: 0,
            next_poll: 0,
        }
    }

    /// Counts a node, unless it is time to unwind.
    #[inline(always)]
    pub(super) fn count_node(&mut self) -> Result<(), Halted> {
        if self.nodes == self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Adds this thread's latest nodes to the total of all threads, and returns that.
    pub(super) fn report_nodes(&mut self) -> u64 {
        self.stop.add_nodes(self.nodes - std::mem::replace(&mut self.counted, self.nodes))
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halted> {
        let total = self.report_nodes();
        let allowance = self.stop.allowance(total);
        if allowance == 0 || self.observer.as_mut().is_some_and(|observe| observe(total, &self.path).is_err())
        {
            return Err(Halted);
        }
        self.next_poll = self.nodes + POLL_NODES.min(allowance);
        if self.path.is_settled() { Err(Halted) } else { Ok(()) }
    }
}
