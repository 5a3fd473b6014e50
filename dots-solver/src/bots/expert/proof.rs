//! The exact searches: the outcome first, then the margin, or else the most stubborn defence.
//!
//! A **lead** here is the margin of the whole game, with the boxes already won.

use dots_engine::{Line, Outcome, Position};

use crate::bots::{Basis, Medium};
use crate::steps::advance;
use crate::{Budget, Solution, Solver, Stopped};

const DRAW: i32 = 0;
const WIN: i32 = 1;
/// The most that the margin may cost once the outcome is proven, so that the move still comes at once.
const MARGIN_NODES: u64 = 100_000;
/// The most that a trap may cost once a line is proven to draw: about a tenth of a second.
const TRAP_NODES: u64 = 400_000;
/// The same in a lost game, where a trap is all that is left to play for.
const LAST_HOPE_NODES: u64 = 2_000_000;
/// With this many lines or fewer, as on 3x3, a board is so well known that a trap is not worth a box.
const SMALL_BOARD_LINES: usize = 24;
/// A line that medium would draw is taken to be this many times as easy to find as any other.
const PLAIN_LINE_WEIGHT: f32 = 4.0;

pub(super) struct ProofSearch<'s, 'a> {
    pub(super) solver: &'s mut Solver,
    pub(super) budget: &'s mut Budget<'a>,
}

impl ProofSearch<'_, '_> {
    /// The best that can be shown for `ranking`, which holds all the lines worth searching. Of the lines that are not
    /// proven to be worse than another, earlier ones are preferred. `known` is what the position has proven.
    pub(super) fn choose(
        &mut self,
        position: &Position,
        ranking: &[Line],
        known: Solution,
    ) -> (Line, Option<Basis>) {
        let banked = position.lead(position.to_move());
        let (mut open, mut secured) = (ranking, None);
        let mut outcome = Outcome::Win(position.to_move().opponent());
        for (lead, result) in [(DRAW, Outcome::Draw), (WIN, Outcome::Win(position.to_move()))] {
            let line = match known.bounds.reaches(lead - banked) {
                Some(is_reached) => known.best.filter(|_| is_reached),
                None => match self.first_securing(position, &mut open, lead) {
                    Ok(line) => line,
                    Err(Stopped) => return (secured.unwrap_or(open[0]), None),
                },
            };
            if line.is_some() {
                (secured, outcome) = (line, result);
            }
        }
        let (line, value) = self.finish(position, ranking, secured);
        (line, Some(value.map_or(Basis::Outcome(outcome), Basis::Proven)))
    }

    /// The first line that secures a lead. Those that fail to are dropped from `open`.
    fn first_securing(
        &mut self,
        position: &Position,
        open: &mut &[Line],
        lead: i32,
    ) -> Result<Option<Line>, Stopped> {
        while let [line, rest @ ..] = *open {
            if self.line_secures(position, *line, lead)? {
                return Ok(Some(*line));
            }
            *open = rest;
        }
        Ok(None)
    }

    /// Improves on a line that gets the proven outcome, of which a lost position has none. Also gives the
    /// position's value, if the new line is proven to get it.
    fn finish(
        &mut self,
        position: &Position,
        ranking: &[Line],
        secured: Option<Line>,
    ) -> (Line, Option<i32>) {
        let banked = position.lead(position.to_move());
        let Solution { bounds, best, .. } = self.widen(position, ranking);
        let floor = banked + bounds.lower;
        let best = best.filter(|_| floor >= WIN || bounds.exact().is_some());
        let mut line = best.or(secured).unwrap_or(ranking[0]);

        let is_small = position.size().lines().len() <= SMALL_BOARD_LINES;
        let keeps_value = floor >= DRAW || is_small || position.safe_lines().is_empty();
        if banked + bounds.upper < WIN || secured.is_none() {
            let (kept, theirs, nodes) = match secured {
                Some(_) => (Some(DRAW), DRAW, TRAP_NODES),
                None => (keeps_value.then_some(floor), WIN, LAST_HOPE_NODES),
            };
            self.budget.cap(nodes);
            line = self.most_stubborn(position, line, ranking, kept, theirs);
        }
        let is_best = keeps_value || Some(line) == best;
        (line, bounds.exact().filter(|_| is_best))
    }

    /// As much of the value as is quick to find. If that is all of it, `best` is the earliest line that gets it.
    fn widen(&mut self, position: &Position, ranking: &[Line]) -> Solution {
        let mut part = self.budget.part(0.5);
        part.cap(MARGIN_NODES);
        let mut solution = self.solver.solve(position, &part.left());
        part.add(solution.nodes);
        if let Some(value) = solution.value() {
            let pick = self.solver.find_line(position, ranking.iter().copied(), value, &part.left());
            part.add(pick.nodes);
            solution.best = pick.best.or(solution.best);
        }
        self.budget.add(part.nodes());
        solution
    }

    /// The line that keeps a lead and leaves the least risk that the opponent finds theirs. `first` wins ties.
    fn most_stubborn(
        &mut self,
        position: &Position,
        first: Line,
        ranking: &[Line],
        kept: Option<i32>,
        theirs: i32,
    ) -> Line {
        let (mut best, mut least) = (first, f32::MAX);
        // Whether to take or decline a long chain is no puzzle, however few of the answers win.
        let others = ranking.iter().copied().filter(|&line| line != first && !position.is_loony(line));
        for line in std::iter::once(first).chain(others) {
            let risk = match kept.map_or(Ok(true), |lead| self.line_secures(position, line, lead)) {
                Ok(true) => self.risk(position, line, theirs, least),
                Ok(false) => continue,
                Err(Stopped) => break,
            };
            match risk {
                Ok(risk) if risk < least => (best, least) = (line, risk),
                Ok(_) => {}
                Err(Stopped) => break,
            }
        }
        best
    }

    /// The weighted share of the opponent's replies to a line that secure them a lead. The count stops at `enough`.
    fn risk(&mut self, position: &Position, line: Line, lead: i32, enough: f32) -> Result<f32, Stopped> {
        let next = advance(position, line);
        let replies = next.lines_worth_searching();
        if next.to_move() == position.to_move() {
            let least = |least: f32, line| Ok(least.min(self.risk(&next, line, lead, least.min(enough))?));
            return replies.iter().try_fold(1.0, least);
        }
        if replies.is_empty() || !next.capturing_lines().is_empty() {
            return Ok(1.0);
        }
        let plain = Medium::lines(&next, replies);
        let weight = |reply| if plain.contains(reply) { PLAIN_LINE_WEIGHT } else { 1.0 };
        let (all, mut good) = (replies.iter().map(weight).sum::<f32>(), 0.0);
        for reply in replies {
            if good / all < enough && self.line_secures(&next, reply, lead)? {
                good += weight(reply);
            }
        }
        Ok(good / all)
    }

    /// Whether a line lets the mover end the game with at least this lead.
    fn line_secures(&mut self, position: &Position, line: Line, lead: i32) -> Result<bool, Stopped> {
        if self.budget.is_spent() {
            return Err(Stopped);
        }
        let next = position.after(line);
        let moves_again = next.to_move() == position.to_move();
        let margin = if moves_again { lead } else { 1 - lead } - next.lead(next.to_move());
        let solution = self.solver.solve_margin(&next, margin, &self.budget.left());
        self.budget.add(solution.nodes);
        Ok(solution.bounds.reaches(margin).ok_or(Stopped)? == moves_again)
    }
}
