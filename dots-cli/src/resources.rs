//! The flags that share out the machine.

use std::num::NonZeroUsize;

use bytesize::{ByteSize, KIB, MIB};
use dots_solver::Options;

use crate::message::note;

const MAX_THREADS: usize = 1024;
/// The program's code, its libraries and its heap.
const PROGRAM_BYTES: u64 = 5 * MIB;
/// A thread's stack and its share of the heap.
const THREAD_BYTES: u64 = 256 * KIB;
/// The table of a cap that the program alone would fill.
const SMALL_TABLE_BYTES: u64 = 256 * KIB;

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct ResourceArgs {
    /// Threads to search with [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<NonZeroUsize>,

    /// The most memory to use, such as 512MiB [default: up to half of what is free]
    #[arg(long, value_name = "SIZE")]
    memory: Option<ByteSize>,
}

pub fn parse_threads(text: &str) -> Result<NonZeroUsize, String> {
    let count = text.parse().ok().filter(|count: &NonZeroUsize| count.get() <= MAX_THREADS);
    count.ok_or_else(|| format!("expected a number from 1 to {MAX_THREADS}"))
}

impl ResourceArgs {
    /// The solver's share. `--memory` caps the whole process, so the table gets what the program leaves.
    pub fn options(self) -> Options {
        self.options_beside(0)
    }

    /// The solver's share, when the command keeps this many bytes of its own for each thread.
    pub fn options_beside(self, bytes_per_thread: u64) -> Options {
        let threads = self.threads.unwrap_or_else(|| Options::default().threads);
        let Some(cap) = self.memory else { return Options { threads, ..Options::default() } };
        let own = PROGRAM_BYTES + threads.get() as u64 * (THREAD_BYTES + bytes_per_thread);
        if cap.as_u64() < own {
            let own = ByteSize(own);
            note(&format!("dots itself may use {own}, so --memory {cap} leaves only a tiny, slow table"));
        }
        let memory = cap.as_u64().saturating_sub(own).max(cap.as_u64().min(SMALL_TABLE_BYTES));
        Options { threads, memory }
    }
}
