//! The transposition table: proven bounds, shared between threads without locks.
//!
//! The table reserves addresses for its cap and touches only what it uses. It grows in place by linear
//! hashing, one bucket at a time, so growth needs no second copy and can stop at any point.

mod bucket;
#[cfg(test)]
mod tests;

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering::Relaxed};

use memmap2::{MmapMut, MmapOptions};

pub(crate) use self::bucket::Place;
use self::bucket::{Bucket, Entry, Slot, WAYS};
use crate::Bounds;
use crate::key::Key;
use crate::options::free_addresses;

pub(crate) const ENTRY_BYTES: usize = size_of::<Slot>();
const BUCKET_BYTES: usize = size_of::<Bucket>();
const HUGE_PAGE_BUCKETS: usize = (2 << 20) / BUCKET_BYTES;
/// An entry keeps 32 index bits for finding its bucket after growth.
const MAX_BUCKETS: u64 = 1 << 32;
const FIRST_BUCKETS: usize = 1 << 10;
/// Small tables stay on small pages: a huge one takes longer to clear than an easy position takes to solve.
#[cfg(target_os = "linux")]
const SMALL_PAGE_BYTES: usize = 1 << 20;

pub(crate) struct Table {
    memory: MmapMut,
    /// The start of `memory`, taken while it was borrowed mutably so that the atomics may write through it.
    start: AtomicPtr<Bucket>,
    /// The buckets in use.
    len: usize,
    /// One less than the power of two at or above `len`.
    mask: usize,
    generation: u8,
}

impl Table {
    /// A table of 64 KiB that may grow to `cap` bytes, or to as many as the system will reserve.
    pub(crate) fn new(cap: u64) -> Self {
        // Under a limit on addresses, other tables, threads and the heap need their share.
        let cap = free_addresses().map_or(cap, |free| cap.min(free / 4));
        let buckets = (cap / BUCKET_BYTES as u64).clamp(FIRST_BUCKETS as u64, MAX_BUCKETS);
        let mut memory = reserve(usize::try_from(buckets * BUCKET_BYTES as u64).unwrap_or(1 << 30));
        let start = memory.as_mut_ptr().cast::<Bucket>().into();
        let len = FIRST_BUCKETS.min(memory.len() / BUCKET_BYTES);
        Self { memory, start, len, mask: len.next_power_of_two() - 1, generation: 0 }
    }

    /// The bytes in use.
    pub(crate) fn bytes(&self) -> u64 {
        (self.len * BUCKET_BYTES) as u64
    }

    /// How many entries fit now.
    pub(crate) fn capacity(&self) -> u64 {
        (self.len * WAYS) as u64
    }

    pub(crate) fn can_grow(&self) -> bool {
        self.len < self.memory.len() / BUCKET_BYTES
    }

    #[inline(always)]
    #[expect(unsafe_code)]
    fn buckets(&self) -> &[Bucket] {
        // SAFETY: `start` is the page-aligned start of `memory`, which holds at least `len` buckets, lives as
        // long as `self` and is reached in no other way. Any bytes are valid atomics.
        unsafe { std::slice::from_raw_parts(self.start.load(Relaxed), self.len) }
    }

    #[inline(always)]
    fn bucket(&self, index: u64) -> &Bucket {
        let wide = index as usize & self.mask;
        // A bucket that is not yet split still holds the entries of its future twin.
        &self.buckets()[select_unpredictable(wide < self.len, wide, wide & self.mask >> 1)]
    }

