//! `dots combine`.

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use crate::exit::{Status, bad_input};
use crate::input::GameArgs;
use crate::output::print;
use crate::solving::question::{AimArgs, SolveResult};
use crate::solving::{self, json, results};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// The output of `solve --batch --json`, in files or folders, in any order; - is standard input
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    results: Vec<PathBuf>,

    #[command(flatten)]
    aim: AimArgs,

    /// Print one JSON object [default: text]
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Combined<T> {
    #[serde(flatten)]
    answer: T,
    another_round: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let game = self.game.read()?;
        let position = solving::solvable(&game)?;
        let solution = results::gather(position, &self.results)?.solution().map_err(bad_input)?;
        let answer = SolveResult::new(position, solution, self.aim);
        let another_round = !answer.complete;
        print(|out| {
            if self.json {
                return json::write_line(out, &Combined { answer: answer.fields(&game), another_round });
            }
            answer.write_page(out, position)?;
            Ok(writeln!(
                out,
                "{}",
                if another_round { "Another round is needed." } else { "The proof is complete." }
            )?)
        })?;
        Ok(if another_round { Status::Limited } else { Status::Done })
    }
}
