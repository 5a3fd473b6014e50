//! The Nimstring part of an analysis.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::anyhow;
use dots_engine::{BoxId, Line, LineSet, Position};
use dots_solver::Limits;
use dots_solver::nimstring::{self, NimValue, Report};
use serde::Serialize;

use super::wording::the;
use crate::exit::bad_input;
use crate::message::note;

/// Nimstring can be easy where the score is out of reach, so there it is tried for this long.
const LONG_SHOT: Duration = Duration::from_secs(10);

/// Searches within the limits of the score search. If those say not to begin, it tries for a while anyway.
pub fn find(position: &Position, limits: &Limits, memory: u64) -> anyhow::Result<Report> {
    let mut limits = limits.clone();
    if limits.nodes.take().is_some() {
        note(&format!("trying Nimstring alone, for up to {LONG_SHOT:?}"));
        limits.time = Some(LONG_SHOT);
    }
    nimstring::analyze(position, &limits, memory).ok_or_else(|| {
        bad_input(anyhow!("--nim needs the extra turn: without it there is no fight for control"))
    })
}

pub fn write_page(out: &mut impl Write, position: &Position, report: &Report) -> io::Result<()> {
    let mover = position.to_move();
    match report.value {
        _ if position.is_over() => return Ok(()),
        None => writeln!(out, "Nim-value: not found in time")?,
        Some(value) => {
            let winner = if value.mover_wins() { mover } else { mover.opponent() };
            writeln!(out, "Nim-value: {value}, so {} wins the fight for control", the(winner))?;
        }
    }
    if report.regions.len() > 1 {
        for region in &report.regions {
            let value = region.value.map_or("?".into(), |value| value.to_string());
            writeln!(out, "  region worth {value}: {}", region.boxes)?;
        }
    }
    match report.winning_lines {
        Some(lines) if !lines.is_empty() => writeln!(out, "Lines that win it: {lines}")?,
        None if report.value.is_some() => writeln!(out, "Lines that win it: not found in time")?,
        _ => {}
    }
    writeln!(out)
}

/// The JSON fields. Whatever was not found in time is null.
#[derive(Serialize)]
pub struct Fields {
    nim: Option<serde_json::Value>,
    nim_regions: Vec<Region>,
    nim_winning_lines: Option<Vec<Line>>,
}

#[derive(Serialize)]
struct Region {
    boxes: Vec<BoxId>,
    nim: Option<serde_json::Value>,
}

impl From<&Report> for Fields {
    fn from(report: &Report) -> Self {
        let json = |value| match value {
            NimValue::Heap(size) => size.into(),
            NimValue::Loony => value.to_string().into(),
        };
        let region = |region: &nimstring::Region| Region {
            boxes: region.boxes.in_reading_order(),
            nim: region.value.map(json),
        };
        Self {
            nim: report.value.map(json),
            nim_regions: report.regions.iter().map(region).collect(),
            nim_winning_lines: report.winning_lines.map(LineSet::in_reading_order),
        }
    }
}
