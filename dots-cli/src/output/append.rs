//! Files that grow as the work goes on.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, anyhow};

use super::target::{Existing, Target, cannot_write};
use crate::exit::bad_input;

/// A path that this run appends to. What is there stays as it was until [`Self::begin`].
pub struct AppendFile(Target);

impl AppendFile {
    /// Fails if the path may not be written. An empty file counts as none, since it holds nothing to lose.
    pub fn claim(path: &Path, existing: Existing) -> anyhow::Result<Self> {
        let claimed = Self(Target::claim(path, existing)?);
        let is_used = claimed.file().is_some_and(|file| file.metadata().is_ok_and(|found| found.len() > 0));
        if is_used && existing == Existing::Refuse {
            let name = path.display();
            return Err(bad_input(anyhow!(
                "{name} exists; add --resume to go on with it, or --force to replace it"
            )));
        }
        Ok(claimed)
    }

    /// The path as the user gave it.
    pub fn path(&self) -> &Path {
        self.0.name()
    }

    /// The locked file, for reading it or cutting off a damaged end. A stream has none, and a new file has none
    /// before [`Self::begin`].
    pub fn file(&self) -> Option<&File> {
        self.0.held()
    }

    /// Makes a new file, empties one that is to be replaced, or opens a stream.
    pub fn begin(&mut self) -> anyhow::Result<()> {
        let failure = cannot_write(self.path());
        match &mut self.0 {
            Target::Stream(stream) => stream.write(|_| Ok(())),
            Target::File(file) if file.existing == Existing::Replace => {
                file.secure()?.set_len(0).context(failure)
            }
            Target::File(file) => file.secure().map(drop),
        }
    }

    /// Adds to the end, with no buffer, so that a kill can harm only these bytes.
    pub fn append(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        match &mut self.0 {
            Target::Stream(stream) => stream.write(|file| file.write_all(bytes)),
            Target::File(file) => {
                let mut held = file.held.as_ref().expect("the file has begun");
                held.write_all(bytes).with_context(|| cannot_write(&file.name))
            }
        }
    }

    /// Waits until all is on the disk.
    pub fn close(self) -> anyhow::Result<()> {
        self.file().map_or(Ok(()), File::sync_data).with_context(|| cannot_write(self.path()))
    }
}
