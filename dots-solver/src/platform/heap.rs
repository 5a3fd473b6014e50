//! The table's memory on a host without virtual memory.

use super::{CacheLine, halvings};

/// What an arena leaves for other allocations, whose failure would end the program.
const HEADROOM_BYTES: usize = 4 << 20;

/// Cache lines that start as zeros. Room for all of them is allocated at once, because WebAssembly never gives
/// memory back: moving to a larger block would keep the old one as well.
pub(crate) struct Arena(Vec<CacheLine>);

impl Arena {
    /// Room for `most` lines. A host that refuses so many is asked for half.
    pub(crate) fn reserve(most: usize) -> Self {
        let mut headroom = Vec::<u8>::new();
        headroom.try_reserve_exact(HEADROOM_BYTES).ok();
        let mut lines = Vec::new();
        halvings(most).find(|&count| lines.try_reserve_exact(count).is_ok());
        drop(std::hint::black_box(headroom));
        // A single line is as likely to be granted as any other small allocation.
        lines.reserve_exact(1);
        Self(lines)
    }

    pub(crate) fn capacity(&self) -> usize {
        self.0.capacity()
    }

    /// Puts `len` lines in use, or all that there is room for.
    pub(crate) fn extend_to(&mut self, len: usize) {
        self.0.resize_with(len.clamp(self.0.len(), self.capacity()), CacheLine::default);
    }

    /// The lines in use.
    #[inline(always)]
    pub(crate) fn lines(&self) -> &[CacheLine] {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;

    #[test]
    fn a_refused_size_is_halved_until_it_is_granted() {
        let mut arena = Arena::reserve(usize::MAX);
        assert!((1000..usize::MAX / 64).contains(&arena.capacity()));
        arena.extend_to(10);
        arena.lines()[9].0[7].store(1, Relaxed);
        arena.extend_to(1000);
        let words = arena.lines().iter().flat_map(|line| &line.0);
        assert_eq!(words.map(|word| word.load(Relaxed)).sum::<u64>(), 1);
    }

    #[test]
    fn an_arena_never_outgrows_its_room() {
        let mut arena = Arena::reserve(100);
        arena.extend_to(1000);
        assert_eq!(arena.lines().len(), 100);
    }
}
