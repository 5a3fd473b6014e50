//! `dots match`.

use anyhow::ensure;
use dots_engine::Size;
use serde_json::Value;

use crate::program::{Cost, Program, check_scaling};

const LEAST_GAMES_A_SECOND: f64 = 100_000.0;
const MOST_GROWTH_KIB: u64 = 1024;
const MOST_UGI_MICROSECONDS: f64 = 100.0;

/// Plays whole games from the empty 5x5 board.
fn play(dots: &Program, players: [&str; 2], games: u32, concurrency: u32) -> anyhow::Result<Cost> {
    let args = format!("match --pairs {} --concurrency {concurrency} --opening-lines 0 --json", games / 2);
    let cost = dots.measure(dots.command(&args).args(players), "standings.json")?;
    let summary: Value = serde_json::from_slice(&std::fs::read(dots.folder.join("standings.json"))?)?;
    let has_no_forfeits = |seat: usize| summary["players"][seat]["forfeits"] == serde_json::json!({});
    ensure!(summary["games"] == games && (0..2).all(has_no_forfeits), "the match went wrong: {summary}");
    Ok(cost)
}

pub fn built_in_levels(dots: &Program) -> anyhow::Result<()> {
    check_scaling("games", 1_000_000, LEAST_GAMES_A_SECOND, MOST_GROWTH_KIB, |games| {
        play(dots, ["medium", "easy"], games, 2)
    })
}

/// Random moves take next to no time, so all of it counts as overhead: the runner's, the engine's and the pipes'.
pub fn ugi_moves(dots: &Program) -> anyhow::Result<()> {
    const GAMES: u32 = 1000;

    let engine = format!("ugi:{:?} engine --level random", dots.path);
    let moves = f64::from(GAMES) * Size::default().lines().len() as f64;
    let microseconds = play(dots, [&engine; 2], GAMES, 1)?.seconds * 1e6 / moves;
    println!("a move over UGI: {microseconds:.1} µs");
    ensure!(microseconds < MOST_UGI_MICROSECONDS, "above {MOST_UGI_MICROSECONDS} µs a move");
    Ok(())
}
