//! Times the solver beside other programs on hard positions, and checks every answer.
//!
//! ```text
//! DOTS_OUTSIDE_SOLVER=PROGRAM[:PROGRAM...] cargo bench --bench race -- [FILTER...]
//! ```
//!
//! A position runs if its `set/name` contains any filter. The targets hold against the first program.

mod outside;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::{bail, ensure};
use dots_engine::{LineSet, Position};
use dots_solver::{Limits, Options, Solver};

use outside::Outside;

const POSITIONS: &str = include_str!("positions.tsv");

/// How many times as fast as the first outside program to be, with default settings and on one thread.
const TARGETS: [f64; 2] = [4.0, 2.3];

/// These small positions share a solver, as in a batch, and only their total is shown.
const BATCH_SET: &str = "endgames-28";
/// The sets that are raced only for their figures and their answers.
const WITHOUT_TARGET: [&str; 2] = ["published", BATCH_SET];

/// In this set, the first program and we also find the value of every line.
const ANALYSED_SET: &str = "5x5-real-42";

struct Row {
    set: &'static str,
    name: String,
    position: Position,
    value: i32,
    /// Every best line, where that is published.
    best: &'static str,
}

impl Row {
    fn parse(row: &'static str) -> anyhow::Result<Self> {
        let [set, name, position, value, best, _source] = row.split('\t').collect::<Vec<_>>()[..] else {
            bail!("{row:?} does not have six columns");
        };
        Ok(Self {
            set,
            name: format!("{set}/{name}"),
            position: position.parse()?,
            value: value.parse()?,
            best,
        })
    }

    fn check(&self, solver: &str, value: Option<i32>) -> anyhow::Result<()> {
        ensure!(value == Some(self.value), "{solver} says {value:?} for {}, not {}", self.name, self.value);
        Ok(())
    }
}

