//! A forecast of how much work a position needs.

use dots_engine::Position;

use crate::graph::joints;

/// About how many nodes a solver searches in a second, for turning [`estimate_nodes`] into a time.
pub const NODES_PER_SECOND: f64 = 4e6;

/// How much choice a position leaves, counted in safe lines. A long chain counts half, as loony moves are
/// often ruled out unseen. Without the extra turn every free line counts.
pub(crate) fn breadth(position: &Position) -> f64 {
    let Some(offer) = position.offer() else { return position.free_lines().len() as f64 };
    let joints = joints(&offer.rest);
    let tied = offer.rest.chains().filter(|chain| !(chain.lines & joints.sides()).is_empty());
    offer.rest.safe_lines().len() as f64
        + tied.map(|chain| if chain.is_long() { 0.5 } else { 1.0 }).sum::<f64>()
}

/// A rough forecast of the nodes needed to solve a position, good to a factor of about thirty.
///
/// It is meant for telling seconds from years before a search starts.
pub fn estimate_nodes(position: &Position) -> f64 {
    let (growth, free_choices) = if position.rules().extra_turn { (1.65_f64, 4.0) } else { (1.9, 3.0) };
    growth.powf(breadth(position) - free_choices).max(1.0)
}
