//! `dots bench`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::ensure;
use bytesize::MIB;
use dots_app::study::{SolutionReport, wording};
use dots_solver::{Limits, Options, Solver};
use indicatif::HumanCount;
use serde::Serialize;

use crate::exit::Status;
use crate::resources::parse_threads;
use crate::solving::json;

/// A name, a value and a position on each line, with tabs between them.
const POSITIONS: &str = include_str!("bench.tsv");
/// The same on every machine, since the table's size bears on the node count.
const MEMORY: u64 = 256 * MIB;

#[derive(clap::Args)]
pub struct Args {
    /// Threads to search with; only with one is the node total the same on every run
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_threads)]
    threads: NonZeroUsize,

    /// Print the totals as one JSON object [default: a table]
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Totals {
    threads: NonZeroUsize,
    nodes: u64,
    seconds: f64,
    nodes_per_second: u64,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let mut out = io::stdout().lock();
        let mut row = |name: &str, value: &str, nodes: &str, seconds: &str| match self.json {
            true => Ok(()),
            false => writeln!(out, "{name:28} {value:>5} {nodes:>12} {seconds:>8}"),
        };
        let figures =
            |nodes, time: Duration| (HumanCount(nodes).to_string(), format!("{:.3}", time.as_secs_f64()));

        row("Position", "Value", "Nodes", "Seconds")?;
        let (mut nodes, mut time) = (0, Duration::ZERO);
        for [name, value, position] in cases() {
            let mut solver = Solver::with_options(Options { threads: self.threads, memory: MEMORY });
            let solution = solver.solve(&position.parse()?, &Limits::none());
            let found = wording::value(solution.bounds);
            ensure!(found == value, "the solver is faulty: {name} is worth {value}, but it found {found}");
            let (count, seconds) = figures(solution.nodes, solution.elapsed);
            row(name, value, &count, &seconds)?;
            (nodes, time) = (nodes + solution.nodes, time + solution.elapsed);
        }
        let (count, seconds) = figures(nodes, time);
        row("Total", "", &count, &seconds)?;

        let nodes_per_second = (nodes as f64 / time.as_secs_f64()) as u64;
        let totals =
            Totals { threads: self.threads, nodes, seconds: SolutionReport::seconds(time), nodes_per_second };
        match self.json {
            true => json::write_line(&mut out, &totals)?,
            // The form that engine testing tools look for.
            false => writeln!(out, "\n{nodes} nodes {nodes_per_second} nps")?,
        }
        Ok(Status::Done)
    }
}

fn cases() -> impl Iterator<Item = [&'static str; 3]> {
    let rows = POSITIONS.lines().filter(|line| !line.starts_with('#'));
    rows.map(|row| row.split('\t').collect::<Vec<_>>().try_into().expect("each row has three fields"))
}
