//! All that depends on the host: the clock, the table's memory, threads and the size of the machine.
//!
//! The rest of the crate is the same on an operating system and as WebAssembly in a browser.

#[cfg(target_os = "linux")]
mod cgroup;
#[cfg(any(target_family = "wasm", test))]
mod heap;
#[cfg(not(target_family = "wasm"))]
mod machine;
#[cfg(not(target_family = "wasm"))]
mod pages;
mod threads;

use std::sync::atomic::AtomicU64;
#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::Instant;

#[cfg(target_family = "wasm")]
pub(crate) use web_time::Instant;

#[cfg(target_family = "wasm")]
pub(crate) use self::heap::Arena;
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::machine::{free_memory, has_spare_memory};
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::pages::Arena;
pub(crate) use self::threads::{CallingThread, alongside, cores, fan_out};

/// The unit of an [`Arena`].
#[derive(Default)]
#[repr(C, align(64))]
pub(crate) struct CacheLine(pub(crate) [AtomicU64; 8]);

impl CacheLine {
    /// Starts to bring the line into the cache, on processors where stable Rust can ask for that.
    #[inline(always)]
    pub(crate) fn prefetch(&self) {
        #[cfg(target_arch = "x86_64")]
        #[expect(unsafe_code)]
        // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program can see.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(self).cast());
        }
    }
}

/// A browser does not tell, so this is what a small phone can give.
#[cfg(target_family = "wasm")]
pub(crate) fn free_memory() -> Option<u64> {
    Some(64 << 20)
}

/// In a browser an arena owns all of its memory from the start.
#[cfg(target_family = "wasm")]
pub(crate) fn has_spare_memory() -> bool {
    true
}

/// The sizes to ask for in turn, until the host grants one.
fn halvings(lines: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(lines), |lines| Some(lines / 2)).take_while(|&lines| lines > 0)
}
