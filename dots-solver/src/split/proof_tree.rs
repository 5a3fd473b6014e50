//! Replaces a test by the tests that its proof needs one turn later.
//!
//! A test passes if one line does, so the likeliest is taken and each reply to it becomes a test. It fails only if all
//! lines do, so then each of them becomes a test. Whatever the results so far decide is left out.

use ahash::AHashSet;
use dots_engine::{Line, Position};

use super::guide::Guide;
use super::minimax::{Ahead, PartialMinimax, unsearched_line};
use super::{Aim, MarginTest, SplitError, equivalent_lines};
use crate::Bounds;

/// With less hope than this, a part is expected to fail after all. It is below a half, since the guess that led to the
/// part says that it passes, and since all lines cost far more to try than one.
const LEAST_HOPE: f32 = 0.3;
/// Each line that looked better and failed leaves this much of the trust in the guide's chance for the next.
const TRUST_AFTER_MISS: f32 = 0.7;
/// This many of the likeliest lines are compared by the work that they need.
const CANDIDATES: usize = 4;

/// A test that the proof needs.
#[derive(Clone)]
pub(super) struct ProofPart {
    /// It lies as play reaches it from the start.
    pub(super) test: MarginTest,
    /// Its forecast share of the work of the whole proof.
    pub(super) share: f64,
    results: Ahead,
    unfinished: Ahead,
}

impl ProofPart {
    /// Whether a limit has cut short this test or one that lies beyond it.
    pub(super) fn is_too_hard(&self) -> bool {
        !self.unfinished.is_empty()
    }

    fn after(&self, line: Line, share: f64) -> (Self, bool) {
        let (test, keeps_turn) = self.test.after(line);
        (
            Self { test, share, results: self.results.after(line), unfinished: self.unfinished.after(line) },
            keeps_turn,
        )
    }
}

/// The lines of a test that are still open, the likeliest first.
struct OpenLines {
    chances: Vec<(Line, f32)>,
    /// The chance that one of them passes.
    hope: f32,
    /// The [`work`] of all lines, the decided ones included.
    work: f64,
}

pub(super) struct ProofTree<'a, 'r> {
    minimax: &'a mut PartialMinimax<'r>,
    pub(super) guide: Guide,
    /// The guide's nodes for a part with a given share.
    thought: &'a dyn Fn(f64) -> u64,
    /// Other orders of the same lines lead to these again.
    listed: AHashSet<MarginTest>,
}

impl<'a, 'r> ProofTree<'a, 'r> {
    pub(super) fn new(minimax: &'a mut PartialMinimax<'r>, thought: &'a dyn Fn(f64) -> u64) -> Self {
        Self { minimax, guide: Guide::default(), thought, listed: AHashSet::new() }
    }

    /// The parts of the highest test that is likely to pass, and of the lowest that is likely to fail.
    pub(super) fn first_parts(
        &mut self,
        position: &Position,
        aim: Aim,
        proven: Bounds,
        unfinished: Ahead,
    ) -> Result<Vec<ProofPart>, SplitError> {
        let (tests, results) = (aim.open_tests(position, proven), self.minimax.ahead());
        let part =
            |test| ProofPart { test, share: 0.5, results: results.clone(), unfinished: unfinished.clone() };
        // A glance finds where to start, so that the guide has to think about only two or three tests.
        let glance =
            |&test: &MarginTest| self.guide.chances(test, 0).first().is_some_and(|best| best.1 >= 0.5);
        let mut next = tests.partition_point(glance).checked_sub(1).or(Some(0));
        let (mut passing, mut failing) = (None, None);
        while let Some(index) =
            next.filter(|&index| index < tests.len() && (passing.is_none() || failing.is_none()))
        {
            let part = part(tests[index]);
            let lines = self.open_lines(&part, (self.thought)(part.share))?;
            if lines.hope >= 0.5 {
                (passing, next) = (Some((part, lines)), Some(index + 1));
            } else {
                (failing, next) = (Some((part, lines)), index.checked_sub(1));
            }
        }
        let mut parts = Vec::new();
        if let Some((part, lines)) = failing {
            let found = self.every_line(part, &lines)?;
            parts.extend(self.unlisted(found));
        }
        if let Some((part, lines)) = passing {
            // Its parts lie one line deeper, which about halves the work.
            let found = self.one_line(ProofPart { share: part.share / 2.0, ..part }, &lines)?;
            parts.extend(self.unlisted(found));
        }
        Ok(parts)
    }

