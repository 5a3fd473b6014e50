//! What is known about each part. Whole keys are stored and compared, so there are no false hits.

use ahash::RandomState;
use hashbrown::HashTable;

/// Many small tables grow in short steps, which keeps pauses brief and the peak of memory near the total.
const SHARDS: usize = 256;
const MIN_SHARD_BYTES: u64 = 1 << 10;
/// Keeps the offsets of keys within 32 bits.
const MAX_SHARD_BYTES: u64 = 1 << 31;

/// What has been proven about a nim-value.
#[derive(Clone, Copy)]
pub(super) enum Known {
    Exactly(u8),
    /// Bit `n` says that the value is not `n`. Larger values are too rare to be worth a bit.
    NoneOf(u16),
}

impl Known {
    pub(super) fn equals(self, value: u8) -> Option<bool> {
        match self {
            Self::Exactly(known) => Some(known == value),
            Self::NoneOf(values) => (values & bit(value) != 0).then_some(false),
        }
    }

    pub(super) fn without(self, value: u8) -> Self {
        match self {
            Self::Exactly(_) => self,
            Self::NoneOf(values) => Self::NoneOf(values | bit(value)),
        }
    }
}

fn bit(value: u8) -> u16 {
    1_u16.checked_shl(value.into()).unwrap_or(0)
}

struct MemoEntry {
    start: u32,
    len: u16,
    known: Known,
}

impl MemoEntry {
    fn key<'a>(&self, keys: &'a [u8]) -> &'a [u8] {
        &keys[self.start as usize..][..self.len.into()]
    }
}

#[derive(Default)]
struct Shard {
    entries: HashTable<MemoEntry>,
    keys: Vec<u8>,
}

impl Shard {
    /// The bytes in use once one more key is in. Whatever is full doubles.
    fn bytes_with(&self, key: &[u8]) -> u64 {
        let entries =
            self.entries.allocation_size() << u8::from(self.entries.len() == self.entries.capacity());
        let keys = self.keys.capacity() << u8::from(self.keys.len() + key.len() > self.keys.capacity());
        (entries + keys) as u64
    }
}

pub(super) struct Memo {
    shards: Vec<Shard>,
    shard_bytes: u64,
    hasher: RandomState,
}

impl Memo {
    pub(super) fn new(cap: u64) -> Self {
        Self {
            shards: std::iter::repeat_with(Shard::default).take(SHARDS).collect(),
            shard_bytes: (cap / SHARDS as u64).clamp(MIN_SHARD_BYTES, MAX_SHARD_BYTES),
            // Fixed seeds give the same node count on every run.
            hasher: RandomState::with_seeds(1, 2, 3, 4),
        }
    }

    pub(super) fn get(&self, key: &[u8]) -> Known {
        let (hash, shard) = self.locate(key);
        let Shard { entries, keys } = &self.shards[shard];
        entries.find(hash, |entry| entry.key(keys) == key).map_or(Known::NoneOf(0), |entry| entry.known)
    }

    /// A shard that has outgrown its share forgets everything and starts again.
    pub(super) fn set(&mut self, key: &[u8], known: Known) {
        let (hash, shard) = self.locate(key);
        let is_full = self.shards[shard].bytes_with(key) > self.shard_bytes;
        let Shard { entries, keys } = &mut self.shards[shard];
        if let Some(entry) = entries.find_mut(hash, |entry| entry.key(keys) == key) {
            entry.known = known;
            return;
        }
        if is_full {
            entries.clear();
            keys.clear();
        }
        let entry = MemoEntry { start: keys.len() as u32, len: key.len() as u16, known };
        keys.extend_from_slice(key);
        entries.insert_unique(hash, entry, |entry| self.hasher.hash_one(entry.key(keys)));
    }

    /// A table uses the lowest and the highest bits of a hash, so the shard comes from the middle.
    fn locate(&self, key: &[u8]) -> (u64, usize) {
        let hash = self.hasher.hash_one(key);
        (hash, (hash >> 32) as usize % SHARDS)
    }
}
