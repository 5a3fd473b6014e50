//! The late-game searches that hard and expert share, one for each kind of game.
//!
//! With the extra turn the exact solver does all the work ([`standard`]). The [`variants`] use it where they can,
//! and else [`deepen`] an estimate: [`alpha_beta`] without the extra turn, and [`expectimax`] with dice.

mod alpha_beta;
mod deepen;
mod expectimax;
mod standard;
mod variants;

use dots_engine::{Game, Line};
use rand::Rng;
use rand::seq::SliceRandom;

pub(super) use self::standard::is_chain_endgame;
use super::game_solver::GameSolver;
use super::{Basis, Choice, Medium};
use crate::{Bounds, Budget, Limits};

/// How early and how far the searches go.
pub(super) struct Horizon {
    /// They start once no more safe lines than this are left.
    pub(super) safe_lines: usize,
    /// Without the extra turn, the exact search is tried with this many free lines or fewer.
    pub(super) exact_lines: usize,
    /// The most nodes that this exact search may take.
    pub(super) exact_nodes: u64,
    /// Whether the estimates use every thread. They then see further, so the choice depends on the threads.
    pub(super) shares_estimates: bool,
    /// The most nodes on each thread for the estimate that stands in for the exact search. Each costs a playout.
    pub(super) alternate_nodes: u64,
    /// The most positions that the depth-limited search of a dice game values on each thread.
    pub(super) dice_nodes: u64,
}

/// The search for one move.
struct EndgameSearch<'s, 'a> {
    game: &'s Game,
    horizon: &'s Horizon,
    solver: &'s mut GameSolver,
    budget: Budget<'a>,
}

/// Plays as [`Medium`] before the horizon, and searches from there on.
pub(super) fn choose(
    game: &Game,
    horizon: &Horizon,
    solver: &mut GameSolver,
    budget: Budget,
    rng: &mut dyn Rng,
) -> Option<Choice> {
    let (position, legal) = (game.position(), game.legal_lines());
    let is_late = position.safe_lines().len() <= horizon.safe_lines;
    let has_exact_odds = game.dice().is_some() && position.free_lines().len() <= expectimax::EXACT_LINES;
    if legal.is_empty() || !(is_late || has_exact_odds) {
        return Medium::lines(position, legal).choose(rng).map(Choice::from);
    }
    // Every search takes the first of equal lines, so this is all the chance in the choice.
    let mut lines: Vec<_> = legal.iter().collect();
    lines.shuffle(rng);
    budget.set_best(Bounds::trivial(position), None);
    let mut endgame = EndgameSearch { game, horizon, solver, budget };
    let (line, basis) = match game.dice() {
        Some(dice) => endgame.with_dice(dice, &lines),
        None if position.rules().extra_turn => endgame.with_extra_turn(lines),
        None => endgame.without_extra_turn(lines),
    }?;
    Some(Choice::new(line, basis, endgame.budget.nodes()))
}

impl EndgameSearch<'_, '_> {
    /// The bounds that the exact search proves, and the first best line among `lines`. Cut short, it gives a line
    /// that gets the lower bound, if it has raised that.
    fn solve(&mut self, lines: &[Line], limits: &Limits) -> (Option<Line>, Bounds) {
        let (position, solver) = (self.game.position(), self.solver.for_game(self.game, &self.budget));
        let mut part = Budget::new(limits);
        let mut solution = solver.solve(position, &part.left());
        part.add(solution.nodes);
        if let Some(value) = solution.value() {
            let pick = solver.find_line(position, lines.iter().copied(), value, &part.left());
            part.add(pick.nodes);
            solution.best = pick.best.or(solution.best);
        } else if solution.bounds.lower == Bounds::trivial(position).lower {
            solution.best = None;
        }
        self.budget.add(part.nodes());
        (solution.best, solution.bounds)
    }

    /// The first of `lines` that medium would pick from them.
    fn by_habit(&self, lines: &[Line]) -> Option<Line> {
        let liked = Medium::lines(self.game.position(), lines.iter().copied().collect());
        lines.iter().copied().find(|&line| liked.contains(line))
    }
}

/// What a choice rests on when the exact search has proven these bounds.
fn basis_of(bounds: Bounds) -> Basis {
    bounds.exact().map_or(Basis::Unproven(bounds), Basis::Proven)
}
