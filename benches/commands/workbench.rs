//! `dots generate`, `dots analyze --batch` and `dots suite`, on small and large inputs.

use std::fs;
use std::time::Instant;

use anyhow::ensure;

use crate::program::{Cost, Program, check_scaling};

const LEAST_GENERATED_A_SECOND: f64 = 100_000.0;
const LEAST_LABELS_A_SECOND: f64 = 20_000.0;
const LEAST_SUITE_POSITIONS_A_SECOND: f64 = 10_000.0;
/// The tables fill slowly, and small positions take them no further than this.
const MOST_TABLE_GROWTH_KIB: u64 = 16 << 10;
const MOST_SMALL_JOB_SECONDS: f64 = 0.1;

/// Writes 5x5 positions with 28 free lines to `positions.txt`.
fn positions(dots: &Program, count: u32) -> anyhow::Result<Cost> {
    let args = format!("generate --size 5x5 --free 28 --count {count} --seed 7");
    dots.measure(&mut dots.command(&args), "positions.txt")
}

/// Prints how long a job takes, and gives that.
fn timed(dots: &Program, args: &str) -> anyhow::Result<f64> {
    let started = Instant::now();
    ensure!(dots.command(args).output()?.status.success(), "{args} failed");
    let seconds = started.elapsed().as_secs_f64();
    println!("{args}: {:.1} ms", 1000.0 * seconds);
    Ok(seconds)
}

fn small_job(dots: &Program, args: &str) -> anyhow::Result<()> {
    ensure!(timed(dots, args)? <= MOST_SMALL_JOB_SECONDS, "{args} took over {MOST_SMALL_JOB_SECONDS} s");
    Ok(())
}

pub fn generate(dots: &Program) -> anyhow::Result<()> {
    const COUNT: u32 = 100_000;
    /// For telling repeats, as the manual states.
    const BYTES_A_POSITION: u64 = 30;

    small_job(dots, "generate --size 5x5 --free 28 --count 1")?;
    for (free, count) in [(30, 1000), (40, 100), (52, 100)] {
        timed(dots, &format!("generate --size 5x5 --free {free} --count {count} --balanced --seed 7"))?;
    }
    let growth = (10 * u64::from(COUNT) * BYTES_A_POSITION) >> 10;
    check_scaling("positions", COUNT, LEAST_GENERATED_A_SECOND, growth, |count| positions(dots, count))
}

pub fn labels(dots: &Program) -> anyhow::Result<()> {
    positions(dots, 1)?;
    small_job(dots, "analyze --batch positions.txt --json")?;
    let scaling = |flags: &str, least| {
        let what = format!("positions with {flags}");
        check_scaling(&what, 20_000, least, MOST_TABLE_GROWTH_KIB, |count| {
            positions(dots, count)?;
            dots.measure(&mut dots.command(&format!("analyze --batch positions.txt {flags}")), "labels.txt")
        })
    };
    let results =
        ["--actions", "--actions --json", "--nim --json"].map(|flags| scaling(flags, LEAST_LABELS_A_SECOND));
    fs::remove_file(dots.folder.join("labels.txt"))?;
    results.into_iter().collect()
}

pub fn suite(dots: &Program) -> anyhow::Result<()> {
    const COUNT: u32 = 10_000;
    /// A suite is read whole before the player starts.
    const BYTES_A_POSITION: u64 = 2048;

    small_job(dots, "suite medium")?;
    timed(dots, "suite hard")?;
    timed(dots, "suite expert")?;
    let growth = (10 * u64::from(COUNT) * BYTES_A_POSITION) >> 10;
    check_scaling("positions", COUNT, LEAST_SUITE_POSITIONS_A_SECOND, growth, |count| {
        positions(dots, count)?;
        dots.measure(&mut dots.command("suite medium positions.txt"), "score.txt")
    })
}
