//! `dots solve`.

use std::path::PathBuf;

use crate::exit::Status;
use crate::input::{GameArgs, Source};
use crate::message::note;
use crate::solving::batch::Batch;
use crate::solving::checkpoint::CheckpointArgs;
use crate::solving::question::Question;
use crate::solving::{self, SearchArgs, progress, reach};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// Solve the position on each line of a file, or of standard input for - [default: only POSITION]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "checkpoint"])]
    batch: Option<PathBuf>,

    #[command(flatten)]
    question: Question,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    checkpoint: CheckpointArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let Self { game: reader, batch, question, search, checkpoint } = self;
        if let Some(path) = batch {
            return Batch::new(reader, question, search).run(Source::open(&path)?);
        }
        let game = reader.read()?;
        let position = solving::solvable(&game)?;
        let checkpoint = checkpoint.claim()?;
        let limits = search.limits();
        let reach = reach::announce(position, &limits, note);
        let mut solver = solving::lasting_solver(search.resources.options());
        let limits = checkpoint.resume(&mut solver, position, limits)?;
        let ask = |limits: &_| question.ask(&mut solver, position, reach, limits);
        let answer = progress::with_bar(limits, progress::of_position(*position), ask);
        let saved = checkpoint.save(&solver, position);
        saved.and(answer.print(&game, search.json))?;
        Ok(solving::status(answer.complete))
    }
}