/// The seconds that one position took.
struct Times {
    /// With default settings, and on one thread.
    ours: [f64; 2],
    /// `None` where a program could not take the position.
    outside: Vec<Option<f64>>,
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

fn race_set(rows: &[Row], programs: &mut [Outside], out: &mut impl Write) -> anyhow::Result<Vec<Times>> {
    let options = [Options::default(), Options::default().single_threaded()];
    let mut kept = [None, None];
    let mut all_times = Vec::new();
    for row in rows {
        let (mut times, mut nodes) = (Times { ours: [0.0; 2], outside: Vec::new() }, 0);
        for ((options, kept), seconds) in options.into_iter().zip(&mut kept).zip(&mut times.ours) {
            let (solver, solution);
            ((solution, solver), *seconds) = timed(|| {
                let mut solver = kept.take().unwrap_or_else(|| Solver::with_options(options));
                (solver.solve(&row.position, &Limits::none()), solver)
            });
            row.check("dots", solution.value())?;
            nodes = solution.nodes;
            *kept = Some(solver).filter(|_| row.set == BATCH_SET);
        }
        let question = Outside::question(&row.position);
        for program in &mut *programs {
            let (answer, seconds) = timed(|| program.ask(&question));
            let value = answer?;
            value.map_or(Ok(()), |_| row.check(&program.name, value))?;
            times.outside.push(value.map(|_| seconds));
        }
        if row.set != BATCH_SET {
            write!(out, "{:30} {nodes:11}", row.name)?;
            for seconds in times.ours.map(Some).iter().chain(&times.outside) {
                write!(out, " {:>10}", seconds.map_or("-".into(), |seconds| format!("{seconds:.3}")))?;
            }
            writeln!(out)?;
        }
        all_times.push(times);
    }
    Ok(all_times)
}

/// Each ratio is of total times, over the positions that the other program took.
fn write_ratios(set: &str, times: &[Times], programs: &[Outside], out: &mut impl Write) -> io::Result<()> {
    let total = |setting: usize| times.iter().map(|times| times.ours[setting]).sum::<f64>();
    writeln!(out, "{:42} {:10.3} {:10.3}", format!("{set}: all {}", times.len()), total(0), total(1))?;
    for (index, program) in programs.iter().enumerate() {
        let taken: Vec<_> =
            times.iter().filter_map(|times| Some((times.outside[index]?, times.ours))).collect();
        if taken.is_empty() {
            continue;
        }
        let theirs: f64 = taken.iter().map(|(theirs, _)| theirs).sum();
        let ratios = [0, 1].map(|setting| theirs / taken.iter().map(|(_, ours)| ours[setting]).sum::<f64>());
        let label = format!("  against {} ({theirs:.3} s for {})", program.name, taken.len());
        write!(out, "{label:42} {:9.2}x {:9.2}x", ratios[0], ratios[1])?;
        if index == 0 && !WITHOUT_TARGET.contains(&set) {
            for (ratio, target) in ratios.into_iter().zip(TARGETS) {
                write!(out, "  {target}x {}", if ratio >= target { "met" } else { "MISSED" })?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

fn check_best_lines(row: &Row, out: &mut impl Write) -> anyhow::Result<()> {
    let (analysis, seconds) = timed(|| Solver::new().analyze(&row.position, &Limits::none()));
    let best = analysis.best_lines().collect::<LineSet>().to_string();
    ensure!(best == row.best, "the best lines of {} are {}, not {best}", row.name, row.best);
    Ok(writeln!(out, "{:42} {seconds:10.3}", format!("{}: every line", row.name))?)
}

fn race_analyses(rows: &[Row], program: &Path, out: &mut impl Write) -> anyhow::Result<()> {
    let (mut program, mut ours, mut theirs) = (Outside::start(program, "moves")?, 0.0, 0.0);
    for row in rows {
        let (analysis, seconds) = timed(|| Solver::new().analyze(&row.position, &Limits::none()));
        let (answer, other_seconds) = timed(|| program.answer(&Outside::question(&row.position)));
        let values = analysis.lines.iter().map(|entry| format!("{}={}", entry.line, entry.bounds.lower));
        let other_values: BTreeSet<_> = answer?.split_whitespace().map(String::from).collect();
        ensure!(other_values == values.collect(), "the lines of {} are valued differently", row.name);
        (ours, theirs) = (ours + seconds, theirs + other_seconds);
    }
    let label = format!("  every line: {ours:.3} s against {theirs:.3} s");
    Ok(writeln!(out, "{label:42} {:9.2}x", theirs / ours)?)
}

fn main() -> anyhow::Result<()> {
    // Cargo passes `--bench`.
    let filters: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let rows = POSITIONS.lines().filter(|row| !row.starts_with('#')).skip(1).map(Row::parse);
    let mut rows = rows.collect::<anyhow::Result<Vec<_>>>()?;
    rows.retain(|row| filters.is_empty() || filters.iter().any(|filter| row.name.contains(filter)));
    ensure!(!rows.is_empty(), "no position matches {filters:?}");

    let paths: Vec<_> =
        std::env::var_os("DOTS_OUTSIDE_SOLVER").iter().flat_map(std::env::split_paths).collect();
    let programs = paths.iter().map(|path| Outside::start(path, "value"));
    let mut programs = programs.collect::<anyhow::Result<Vec<_>>>()?;

    let out = &mut io::stdout().lock();
    write!(out, "{:30} {:>11} {:>10} {:>10}", "seconds", "nodes", "default", "one thread")?;
    programs.iter().try_for_each(|program| write!(out, " {:>10}", program.name))?;
    writeln!(out)?;
    for set in rows.chunk_by(|one, other| one.set == other.set) {
        let times = race_set(set, &mut programs, out)?;
        write_ratios(set[0].set, &times, &programs, out)?;
        if let Some(path) = paths.first().filter(|_| set[0].set == ANALYSED_SET) {
            race_analyses(set, path, out)?;
        }
        set.iter().filter(|row| !row.best.is_empty()).try_for_each(|row| check_best_lines(row, out))?;
        writeln!(out)?;
    }
    Ok(())
}
