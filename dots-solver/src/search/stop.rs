//! Tells the threads of one test when to stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// The node count that all threads share, and a flag that stops them before it reaches its limit.
pub(super) struct StopSignal {
    is_raised: AtomicBool,
    nodes: AtomicU64,
    node_limit: u64,
}

impl StopSignal {
    /// A signal for a question that has searched `nodes` so far.
    pub(super) fn new(nodes: u64, node_limit: u64) -> Self {
        Self { is_raised: AtomicBool::new(false), nodes: AtomicU64::new(nodes), node_limit }
    }

    /// Adds to the nodes of all threads, and returns the total.
    pub(super) fn add_nodes(&self, nodes: u64) -> u64 {
        self.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    /// How many more nodes may be searched after `total`.
    pub(super) fn allowance(&self, total: u64) -> u64 {
        if self.is_raised.load(Relaxed) { 0 } else { self.node_limit.saturating_sub(total) }
    }

    pub(super) fn raise(&self) {
        self.is_raised.store(true, Relaxed);
    }

    pub(super) fn into_nodes(self) -> u64 {
        self.nodes.into_inner()
    }
}
