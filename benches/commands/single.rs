//! Every command, on a small input and on a large one.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::ensure;
use dots_engine::notation::Format;

use crate::batch::endgame;
use crate::program::{Cost, Program};

/// How many times as long as an empty process a trivial solve may take.
const MOST_START_UP: f64 = 10.0;

fn median_time(command: &mut Command) -> anyhow::Result<Duration> {
    let run = |_| {
        let started = Instant::now();
        ensure!(command.stdout(Stdio::null()).status()?.success(), "{command:?} failed");
        Ok(started.elapsed())
    };
    let mut times = (0..51).map(run).collect::<anyhow::Result<Vec<_>>>()?;
    times.sort_unstable();
    Ok(times[times.len() / 2])
}

pub fn small_jobs(dots: &Program) -> anyhow::Result<()> {
    let (empty, trivial) =
        (median_time(&mut Command::new("true"))?, median_time(&mut dots.command("solve 1x1"))?);
    println!("{empty:>9.1?}  true\n{trivial:>9.1?}  dots solve 1x1");
    let game = endgame(1);
    for format in Format::ALL {
        // A format without owners gets the empty board.
        let text = format.write(&game).or_else(|_| format.write(&(*game.start()).into()))?;
        fs::write(dots.folder.join(format!("game.{format}")), text)?;
    }
    let readers =
        Format::ALL.iter().map(|format| format!("convert game.{format} --from {format} --size 5x5"));
    let others = [
        "solve 3x3",
        "analyze game.text --nim",
        "review 3x3 b7 a6 d7 d5 f5 a4 c4 c2 d1 g2",
        "review game.text --all --free 28",
        "puzzle --count 1 --seed 1",
        "convert game.text --to svg",
        "sheet --dice add --force",
        "match hard medium --size 3x3 --pairs 1 --output few.jsonl --force",
        "report few.jsonl",
        "report few.jsonl --html few.html --csv few.csv --force",
        "split 4x4",
        "play --size 8x8",
        "engine",
        "record",
        "man",
    ];
    for args in others.map(String::from).into_iter().chain(readers) {
        println!("{:>9.1?}  dots {args}", median_time(&mut dots.command(&args))?);
    }
    ensure!(
        trivial.div_duration_f64(empty) <= MOST_START_UP,
        "starting takes over {MOST_START_UP} empty processes"
    );
    Ok(())
}

pub fn large_jobs(dots: &Program) -> anyhow::Result<()> {
    // Each writes the file that a later one reads.
    for (args, output) in [
        ("match medium easy --pairs 250000 --output many.jsonl --force", "out.txt"),
        ("match medium easy --pairs 250000 --output many.jsonl --resume", "out.txt"),
        ("report many.jsonl", "out.txt"),
        ("report many.jsonl --html many.html --force", "out.txt"),
        ("convert many.jsonl --game 500000", "last.txt"),
        ("review last.txt --time-limit 2s", "out.txt"),
        ("split 5x5 --depth 4", "out.txt"),
        ("split 3x3 --depth 7", "parts.txt"),
        ("solve --batch parts.txt --json", "results.jsonl"),
        ("combine 3x3 --results results.jsonl", "out.txt"),
        ("sheet --size 8x8 --grids 6 --dice add --output sheet.svg --force", "out.txt"),
    ] {
        let Cost { seconds, peak_kib } = dots.measure(&mut dots.command(args), output)?;
        println!("{seconds:7.2} s {:5} MiB  dots {args}", peak_kib >> 10);
    }
    Ok(fs::remove_file(dots.folder.join("many.jsonl"))?)
}
