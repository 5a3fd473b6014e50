//! Tells, before a search starts, whether it will end in seconds, in hours or never.

use dots_engine::Position;
use dots_solver::{Limits, Options, Reach, Solver, estimate_nodes};

use super::effort::rough_time;

/// The position's reach, which is quick under any time limit. A long search is announced through `warn`, and so
/// is one that is out of reach and must not be begun.
pub fn announce(position: &Position, limits: &Limits, warn: impl FnOnce(&str)) -> Reach {
    let reach = if limits.time.is_some() { Reach::Quick } else { Reach::of(position) };
    match reach {
        Reach::Quick => {}
        Reach::Long => {
            let speed = Solver::with_options(Options { memory: 0, ..Options::default() }).nodes_per_second();
            warn(&format!(
                "this is a long search: very roughly {}. Ctrl-C or --time-limit stops it with what is proven.",
                rough_time(estimate_nodes(position) / speed)
            ));
        }
        Reach::OutOfReach => warn(
            "this position is out of reach: an exact answer would take many years. \
             Add --time-limit, such as --time-limit 1min, to see what can be proven in that time.",
        ),
    }
    reach
}

/// As [`announce`], for a search that will be given a time limit and so cannot be long.
pub fn announce_if_out_of_reach(position: &Position, limits: &Limits, warn: impl FnOnce(&str)) -> Reach {
    if Reach::of(position) == Reach::OutOfReach { announce(position, limits, warn) } else { Reach::Quick }
}
