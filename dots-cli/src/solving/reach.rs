//! Tells, before a search starts, whether it will end in seconds, in hours or never.

use dots_engine::Position;
use dots_solver::{Limits, NODES_PER_SECOND, estimate_nodes};

use super::effort::rough_time;

/// About four minutes.
const LONG_NODES: f64 = 1e9;
/// About eighty years.
const HOPELESS_NODES: f64 = 1e16;

/// The limits to search a position with. With no time limit, a long search is announced through `warn`,
/// and a hopeless one is not begun.
pub fn limits_for(position: &Position, limits: &Limits, warn: impl FnOnce(&str)) -> Limits {
    let nodes = unlimited_nodes(position, limits);
    if nodes > HOPELESS_NODES {
        return give_up(limits, warn);
    }
    if nodes > LONG_NODES {
        warn(&format!(
            "this is a long search: very roughly {}. Ctrl-C or --time-limit stops it with what is proven.",
            rough_time(nodes / NODES_PER_SECOND)
        ));
    }
    limits.clone()
}

/// As [`limits_for`], for a search that will be given a time limit and so cannot be long.
pub fn unless_hopeless(position: &Position, limits: &Limits, warn: impl FnOnce(&str)) -> Limits {
    if unlimited_nodes(position, limits) > HOPELESS_NODES { give_up(limits, warn) } else { limits.clone() }
}

/// The forecast, or 0 if the user has said how long to try.
fn unlimited_nodes(position: &Position, limits: &Limits) -> f64 {
    if limits.time.is_some() { 0.0 } else { estimate_nodes(position) }
}

fn give_up(limits: &Limits, warn: impl FnOnce(&str)) -> Limits {
    warn(
        "this position is out of reach: an exact answer would take many years. \
         Add --time-limit, such as --time-limit 1min, to see what can be proven in that time.",
    );
    limits.clone().with_nodes(0)
}
