//! The solver and the table that a bot keeps from one move of a game to the next.

use dots_engine::Game;

use crate::speed::trial_speed;
use crate::{Budget, Options, Solver};

/// A solver that starts each game with an empty table, so that no game depends on those played before it.
#[derive(Debug, Default)]
pub(super) struct GameSolver {
    options: Options,
    kept: Option<Kept>,
}

#[derive(Debug)]
struct Kept {
    /// The game as it was at the last search.
    game: Game,
    options: Options,
    solver: Solver,
}

impl GameSolver {
    pub(super) fn new(options: Options) -> Self {
        Self { options, kept: None }
    }

    pub(super) fn options(&self) -> Options {
        self.options
    }

    /// The solver of the last search if the game goes on from there, or else a new one.
    pub(super) fn for_game(&mut self, game: &Game, budget: &Budget) -> &mut Solver {
        let options = budget.repeatable(self.options);
        let kept = self.kept.take().filter(|old| continues(&old.game, game) && old.options == options);
        let solver = kept.map_or_else(|| Solver::with_options(options), |old| old.solver);
        &mut self.kept.insert(Kept { game: game.clone(), options, solver }).solver
    }

    /// About how many nodes the solver can search in what is left of a budget. The measured speed enters only
    /// under a time limit, so a node limit alone gives the same answer on every machine.
    pub(super) fn affordable_nodes(&self, budget: &Budget) -> f64 {
        let speed = || match &self.kept {
            Some(kept) => kept.solver.nodes_per_second(),
            None => trial_speed(self.options.threads),
        };
        let left = budget.left();
        let in_time = left.time.map_or(f64::MAX, |time| time.as_secs_f64() * speed());
        in_time.min(left.nodes.map_or(f64::MAX, |nodes| nodes as f64))
    }
}

/// Whether `new` is a later stage of `old`. Some protocols send each position without the moves that led to it.
fn continues(old: &Game, new: &Game) -> bool {
    if new.history().is_empty() {
        let (old, new) = (old.position(), new.position());
        let is_same_board = old.size() == new.size() && old.rules() == new.rules();
        return is_same_board && (old.drawn_lines() - new.drawn_lines()).is_empty();
    }
    old.start() == new.start() && new.history().starts_with(old.history())
}
