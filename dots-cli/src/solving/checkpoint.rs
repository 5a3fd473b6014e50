//! The `--checkpoint` flag: a file that lets a long search outlive the program.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use dots_engine::Position;
use dots_solver::{Checkpoint, Limits, Solver};

use crate::exit::bad_input;
use crate::interrupt;
use crate::message::note;
use crate::output::replace_with;

#[derive(clap::Args, Clone, Debug)]
pub struct CheckpointArgs {
    /// Save the work here now and then and at the end, and go on from it if it exists [default: save nothing]
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

impl CheckpointArgs {
    /// Teaches the solver what the file holds, and returns limits that keep it up to date. A new file is written
    /// at once, so that a folder that cannot take it is found before the work is done.
    pub fn resume(&self, solver: &mut Solver, position: &Position, limits: Limits) -> anyhow::Result<Limits> {
        let Some(path) = self.checkpoint.clone() else { return Ok(limits) };
        interrupt::also_on_termination();
        let refusal =
            |cause: anyhow::Error| bad_input(cause.context(format!("cannot resume from {}", path.display())));
        match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => self.save(solver, position)?,
            Ok(found) if !found.is_file() => return Err(refusal(anyhow!("it is not a plain file"))),
            _ => {
                let file = File::open(&path).map_err(|error| refusal(error.into()))?;
                solver.restore(position, file).map_err(|error| refusal(error.into()))?;
            }
        }
        Ok(limits.with_checkpoints(move |checkpoint| {
            if let Err(error) = write(&path, checkpoint) {
                note(&format!("{error:#}; the search goes on, and the last checkpoint stays"));
            }
        }))
    }

    pub fn save(&self, solver: &Solver, position: &Position) -> anyhow::Result<()> {
        self.checkpoint.iter().try_for_each(|path| write(path, solver.checkpoint(position)))
    }
}

fn write(path: &Path, checkpoint: Checkpoint) -> anyhow::Result<()> {
    replace_with(path, |file| checkpoint.write_to(file))
        .with_context(|| format!("cannot write {}", path.display()))
}
