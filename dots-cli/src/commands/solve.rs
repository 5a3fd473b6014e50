//! `dots solve`.

use std::path::PathBuf;

use dots_engine::{Game, Position};
use dots_solver::{Limits, Reach, Solution, Solver};

use crate::exit::Status;
use crate::input::{GameArgs, Source};
use crate::message::note;
use crate::solving::checkpoint::CheckpointArgs;
use crate::solving::question::{Answer, Question};
use crate::solving::{self, SearchArgs, batch, progress, reach};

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
            return batch::run(Solving { reader, question, json: search.json }, search, Source::open(&path)?);
        }
        let game = reader.read()?;
        let position = solving::solvable(&game)?;
        let checkpoint = checkpoint.claim(position)?;
        let limits = search.limits();
        let reach = reach::announce(position, &limits, note);
        let mut solver = solving::lasting_solver(search.resources.options());
        let limits = checkpoint.resume(&mut solver, limits)?;
        let ask = |limits: &_| question.ask(&mut solver, position, reach, limits);
        let answer = progress::with_bar(limits, progress::of_position(*position), ask);
        let saved = checkpoint.save(&solver);
        saved.and(answer.print(&game, search.json))?;
        Ok(solving::status(answer.complete))
    }
}

/// `solve` for each line of a batch.
struct Solving {
    reader: GameArgs,
    question: Question,
    json: bool,
}

impl batch::Task for Solving {
    type Request = Game;
    type Answer = Answer;

    fn read(&self, line: &str, number: usize) -> anyhow::Result<Game> {
        let game = self.reader.parse_line(line, number)?;
        solving::solvable(&game)?;
        Ok(game)
    }

    fn position(game: &Game) -> &Position {
        game.position()
    }

    fn search(&self, solver: &mut Solver, game: &Game, reach: Reach, limits: &Limits) -> Answer {
        self.question.ask(solver, game.position(), reach, limits)
    }

    fn solution(answer: &mut Answer) -> &mut Solution {
        &mut answer.solution
    }

    fn is_complete(answer: &Answer) -> bool {
        answer.complete
    }

    fn write(&self, out: &mut Vec<u8>, _: &mut Solver, game: &Game, answer: Answer) -> anyhow::Result<()> {
        if self.json { answer.write_json(out, game) } else { Ok(answer.write_row(out, game)?) }
    }
}
