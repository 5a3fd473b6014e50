//! The endgame without the extra turn, and with dice: exact where that is in reach, and else estimated.

use std::num::NonZeroUsize;

use dots_engine::{Dice, Line};

use super::deepen::{self, Worths};
use super::{EndgameSearch, alpha_beta, basis_of, expectimax};
use crate::bots::{Basis, Estimate};
use crate::{Bounds, Budget};

/// An estimate remembers every node: an entry, its share of the map's spare room, and the old copy while the map
/// grows.
const NODE_BYTES: u64 = 192;
/// An estimate with this many nodes can look at every line.
const LEAST_NODES: u64 = 1000;

impl EndgameSearch<'_, '_> {
    pub(super) fn without_extra_turn(&mut self, mut lines: Vec<Line>) -> Option<(Line, Basis)> {
        let position = self.game.position();
        alpha_beta::put_losses_last(position, &mut lines);
        let (line, bounds) = if position.free_lines().len() <= self.horizon.exact_lines {
            // A quarter of the budget is kept back for the estimate.
            let mut part = self.budget.part(0.75);
            part.cap(self.horizon.exact_nodes);
            self.solve(&lines, &part.left())
        } else {
            (None, Bounds::trivial(position))
        };
        let worths = |lines: &[Line], budget: &mut Budget| alpha_beta::worths(position, lines, budget);
        let estimate = || Some(self.estimate(&lines, self.horizon.alternate_nodes, worths)?.0);
        let line = bounds.exact().and(line).or_else(estimate).or(lines.first().copied())?;
        Some((line, basis_of(bounds)))
    }

    pub(super) fn with_dice(&mut self, dice: &Dice, lines: &[Line]) -> Option<(Line, Basis)> {
        let position = self.game.position();
        if let [only] = *lines {
            return Some((only, Basis::Habit));
        }
        let (odds, budget) = (expectimax::Odds::new(position, dice), &mut self.budget);
        let best = if expectimax::is_in_reach(position, budget.nodes_left(), self.solver.options().memory) {
            // A shallow search comes first, in case the clock stops the exact one.
            let shallow = expectimax::worths(position, &odds, lines, 1, budget);
            expectimax::exact_line(position, &odds, lines, budget)
                .or_else(|| deepen::first_best(lines, shallow.first()?))
        } else {
            let depths = position.free_lines().len();
            self.estimate(lines, self.horizon.dice_nodes, |lines, budget| {
                expectimax::worths(position, &odds, lines, depths, budget)
            })
        };
        match best {
            Some((line, margin)) => Some((line, Basis::Estimate(Estimate::of_margin(margin)))),
            None => Some((self.by_habit(lines)?, Basis::Habit)),
        }
    }

    /// The best of `lines` by `worths`, and its worth, with up to `nodes` on each thread.
    fn estimate(
        &mut self,
        lines: &[Line],
        nodes: u64,
        worths: impl Fn(&[Line], &mut Budget) -> Worths + Sync,
    ) -> Option<(Line, f32)> {
        let options = self.budget.repeatable(self.solver.options());
        let threads = if self.horizon.shares_estimates { options.threads } else { NonZeroUsize::MIN };
        let wanted = nodes * threads.get().min(lines.len()) as u64;
        self.budget.cap(wanted.min((options.memory / NODE_BYTES).max(LEAST_NODES)));
        deepen::best_line(lines, threads, &mut self.budget, worths)
    }
}
