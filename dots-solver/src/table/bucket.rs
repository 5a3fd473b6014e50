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

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::{i16x8, prelude::*, u16x8};

use crate::Bounds;
use crate::key::Key;
use crate::platform::CacheLine;

pub(super) const WAYS: usize = 4;
const WIDEST: i32 = Bounds::WIDEST.upper;

/// The entries of a bucket.
#[inline(always)]
pub(super) fn slots(bucket: &CacheLine) -> [EntrySlot<'_>; WAYS] {
    std::array::from_fn(|way| EntrySlot { seal: &bucket.0[2 * way], data: &bucket.0[2 * way + 1] })
}

#[derive(Clone, Copy)]
pub(super) struct EntrySlot<'a> {
    seal: &'a AtomicU64,
    data: &'a AtomicU64,
}

impl EntrySlot<'_> {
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
        PackedBounds(self.0 as u16).unpack()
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

/// Bounds as an entry holds them.
#[derive(Clone, Copy)]
pub(crate) struct PackedBounds(pub(crate) u16);

impl PackedBounds {
    #[inline(always)]
    pub(crate) fn unpack(self) -> Bounds {
        Bounds { lower: i32::from(self.0 as u8) - WIDEST, upper: WIDEST - i32::from(self.0 >> 8) }
    }

    /// The lower and the upper bounds of eight entries.
    #[inline(always)]
    pub(crate) fn unpack_each<S: Simd>(packed: u16x8<S>) -> [i16x8<S>; 2] {
        let (low, high): (i16x8<S>, i16x8<S>) = ((packed & 255).bitcast(), (packed >> 8).bitcast());
        [low - WIDEST as i16, -high + WIDEST as i16]
    }
}

/// A key and the bucket where its entry belongs.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub(super) bucket: &'a CacheLine,
    pub(super) key: Key,
}

impl Place<'_> {
    /// Stands in for a place that nothing is written to.
    pub(crate) const NOWHERE: Self = {
        static EMPTY: CacheLine = CacheLine([const { AtomicU64::new(0) }; _]);
        Self { bucket: &EMPTY, key: Key { index: 0, check: 0 } }
    };

    #[inline(always)]
    pub(crate) fn key(self) -> Key {
        self.key
    }

    /// What is proven about the key, which may be nothing.
    #[inline(always)]
    pub(crate) fn probe(self) -> Bounds {
        self.probe_packed().unpack()
    }

    #[inline(always)]
    pub(crate) fn probe_packed(self) -> PackedBounds {
        // Racing threads can leave a key in two entries. Either is true.
        let mut found = Entry::EMPTY;
        for (check, entry) in slots(self.bucket).map(EntrySlot::read) {
            found = select_unpredictable(check == self.key.check, entry, found);
        }
        PackedBounds(found.0 as u16)
    }
}
