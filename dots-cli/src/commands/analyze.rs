//! `dots analyze`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use dots_app::study::{AnalysisReport, NimReport, Ranking};

use dots_app::drawing::analysis_svg;
use dots_solver::{Analysis, Reach};

use crate::exit::Status;
use crate::input::GameArgs;
use crate::interrupt::is_interrupted;
use crate::message::note;
use crate::output::{OverwriteArgs, print};
use crate::solving::checkpoint::CheckpointArgs;
use crate::solving::{self, SearchArgs, effort, json, nim, progress, reach};

/// The most time for the estimate of a position that is not solved.
const ESTIMATE_TIME: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// First find the Nimstring values and the lines that win control [default: only the score]
    #[arg(long)]
    nim: bool,

    /// Also draw the board with its chains and values [default: no drawing]
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    overwrite: OverwriteArgs,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    checkpoint: CheckpointArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let game = self.game.read()?;
        let position = solving::solvable(&game)?;
        let mut svg = self.svg.as_deref().map(|path| self.overwrite.claim(path)).transpose()?;
        let checkpoint = self.checkpoint.claim(position)?;
        let options = self.search.resources.options();
        let mut limits = self.search.limits();
        let reach = reach::announce(position, &limits, note);

        let nim = self.nim.then(|| nim::find(position, reach, &limits, options.memory)).transpose()?;
        if let Some(report) = &nim {
            limits = limits.after(report.elapsed, report.nodes);
            if !self.search.json {
                print(|out| Ok(write!(out, "{}", NimReport::from(report).page(position))?))?;
            }
        }
        let mut solver = solving::lasting_solver(options);
        let spare = solving::time_for_estimates(limits.time, ESTIMATE_TIME);
        let limits = checkpoint.resume(&mut solver, limits)?;
        let analyze = |limits: &_| match reach {
            Reach::OutOfReach => Analysis::unsearched(position),
            _ => solver.analyze(position, limits),
        };
        let analysis = progress::with_bar(limits.after(spare, 0), progress::of_position(*position), analyze);
        let saved = checkpoint.save(&solver);
        let mut ranking = None;
        if analysis.solution.value().is_none() && !is_interrupted() {
            ranking = Ranking::search(&mut solver, position, &self.search.limits().with_time(spare));
        }
        let mut report = AnalysisReport::new(&game, &analysis, ranking.as_ref());
        report.nim = nim.as_ref().map(NimReport::from);

        // Each output is tried, so that a fault in one does not lose the work.
        let drawn = svg.as_mut().map_or(Ok(()), |svg| svg.write(analysis_svg(&game, &report).as_bytes()));
        let printed = print(|out| match self.search.json {
            true => json::write_line(out, &report),
            false => {
                write!(out, "{report}")?;
                Ok(effort::write_effort(out, report.solution.nodes, report.solution.seconds)?)
            }
        });
        saved.and(drawn).and(printed)?;
        Ok(solving::status(analysis.is_complete() && nim.is_none_or(|report| report.winning_lines.is_some())))
    }
}
