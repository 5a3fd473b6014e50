//! This solver, run as a library.

use anyhow::Context;
use dots_solver::{Limits, Options, Solver};

use crate::Racer;
use crate::events::{Case, RaceFinding, RaceWork};

/// What the program keeps back from `--memory` for itself.
const PROGRAM_MIB: u64 = 6;

pub struct Ours {
    name: &'static str,
    options: Options,
    batch_solver: Solver,
}

impl Ours {
    pub fn new(name: &'static str, options: Options) -> Self {
        Self { name, options, batch_solver: Solver::with_options(options) }
    }
}

impl Racer for Ours {
    fn name(&self) -> &str {
        self.name
    }

    fn run(&mut self, job: RaceWork, row: &Case) -> anyhow::Result<Option<(RaceFinding, f64)>> {
        let solver = match job {
            RaceWork::Batch => &mut self.batch_solver,
            RaceWork::ValueWithin(mib) => {
                &mut Solver::with_options(Options { memory: (mib - PROGRAM_MIB) << 20, ..self.options })
            }
            _ => &mut Solver::with_options(self.options),
        };
        let (answer, elapsed) = match job {
            RaceWork::EveryLine => {
                let analysis = solver.analyze(&row.position, &Limits::none());
                let values =
                    analysis.lines.iter().map(|entry| Some((entry.line.to_string(), entry.bounds.exact()?)));
                (values.collect::<Option<_>>().map(RaceFinding::Lines), analysis.solution.elapsed)
            }
            RaceWork::Review => {
                let review = solver.review(&row.game()?, &Limits::none());
                let losses = review.moves.iter().map(|entry| entry.loss());
                (losses.collect::<Option<_>>().map(RaceFinding::Losses), review.elapsed)
            }
            _ => {
                let solution = solver.solve(&row.position, &Limits::none());
                (solution.value().map(RaceFinding::Value), solution.elapsed)
            }
        };
        Ok(Some((answer.context("a search without limits was cut short")?, elapsed.as_secs_f64())))
    }
}
