//! What `solve` is asked about each position, and its answer.

use std::fmt;
use std::io::{self, Write};
use std::time::Instant;

use dots_app::study::{SolutionReport, wording};
use dots_app::text::signed;
use dots_engine::notation::Diagram;
use dots_engine::{Game, Line, Position};
use dots_solver::split::Aim;
use dots_solver::{Limits, Reach, Solution, Solver};
use serde::Serialize;

use super::{effort, json};
use crate::output::print;

/// The flags that ask for less than the value.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct AimArgs {
    /// Find only who wins, which is quicker [default: the exact score]
    #[arg(long)]
    outcome: bool,

    /// Find only whether the mover can get this margin, which is quickest [default: the exact score]
    #[arg(long, value_name = "MARGIN", allow_negative_numbers = true, conflicts_with = "outcome")]
    at_least: Option<i32>,
}

impl AimArgs {
    pub fn aim(self) -> Aim {
        match self.at_least {
            Some(margin) => Aim::AtLeast(margin),
            None if self.outcome => Aim::Outcome,
            None => Aim::Value,
        }
    }
}

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct QuestionArgs {
    #[command(flatten)]
    aim: AimArgs,

    /// Also give best play by both sides to the end of the game [default: one line]
    #[arg(long, conflicts_with_all = ["outcome", "at_least"])]
    pv: bool,
}

pub struct SolveResult {
    pub solution: Solution,
    /// Whether all that was asked is known.
    pub complete: bool,
    pv: Option<Vec<Line>>,
    test: Option<Verdict>,
}

/// The margin that a test asked about, and whether the mover gets it.
#[derive(Clone, Copy, Serialize)]
struct Verdict {
    at_least: i32,
    passes: Option<bool>,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let answer = self.passes.map_or("not known", |passes| if passes { "yes" } else { "no" });
        write!(f, "At least {}: {answer}", signed(self.at_least))
    }
}

impl QuestionArgs {
    /// This question, unless a line of a batch asks for a test of its own.
    pub fn or_test(self, at_least: Option<i32>) -> Self {
        if at_least.is_some() { Self { aim: AimArgs { outcome: false, at_least }, pv: false } } else { self }
    }

    pub fn ask(self, solver: &mut Solver, position: &Position, reach: Reach, limits: &Limits) -> SolveResult {
        let solution = match self.aim.aim() {
            _ if reach == Reach::OutOfReach => Solution::unsearched(position),
            Aim::AtLeast(margin) => solver.solve_margin(position, margin, limits),
            Aim::Outcome => solver.solve_outcome(position, limits),
            Aim::Value => solver.solve(position, limits),
        };
        let mut answer = SolveResult::new(position, solution, self.aim);
        if self.pv {
            answer.play_out(solver, position, limits);
        }
        answer
    }
}

impl SolveResult {
    pub fn new(position: &Position, solution: Solution, aim: AimArgs) -> Self {
        let test =
            aim.at_least.map(|at_least| Verdict { at_least, passes: solution.bounds.reaches(at_least) });
        Self { solution, complete: aim.aim().is_met(position, solution.bounds), pv: None, test }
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
        json::write_line(out, &self.fields(game))
    }

    /// The fields of the JSON.
    pub fn fields(&self, game: &Game) -> impl Serialize {
        #[derive(Serialize)]
        struct SolveFields<'a> {
            #[serde(flatten)]
            report: SolutionReport,
            #[serde(skip_serializing_if = "Option::is_none")]
            pv: Option<&'a [Line]>,
            #[serde(flatten)]
            test: Option<Verdict>,
        }
        SolveFields {
            report: SolutionReport::new(game, &self.solution),
            pv: self.pv.as_deref(),
            test: self.test,
        }
    }

    /// The board and a few sentences.
    pub fn write_page(&self, out: &mut impl Write, position: &Position) -> io::Result<()> {
        let Solution { bounds, best, nodes, elapsed, .. } = self.solution;
        writeln!(out, "{}", wording::heading(position, &Diagram::new(position), bounds))?;
        if let Some(test) = self.test {
            writeln!(out, "{test}")?;
        }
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
        let verdict = self.test.map_or_else(|| wording::verdict(position, bounds), |test| test.to_string());
        writeln!(out, "{game}\t{}\t{best}\t{verdict}", wording::value(bounds))
    }

    /// Best play, with a comma wherever the turn passes.
    fn turns(&self, position: &Position) -> Option<String> {
        let pv = self.pv.as_ref().filter(|pv| !pv.is_empty())?;
        Some(wording::turns(position, pv) + if self.complete { "" } else { " …" })
    }
}
