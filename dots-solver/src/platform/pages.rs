//! The table's memory on an operating system.

use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use memmap2::{MmapMut, MmapOptions};

use super::machine::free_addresses;
use super::{CacheLine, halvings};

const LINE_BYTES: usize = size_of::<CacheLine>();
/// Small tables stay on small pages: a huge one takes longer to clear than an easy position takes to solve.
#[cfg(target_os = "linux")]
const SMALL_PAGE_BYTES: usize = 1 << 20;

/// Cache lines that start as zeros. Their addresses are reserved at once, and cost nothing until they are touched.
pub(crate) struct Arena {
    memory: MmapMut,
    /// The start of `memory`, taken while it was borrowed mutably so that the atomics may write through it.
    start: AtomicPtr<CacheLine>,
    len: usize,
}

impl Arena {
    /// Room for `most` lines. A system that refuses so many is asked for half.
    pub(crate) fn reserve(most: usize) -> Self {
        // Under a limit on addresses, other tables, threads and the heap need their share.
        let share = free_addresses().and_then(|free| usize::try_from(free / 4).ok()).unwrap_or(usize::MAX);
        let map = |lines| MmapOptions::new().len(lines * LINE_BYTES).no_reserve_swap().map_anon().ok();
        let mut memory = halvings(most.min(share / LINE_BYTES).max(1))
            .find_map(map)
            .unwrap_or_else(|| std::alloc::handle_alloc_error(std::alloc::Layout::new::<CacheLine>()));
        #[cfg(target_os = "linux")]
        if let Some(rest) = memory.len().checked_sub(SMALL_PAGE_BYTES) {
            // This is only a hint: the table works the same on small pages.
            memory.advise_range(memmap2::Advice::HugePage, SMALL_PAGE_BYTES, rest).ok();
        }
        let start = memory.as_mut_ptr().cast::<CacheLine>().into();
        Self { memory, start, len: 0 }
    }

    pub(crate) fn capacity(&self) -> usize {
        self.memory.len() / LINE_BYTES
    }

    /// Puts `len` lines in use, or all that there is room for.
    pub(crate) fn extend_to(&mut self, len: usize) {
        self.len = len.clamp(self.len, self.capacity());
    }

    /// The lines in use.
    #[inline(always)]
    #[expect(unsafe_code)]
    pub(crate) fn lines(&self) -> &[CacheLine] {
        // SAFETY: `start` is the page-aligned start of `memory`, which holds at least `len` lines, lives as
        // long as `self` and is reached in no other way. Any bytes are valid atomics.
        unsafe { std::slice::from_raw_parts(self.start.load(Relaxed), self.len) }
    }
}
