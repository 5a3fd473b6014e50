//! The transposition table: proven bounds, shared between threads without locks.
//!
//! The table reserves room for its cap and touches only what it uses. It grows in place by linear
//! hashing, one bucket at a time, so growth needs no second copy and can stop at any point.

mod bucket;
#[cfg(test)]
mod tests;

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub(crate) use self::bucket::Place;
use self::bucket::{Entry, Slot, WAYS, slots};
use crate::Bounds;
use crate::key::Key;
use crate::platform::{Arena, CacheLine, fan_out};

pub(crate) const ENTRY_BYTES: usize = BUCKET_BYTES / WAYS;
const BUCKET_BYTES: usize = size_of::<CacheLine>();
const HUGE_PAGE_BUCKETS: usize = (2 << 20) / BUCKET_BYTES;
/// An entry keeps 32 index bits for finding its bucket after growth.
const MAX_BUCKETS: u64 = 1 << 32;
const FIRST_BUCKETS: usize = 1 << 10;

pub(crate) struct Table {
    /// Each cache line is a bucket.
    buckets: Arena,
    /// One less than the power of two at or above the number of buckets.
    mask: usize,
    generation: u8,
}

impl Table {
    /// A table that may grow to `cap` bytes, or to as many as the host will reserve. It starts at 64 KiB or the
    /// cap, and has at least one bucket.
    pub(crate) fn new(cap: u64) -> Self {
        let most = (cap / BUCKET_BYTES as u64).clamp(1, MAX_BUCKETS);
        let mut buckets = Arena::reserve(usize::try_from(most).unwrap_or(usize::MAX));
        buckets.extend_to(FIRST_BUCKETS);
        Self { mask: buckets.lines().len().next_power_of_two() - 1, buckets, generation: 0 }
    }

    /// The buckets in use.
    #[inline(always)]
    fn len(&self) -> usize {
        self.buckets.lines().len()
    }

    /// The bytes in use.
    pub(crate) fn bytes(&self) -> u64 {
        (self.len() * BUCKET_BYTES) as u64
    }

    /// How many entries fit now.
    pub(crate) fn capacity(&self) -> u64 {
        (self.len() * WAYS) as u64
    }

    pub(crate) fn can_grow(&self) -> bool {
        self.len() < self.buckets.capacity()
    }

    #[inline(always)]
    fn bucket(&self, index: u64) -> &CacheLine {
        let wide = index as usize & self.mask;
        // A bucket that is not yet split still holds the entries of its future twin.
        &self.buckets.lines()[select_unpredictable(wide < self.len(), wide, wide & self.mask >> 1)]
    }

    /// Finds a key's bucket and starts to bring it into the cache.
    #[inline(always)]
    pub(crate) fn fetch(&self, key: Key) -> Place<'_> {
        let bucket = self.bucket(key.index);
        bucket.prefetch();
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
        for (way, slot) in slots(bucket).into_iter().enumerate() {
            let (check, entry) = slot.read();
            let same = check == key.check;
            known = select_unpredictable(same, entry, known);
            lowest = lowest.min(select_unpredictable(same, 0, 1 + self.worth(entry)) * WAYS + way);
        }
        let entry =
            Entry::new(key.index, self.generation, work.max(known.work()), bounds.meet(known.bounds()));
        slots(bucket)[lowest % WAYS].write(key.check, entry);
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
        self.can_grow() && !self.len().is_power_of_two()
    }

    /// Makes room for up to `entries` more, but no more than finishes the present doubling. Keeps every entry.
    pub(crate) fn grow(&mut self, entries: u64, threads: usize) {
        let first_twin = self.len();
        let most = (first_twin + 1).next_power_of_two() as u64;
        self.buckets.extend_to((first_twin as u64).saturating_add(entries / WAYS as u64).min(most) as usize);
        self.mask = self.len().next_power_of_two() - 1;

        // Fresh pages cost more than the moving of entries, and the system clears them in parallel.
        let next_page = AtomicUsize::new(first_twin);
        let split_pages = |_| {
            let pages = std::iter::repeat_with(|| next_page.fetch_add(HUGE_PAGE_BUCKETS, Relaxed));
            for start in pages.take_while(|&start| start < self.len()) {
                (start..self.len().min(start + HUGE_PAGE_BUCKETS)).for_each(|twin| self.split_into(twin));
            }
        };
        fan_out(0..threads.min((self.len() - first_twin) / HUGE_PAGE_BUCKETS).max(1), split_pages);
    }

    /// Moves to a new bucket the entries that were waiting for it.
    #[inline]
    fn split_into(&self, twin: usize) {
        let buckets = self.buckets.lines();
        for (old, new) in slots(&buckets[twin & self.mask >> 1]).into_iter().zip(slots(&buckets[twin])) {
            let (check, entry) = old.read();
            let moves = entry.index() as usize & self.mask == twin;
            let (full, empty) = select_unpredictable(moves, (new, old), (old, new));
            full.write(check, entry);
            empty.write(0, Entry::EMPTY);
        }
    }

    /// The entries that took the most work, no more than about `count` of them.
    pub(crate) fn costliest_entries(&self, count: u64) -> impl Iterator<Item = [u8; ENTRY_BYTES]> {
        let entries = |stride| self.buckets.lines().iter().step_by(stride).flat_map(slots).map(Slot::read);
        // A sample is enough to find the least work that makes the cut.
        let stride = self.len() / (1 << 16) + 1;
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
