//! Files that are written whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, anyhow};
use atomic_write_file::AtomicWriteFile;

use super::target::{Existing, PlainFile, Target, cannot_write, follow_links};
use crate::exit::bad_input;

/// A path that this run may write, once or many times. Each write replaces the last in a single step.
pub struct WholeFile(Target);

impl WholeFile {
    /// Fails if the path may not be written, or its folder cannot take a file.
    pub fn claim(path: &Path, existing: Existing) -> anyhow::Result<Self> {
        let target = Target::claim(path, existing)?;
        if target.held().is_some() && existing == Existing::Refuse {
            return Err(bad_input(anyhow!("{} already exists; add --force to replace it", path.display())));
        }
        if let Target::File(file) = &target {
            draft(&file.place).with_context(|| cannot_write(path))?;
        }
        Ok(Self(target))
    }

    /// The file as it was found or last written. A stream has none.
    pub fn file(&self) -> Option<&File> {
        self.0.held()
    }

    pub fn is_stream(&self) -> bool {
        matches!(self.0, Target::Stream(_))
    }

    /// The path as the user gave it.
    pub fn path(&self) -> &Path {
        self.0.name()
    }

    pub fn write(&mut self, contents: &[u8]) -> anyhow::Result<()> {
        self.write_with(|file| file.write_all(contents))
    }

    /// [`Self::write`] for contents that are too large to hold in memory.
    pub fn write_with(&mut self, write: impl FnOnce(&mut File) -> io::Result<()>) -> anyhow::Result<()> {
        match &mut self.0 {
            Target::Stream(stream) => stream.write(write),
            Target::File(file) => put_in_place(file, write),
        }
    }
}

fn put_in_place(file: &mut PlainFile, write: impl FnOnce(&mut File) -> io::Result<()>) -> anyhow::Result<()> {
    let failure = cannot_write(&file.name);
    let filled = draft(&file.place).and_then(|mut draft| {
        write(draft.as_file_mut())?;
        draft.sync_all()?;
        Ok((draft.try_clone()?, draft))
    });
    let (successor, draft) = filled.with_context(|| failure.clone())?;
    // The draft is locked before it takes the old file's place, so the path is never free for another writer.
    successor.try_lock().ok();
    file.secure()?;
    draft.commit().context(failure)?;
    file.held = Some(successor);
    Ok(())
}

/// Writes a file of the program's own, whose path no user chose and whose caller keeps other writers away.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut draft = draft(&follow_links(path)?)?;
    draft.write_all(contents)?;
    draft.commit()
}

/// The draft gets the old file's permissions. On Linux it has no name yet, so even a kill leaves nothing behind.
fn draft(place: &Path) -> io::Result<AtomicWriteFile> {
    AtomicWriteFile::options().read(true).open(place)
}
