//! Measures the evaluation's chances against the truth, and fails if they miss a target.
//!
//! `cargo bench -p dots-benches --bench chances` runs both parts. Name one after `--` to run only that: `44` is the
//! measurement, and `40` has the cheaper positions that the search was tuned on. The true outcomes are kept in the
//! target folder, so only the first run is slow.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use dots_engine::{Line, Position};
use dots_solver::{Limits, Options, Solver, evaluation};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as SeededRng;
use rand::seq::IteratorRandom;

const TRUTHS: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/true-chances.txt");
const TIME: Duration = Duration::from_millis(10);
/// How many random safe lines of each position are checked.
const CHECKED_LINES: usize = 2;
const LEAST_WINS_KEPT: f64 = 0.88;
const MOST_SQUARED_ERROR: f64 = 0.17;

fn main() -> Result<()> {
    dots_benches::parts::run(&[("40", &|| measure(40, 400)), ("44", &|| measure(44, 200))])
}

/// Searches 5x5 positions that random safe lines lead to, on one thread.
fn measure(free: usize, positions: u64) -> Result<()> {
    let (mut truths, limits) = (Truths::load()?, Limits::none().with_time(TIME));
    let (mut kept, mut checked) = (Vec::new(), Vec::new());
    for seed in 0..positions {
        let mut rng = SeededRng::seed_from_u64(seed << 8 | free as u64);
        let mut position: Position = "5x5".parse()?;
        while position.free_lines().len() > free {
            position.play_unchecked(position.safe_lines().choose(&mut rng).context("no line is safe")?);
        }
        let options = Options::default().single_threaded();
        let estimate = evaluation::search(&position, &limits, options).context("the rules are standard")?;
        let keeps_win = truths.of_line(&position, estimate.lines[0].line)? == 1.0;
        if keeps_win || truths.of(&position)? == 1.0 {
            kept.push(f64::from(keeps_win));
        }
        let mut lines = [estimate.lines[0].line; CHECKED_LINES];
        position.safe_lines().iter().sample_fill(&mut rng, &mut lines);
        for line in lines {
            let chance = estimate.line(line).context("every line is estimated")?.chance;
            checked.push((f64::from(chance), truths.of_line(&position, line)?));
        }
    }
    let errors: Vec<_> = checked.iter().map(|(chance, truth)| (chance - truth).powi(2)).collect();
    let [(kept_share, kept_doubt), (error, error_doubt)] = [&kept, &errors].map(|values| mean(values));
    println!("{free} free lines, {positions} positions, with 95% intervals:");
    println!("  wins kept {:.1} ± {:.1}% of {}", 100.0 * kept_share, 100.0 * kept_doubt, kept.len());
    println!("  squared error {error:.3} ± {error_doubt:.3} on {} safe lines", errors.len());
    print_calibration(&checked);
    ensure!(kept_share >= LEAST_WINS_KEPT && error <= MOST_SQUARED_ERROR, "a target was missed");
    Ok(())
}

fn print_calibration(checked: &[(f64, f64)]) {
    for [from, to] in [[0.0, 0.1], [0.1, 0.3], [0.3, 0.5], [0.5, 0.7], [0.7, 0.9], [0.9, 1.01]] {
        let (given, truths): (Vec<_>, Vec<_>) =
            checked.iter().copied().filter(|(chance, _)| (from..to).contains(chance)).unzip();
        let ((given, _), (won, doubt)) = (mean(&given), mean(&truths));
        let [given, won, doubt] = [given, won, doubt].map(|share| 100.0 * share);
        println!("  {:4} lines given {given:3.0}% won {won:3.0} ± {doubt:.0}%", truths.len());
    }
}

/// The mean, and half the width of its 95% interval.
fn mean(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (mean, 1.96 * (variance / count).sqrt())
}

/// The mover's true chance in each position that has been solved, by this run or an earlier one.
struct Truths {
    known: HashMap<String, f64>,
    file: File,
    solver: Solver,
}

impl Truths {
    fn load() -> Result<Self> {
        let file = File::options().create(true).append(true).open(TRUTHS)?;
        let row = |row: &str| {
            let (chance, position) = row.split_once(' ')?;
            Some((position.to_owned(), chance.parse().ok()?))
        };
        Ok(Self {
            known: fs::read_to_string(TRUTHS)?.lines().filter_map(row).collect(),
            file,
            solver: Solver::new(),
        })
    }

    fn of(&mut self, position: &Position) -> Result<f64> {
        if let Some(&chance) = self.known.get(&position.to_string()) {
            return Ok(chance);
        }
        let solution = self.solver.solve_outcome(position, &Limits::none());
        let chance = solution.bounds.chance(position).context("no limit was set")?.into();
        writeln!(self.file, "{chance} {position}")?;
        self.known.insert(position.to_string(), chance);
        Ok(chance)
    }

    /// The chance of the player who draws a line that closes no box.
    fn of_line(&mut self, position: &Position, line: Line) -> Result<f64> {
        Ok(1.0 - self.of(&position.after(line))?)
    }
}
