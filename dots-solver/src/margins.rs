//! Which margin to test next, on the way to a position's value.

use dots_engine::Position;

use crate::evaluation::Evaluator;
use crate::{Bounds, Solution};

/// Once the value is known to lie outside these margins, the position counts as lopsided.
const EVEN_GAME: std::ops::RangeInclusive<i32> = -1..=3;
/// A search that has taken fewer nodes than this will soon be over, and a forecast would only delay it.
const FORECAST_NODES: u64 = 2000;

/// Steps outwards from an even game, as tests far from the value are cheap and fill the table. In a lopsided
/// position that would take many steps, so there the learned evaluation picks the tests. It cannot change what they
/// prove.
pub(crate) struct MarginPicker<'a> {
    position: &'a Position,
    /// For each margin that the boxes allow, the estimated chance that the mover gets at least that.
    forecast: Option<Vec<(i32, f32)>>,
}

impl<'a> MarginPicker<'a> {
    pub(crate) fn new(position: &'a Position) -> Self {
        Self { position, forecast: None }
    }

    /// A margin that the bounds leave open, or `None` once they meet.
    pub(crate) fn next(&mut self, Solution { bounds, nodes, .. }: Solution) -> Option<i32> {
        let step = bounds.exact().is_none().then(|| 0.clamp(bounds.lower + 2, bounds.upper))?;
        if EVEN_GAME.contains(&step) || nodes < FORECAST_NODES || !self.position.rules().extra_turn {
            return Some(step);
        }
        Some(median(self.forecast.get_or_insert_with(|| forecast(self.position)), bounds).unwrap_or(step))
    }
}

fn forecast(position: &Position) -> Vec<(i32, f32)> {
    let Bounds { lower, upper } = Bounds::trivial(position);
    let mut chances: Vec<_> = (lower..=upper).step_by(2).map(|margin| (margin, 0.0)).collect();
    Evaluator::new().visit_lines(position, position.lines_worth_searching(), |_, worth| {
        chances.iter_mut().for_each(|(margin, chance)| *chance = worth.at_least(*margin).max(*chance));
    });
    chances
}

/// The open margin that is nearest to an even bet, given that the value lies within the bounds. `None` if the
/// forecast gave the bounds next to no chance.
fn median(forecast: &[(i32, f32)], bounds: Bounds) -> Option<i32> {
    let at_least =
        |wanted| forecast.iter().find(|&&(margin, _)| margin >= wanted).map_or(0.0, |entry| entry.1);
    let (above, within) = (at_least(bounds.upper + 2), at_least(bounds.lower) - at_least(bounds.upper + 2));
    let skew = |margin: &i32| (at_least(*margin) - above - within / 2.0).abs();
    let open = (bounds.lower + 2..=bounds.upper).step_by(2);
    open.min_by(|one, other| skew(one).total_cmp(&skew(other))).filter(|_| within > 0.01)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_margin_halves_the_chances_that_the_bounds_leave() {
        let forecast = [(0, 1.0), (2, 0.5), (4, 0.5), (6, 0.45), (8, 0.3), (10, 0.1), (12, 0.0), (14, 0.0)];
        assert_eq!(median(&forecast, Bounds { lower: 2, upper: 14 }), Some(8));
        assert_eq!(median(&forecast, Bounds { lower: 8, upper: 14 }), Some(10));
        assert_eq!(median(&forecast, Bounds { lower: 12, upper: 14 }), None);
    }
}
