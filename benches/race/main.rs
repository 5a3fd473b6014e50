//! Times the solver beside other programs on hard positions, checks every answer, and fails if a target is missed.
//!
//! ```text
//! DOTS_EARLIER=PROGRAM DOTS_OUTSIDE_SOLVER=PROGRAM[:PROGRAM...] cargo bench --bench race -- [FILTER...]
//! ```
//!
//! `DOTS_EARLIER` is the program `dots` of release 0.1.0. Both variables are optional. A position runs if its
//! `event/name` contains any filter.

mod earlier;
mod events;
mod ours;
mod outside;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use dots_solver::Options;

use earlier::Earlier;
use events::{Case, DISCIPLINES, Discipline, RaceFinding, RaceWork};
use ours::Ours;
use outside::Outside;

/// How many times as fast as the first outside program to be, with default settings.
const OUTSIDE_TARGET: f64 = 4.0;

/// A solver in the race.
trait Racer {
    fn name(&self) -> &str;

    /// The answer and the seconds that it took, or `None` if the entrant cannot do such a job.
    fn run(&mut self, job: RaceWork, row: &Case) -> anyhow::Result<Option<(RaceFinding, f64)>>;

    /// How many times as fast as this entrant our default settings must be.
    fn target(&self, _event: &Discipline) -> Option<f64> {
        None
    }
}

/// For each position, the seconds of each entrant that could take it.
fn race(
    event: &Discipline,
    rows: &[&Case],
    entrants: &mut [Box<dyn Racer>],
    out: &mut impl Write,
) -> anyhow::Result<Vec<Vec<Option<f64>>>> {
    let mut all_times = Vec::new();
    for row in rows {
        let (mut agreed, mut times) = (None, Vec::new());
        for entrant in &mut *entrants {
            let result = entrant.run(event.job, row)?;
            times.push(result.as_ref().map(|&(_, seconds)| seconds));
            if let Some((answer, _)) = result {
                let agreed: &RaceFinding = agreed.get_or_insert_with(|| answer.clone());
                let (name, position) = (entrant.name(), row.name);
                ensure!(answer == *agreed, "{name} says {answer:?} for {position}, not {agreed:?}");
                ensure!(row.allows(&answer), "{name} says {answer:?} for {position}, against the file");
            }
        }
        if event.job != RaceWork::Batch {
            write!(out, "{:36}", format!("{}/{}", event.name, row.name))?;
            for seconds in &times {
                write!(out, " {:>14}", seconds.map_or("-".into(), |seconds| format!("{seconds:.3}")))?;
            }
            writeln!(out)?;
        }
        all_times.push(times);
    }
    Ok(all_times)
}

/// Writes each entrant's total time against ours, over the positions that it took. Returns the targets missed.
fn write_ratios(
    event: &Discipline,
    times: &[Vec<Option<f64>>],
    entrants: &[Box<dyn Racer>],
    out: &mut impl Write,
) -> io::Result<Vec<String>> {
    let mut missed = Vec::new();
    for (index, entrant) in entrants.iter().enumerate().skip(1) {
        let pairs: Vec<_> = times.iter().filter_map(|times| times[0].zip(times[index])).collect();
        if pairs.is_empty() {
            continue;
        }
        let (ours, theirs) = pairs.iter().fold((0.0, 0.0), |sums, pair| (sums.0 + pair.0, sums.1 + pair.1));
        let (label, ratio) = (format!("{} against {}", event.name, entrant.name()), theirs / ours);
        write!(out, "  {label}: {ours:.3} s and {theirs:.3} s for {}, {ratio:.2}x", pairs.len())?;
        if let Some(target) = entrant.target(event) {
            write!(out, ", {target}x {}", if ratio >= target { "met" } else { "MISSED" })?;
            missed.extend((ratio < target).then_some(label));
        }
        writeln!(out)?;
    }
    Ok(missed)
}

fn entrants() -> anyhow::Result<Vec<Box<dyn Racer>>> {
    let mut entrants: Vec<Box<dyn Racer>> = vec![
        Box::new(Ours::new("default", Options::default())),
        Box::new(Ours::new("one thread", Options::default().single_threaded())),
    ];
    if let Some(program) = std::env::var_os("DOTS_EARLIER") {
        entrants.push(Box::new(Earlier(program.into())));
    }
    let programs: Vec<PathBuf> =
        std::env::var_os("DOTS_OUTSIDE_SOLVER").iter().flat_map(std::env::split_paths).collect();
    for (index, program) in programs.iter().enumerate() {
        entrants.push(Box::new(Outside::start(program, (index == 0).then_some(OUTSIDE_TARGET))?));
    }
    Ok(entrants)
}

fn main() -> anyhow::Result<()> {
    // Cargo passes `--bench`.
    let filters: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let rows = Case::all()?;
    let chosen = DISCIPLINES.iter().map(|event| (event, event.rows(&rows, &filters)));
    let chosen: Vec<_> = chosen.filter(|(_, rows)| !rows.is_empty()).collect();
    ensure!(!chosen.is_empty(), "no position matches {filters:?}");

    let (mut entrants, mut missed, out) = (entrants()?, Vec::new(), &mut io::stdout().lock());
    write!(out, "{:36}", "seconds")?;
    entrants.iter().try_for_each(|entrant| write!(out, " {:>14}", entrant.name()))?;
    writeln!(out)?;
    for (event, rows) in chosen {
        let times = race(event, &rows, &mut entrants, out)?;
        missed.extend(write_ratios(event, &times, &entrants, out)?);
        writeln!(out)?;
    }
    ensure!(missed.is_empty(), "targets were missed: {}", missed.join("; "));
    Ok(())
}
