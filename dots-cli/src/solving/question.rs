//! What `solve` is asked about each position, and its answer.

use std::io::{self, Write};
use std::time::Instant;

use dots_app::study::{SolutionReport, wording};
use dots_engine::notation::Diagram;
use dots_engine::{Game, Line, Position};
use dots_solver::{Limits, Reach, Solution, Solver};
use serde::Serialize;

use super::{effort, json};
use crate::output::print;

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Question {
    /// Find only who wins, which is quicker [default: the exact score]
    #[arg(long)]
    outcome: bool,

    /// Also give best play by both sides to the end of the game [default: one line]
    #[arg(long, conflicts_with = "outcome")]
    pv: bool,
}

pub struct Answer {
    pub solution: Solution,
    /// Whether all that was asked is known.
    pub complete: bool,
    pv: Option<Vec<Line>>,
}

impl Question {
    pub fn ask(self, solver: &mut Solver, position: &Position, reach: Reach, limits: &Limits) -> Answer {
        if reach == Reach::OutOfReach {
            return Answer {
                solution: Solution::unsearched(position),
                complete: false,
                pv: self.pv.then(Vec::new),
            };
        }
        if self.outcome {
            let solution = solver.solve_outcome(position, limits);
            return Answer { solution, complete: solution.bounds.outcome(position).is_some(), pv: None };
        }
        let mut answer = Answer::of_value(solver.solve(position, limits));
        if self.pv {
            answer.play_out(solver, position, limits);
        }
        answer
    }
}

impl Answer {
    /// The answer to the plain question, which asks for the value.
    pub fn of_value(solution: Solution) -> Self {
        Self { solution, complete: solution.value().is_some(), pv: None }
    }

    /// Adds best play from the best line on, as far as the limits allow.
    fn play_out(&mut self, solver: &mut Solver, position: &Position, limits: &Limits) {
        let (started, mut pv) = (Instant::now(), Vec::new());
        if let Some(best) = self.solution.best.filter(|_| self.complete) {
            let limits = limits.after(self.solution.elapsed, self.solution.nodes);
            pv.push(best);
            pv.extend(solver.principal_variation(&position.after(best), &limits));
        }
        self.solution.elapsed += started.elapsed();
        self.complete = pv.len() == position.free_lines().len();
        self.pv = Some(pv);
    }

    /// Prints the answer about a single position.
    pub fn print(&self, game: &Game, json: bool) -> anyhow::Result<()> {
        print(|out| match json {
            true => self.write_json(out, game),
            false => Ok(self.write_page(out, game.position())?),
        })
    }

    pub fn write_json(&self, out: &mut impl Write, game: &Game) -> anyhow::Result<()> {
        #[derive(Serialize)]
        struct Solved<'a> {
            #[serde(flatten)]
            report: SolutionReport,
            #[serde(skip_serializing_if = "Option::is_none")]
            pv: Option<&'a [Line]>,
        }
        json::write_line(
            out,
            &Solved { report: SolutionReport::new(game, &self.solution), pv: self.pv.as_deref() },
        )
    }

    /// The board and a few sentences.
    fn write_page(&self, out: &mut impl Write, position: &Position) -> io::Result<()> {
        let Solution { bounds, best, nodes, elapsed, .. } = self.solution;
        writeln!(out, "{}", wording::heading(position, &Diagram::new(position), bounds))?;
        if let Some(row) = wording::best_line(position, bounds, best) {
            writeln!(out, "{row}")?;
        }
        if let Some(turns) = self.turns(position) {
            writeln!(out, "Best play: {turns}")?;
        }
        effort::write_effort(out, nodes, elapsed.as_secs_f64())
    }

    /// One row with tabs between the position, the value, the best line or play, and the verdict.
    pub fn write_row(&self, out: &mut impl Write, game: &Game) -> io::Result<()> {
        let (position, Solution { bounds, best, .. }) = (game.position(), self.solution);
        let best = best.filter(|_| wording::has_best_line(position, bounds));
        let best = self.turns(position).or(best.map(|line| line.to_string())).unwrap_or_else(|| "-".into());
        writeln!(out, "{game}\t{}\t{best}\t{}", wording::value(bounds), wording::verdict(position, bounds))
    }

    /// Best play, with a comma wherever the turn passes.
    fn turns(&self, position: &Position) -> Option<String> {
        let pv = self.pv.as_ref().filter(|pv| !pv.is_empty())?;
        Some(wording::turns(position, pv) + if self.complete { "" } else { " …" })
    }
}
