//! Writes standard output, and a file whole or not at all.

use std::fs;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;

use anyhow::{Context, anyhow};
use atomic_write_file::AtomicWriteFile;

use crate::exit::bad_input;

/// Gives `write` a buffer for standard output, and flushes it.
pub fn print(write: impl FnOnce(&mut BufWriter<StdoutLock>) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out)?;
    Ok(out.flush()?)
}

/// The `--force` flag of every command that writes a file.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct OverwriteArgs {
    /// Replace the output file if it exists [default: refuse]
    #[arg(long)]
    force: bool,
}

impl OverwriteArgs {
    /// Fails if [`Self::write`] would. Call it before long work, so that the work is not wasted.
    pub fn check(self, path: &Path) -> anyhow::Result<()> {
        self.refuse_taken(path)?;
        if is_stream(path) { Ok(()) } else { draft_of(path).map(drop).with_context(|| cannot_write(path)) }
    }

    /// Writes the file atomically. Without `--force`, a file that exists is bad input.
    pub fn write(self, path: &Path, contents: &[u8]) -> anyhow::Result<()> {
        self.refuse_taken(path)?;
        let written = if is_stream(path) { fs::write(path, contents) } else { replace(path, contents) };
        written.with_context(|| cannot_write(path))
    }

    fn refuse_taken(self, path: &Path) -> anyhow::Result<()> {
        let name = path.display();
        if path == "-" {
            Err(bad_input(anyhow!("standard output is taken here; give the name of a file")))
        } else if path.is_dir() {
            Err(bad_input(anyhow!("{name} is a folder; give the name of a file")))
        } else if !self.force && path.symlink_metadata().is_ok() && !is_stream(path) {
            Err(bad_input(anyhow!("{name} already exists; add --force to replace it")))
        } else {
            Ok(())
        }
    }
}

/// Writes a file atomically, over any that is there. A link stays a link, and a file keeps its permissions.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    replace_with(path, |file| file.write_all(contents))
}

/// [`replace`] for contents that are too large to hold in memory.
pub fn replace_with(path: &Path, write: impl FnOnce(&mut fs::File) -> io::Result<()>) -> io::Result<()> {
    let mut draft = draft_of(path)?;
    write(draft.as_file_mut())?;
    draft.commit()
}

/// On Linux the draft has no name until it is whole, so even a kill leaves nothing behind.
fn draft_of(path: &Path) -> io::Result<AtomicWriteFile> {
    AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))
}

/// A pipe or a device holds nothing to lose, and a rename would put a file in its place.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
