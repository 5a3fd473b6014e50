//! `dots split`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{RangedU64ValueParser, TypedValueParser};
use dots_engine::Position;
use dots_solver::split::{Aim, MAX_POSITIONS, RoundOptions, sample, split};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use crate::exit::{Status, bad_input};
use crate::input::GameArgs;
use crate::message::note;
use crate::output::print;
use crate::seed;
use crate::solving::question::AimArgs;
use crate::solving::{self, results};

const DEFAULT_JOBS: NonZeroUsize = NonZeroUsize::new(16).unwrap();

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// List the tests of the next round, in up to N jobs [default: 16 in a round; else every part, to solve in full]
    #[arg(long, value_name = "N", value_parser = count())]
    jobs: Option<NonZeroUsize>,

    /// The results of the earlier rounds, in files or folders; - is standard input [default: none]
    #[arg(long, value_name = "FILE", num_args = 1..)]
    results: Vec<PathBuf>,

    #[command(flatten)]
    aim: AimArgs,

    /// How many lines ahead the parts lie, and the tests at least; each one more gives many times as many
    #[arg(long, value_name = "LINES", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    depth: u8,

    /// List N of the tests at that depth, picked at random, and estimate how many there are [default: all]
    #[arg(long, value_name = "N", value_parser = count(), conflicts_with_all = ["jobs", "results"])]
    sample: Option<NonZeroUsize>,

    /// Pick the same sample on every run [default: a new one]
    #[arg(long, value_name = "N", requires = "sample")]
    seed: Option<u64>,
}

fn count() -> impl TypedValueParser<Value = NonZeroUsize> {
    RangedU64ValueParser::<usize>::new().range(1..=MAX_POSITIONS as u64).try_map(NonZeroUsize::try_from)
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let game = self.game.read()?;
        let position = solving::solvable(&game)?;
        if let Some(count) = self.sample {
            self.print_sample(position, count)?;
        } else if self.jobs.is_some() || !self.results.is_empty() || self.aim.aim() != Aim::Value {
            self.print_round(position)?;
        } else {
            let parts = split(position, self.depth.into()).map_err(bad_input)?;
            print(|out| Ok(parts.iter().try_for_each(|part| writeln!(out, "{part}"))?))?;
        }
        Ok(Status::Done)
    }

    /// A job is a paragraph under a comment, so that `solve --batch` can read one or all of them.
    fn print_round(&self, position: &Position) -> anyhow::Result<()> {
        let mut options = RoundOptions::new(self.aim.aim(), self.jobs.unwrap_or(DEFAULT_JOBS));
        options.depth = self.depth.into();
        let round = results::gather(position, &self.results)?.next_round(options).map_err(bad_input)?;
        if round.jobs.is_empty() {
            note("the proof is complete, and dots combine shows it");
        }
        print(|out| {
            for (number, tests) in (1..).zip(&round.jobs) {
                writeln!(out, "# job {number}")?;
                tests.iter().try_for_each(|test| writeln!(out, "{test}"))?;
                writeln!(out)?;
            }
            Ok(())
        })
    }

    fn print_sample(&self, position: &Position, count: NonZeroUsize) -> anyhow::Result<()> {
        let rng = &mut ChaCha20Rng::from_seed(seed::expand(self.seed));
        let found = sample(position, self.aim.aim(), self.depth.into(), count.get(), rng);
        print(|out| {
            let total = if found.total < 1e6 {
                format!("{:.0}", found.total)
            } else {
                format!("{:.1e}", found.total)
            };
            writeln!(out, "# {} of about {total} tests", found.tests.len())?;
            Ok(found.tests.iter().try_for_each(|test| writeln!(out, "{test}"))?)
        })
    }
}
