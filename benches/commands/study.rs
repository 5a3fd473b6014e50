//! `dots review --all` and `dots analyze`.

use anyhow::ensure;
use serde_json::Value;

use crate::program::{Cost, Program};

const MOST_REVIEW_SECONDS: f64 = 60.0;
const MOST_RANKING_SECONDS: f64 = 1.0;
/// How far the chance of a line may differ between two runs, on average.
const MOST_DRIFT: f64 = 0.03;

fn read(dots: &Program, file: &str) -> anyhow::Result<Value> {
    Ok(serde_json::from_slice(&std::fs::read(dots.folder.join(file))?)?)
}

/// A thousand 5x5 games, from 38 free lines on.
pub fn many_reviews(dots: &Program) -> anyhow::Result<()> {
    for players in ["medium hard", "easy medium"] {
        let play = format!("match {players} --pairs 500 --seed 1 --output reviewed.jsonl --force");
        dots.measure(&mut dots.command(&play), "out.txt")?;
        let Cost { seconds, peak_kib } =
            dots.measure(&mut dots.command("review reviewed.jsonl --all --json"), "summary.json")?;
        let summary = read(dots, "summary.json")?;
        println!(
            "1000 games of {players}: {seconds:.1} s, {} nodes, {} MiB",
            summary["nodes"],
            peak_kib >> 10
        );
        ensure!(summary["games"] == 1000 && summary["free"] == 38, "the review went wrong");
        ensure!(seconds < MOST_REVIEW_SECONDS, "above {MOST_REVIEW_SECONDS} s");
    }
    Ok(())
}

/// The chances of the lines in the order of their names, and the time taken.
fn ranking(dots: &Program, position: &str) -> anyhow::Result<(Vec<f64>, f64)> {
    let started = std::time::Instant::now();
    let output = dots.command(&format!("analyze {position} --json")).output()?;
    let seconds = started.elapsed().as_secs_f64();
    let mut moves: Vec<Value> =
        serde_json::from_value(serde_json::from_slice::<Value>(&output.stdout)?["moves"].take())?;
    moves.sort_by_key(|entry| entry["line"].to_string());
    let chances: Vec<_> = moves.iter().filter_map(|entry| entry["chance"].as_f64()).collect();
    ensure!(chances.len() == moves.len(), "a line of {position} has no chance");
    Ok((chances, seconds))
}

/// An opening is ranked within a second, and nearly the same way twice.
pub fn rankings(dots: &Program) -> anyhow::Result<()> {
    for position in
        ["5x5", "5x5 b3 f3 c6 d11 f7 k8", "5x5 b3 f3 c6 d11 f7 k8 c10 g4 j3 h11", "7x7 i14 k12", "8x8"]
    {
        let ((one, seconds), (other, _)) = (ranking(dots, position)?, ranking(dots, position)?);
        let drift =
            one.iter().zip(&other).map(|(one, other)| (one - other).abs()).sum::<f64>() / one.len() as f64;
        println!("{seconds:.2} s, and chances differ by {drift:.3} between runs: {position}");
        ensure!(seconds < MOST_RANKING_SECONDS && drift <= MOST_DRIFT, "too slow or unsteady");
    }
    Ok(())
}
