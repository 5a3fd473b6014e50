//! `dots review`.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::Context;
use dots_app::study::{GameInfo, ReviewReport, Reviewer};
use dots_engine::notation::Diagram;
use dots_solver::{Progress, Reach};

use crate::exit::Status;
use crate::input::GameArgs;
use crate::interrupt::is_interrupted;
use crate::message::note;
use crate::output::print;
use crate::play::screen;
use crate::solving::{self, SearchArgs, effort, games, json, progress, reach};

/// The most time for the estimates of all the positions that are not solved.
const ESTIMATE_TIME: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
#[command(mut_arg("position", |arg| arg.value_name("GAME")))]
#[command(mut_arg("time_limit", |arg| arg.help(format!("How long to work backwards in a game [default: {:?}]", Reviewer::DEFAULT_TIME))))]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    search: SearchArgs,

    /// Step through the game on screen [default: print the review]
    #[arg(long, conflicts_with_all = ["json", "time_limit", "all"])]
    step: bool,

    /// Review every game of the file, and sum up each player's mistakes [default: one game]
    #[arg(long)]
    all: bool,

    /// With --all, judge the lines from this many free lines on [default: 38 on 5x5]
    #[arg(long, value_name = "N", requires = "all")]
    free: Option<usize>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        if self.all {
            return games::review_all(self.game.all_games()?, self.free, self.search);
        }
        let reading = self.game.reading()?;
        if self.step {
            return screen::step_through(reading, self.search.resources.options());
        }
        let position = *solving::solvable(&reading.game)?;
        let info = GameInfo::from(&reading);
        let mut reviewer = Reviewer::new(reading.game, info).context("a dice game cannot be reviewed")?;

        let time = self.search.time_limit.unwrap_or(Reviewer::DEFAULT_TIME);
        let spare = solving::time_for_estimates(Some(time), ESTIMATE_TIME);
        reach::announce_if_out_of_reach(&position, &self.search.limits(), note);
        let limits = self.search.limits().with_time(time - spare);
        let options = self.search.resources.options();
        let mut solver = solving::lasting_solver(options);
        let started = Instant::now();
        let describe =
            move |_: &Progress| (started.elapsed().div_duration_f64(time), "working backwards".into());
        // No line can be judged before the last position is solved, and a long search will not end in the usual time.
        if self.search.time_limit.is_some() || Reach::of(&position) == Reach::Quick {
            progress::with_bar(limits, describe, |limits| reviewer.prove(&mut solver, limits));
        }
        reviewer.estimate(&self.search.limits().with_time(spare), solving::beside(&solver, options));

        let report = reviewer.report();
        print(
            |out| if self.search.json { json::write_line(out, &report) } else { write_page(out, &report) },
        )?;
        // An opening that outlasts the time is the usual end of a review, so only Ctrl-C counts against it.
        let usual = reviewer.lines_judged() > 0 && !is_interrupted();
        Ok(solving::status(reviewer.is_complete() || usual))
    }
}

fn write_page(out: &mut impl Write, report: &ReviewReport) -> anyhow::Result<()> {
    writeln!(out, "{}\n{report}", Diagram::new(report.position.position()))?;
    if let Some(look) = report.closer_look() {
        writeln!(out, "{look}")?;
    }
    if report.unsolved > report.given && report.decisive.is_none() {
        writeln!(out, "A longer --time-limit reaches further back, by two lines for five times the time.")?;
    }
    Ok(effort::write_effort(out, report.nodes, report.seconds)?)
}
