//! The transposition table: proven bounds, shared between threads without locks.
//!
//! The table reserves room for its cap and touches only what it uses. It grows in place by linear
//! hashing, one bucket at a time, so growth needs no second copy and can stop at any point.

mod bucket;
#[cfg(test)]
mod tests;

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use self::bucket::{Entry, EntrySlot, WAYS, slots};
pub(crate) use self::bucket::{PackedBounds, Place};
use crate::Bounds;
use crate::key::Key;
use crate::platform::{Arena, CacheLine, fan_out};

pub(crate) const ENTRY_BYTES: usize = BUCKET_BYTES / WAYS;
const BUCKET_BYTES: usize = size_of::<CacheLine>();
const HUGE_PAGE_BUCKETS: usize = (2 << 20) / BUCKET_BYTES;
/// An entry keeps 32 index bits for finding its bucket after growth.
const MAX_BUCKETS: u64 = 1 << 32;
const FIRST_BUCKETS: usize = 1 << 10;
/// However often it is used, an entry never outlasts one with more work than this.
const MOST_PROMOTED_WORK: u8 = 6;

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

    /// Finds a key's bucket and starts to bring it into the cache.
    #[inline(always)]
    pub(crate) fn fetch(&self, key: Key) -> Place<'_> {
        self.fetcher()(key)
    }

    /// Does [`Self::fetch`] for several keys, with the table's size kept in registers.
    #[inline(always)]
    pub(crate) fn fetcher<'a>(&'a self) -> impl Fn(Key) -> Place<'a> {
        let (buckets, mask) = (self.buckets.lines(), self.mask);
        move |key| {
            let wide = key.index as usize & mask;
            // A bucket that is not yet split still holds the entries of its future twin.
            let bucket = &buckets[select_unpredictable(wide < buckets.len(), wide, wide & mask >> 1)];
            bucket.prefetch();
            Place { bucket, key }
        }
    }

    /// Makes an entry that has just settled a position last longer.
    ///
    /// The entries of small graphs took little work, but are the ones that are used most.
    #[inline(always)]
    pub(crate) fn promote(&self, Place { bucket, key }: Place) {
        for slot in slots(bucket) {
            let (check, entry) = slot.read();
            if check == key.check && entry.work() < MOST_PROMOTED_WORK {
                slot.write(check, Entry::new(key.index, self.generation, entry.work() + 1, entry.bounds()));
            }
        }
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

    /// Every entry that took any work, as a checkpoint holds it.
    pub(crate) fn saved_entries(&self) -> impl Iterator<Item = SavedEntry> {
        self.entries_of_every(1)
    }

    /// About how many entries there are for each amount of work, going by a sample of the buckets.
    pub(crate) fn counts_by_work(&self) -> [u64; 256] {
        let (stride, mut counts) = (self.len() / (1 << 16) + 1, [0; 256]);
        self.entries_of_every(stride).for_each(|saved| counts[usize::from(saved.work())] += stride as u64);
        counts
    }

    fn entries_of_every(&self, nth_bucket: usize) -> impl Iterator<Item = SavedEntry> {
        let entries = self.buckets.lines().iter().step_by(nth_bucket).flat_map(slots).map(EntrySlot::read);
        entries.filter(|(_, entry)| entry.work() > 0).map(|(check, entry)| SavedEntry { check, entry })
    }

    /// Takes back a saved entry, from a table of any size.
    pub(crate) fn restore_entry(&self, saved: SavedEntry) {
        self.store(self.fetch(saved.key()), saved.entry.bounds(), saved.work());
    }

    /// Whether the table knows anything about a saved entry's position.
    pub(crate) fn has_key_of(&self, saved: SavedEntry) -> bool {
        self.fetch(saved.key()).probe() != Bounds::WIDEST
    }
}

/// An entry with its check bits, outside any table.
#[derive(Clone, Copy)]
pub(crate) struct SavedEntry {
    check: u64,
    entry: Entry,
}

impl SavedEntry {
    pub(crate) fn from_bytes(bytes: [u8; ENTRY_BYTES]) -> Self {
        let words = u128::from_le_bytes(bytes);
        Self { check: words as u64, entry: Entry((words >> 64) as u64) }
    }

    pub(crate) fn to_bytes(self) -> [u8; ENTRY_BYTES] {
        (u128::from(self.entry.0) << 64 | u128::from(self.check)).to_le_bytes()
    }

    /// The number of binary digits in the count of nodes that the entry saves.
    pub(crate) fn work(self) -> u8 {
        self.entry.work()
    }

    fn key(self) -> Key {
        Key { index: self.entry.index(), check: self.check }
    }
}
