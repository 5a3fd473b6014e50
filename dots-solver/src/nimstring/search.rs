//! The search for nim-values.
//!
//! A value is the least number that no option has, but finding every option's value would visit the whole game.
//! So the search asks only "is the value n?", which a single option of value n answers.

use super::graph::{NimGraph, NimPart};
use super::memo::{Known, Memo};
use crate::{Budget, Stopped};

/// A game whose value is `heap` combined with that of one part, if there is any.
struct Sum {
    heap: u8,
    part: Option<NimPart>,
}

pub(super) struct NimSearch<'a> {
    memo: Memo,
    pub(super) budget: Budget<'a>,
}

impl<'a> NimSearch<'a> {
    pub(super) fn new(budget: Budget<'a>, memory: u64) -> Self {
        Self { memo: Memo::new(memory), budget }
    }

    pub(super) fn value(&mut self, graph: &NimGraph) -> Result<u8, Stopped> {
        let Sum { heap, part } = self.reduce(graph)?;
        Ok(heap ^ part.map_or(Ok(0), |part| self.part_value(&part))?)
    }

    pub(super) fn is_zero(&mut self, graph: &NimGraph) -> Result<bool, Stopped> {
        let sum = self.reduce(graph)?;
        self.any_equals(&[sum], 0)
    }

    /// Replaces all parts but the largest with their values.
    fn reduce(&mut self, graph: &NimGraph) -> Result<Sum, Stopped> {
        let (mut heap, mut largest) = (graph.heap(), 0_u64);
        for mut component in graph.components() {
            if component.count_ones() > largest.count_ones() {
                std::mem::swap(&mut component, &mut largest);
            }
            if component != 0 {
                heap ^= self.part_value(&graph.part(component))?;
            }
        }
        Ok(Sum { heap, part: (largest != 0).then(|| graph.part(largest)) })
    }

    fn part_value(&mut self, part: &NimPart) -> Result<u8, Stopped> {
        match self.decide(part, u8::MAX)? {
            Known::Exactly(value) => Ok(value),
            Known::NoneOf(_) => unreachable!("a value is at most the number of lines"),
        }
    }

    /// Whether any of the sums has this value. What is already known is tried before anything is searched.
    fn any_equals(&mut self, sums: &[Sum], value: u8) -> Result<bool, Stopped> {
        if sums.iter().any(|sum| self.is_known_to_equal(sum, value)) {
            return Ok(true);
        }
        for sum in sums {
            let (Some(part), target) = (&sum.part, sum.heap ^ value) else { continue };
            if self.decide(part, target)?.equals(target) == Some(true) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_known_to_equal(&self, sum: &Sum, value: u8) -> bool {
        let known = sum.part.as_ref().map_or(Known::Exactly(0), |part| self.memo.get(part.key()));
        known.equals(sum.heap ^ value) == Some(true)
    }

    /// Learns enough about a part to tell whether its value is `target`.
    fn decide(&mut self, part: &NimPart, target: u8) -> Result<Known, Stopped> {
        let known = self.memo.get(part.key());
        if known.equals(target).is_some() {
            return Ok(known);
        }
        self.budget.count_node()?;
        let known = self.examine(part, known, target)?;
        self.memo.set(part.key(), known);
        Ok(known)
    }

    fn examine(&mut self, part: &NimPart, mut known: Known, target: u8) -> Result<Known, Stopped> {
        let mut options = Vec::with_capacity(3 * usize::from(part.joints()));
        for graph in part.options() {
            let option = self.reduce(&graph)?;
            if self.is_known_to_equal(&option, target) {
                return Ok(known.without(target));
            }
            options.push(option);
        }
        options.sort_by_cached_key(|sum| sum.part.as_ref().map(NimPart::joints));
        // Works upwards, since showing that no option has a value above the true one visits most of the game.
        for value in 0..=target {
            if known.equals(value).is_none() && !self.any_equals(&options, value)? {
                return Ok(Known::Exactly(value));
            }
            known = known.without(value);
        }
        Ok(known)
    }
}
