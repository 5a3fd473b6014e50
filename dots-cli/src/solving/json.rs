//! Results as JSON.

use std::io::Write;
use std::time::Duration;

use anyhow::Context;
use dots_engine::Position;
use dots_solver::{Bounds, Solution};
use serde::{Deserialize, Serialize};

/// Reads back what `dots solve --json` wrote, but for the best line.
pub fn read_result(text: &str) -> anyhow::Result<(Position, Solution)> {
    #[derive(Deserialize)]
    struct Fields {
        position: Position,
        lower: i32,
        upper: i32,
        nodes: u64,
        seconds: f64,
    }
    let Fields { position, lower, upper, nodes, seconds } =
        serde_json::from_str(text).context("not a result of `dots solve --json`")?;
    let elapsed = Duration::try_from_secs_f64(seconds)?;
    Ok((position, Solution { bounds: Bounds { lower, upper }, best: None, nodes, elapsed }))
}

/// Writes an object on a line of its own.
pub fn write_line(out: &mut impl Write, object: &impl Serialize) -> anyhow::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    Ok(writeln!(out)?)
}
