//! `dots match`, `check` and `report`.

use anyhow::ensure;
use dots_engine::Size;
use serde_json::Value;

use crate::program::{Cost, Program, check_scaling};

const LEAST_GAMES_A_SECOND: f64 = 100_000.0;
const MOST_GROWTH_KIB: u64 = 1024;
const MOST_UGI_MICROSECONDS: f64 = 100.0;
const MOST_FIELD_SECONDS: f64 = 5.0;
const MOST_CLASS_SECONDS: f64 = 15.0;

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

/// A round robin of as many players as a match may have, and every form of its report.
pub fn large_field(dots: &Program) -> anyhow::Result<()> {
    let levels = ["medium", "easy", "random"].into_iter().cycle();
    std::fs::write(dots.folder.join("field.txt"), levels.take(256).collect::<Vec<_>>().join("\n"))?;
    for args in [
        "match --players field.txt --pairs 2 --output field.jsonl --force",
        "report field.jsonl --json",
        "report field.jsonl --html field.html --csv field.csv --force",
    ] {
        let Cost { seconds, peak_kib } = dots.measure(&mut dots.command(args), "out.txt")?;
        println!("{seconds:7.2} s {:5} MiB  dots {args}", peak_kib >> 10);
        ensure!(seconds < MOST_FIELD_SECONDS, "above {MOST_FIELD_SECONDS} s");
    }
    Ok(std::fs::remove_file(dots.folder.join("field.jsonl"))?)
}

/// `dots check` with one bot, and a class of thirty programs with logs.
pub fn class(dots: &Program) -> anyhow::Result<()> {
    let engine = format!("ugi:{:?} engine --level easy", dots.path);
    let seconds = dots.measure(dots.command("check").arg(&engine), "out.txt")?.seconds;
    println!("{seconds:7.2} s  checking one bot");
    std::fs::write(dots.folder.join("class.txt"), format!("{engine}\n").repeat(30))?;
    let args = "match --players class.txt --pairs 1 --log logs --output class.jsonl --force";
    let seconds = dots.measure(&mut dots.command(args), "out.txt")?.seconds;
    println!("{seconds:7.2} s  dots {args}");
    ensure!(seconds < MOST_CLASS_SECONDS, "above {MOST_CLASS_SECONDS} s");
    Ok(std::fs::remove_dir_all(dots.folder.join("logs"))?)
}
