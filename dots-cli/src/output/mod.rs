//! Everything that the program writes: standard output, whole files and files that grow.
//!
//! A command claims each path before it starts its work. [`target`] decides what the path is and whether it
//! may be written, and a [`WholeFile`] or an [`AppendFile`] then writes it.

mod append;
mod target;
mod uses;
mod whole;

use std::io::{self, BufWriter, Write};
use std::path::Path;

pub use self::append::AppendFile;
pub use self::target::Existing;
pub use self::uses::{is_standard_output, note_input, note_standard_input};
pub use self::whole::{WholeFile, replace};
use crate::interrupt::waiting_for_reader;

/// Gives `write` a buffer for standard output, and flushes it.
pub fn print(write: impl FnOnce(&mut BufWriter<StandardOutput>) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let mut out = BufWriter::new(StandardOutput(io::stdout().lock()));
    write(&mut out)?;
    Ok(out.flush()?)
}

/// Standard output, on which a reader that has stalled cannot keep a signal from ending the program.
pub struct StandardOutput(io::StdoutLock<'static>);

impl Write for StandardOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        waiting_for_reader(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        waiting_for_reader(|| self.0.flush())
    }
}

/// The `--force` flag of every command that writes a file.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct OverwriteArgs {
    /// Replace the output file if it exists [default: refuse]
    #[arg(long)]
    force: bool,
}

impl OverwriteArgs {
    /// Claims a path for a file that is written later. Call it before long work, so that none is wasted.
    pub fn claim(self, path: &Path) -> anyhow::Result<WholeFile> {
        WholeFile::claim(path, if self.force { Existing::Replace } else { Existing::Refuse })
    }

    /// Claims a path and writes it at once.
    pub fn write(self, path: &Path, contents: &[u8]) -> anyhow::Result<()> {
        self.claim(path)?.write(contents)
    }
}
