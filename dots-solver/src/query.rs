//! Turns the questions that users ask into tests of the form "can the mover get this margin?".

use dots_engine::{Line, LineSet, Position};

use crate::margins::MarginPicker;
use crate::search::{Resources, Search, Test};
use crate::{Analysis, Limits, LineValue, Solution, Stopped};

/// One question about one position. Whatever is proven is in `search.proven`, even if a limit stops the work.
pub(crate) struct Query<'a> {
    position: Position,
    search: Search<'a>,
}

impl<'a> Query<'a> {
    pub(crate) fn new(resources: &'a mut Resources, position: &'a Position, limits: &'a Limits) -> Self {
        Self { position: *position, search: Search::new(resources, position, limits) }
    }

    pub(crate) fn solution(&self) -> Solution {
        self.search.solution()
    }

    /// Whether the mover can get `margin`. Tightens the position's bounds.
    pub(crate) fn test_position(&mut self, margin: i32) -> Result<bool, Stopped> {
        if let Some(known) = self.search.proven().bounds.reaches(margin) {
            return Ok(known);
        }
        let (bounds, line) = self.search.prove(Test::new(self.position, margin))?;
        let proven = self.search.proven();
        proven.bounds = proven.bounds.meet(bounds);
        proven.best = line.or(proven.best);
        Ok(line.is_some())
    }

    pub(crate) fn find_value(&mut self) -> Result<(), Stopped> {
        let position = self.position;
        let mut margins = MarginPicker::new(&position);
        while let Some(margin) = margins.next(self.solution()) {
            self.test_position(margin)?;
        }
        Ok(())
    }

    pub(crate) fn find_outcome(&mut self) -> Result<(), Stopped> {
        let to_draw = -self.position.lead(self.position.to_move());
        if self.test_position(to_draw)? {
            self.test_position(to_draw + 1)?;
        }
        Ok(())
    }

    pub(crate) fn find_line(
        &mut self,
        candidates: impl IntoIterator<Item = Line>,
        margin: i32,
    ) -> Result<Option<Line>, Stopped> {
        let test = Test::new(self.position, margin);
        for line in candidates {
            if self.position.free_lines().contains(line) && self.search.line_passes(test, line)? {
                let bounds = &mut self.search.proven().bounds;
                bounds.lower = bounds.lower.max(test.target);
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// Solves the position, then tests all its lines at one margin before the next lower one. Such tests share the
    /// most work, and a search that is cut short has then told the best lines from the rest.
    pub(crate) fn find_line_values(&mut self) -> Vec<LineValue> {
        let solved = self.find_value();
        let mut lines = Analysis::implied_by(&self.position, self.solution()).lines;
        solved.and_then(|()| self.settle_lines(&mut lines)).ok();
        lines
    }

    fn settle_lines(&mut self, lines: &mut [LineValue]) -> Result<(), Stopped> {
        let symmetries: Vec<_> = self.position.symmetries().collect();
        let effects: Vec<_> = lines.iter().map(|entry| LineEffect::of(&self.position, entry.line)).collect();
        loop {
            let unsettled = lines.iter().enumerate().filter(|(_, entry)| entry.bounds.exact().is_none());
            self.search.proven().lines_done = lines.len() - unsettled.clone().count();
            let Some((nth, &LineValue { line, bounds })) =
                unsettled.max_by_key(|(_, entry)| entry.bounds.upper)
            else {
                return Ok(());
            };
            let bounds = bounds.meet(self.search.line_bounds(Test::new(self.position, bounds.upper), line)?);
            // A line's reflections are worth the same, and their keys may differ from its own.
            let images: LineSet =
                symmetries.iter().filter_map(|symmetry| symmetry.line(line, self.position.size())).collect();
            for (entry, effect) in lines.iter_mut().zip(&effects) {
                if images.contains(entry.line) || (effect.is_some() && *effect == effects[nth]) {
                    entry.bounds = entry.bounds.meet(bounds);
                }
            }
        }
    }
}

/// All that a line's value depends on, with the extra turn. The next mover either takes all that is on offer or
/// declines the last of it, so lines with the same effect, such as those of one long chain, are worth the same.
#[derive(PartialEq)]
struct LineEffect {
    closed: usize,
    offered: usize,
    declinable: usize,
    rest: LineSet,
}

impl LineEffect {
    fn of(position: &Position, line: Line) -> Option<Self> {
        let offer = position.after(line).offer()?;
        Some(Self {
            closed: position.captures(line).len(),
            offered: offer.boxes.len(),
            declinable: offer.double_deal.map_or(0, |deal| deal.boxes.len()),
            rest: offer.rest.free_lines(),
        })
    }
}
