//! `dots solve`.

use std::path::PathBuf;

use anyhow::Context;
use dots_engine::{Game, Position};
use dots_solver::{Limits, Reach, Solution, Solver};

use crate::exit::Status;
use crate::input::{GameArgs, Source};
use crate::message::note;
use crate::solving::checkpoint::CheckpointArgs;
use crate::solving::question::{QuestionArgs, SolveResult};
use crate::solving::{self, SearchArgs, batch, progress, reach};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// Solve the position or test on each line of a file, or of standard input for - [default: only POSITION]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "checkpoint"])]
    batch: Option<PathBuf>,

    #[command(flatten)]
    question: QuestionArgs,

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
    question: QuestionArgs,
    json: bool,
}

/// A position, and for a test such as `4x4 f5 >= 2`, the margin that it asks about.
struct SolveRequest {
    game: Game,
    margin: Option<i32>,
}

impl batch::BatchTask for Solving {
    type Request = SolveRequest;
    type Answer = SolveResult;

    fn read(&self, line: &str, number: usize) -> anyhow::Result<SolveRequest> {
        let (text, margin) = split_margin(line)?;
        let game = self.reader.parse_line(text, number)?;
        solving::solvable(&game)?;
        Ok(SolveRequest { game, margin })
    }

    fn position(request: &SolveRequest) -> &Position {
        request.game.position()
    }

    fn search(
        &self,
        solver: &mut Solver,
        request: &SolveRequest,
        reach: Reach,
        limits: &Limits,
    ) -> SolveResult {
        self.question.or_test(request.margin).ask(solver, request.game.position(), reach, limits)
    }

    fn solution(answer: &mut SolveResult) -> &mut Solution {
        &mut answer.solution
    }

    fn is_complete(answer: &SolveResult) -> bool {
        answer.complete
    }

    fn write(&self, out: &mut Vec<u8>, request: &SolveRequest, answer: SolveResult) -> anyhow::Result<()> {
        let game = &request.game;
        if self.json { answer.write_json(out, game) } else { Ok(answer.write_row(out, game)?) }
    }
}

/// Takes the `>= MARGIN` off the end of a test. In a line of JSON, those signs can only be part of a name.
fn split_margin(line: &str) -> anyhow::Result<(&str, Option<i32>)> {
    let Some((text, margin)) = line.rsplit_once(">=").filter(|_| !line.starts_with('{')) else {
        return Ok((line, None));
    };
    let margin = margin.trim().parse().ok().context("after >= comes a margin, such as 2 or -1")?;
    Ok((text.trim_end(), Some(margin)))
}
