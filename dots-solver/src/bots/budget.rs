//! What one move may spend, shared by the searches that it runs.

use std::time::{Duration, Instant};

use crate::{Limits, Options};

/// Reading the clock costs about as much as a cheap node, so it is read once in this many.
const POLL_NODES: u64 = 64;

/// A limit was reached.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spent;

pub(super) struct Budget {
    limits: Limits,
    started: Instant,
    nodes: u64,
}

impl Budget {
    pub(super) fn new(limits: Limits) -> Self {
        Self { limits, started: Instant::now(), nodes: 0 }
    }

    /// The nodes counted so far.
    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(super) fn nodes_left(&self) -> u64 {
        self.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(self.nodes))
    }

    /// The limits for a search that counts its own nodes. Report them with [`Self::add`].
    pub(super) fn left(&self) -> Limits {
        self.limits.after(self.started.elapsed(), self.nodes)
    }

    pub(super) fn add(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    /// A budget of its own for a share, from 0 to 1, of what is left. Report its nodes with [`Self::add`].
    pub(super) fn part(&self, share: f64) -> Self {
        let mut limits = self.left();
        // As a float, the longest duration rounds up to more than a duration can hold.
        let scale = |time: Duration| Duration::try_from_secs_f64(time.as_secs_f64() * share).unwrap_or(time);
        limits.time = limits.time.map(scale);
        limits.nodes = limits.nodes.map(|nodes| (nodes as f64 * share) as u64);
        Self::new(limits)
    }

    /// A budget for one of `count` searches that run side by side. Report its nodes with [`Self::add`].
    pub(super) fn one_of(&self, count: usize) -> Self {
        let left = self.left();
        Self::new(Limits { nodes: left.nodes.map(|nodes| nodes / count as u64), ..left })
    }

    /// One thread if nodes are the only limit, as only one thread reaches it at the same point every time.
    pub(super) fn repeatable(&self, options: Options) -> Options {
        if self.limits.time.is_some() { options } else { options.single_threaded() }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.limits.exceeded(self.started.elapsed(), self.nodes)
    }

    /// Allows no more than `nodes` from here on.
    pub(super) fn cap(&mut self, nodes: u64) {
        self.limits.nodes = Some(self.nodes + nodes.min(self.nodes_left()));
    }

    /// Counts a node, unless a limit is reached.
    #[inline]
    pub(super) fn count_node(&mut self) -> Result<(), Spent> {
        let due = self.nodes.is_multiple_of(POLL_NODES);
        if self.nodes_left() == 0 || due && self.is_spent() {
            return Err(Spent);
        }
        self.nodes += 1;
        Ok(())
    }
}