    /// The parts that the guide expects to decide this one, or with `must_pass` to pass it. `None` if no line is open.
    pub(super) fn split(
        &mut self,
        part: &ProofPart,
        must_pass: bool,
    ) -> Result<Option<Vec<ProofPart>>, SplitError> {
        let lines = self.open_lines(part, (self.thought)(part.share))?;
        if lines.chances.is_empty() {
            return Ok(None);
        }
        let found = match must_pass || lines.hope >= LEAST_HOPE {
            true => self.one_line(part.clone(), &lines)?,
            false => self.every_line(part.clone(), &lines)?,
        };
        Ok(Some(self.unlisted(found)))
    }

    fn unlisted(&mut self, mut parts: Vec<ProofPart>) -> Vec<ProofPart> {
        parts.retain(|part| self.listed.insert(part.test.normalized()));
        parts
    }

    /// There are none if a line is known to pass.
    fn open_lines(&mut self, part: &ProofPart, thought: u64) -> Result<OpenLines, SplitError> {
        let MarginTest { position, margin } = part.test;
        let (mut chances, mut trust, mut total, mut seen) = (Vec::new(), 1.0, 0.0, AHashSet::new());
        for (line, chance) in self.guide.chances(part.test, thought) {
            // Reflections of a line, and the two sides of a corner, are one choice.
            let keys =
                equivalent_lines(&position, line).iter().map(|line| position.after(line).canonical_key().0);
            if !seen.insert(keys.min()) {
                continue;
            }
            total += work(part.test, line, chance);
            match self.minimax.line_bounds(&position, line, &part.results)?.reaches(margin) {
                Some(true) => return Ok(OpenLines { chances: Vec::new(), hope: 1.0, work: total }),
                Some(false) if chances.is_empty() => trust *= TRUST_AFTER_MISS,
                Some(false) => {}
                None => chances.push((line, chance)),
            }
        }
        Ok(OpenLines { hope: trust * chances.first().map_or(0.0, |best| best.1), chances, work: total })
    }

    /// The replies to the line that promises the most for the least new work.
    fn one_line(&mut self, part: ProofPart, lines: &OpenLines) -> Result<Vec<ProofPart>, SplitError> {
        let mut best: Option<(f64, Vec<ProofPart>)> = None;
        for &(line, chance) in lines.chances.iter().take(CANDIDATES) {
            let (next, keeps_turn) = part.after(line, part.share);
            let lines = self.open_lines(&next, 0)?;
            let parts =
                if keeps_turn { self.one_line(next, &lines)? } else { self.every_line(next, &lines)? };
            let new = parts.iter().filter(|part| !self.listed.contains(&part.test.normalized()));
            let left = new.map(|part| part.share).sum::<f64>() / part.share;
            // A miss wastes a whole round, so the chance counts for far more than the work.
            let promise = f64::from(chance).powi(4) / (size_after(&part.test.position, line) * (0.1 + left));
            if best.as_ref().is_none_or(|best| promise > best.0) {
                best = Some((promise, parts));
            }
        }
        Ok(best.map_or_else(|| vec![part], |best| best.1))
    }

    /// A part for each way to end the turn.
    fn every_line(&mut self, part: ProofPart, lines: &OpenLines) -> Result<Vec<ProofPart>, SplitError> {
        if lines.chances.is_empty() {
            return Ok(vec![part]);
        }
        let mut parts = Vec::new();
        for &(line, chance) in &lines.chances {
            let (next, keeps_turn) =
                part.after(line, part.share * work(part.test, line, chance) / lines.work);
            if keeps_turn {
                let lines = self.open_lines(&next, 0)?;
                parts.extend(self.every_line(next, &lines)?);
            } else {
                parts.push(next);
            }
        }
        Ok(parts)
    }
}

/// A forecast of the work that it takes to refute a line, beside the others. One that nearly passes takes the most.
fn work(test: MarginTest, line: Line, chance: f32) -> f64 {
    match unsearched_line(&test.position, line).reaches(test.margin) {
        Some(_) => 0.0,
        None => size_after(&test.position, line) * (f64::from(chance) + 0.1).sqrt(),
    }
}

/// How large the search after a line is, beside that after the others. The factors were fitted to tests of 5x5 games.
fn size_after(position: &Position, line: Line) -> f64 {
    /// For each side that a box can still take without being handed over.
    const SPARE_SIDE: f64 = 1.27;
    const SACRIFICE: f64 = 0.6;

    let next = position.after(line);
    let spare_sides = 2 * next.boxes_with_free_sides(4).len() + next.boxes_with_free_sides(3).len();
    SPARE_SIDE.powi(spare_sides as i32) * if next.capturing_lines().is_empty() { 1.0 } else { SACRIFICE }
}
