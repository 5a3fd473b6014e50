//! The layout of the table's entries.
//!
//! A bucket is one cache line of four entries, and an entry is two words:
//!
//! ```text
//! data:  | index bits: 32 | generation: 8 | work: 8 | 64 - upper: 8 | 64 + lower: 8 |
//! seal:  the key's 64 check bits XOR data
//! ```
//!
//! The check bits play no part in choosing the bucket, so a probe meets a false match with odds of
//! 4 in 2^64 at every size. Words from two racing writes fail the same test (Hyatt and Mann's XOR trick).
//! All zeros decode to bounds that say nothing, so an empty entry is harmless even if it matches.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Bounds;
use crate::key::Key;
use crate::platform::CacheLine;

pub(super) const WAYS: usize = 4;
const WIDEST: i32 = Bounds::WIDEST.upper;

/// The entries of a bucket.
#[inline(always)]
pub(super) fn slots(bucket: &CacheLine) -> [Slot<'_>; WAYS] {
    std::array::from_fn(|way| Slot { seal: &bucket.0[2 * way], data: &bucket.0[2 * way + 1] })
}

#[derive(Clone, Copy)]
pub(super) struct Slot<'a> {
    seal: &'a AtomicU64,
    data: &'a AtomicU64,
}

impl Slot<'_> {
    /// The check bits and the entry.
    #[inline(always)]
    pub(super) fn read(self) -> (u64, Entry) {
        let data = self.data.load(Relaxed);
        (self.seal.load(Relaxed) ^ data, Entry(data))
    }

    #[inline(always)]
    pub(super) fn write(self, check: u64, entry: Entry) {
        self.seal.store(check ^ entry.0, Relaxed);
        self.data.store(entry.0, Relaxed);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Entry(pub(super) u64);

impl Entry {
    pub(super) const EMPTY: Self = Self(0);

    #[inline(always)]
    pub(super) fn new(index: u64, generation: u8, work: u8, bounds: Bounds) -> Self {
        let fields = [(WIDEST + bounds.lower) as u8, (WIDEST - bounds.upper) as u8, work, generation];
        Self(index << 32 | u64::from(u32::from_le_bytes(fields)))
    }

    #[inline(always)]
    pub(super) fn bounds(self) -> Bounds {
        Bounds { lower: i32::from(self.0 as u8) - WIDEST, upper: WIDEST - i32::from((self.0 >> 8) as u8) }
    }

    /// The number of binary digits in the count of nodes that the entry saves.
    #[inline(always)]
    pub(super) fn work(self) -> u8 {
        (self.0 >> 16) as u8
    }

    #[inline(always)]
    pub(super) fn generation(self) -> u8 {
        (self.0 >> 24) as u8
    }

    pub(super) fn index(self) -> u64 {
        self.0 >> 32
    }
}

/// A key and the bucket where its entry belongs.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub(super) bucket: &'a CacheLine,
    pub(super) key: Key,
}

impl Place<'_> {
    #[inline(always)]
    pub(crate) fn key(self) -> Key {
        self.key
    }

    /// What is proven about the key, which may be nothing.
    #[inline(always)]
    pub(crate) fn probe(self) -> Bounds {
        // Racing threads can leave a key in two entries. Either is true.
        let matching =
            |(check, entry): (u64, Entry)| entry.0 & u64::from(check == self.key.check).wrapping_neg();
        Entry(slots(self.bucket).into_iter().map(Slot::read).map(matching).fold(0, u64::max)).bounds()
    }
}
