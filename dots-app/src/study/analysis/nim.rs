//! The Nimstring part of an analysis.

use std::fmt;

use dots_engine::{BoxId, BoxSet, Line, LineSet, Position};
use dots_solver::nimstring::{self, NimValue};
use serde::{Deserialize, Serialize};

use crate::study::wording::{listed, the};

/// A Nimstring value, stored as a number or as `"loony"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Nimber {
    /// The player to move may take or double-deal.
    Loony,
    /// A Nim heap of this size.
    #[serde(untagged)]
    Heap(u8),
}

impl From<NimValue> for Nimber {
    fn from(value: NimValue) -> Self {
        match value {
            NimValue::Heap(size) => Self::Heap(size),
            NimValue::Loony => Self::Loony,
        }
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Heap(size) => size.fmt(f),
            Self::Loony => NimValue::Loony.fmt(f),
        }
    }
}

/// The fight for control. Whatever was not found in time is `None`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NimReport {
    /// The value of the whole position.
    pub nim: Option<Nimber>,
    /// The independent regions, smallest first.
    pub nim_regions: Vec<NimRegion>,
    /// The lines that win control.
    pub nim_winning_lines: Option<Vec<Line>>,
}

/// A region with its own value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NimRegion {
    /// Its boxes, in reading order.
    pub boxes: Vec<BoxId>,
    /// Their value as a game of their own.
    pub nim: Option<Nimber>,
}

impl From<&nimstring::Report> for NimReport {
    fn from(report: &nimstring::Report) -> Self {
        let region = |region: &nimstring::Region| NimRegion {
            boxes: region.boxes.in_reading_order(),
            nim: region.value.map(Nimber::from),
        };
        Self {
            nim: report.value.map(Nimber::from),
            nim_regions: report.regions.iter().map(region).collect(),
            nim_winning_lines: report.winning_lines.map(LineSet::in_reading_order),
        }
    }
}

impl NimReport {
    /// The paragraph that `dots analyze --nim` begins with, or nothing if the game is over.
    pub fn page(&self, position: &Position) -> String {
        let mover = position.to_move();
        let mut page = match self.nim {
            _ if position.is_over() => return String::new(),
            None => "Nim-value: not found in time\n".into(),
            Some(value) => {
                let winner = if value == Nimber::Heap(0) { mover.opponent() } else { mover };
                format!("Nim-value: {value}, so {} wins the fight for control\n", the(winner))
            }
        };
        for region in self.nim_regions.iter().filter(|_| self.nim_regions.len() > 1) {
            let value = region.nim.map_or("?".into(), |value| value.to_string());
            page += &format!("  region worth {value}: {}\n", BoxSet::from_iter(region.boxes.iter().copied()));
        }
        match &self.nim_winning_lines {
            Some(lines) if !lines.is_empty() => page += &format!("Lines that win it: {}\n", listed(lines)),
            None if self.nim.is_some() => page += "Lines that win it: not found in time\n",
            _ => {}
        }
        page + "\n"
    }
}
