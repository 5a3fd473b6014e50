//! The `--checkpoint` flag: a file that lets a long search outlive the program.

use std::fs::File;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::anyhow;
use dots_engine::Position;
use dots_solver::{Checkpoint, CheckpointError, Limits, Solver};

use crate::exit::bad_input;
use crate::interrupt;
use crate::message::note;
use crate::output::{Existing, WholeFile};

#[derive(clap::Args, Clone, Debug)]
pub struct CheckpointArgs {
    /// Save the work here now and then and at the end, and go on from it if it exists [default: save nothing]
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

impl CheckpointArgs {
    pub fn is_given(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// Takes the file for this run alone.
    pub fn claim(&self, position: &Position) -> anyhow::Result<CheckpointFile> {
        let Some(path) = &self.checkpoint else { return Ok(CheckpointFile(None)) };
        let output = WholeFile::claim(path, Existing::Resume)?;
        if output.is_stream() {
            return Err(cannot_resume(&output, anyhow!("it is not a plain file")));
        }
        // An empty file, such as `mktemp` makes, is no checkpoint yet.
        let found = output.file().filter(|file| !file.metadata().is_ok_and(|found| found.len() == 0));
        let earlier = found.map(File::try_clone).transpose()?;
        Ok(CheckpointFile(Some(Mutex::new(CheckpointWriter { output, earlier, position: *position }))))
    }
}

/// The file of `--checkpoint`. Without that flag, its methods do nothing.
pub struct CheckpointFile(Option<Mutex<CheckpointWriter>>);

impl CheckpointFile {
    /// Teaches the solver what the file holds, and returns limits that keep it up to date. A new file is written
    /// at once, which keeps other runs away from it.
    pub fn resume<'a>(&'a self, solver: &mut Solver, limits: Limits<'a>) -> anyhow::Result<Limits<'a>> {
        let Some(mut saver) = self.saver() else { return Ok(limits) };
        interrupt::also_on_termination();
        let position = saver.position;
        match &saver.earlier {
            Some(file) => {
                solver
                    .restore(&position, file)
                    .map_err(|error| cannot_resume(&saver.output, error.into()))?;
            }
            None => saver.write(solver.checkpoint(&position))?,
        }
        Ok(limits.with_checkpoints(|checkpoint| {
            if let Some(Err(error)) = self.saver().map(|mut saver| saver.write(checkpoint)) {
                note(&format!("{error:#}; the search goes on, and the last checkpoint stays"));
            }
        }))
    }

    pub fn save(&self, solver: &Solver) -> anyhow::Result<()> {
        let Some(mut saver) = self.saver() else { return Ok(()) };
        let position = saver.position;
        saver.write(solver.checkpoint(&position))
    }

    fn saver(&self) -> Option<MutexGuard<'_, CheckpointWriter>> {
        self.0.as_ref().map(|saver| saver.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

struct CheckpointWriter {
    output: WholeFile,
    /// The checkpoint as this run found it. It stays readable after a newer one has taken its name.
    earlier: Option<File>,
    position: Position,
}

impl CheckpointWriter {
    fn write(&mut self, checkpoint: Checkpoint) -> anyhow::Result<()> {
        let checkpoint = checkpoint.for_position(&self.position);
        self.output.write_with(|file| {
            match self.earlier.as_ref().map(|earlier| checkpoint.write_merged(earlier, &mut *file)) {
                Some(Ok(())) => Ok(()),
                Some(Err(CheckpointError::Io(error))) => Err(error),
                // If something has written over the earlier file, this run's own work is still worth saving.
                Some(Err(_)) | None => checkpoint.write_to(file),
            }
        })
    }
}

fn cannot_resume(output: &WholeFile, cause: anyhow::Error) -> anyhow::Error {
    bad_input(cause.context(format!("cannot resume from {}", output.path().display())))
}