    /// Finds a key's bucket and starts to bring it into the cache.
    #[inline(always)]
    pub(crate) fn fetch(&self, key: Key) -> Place<'_> {
        let bucket = self.bucket(key.index);
        #[cfg(target_arch = "x86_64")]
        #[expect(unsafe_code)]
        // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program can see.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(bucket).cast());
        }
        Place { bucket, key }
    }

    /// Records bounds that took `nodes` to prove.
    #[inline(always)]
    pub(crate) fn record(&self, place: Place, bounds: Bounds, nodes: u64) {
        self.store(place, bounds, (u64::BITS - nodes.leading_zeros()) as u8);
    }

    /// Joins the bounds with those already held for the key, or else replaces the entry that is worth least.
    #[inline(always)]
    fn store(&self, Place { bucket, key }: Place, bounds: Bounds, work: u8) {
        let (mut known, mut lowest) = (Entry::EMPTY, usize::MAX);
        for (way, slot) in bucket.0.iter().enumerate() {
            let (check, entry) = slot.read();
            let same = check == key.check;
            known = select_unpredictable(same, entry, known);
            lowest = lowest.min(select_unpredictable(same, 0, 1 + self.worth(entry)) * WAYS + way);
        }
        let entry =
            Entry::new(key.index, self.generation, work.max(known.work()), bounds.meet(known.bounds()));
        bucket.0[lowest % WAYS].write(key.check, entry);
    }

    /// An entry is worth its work, halved for each generation that has passed since it was written.
    #[inline(always)]
    fn worth(&self, entry: Entry) -> usize {
        let age = self.generation.wrapping_sub(entry.generation());
        usize::from(entry.work().saturating_sub(age)) + usize::from(entry != Entry::EMPTY)
    }

    /// Lets the entries written so far give way more easily.
    pub(crate) fn next_generation(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }

    /// Whether the last doubling is unfinished, which leaves some buckets with twice their share.
    pub(crate) fn is_half_grown(&self) -> bool {
        self.can_grow() && !self.len.is_power_of_two()
    }

    /// Makes room for up to `entries` more, but no more than finishes the present doubling. Keeps every entry.
    pub(crate) fn grow(&mut self, entries: u64, threads: usize) {
        let first_twin = self.len;
        let most = (self.memory.len() / BUCKET_BYTES).min((first_twin + 1).next_power_of_two());
        self.len = (first_twin as u64).saturating_add(entries / WAYS as u64).min(most as u64) as usize;
        self.mask = self.len.next_power_of_two() - 1;

        // Fresh pages cost more than the moving of entries, and the system clears them in parallel.
        let next_page = AtomicUsize::new(first_twin);
        let split_pages = || {
            let pages = std::iter::repeat_with(|| next_page.fetch_add(HUGE_PAGE_BUCKETS, Relaxed));
            for start in pages.take_while(|&start| start < self.len) {
                (start..self.len.min(start + HUGE_PAGE_BUCKETS)).for_each(|twin| self.split_into(twin));
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..threads.min((self.len - first_twin) / HUGE_PAGE_BUCKETS) {
                std::thread::Builder::new().spawn_scoped(scope, split_pages).ok();
            }
            split_pages();
        });
    }

    /// Moves to a new bucket the entries that were waiting for it.
    #[inline]
    fn split_into(&self, twin: usize) {
        let buckets = self.buckets();
        for (old, new) in buckets[twin & self.mask >> 1].0.iter().zip(&buckets[twin].0) {
            let (check, entry) = old.read();
            let moves = entry.index() as usize & self.mask == twin;
            let (full, empty) = select_unpredictable(moves, (new, old), (old, new));
            full.write(check, entry);
            empty.write(0, Entry::EMPTY);
        }
    }

    /// The entries that took the most work, no more than about `count` of them.
    pub(crate) fn costliest_entries(&self, count: u64) -> impl Iterator<Item = [u8; ENTRY_BYTES]> {
        let entries =
            |stride| self.buckets().iter().step_by(stride).flat_map(|bucket| bucket.0.iter().map(Slot::read));
        // A sample is enough to find the least work that makes the cut.
        let stride = self.len / (1 << 16) + 1;
        let mut by_work = [0; 256];
        entries(stride).for_each(|(_, entry)| by_work[usize::from(entry.work())] += stride as u64);
        let least_work = (1..u8::MAX).find(|&work| by_work[usize::from(work)..].iter().sum::<u64>() <= count);
        let least_work = least_work.unwrap_or(u8::MAX);
        let costly = entries(1).filter(move |(_, entry)| entry.work() >= least_work);
        costly.map(|(check, entry)| (u128::from(entry.0) << 64 | u128::from(check)).to_le_bytes())
    }

    /// Takes back one of [`Table::costliest_entries`], from a table of any size.
    pub(crate) fn restore_entry(&self, bytes: [u8; ENTRY_BYTES]) {
        let words = u128::from_le_bytes(bytes);
        let entry = Entry((words >> 64) as u64);
        self.store(
            self.fetch(Key { index: entry.index(), check: words as u64 }),
            entry.bounds(),
            entry.work(),
        );
    }
}

/// Zeroed addresses that cost nothing until they are touched. A system that refuses so many is asked for half.
fn reserve(wanted: usize) -> MmapMut {
    let halves = std::iter::successors(Some(wanted), |bytes| Some(bytes / 2));
    let memory = halves
        .take_while(|&bytes| bytes >= BUCKET_BYTES)
        .find_map(|bytes| MmapOptions::new().len(bytes).no_reserve_swap().map_anon().ok())
        .unwrap_or_else(|| std::alloc::handle_alloc_error(std::alloc::Layout::new::<Bucket>()));
    #[cfg(target_os = "linux")]
    if let Some(rest) = memory.len().checked_sub(SMALL_PAGE_BYTES) {
        // Only a hint: the table works the same on small pages.
        memory.advise_range(memmap2::Advice::HugePage, SMALL_PAGE_BYTES, rest).ok();
    }
    memory
}
