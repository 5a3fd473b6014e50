//! `dots review`.

use std::io::Write;
use std::mem::ManuallyDrop;

use dots_engine::notation::Diagram;
use dots_solver::Progress;

use crate::exit::Status;
use crate::input::GameArgs;
use crate::interrupt::is_interrupted;
use crate::message::note;
use crate::output::print;
use crate::solving::review::{self, DEFAULT_TIME, Page};
use crate::solving::{self, SearchArgs, estimate, progress, reach, wording};

#[derive(clap::Args)]
#[command(mut_arg("position", |arg| arg.value_name("GAME")))]
#[command(mut_arg("time_limit", |arg| arg.help(format!("How long to work backwards [default: {DEFAULT_TIME:?}]"))))]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let game = self.game.read()?;
        let position = solving::solvable(&game)?;
        let time = self.search.time_limit.unwrap_or(DEFAULT_TIME);
        let spare = estimate::time_within(Some(time));
        let limits = reach::unless_hopeless(position, &self.search.limits(), note).with_time(time - spare);

        let count = game.lines().count();
        let describe = move |progress: &Progress| {
            let share = progress.solution.elapsed.div_duration_f64(time);
            (share, format!("solved the last {} of {count} lines", progress.lines_done))
        };
        let options = self.search.resources.options();
        let mut solver = solving::lasting_solver(options);
        let review = progress::with_bar(limits, describe, |limits| solver.review(&game, limits));

        let mut unsolved: Vec<_> =
            review.moves[..review.unsolved()].iter().map(|entry| entry.position).collect();
        unsolved.extend(review.end.exact().is_none().then_some(position));
        let mut estimates = Vec::new();
        if !unsolved.is_empty() && !is_interrupted() {
            // The expert needs the table's memory.
            drop(ManuallyDrop::into_inner(solver));
            estimates = estimate::lines(&unsolved, spare, options);
        }
        let page = Page { game: &game, review: &review, estimates: &estimates };

        print(|out| match self.search.json {
            true => review::write_json(out, &page),
            false => {
                writeln!(out, "{}\n{page}", Diagram::new(position))?;
                page.closer_look().map_or(Ok(()), |look| writeln!(out, "{look}"))?;
                if review.unsolved() > 0 && review.decisive().is_none() {
                    writeln!(
                        out,
                        "A longer --time-limit reaches further back, by two lines for five times the time."
                    )?;
                }
                Ok(wording::write_effort(out, review.nodes, review.elapsed)?)
            }
        })?;
        // An opening that outlasts the time is the usual end of a review, so only Ctrl-C counts against it.
        let usual = review.unsolved() < count && !is_interrupted();
        Ok(solving::status(unsolved.is_empty() || usual))
    }
}
