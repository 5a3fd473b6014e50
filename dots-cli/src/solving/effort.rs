//! The work of a search, in words.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::HumanCount;

/// The nodes and the time, unless there was nothing to search.
pub fn write_effort(out: &mut impl Write, nodes: u64, seconds: f64) -> io::Result<()> {
    if nodes == 0 {
        return Ok(());
    }
    let unit = if nodes == 1 { "node" } else { "nodes" };
    writeln!(out, "Searched {} {unit} in {seconds:.3} s", HumanCount(nodes))
}

/// A count that is short enough for a progress bar, as in "12.3M".
pub fn rough_count(count: u64) -> String {
    match [(1e12, 'T'), (1e9, 'G'), (1e6, 'M'), (1e3, 'k')].into_iter().find(|unit| count as f64 >= unit.0) {
        Some((size, letter)) => format!("{:.1}{letter}", count as f64 / size),
        None => count.to_string(),
    }
}

/// A time in its largest unit, as in "3 hours".
pub fn rough_time(seconds: f64) -> String {
    const MILLENNIUM: f64 = 3.15e10;
    indicatif::HumanDuration(Duration::from_secs_f64(seconds.clamp(1.0, MILLENNIUM))).to_string()
}
