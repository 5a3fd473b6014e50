//! `dots analyze`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use dots_app::drawing::analysis_svg;
use dots_app::study::{AnalysisReport, NimReport};
use dots_engine::Game;
use dots_solver::{Limits, Reach};

use crate::exit::Status;
use crate::input::GameArgs;
use crate::interrupt::is_interrupted;
use crate::message::note;
use crate::output::{OverwriteArgs, print};
use crate::solving::checkpoint::CheckpointArgs;
use crate::solving::labels::Labelling;
use crate::solving::ranking::{self, Analyser, Findings, QUICK_LOOK};
use crate::solving::{self, SearchArgs, effort, json, nim, reach};

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |arg| arg.help("Stop after this long, such as 2s or 5min [default: a second, unless every value can be proven in some more]")))]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// Search until every value is proven, even if that takes hours [default: only if it takes seconds]
    #[arg(long)]
    exact: bool,

    /// First find the Nimstring values and the lines that win control [default: only the score]
    #[arg(long)]
    nim: bool,

    /// Analyse the position on each line of a file, or of standard input for - [default: only POSITION]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "checkpoint", "svg", "exact"])]
    batch: Option<PathBuf>,

    /// In a batch, number the lines as OpenSpiel's actions [default: only their names]
    #[arg(long, requires = "batch", conflicts_with = "position")]
    actions: bool,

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
        if let Some(path) = &self.batch {
            return Labelling {
                reader: self.game,
                search: self.search,
                nim: self.nim,
                actions: self.actions,
            }
            .run(path);
        }
        let game = self.game.read()?;
        let position = solving::solvable(&game)?;
        let mut svg = self.svg.as_deref().map(|path| self.overwrite.claim(path)).transpose()?;
        let checkpoint = self.checkpoint.claim(position)?;
        let options = self.search.resources.options();
        let mut limits = self.search.limits();
        let prefers_proofs = self.exact || self.checkpoint.is_given();
        let is_quick_look = limits.time.is_none() && !prefers_proofs && !ranking::is_short_search(position);
        let reach = match is_quick_look {
            true => reach::announce_if_out_of_reach(position, &limits, note),
            false => reach::announce(position, &limits, note),
        };

        // Nimstring gets its own time wherever the score is not expected to be found.
        let nim_reach = if is_quick_look { Reach::OutOfReach } else { reach };
        let nim = self.nim.then(|| nim::find(position, nim_reach, &limits, options.memory)).transpose()?;
        if let Some(report) = &nim {
            limits = limits.after(report.elapsed, report.nodes);
            if !self.search.json {
                print(|out| Ok(write!(out, "{}", NimReport::from(report).page(position))?))?;
            }
        }
        let mut solver = solving::lasting_solver(options);
        let limits = checkpoint.resume(&mut solver, limits)?;
        let mut analyser = Analyser { position, solver: &mut solver, options, prefers_proofs };
        let Findings { analysis, ranking } = match reach {
            Reach::OutOfReach => analyser.without_proofs(),
            _ if is_quick_look => analyser.run(limits.with_time(QUICK_LOOK), None),
            _ if limits.time.is_none() && !self.search.json && io::stdout().is_terminal() => {
                after_a_first_look(&game, analyser, limits)?
            }
            _ => analyser.run(limits, None),
        };
        let saved = checkpoint.save(&solver);
        let mut report = AnalysisReport::new(&game, &analysis, ranking.as_ref());
        report.nim = nim.as_ref().map(NimReport::from);

        // Each output is tried, so that a fault in one does not lose the work.
        let drawn = svg.as_mut().map_or(Ok(()), |svg| svg.write(analysis_svg(&game, &report).as_bytes()));
        let printed = print(|out| match self.search.json {
            true => json::write_line(out, &report),
            false => {
                write!(out, "{report}")?;
                if is_quick_look && reach != Reach::OutOfReach && !report.is_complete() {
                    writeln!(out, "--time-limit looks for longer, and --exact until every value is proven.")?;
                }
                Ok(effort::write_effort(out, report.solution.nodes, report.solution.seconds)?)
            }
        });
        saved.and(drawn).and(printed)?;
        Ok(solving::status(report.is_complete() && nim.is_none_or(|report| report.winning_lines.is_some())))
    }
}

/// Gives a person who would have to wait for the proofs the ranking to read meanwhile.
fn after_a_first_look(game: &Game, mut analyser: Analyser, limits: Limits) -> anyhow::Result<Findings> {
    let first = analyser.run(limits.clone().with_time(QUICK_LOOK), None);
    if first.analysis.is_complete() || is_interrupted() {
        return Ok(first);
    }
    let report = AnalysisReport::new(game, &first.analysis, first.ranking.as_ref());
    print(|out| Ok(writeln!(out, "{report}\nGoing on to the exact values. Ctrl-C stops the search.\n")?))?;
    Ok(analyser.run(limits, Some(first)))
}
