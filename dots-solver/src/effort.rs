//! A forecast of how much work a position needs.

use dots_engine::Position;

use crate::graph::joints;

/// Whether a position can be solved in minutes, in longer or never, going by [`estimate_nodes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// It needs up to a billion nodes, which take a desktop a few minutes.
    Quick,
    /// It needs more, which may take hours or years.
    Long,
    /// It needs over 10¹⁶ nodes, which take a desktop a lifetime.
    OutOfReach,
}

impl Reach {
    /// The forecast for a position.
    pub fn of(position: &Position) -> Self {
        match estimate_nodes(position) {
            ..=1e9 => Self::Quick,
            ..=1e16 => Self::Long,
            _ => Self::OutOfReach,
        }
    }
}

/// How much choice a position leaves, counted in safe lines. A long chain counts half, as loony moves are
/// often ruled out unseen. Without the extra turn every free line counts.
pub(crate) fn breadth(position: &Position) -> f64 {
    let Some(offer) = position.offer() else { return position.free_lines().len() as f64 };
    let joints = joints(&offer.rest);
    let attached = offer.rest.chains().filter(|chain| !(chain.lines & joints.sides()).is_empty());
    offer.rest.safe_lines().len() as f64
        + attached.map(|chain| if chain.is_long() { 0.5 } else { 1.0 }).sum::<f64>()
}

/// A rough forecast of the nodes needed to solve a position, good to a factor of about thirty.
///
/// It is meant for telling seconds from years before a search starts.
pub fn estimate_nodes(position: &Position) -> f64 {
    let (growth, free_choices) = if position.rules().extra_turn { (1.65_f64, 4.0) } else { (1.75, 3.0) };
    growth.powf(breadth(position) - free_choices).max(1.0)
}
