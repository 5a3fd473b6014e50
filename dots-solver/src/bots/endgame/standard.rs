//! The endgame with the extra turn: the exact search, and rules of thumb for when it runs out of time.

use dots_engine::{Chain, Line, LineSet, Position};

use super::{EndgameSearch, basis_of};
use crate::Limits;
use crate::bots::Basis;

/// Separate chains and loops take far fewer nodes than this, and microseconds, so they are solved under any limit.
const CHAIN_ENDGAME_NODES: u64 = 10_000;

impl EndgameSearch<'_, '_> {
    pub(super) fn with_extra_turn(&mut self, mut lines: Vec<Line>) -> Option<(Line, Basis)> {
        let position = self.game.position();
        let limits = match is_chain_endgame(position) {
            true => Limits::none().with_nodes(CHAIN_ENDGAME_NODES),
            false => self.budget.left(),
        };
        let sensible = sensible_lines(position);
        lines.retain(|&line| sensible.contains(line));
        let (line, bounds) = self.solve(&lines, &limits);
        let line = line.or_else(|| promising_double_deal(position)).or_else(|| self.by_habit(&lines))?;
        Some((line, basis_of(bounds)))
    }
}

/// Whether only separate chains and loops are left once the boxes on offer are taken.
pub(in crate::bots) fn is_chain_endgame(position: &Position) -> bool {
    position.offer().is_some_and(|offer| offer.rest.boxes_with_free_sides(2) == offer.rest.open_boxes())
}

/// The lines that hard picks from when one of them is as good as any.
///
/// It declines only when that pays, and hands over a pair by its middle line. That is never worse than an end
/// line, which gives the opponent the same boxes and the choice of declining them as well.
fn sensible_lines(position: &Position) -> LineSet {
    if !position.capturing_lines().is_empty() {
        return position.capturing_lines();
    }
    let pairs = position.chains().filter(|chain| chain.length() == 2);
    pairs.fold(position.free_lines(), |lines, pair| lines - pair.boxes.outline())
}

/// The next line towards declining the boxes on offer, if by rule of thumb control is at stake and worth more.
fn promising_double_deal(position: &Position) -> Option<Line> {
    let (offer, rule) = (position.offer()?, position.long_chain_rule()?);
    let deal = offer.double_deal?;
    // Keeping control costs four in margin for each long chain but the last, and eight for each loop.
    let gain = |chain: Chain| chain.length() as i32 - if chain.is_loop() { 8 } else { 4 };
    let control = 4 + offer.rest.chains().filter(|chain| chain.length() >= 3).map(gain).sum::<i32>();
    let is_at_stake = rule.long_chains > 0 && rule.favours() != position.to_move();
    (is_at_stake && control > deal.boxes.len() as i32).then(|| deal.next_line(position))
}
