//! The lines that are worth telling apart, for the parts that search over positions and not over graphs.

use dots_engine::{LineSet, Position};

/// One line for each real choice. A best line is always among them.
///
/// With boxes on offer, the only choice is whether to decline the last of them. Otherwise any line of a chain
/// gives away the same boxes, and an inner one is never worse than an end (Berlekamp, The Dots-and-Boxes Game).
/// Neither holds without the extra turn.
pub(crate) fn choices(position: &Position) -> LineSet {
    if !position.rules().extra_turn {
        return position.free_lines();
    }
    let Some(capture) = position.capturing_lines().first() else {
        let openings: LineSet = position.chains().filter_map(|chain| chain.opening_line()).collect();
        return position.safe_lines() | openings;
    };
    match position.offer().and_then(|offer| offer.double_deal) {
        None => capture.into(),
        Some(deal) if deal.next_line(position) == deal.line => LineSet::from(capture) | deal.line,
        Some(deal) => deal.next_line(position).into(),
    }
}
