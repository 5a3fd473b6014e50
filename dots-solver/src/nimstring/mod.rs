//! Nimstring: the fight for control, without the score.
//!
//! Nimstring is played like Dots and Boxes, but whoever takes the last box loses, being left to move with no
//! line to draw. Its winner is the player who can force the other to open the first long chain. Every
//! position is either loony or worth a Nim heap, and independent regions add as Nim heaps do.
//!
//! ```
//! use dots_solver::nimstring::{self, NimValue};
//! use dots_solver::Limits;
//!
//! let corner = "2x2 b5 d5 a4 a2".parse()?;
//! let report = nimstring::analyze(&corner, &Limits::none(), 64 << 20).unwrap();
//! assert_eq!(report.value, Some(NimValue::Heap(2)));
//! assert!(!report.winning_lines.unwrap().is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod graph;
mod memo;
mod search;

use std::fmt;
use std::time::Duration;

use dots_engine::{BoxSet, Line, LineSet, Position, Setup};

use self::graph::NimGraph;
use self::search::NimSearch;
use crate::{Bounds, Budget, Limits, Stopped};

/// The Nimstring value of a position or of a region. Its text form is the number, or `loony`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NimValue {
    /// It plays like a Nim heap of this size. The player to move loses at 0 and wins otherwise.
    Heap(u8),
    /// The player to move may take or double-deal, and so wins whatever else is on the board.
    Loony,
}

impl NimValue {
    /// Whether the player to move wins the fight for control.
    pub fn mover_wins(self) -> bool {
        self != Self::Heap(0)
    }
}

impl fmt::Display for NimValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Heap(size) => size.fmt(f),
            Self::Loony => f.pad("loony"),
        }
    }
}

/// Open boxes that free lines join to each other and to no other box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// The boxes.
    pub boxes: BoxSet,
    /// Their value as a game of their own, or `None` if a limit came first.
    pub value: Option<NimValue>,
}

/// What [`analyze`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The value of the whole position, or `None` if a limit came first.
    pub value: Option<NimValue>,
    /// The independent regions, smallest first.
    pub regions: Vec<Region>,
    /// Every line that wins the fight for control, or `None` if a limit came first.
    pub winning_lines: Option<LineSet>,
    /// The positions whose moves were examined.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

/// The Nimstring value of a position and of its regions, then the lines that win.
///
/// It searches on the calling thread, and remembers at most `memory` bytes of results, or 256 KiB if that is
/// more. A small cap costs time, never correctness. Without the extra turn there is no control to fight for, and
/// the answer is `None`.
pub fn analyze(position: &Position, limits: &Limits, memory: u64) -> Option<Report> {
    let is_loony = position.offer()?.double_deal.is_some();
    let mut search = NimSearch::new(Budget::new(limits), memory);
    search.budget.set_best(Bounds::trivial(position), None);
    let regions: Vec<_> = regions(position)
        .into_iter()
        .map(|boxes| Region { boxes, value: value(&mut search, &only(position, boxes)).ok() })
        .collect();
    let sum = regions.iter().try_fold(0, |sum, region| match region.value? {
        NimValue::Heap(size) => Some(sum ^ size),
        NimValue::Loony => None,
    });
    let value = if is_loony { Some(NimValue::Loony) } else { sum.map(NimValue::Heap) };
    let winning_lines = value.and_then(|value| {
        if value.mover_wins() { winning_lines(&mut search, position).ok() } else { Some(LineSet::EMPTY) }
    });
    Some(Report {
        value,
        regions,
        winning_lines,
        nodes: search.budget.nodes(),
        elapsed: search.budget.elapsed(),
    })
}

fn regions(position: &Position) -> Vec<BoxSet> {
    let mut regions = Vec::new();
    let mut unvisited = position.open_boxes();
    while let Some(first) = unvisited.first() {
        let (mut region, mut reached) = (BoxSet::EMPTY, BoxSet::from(first));
        while reached != region {
            region = reached;
            reached = (region.sides() & position.free_lines()).touched_boxes(position.size());
        }
        unvisited -= region;
        regions.push(region);
    }
    regions.sort_by_key(|region| region.len());
    regions
}

/// The position with every line outside the region drawn.
fn only(position: &Position, region: BoxSet) -> Position {
    let setup = Setup::from(*position);
    let drawn = setup.drawn | (position.size().lines() - region.sides());
    Setup { drawn, ..setup }.build().expect("drawing more lines of the board leaves owned boxes closed")
}

/// The graph once the boxes on offer are taken, or `None` if the position is loony.
///
/// Where there is no double-deal, declining a box only lets the opponent take it, so taking changes no value.
fn quiet_graph(position: &Position) -> Option<NimGraph> {
    position.offer().filter(|offer| offer.double_deal.is_none()).map(|offer| NimGraph::new(&offer.rest))
}

fn value(search: &mut NimSearch, position: &Position) -> Result<NimValue, Stopped> {
    quiet_graph(position).map_or(Ok(NimValue::Loony), |graph| search.value(&graph).map(NimValue::Heap))
}

fn wins_control(search: &mut NimSearch, position: &Position, line: Line) -> Result<bool, Stopped> {
    let next = position.after(line);
    let next_mover_loses = quiet_graph(&next).map_or(Ok(false), |graph| search.is_zero(&graph))?;
    Ok(next_mover_loses == (next.to_move() != position.to_move()))
}

fn winning_lines(search: &mut NimSearch, position: &Position) -> Result<LineSet, Stopped> {
    let mut winners = LineSet::EMPTY;
    for line in position.free_lines() {
        if wins_control(search, position, line)? {
            winners |= line;
        }
    }
    Ok(winners)
}

/// Examines lines in order until a limit is reached, then moves those that win control to the front and those
/// that lose it to the back. Returns the nodes searched.
pub(crate) fn put_winners_first(
    position: &Position,
    lines: &mut [Line],
    limits: &Limits,
    memory: u64,
) -> u64 {
    let mut search = NimSearch::new(Budget::new(limits), memory);
    lines.sort_by_cached_key(|&line| {
        wins_control(&mut search, position, line).map_or(0, |wins| if wins { -1 } else { 1 })
    });
    search.budget.nodes()
}
