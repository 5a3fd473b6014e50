//! Works out what the results of parts prove about the positions before them.
//!
//! Only positions from which some result can be reached are looked into. An upper bound needs every line refuted,
//! so a single line with no result behind it ends the work there. The cost so follows the results, not their depth.

use ahash::AHashMap;
use dots_engine::{Line, LineSet, Position, PositionKey, Symmetry};

use super::{SplitError, choices, equivalent_lines, normal_form, possible_margin};
use crate::Bounds;

/// Which of the two bounds is wanted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum WantedBound {
    Lower,
    Upper,
}

impl WantedBound {
    fn of(self, bounds: Bounds) -> i32 {
        if self == Self::Lower { bounds.lower } else { bounds.upper }
    }
}

/// The free lines of the parts that play can reach from some position, in each reflection that it can reach.
///
/// A walk down the game takes this along, so the list gets short after a line or two.
#[derive(Clone, Default)]
pub(super) struct Ahead(Vec<LineSet>);

impl Ahead {
    pub(super) fn new<'a>(start: &Position, parts: impl IntoIterator<Item = &'a Position>) -> Self {
        let size = start.size();
        let images =
            |part: &'a Position| Symmetry::of(size).map(move |image| image.lines(part.free_lines(), size));
        Self(
            parts
                .into_iter()
                .flat_map(images)
                .filter(|&free| (free - start.free_lines()).is_empty())
                .collect(),
        )
    }

    pub(super) fn after(&self, line: Line) -> Self {
        Self(self.0.iter().copied().filter(|free| !free.contains(line)).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

pub(super) struct PartialMinimax<'a> {
    results: &'a AHashMap<Position, Bounds>,
    ahead: Ahead,
    found: AHashMap<(PositionKey, WantedBound), i32>,
    /// The most bounds to work out.
    limit: usize,
}

impl<'a> PartialMinimax<'a> {
    /// Results more than `depth` lines after the start are left out.
    pub(super) fn new(
        start: &Position,
        results: &'a AHashMap<Position, Bounds>,
        depth: usize,
        limit: usize,
    ) -> Self {
        let near = results.keys().filter(|part| part.free_lines().len() + depth >= start.free_lines().len());
        Self { results, ahead: Ahead::new(start, near), found: AHashMap::new(), limit }
    }

    /// The results that can be reached from the start.
    pub(super) fn ahead(&self) -> Ahead {
        self.ahead.clone()
    }

    /// What is proven about a position.
    pub(super) fn bounds(&mut self, position: &Position, ahead: &Ahead) -> Result<Bounds, SplitError> {
        let (lower, upper) = (
            self.bound(position, ahead, WantedBound::Lower)?,
            self.bound(position, ahead, WantedBound::Upper)?,
        );
        narrowed(self.stated(position), Bounds { lower, upper })
    }

    /// What is proven about one of a position's lines.
    pub(super) fn line_bounds(
        &mut self,
        position: &Position,
        line: Line,
        ahead: &Ahead,
    ) -> Result<Bounds, SplitError> {
        let lower = self.line_bound(position, line, ahead, WantedBound::Lower)?;
        Ok(Bounds { lower, upper: self.line_bound(position, line, ahead, WantedBound::Upper)? })
    }

    /// What the position's own result says.
    fn stated(&self, position: &Position) -> Bounds {
        let result = self.results.get(&normal_form(position).0);
        result.copied().unwrap_or_else(|| Bounds::trivial(position))
    }

    fn bound(&mut self, position: &Position, ahead: &Ahead, side: WantedBound) -> Result<i32, SplitError> {
        if ahead.is_empty() {
            return Ok(side.of(Bounds::trivial(position)));
        }
        let key = (position.canonical_key().0, side);
        if let Some(&bound) = self.found.get(&key) {
            return Ok(bound);
        }
        let mut bounds = self.stated(position);
        if bounds.exact().is_none() && ahead.0.iter().any(|&free| free != position.free_lines()) {
            if self.found.len() >= self.limit {
                return Err(SplitError::TooMany(0));
            }
            let through_lines = match side {
                WantedBound::Lower => Bounds { lower: self.best_lower(position, ahead)?, ..Bounds::WIDEST },
                WantedBound::Upper => Bounds { upper: self.best_upper(position, ahead)?, ..Bounds::WIDEST },
            };
            bounds = narrowed(bounds, through_lines)?;
        }
        self.found.insert(key, side.of(bounds));
        Ok(side.of(bounds))
    }

    fn best_lower(&mut self, position: &Position, ahead: &Ahead) -> Result<i32, SplitError> {
        let mut lines = choices(position).iter();
        lines.try_fold(i32::MIN, |best, line| {
            Ok(best.max(self.line_bound(position, line, ahead, WantedBound::Lower)?))
        })
    }

    fn best_upper(&mut self, position: &Position, ahead: &Ahead) -> Result<i32, SplitError> {
        // The line with the fewest results behind it is the likeliest to leave nothing proven.
        let mut lines: Vec<_> = choices(position).iter().collect();
        lines.sort_by_cached_key(|&line| ahead.0.iter().filter(|free| !free.contains(line)).count());
        let (mut best, trivial) = (i32::MIN, Bounds::trivial(position).upper);
        for line in lines {
            best = best.max(self.line_bound(position, line, ahead, WantedBound::Upper)?);
            if best == trivial {
                break;
            }
        }
        Ok(best)
    }

    /// A result for any equivalent line serves.
    fn line_bound(
        &mut self,
        position: &Position,
        line: Line,
        ahead: &Ahead,
        side: WantedBound,
    ) -> Result<i32, SplitError> {
        let mut bounds = unsearched_line(position, line);
        for line in equivalent_lines(position, line) {
            let next = position.after(line);
            let ahead = ahead.after(line);
            let keeps_turn = next.to_move() == position.to_move();
            let known = match (side == WantedBound::Lower) == keeps_turn {
                true => {
                    Bounds { lower: self.bound(&next, &ahead, WantedBound::Lower)?, ..Bounds::trivial(&next) }
                }
                false => {
                    Bounds { upper: self.bound(&next, &ahead, WantedBound::Upper)?, ..Bounds::trivial(&next) }
                }
            };
            bounds = bounds.meet(known.through(position, line));
        }
        Ok(side.of(bounds))
    }
}

/// What holds for a line without any result.
///
/// After a loony line the opponent gets `offered + V` by taking all, or `offered - 2 * declined - V` by declining.
/// The better of the two is at least their mean, whatever the value V of the rest.
pub(super) fn unsearched_line(position: &Position, line: Line) -> Bounds {
    let next = position.after(line);
    let mut bounds = Bounds::trivial(&next);
    if let Some(offer) = next.offer().filter(|_| next.to_move() != position.to_move())
        && let Some(deal) = offer.double_deal
    {
        bounds.lower = possible_margin(&next, offer.boxes.len() as i32 - deal.boxes.len() as i32);
    }
    bounds.through(position, line)
}

/// What two sets of bounds prove together, unless they contradict each other.
pub(super) fn narrowed(bounds: Bounds, more: Bounds) -> Result<Bounds, SplitError> {
    Some(bounds.meet(more)).filter(|both| both.lower <= both.upper).ok_or(SplitError::Contradiction)
}
