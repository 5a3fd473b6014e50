//! What a solver keeps from one question to the next, and when its table grows.

use std::num::NonZeroUsize;

use fearless_simd::Level;

use super::path::Marks;
use crate::speed::Speedometer;
use crate::table::Table;
use crate::{Options, platform};

/// Many small questions together grow the table to this size, which a processor's cache holds, and no further.
/// It is also how much a table may grow between two looks at the machine's free memory.
const CACHED_BYTES: u64 = 8 << 20;

/// A smaller table would make even easy positions slow.
const LEAST_BYTES: u64 = 64 << 10;

pub(crate) struct Resources {
    pub(crate) table: Table,
    pub(crate) threads: NonZeroUsize,
    pub(crate) speed: Speedometer,
    /// A position with more joints is searched over its lines, even if its graph would fit. Only tests set it.
    pub(crate) most_joints: usize,
    /// The vector instructions to use.
    pub(super) level: Level,
    pub(super) marks: Marks,
    pub(super) total_nodes: u64,
    /// Asks the machine whether the table may take more. Tests put a machine of their own here.
    pub(super) has_spare_memory: fn() -> bool,
    /// The size up to which the table may grow before the machine is asked again.
    granted_bytes: u64,
    /// If the machine was short of memory, the table waits until `total_nodes` reaches this.
    retry_at: u64,
    /// `total_nodes` when the table's generation last changed.
    generation_start: u64,
}

impl Resources {
    pub(crate) fn new(Options { threads, memory }: Options) -> Self {
        Self {
            table: Table::new(memory.max(LEAST_BYTES)),
            threads,
            speed: Speedometer::default(),
            most_joints: usize::MAX,
            level: Level::new(),
            marks: Marks::new(threads.get()),
            total_nodes: 0,
            has_spare_memory: platform::has_spare_memory,
            granted_bytes: CACHED_BYTES,
            retry_at: 0,
            generation_start: 0,
        }
    }

    /// Once the table has been written over, the entries of earlier questions begin to give way.
    pub(super) fn start_question(&mut self) {
        if self.total_nodes - self.generation_start > self.table.capacity() {
            self.generation_start = self.total_nodes;
            self.table.next_generation();
        }
    }

    /// The count of nodes at which a question that has searched `nodes` so far needs a larger table.
    pub(super) fn full_at(&self, nodes: u64) -> u64 {
        let (room, earlier_nodes) = (self.table.capacity(), self.total_nodes - nodes);
        let full_at = match self.table.can_grow() {
            false => u64::MAX,
            true if self.table.is_half_grown() => 0,
            true if self.table.bytes() < CACHED_BYTES => room.saturating_sub(earlier_nodes),
            true => room,
        };
        full_at.max(self.retry_at.saturating_sub(earlier_nodes))
    }

    pub(super) fn must_grow(&self, nodes: u64) -> bool {
        nodes >= self.full_at(nodes)
    }

    /// Adds up to `entries` on each thread, unless the machine is short of memory.
    ///
    /// Every process has a cap of its own, and the caps together may be more than there is. So free memory is
    /// checked as it is taken.
    pub(super) fn grow(&mut self, entries: u64) {
        if self.table.bytes() >= self.granted_bytes {
            if !(self.has_spare_memory)() {
                self.retry_at = self.total_nodes + self.table.capacity();
                return;
            }
            self.granted_bytes = self.table.bytes() + CACHED_BYTES;
        }
        self.table.grow(entries * self.threads.get() as u64, self.threads.get());
    }
}
