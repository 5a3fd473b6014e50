//! The `--checkpoint` flag: a file that lets a long search outlive the program.

use std::fs::File;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::anyhow;
use dots_engine::Position;
use dots_solver::{Checkpoint, Limits, Solver};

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
    /// Takes the file for this run alone.
    pub fn claim(&self) -> anyhow::Result<CheckpointFile> {
        let file =
            self.checkpoint.as_deref().map(|path| WholeFile::claim(path, Existing::Resume)).transpose()?;
        if let Some(stream) = file.as_ref().filter(|file| file.is_stream()) {
            return Err(cannot_resume(stream, anyhow!("it is not a plain file")));
        }
        Ok(CheckpointFile(file.map(|file| Arc::new(Mutex::new(file)))))
    }
}

/// The file of `--checkpoint`. Without that flag, its methods do nothing.
#[derive(Clone)]
pub struct CheckpointFile(Option<Arc<Mutex<WholeFile>>>);

impl CheckpointFile {
    /// Teaches the solver what the file holds, and returns limits that keep it up to date. A new file is written
    /// at once, which keeps other runs away from it.
    pub fn resume<'a>(
        &self,
        solver: &mut Solver,
        position: &Position,
        limits: Limits<'a>,
    ) -> anyhow::Result<Limits<'a>> {
        let Some(mut output) = self.output() else { return Ok(limits) };
        interrupt::also_on_termination();
        match earlier(&output) {
            Some(file) => {
                solver.restore(position, file).map_err(|error| cannot_resume(&output, error.into()))?;
            }
            None => write(&mut output, solver.checkpoint(position))?,
        }
        let file = self.clone();
        Ok(limits.with_checkpoints(move |checkpoint| {
            if let Some(Err(error)) = file.output().map(|mut output| write(&mut output, checkpoint)) {
                note(&format!("{error:#}; the search goes on, and the last checkpoint stays"));
            }
        }))
    }

    pub fn save(&self, solver: &Solver, position: &Position) -> anyhow::Result<()> {
        self.output().map_or(Ok(()), |mut output| write(&mut output, solver.checkpoint(position)))
    }

    fn output(&self) -> Option<MutexGuard<'_, WholeFile>> {
        self.0.as_ref().map(|output| output.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// The checkpoint that is there. An empty file, such as `mktemp` makes, is none.
fn earlier(output: &WholeFile) -> Option<&File> {
    output.file().filter(|file| !file.metadata().is_ok_and(|found| found.len() == 0))
}

fn write(output: &mut WholeFile, checkpoint: Checkpoint) -> anyhow::Result<()> {
    output.write_with(|file| checkpoint.write_to(file))
}

fn cannot_resume(output: &WholeFile, cause: anyhow::Error) -> anyhow::Error {
    bad_input(cause.context(format!("cannot resume from {}", output.path().display())))
}
