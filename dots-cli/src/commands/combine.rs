//! `dots combine`.

use std::path::PathBuf;

use anyhow::Context;
use dots_solver::split::Combiner;

use crate::exit::{Status, bad_input};
use crate::input::{GameArgs, Source, SourceLine};
use crate::solving::question::Answer;
use crate::solving::{self, json};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// The output of `solve --batch --json` on the parts, in any order; - is standard input
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    results: Vec<PathBuf>,

    /// Print one JSON object [default: text]
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let game = self.game.read()?;
        let mut combiner = Combiner::new(solving::solvable(&game)?);
        for path in &self.results {
            let source = Source::open(path)?;
            let name = source.name().to_owned();
            for line in source.records() {
                let SourceLine { number, text } = line?;
                let added = text.map_err(Into::into).and_then(|text| add(&mut combiner, &text));
                added.with_context(|| format!("{name}, line {number}")).map_err(bad_input)?;
            }
        }
        let answer = Answer::of_value(combiner.solution().map_err(bad_input)?);
        answer.print(&game, self.json)?;
        Ok(if answer.complete { Status::Done } else { Status::Limited })
    }
}

fn add(combiner: &mut Combiner, text: &str) -> anyhow::Result<()> {
    let (part, result) = json::read_result(text)?;
    Ok(combiner.add(&part, result)?)
}
