//! The player that solves the endgame.

use std::time::Duration;

use dots_engine::Game;
use rand::Rng;

use super::endgame::{self, Horizon};
use super::game_solver::GameSolver;
use super::{Bot, Choice};
use crate::{Budget, Limits, Options};

/// This leaves a margin under the half second that a move may take.
const THINKING_TIME: Duration = Duration::from_millis(450);

/// An estimate takes about a tenth of a second on the largest board, and with dice it sees three or four lines.
const HORIZON: Horizon = Horizon {
    safe_lines: Hard::SAFE_LINE_HORIZON,
    exact_lines: 22,
    exact_nodes: 400_000,
    shares_estimates: false,
    alternate_nodes: 30_000,
    dice_nodes: 100_000,
};

/// Plays as [`Medium`](super::Medium) until 12 or fewer safe lines are left, then searches the rest exactly.
/// With dice, it maximises its expected margin.
///
/// A move takes at most half a second, or less if the [`Limits`] say so. A seed repeats a game as long as every
/// search finishes in time. A node limit without a time limit replaces the clock and keeps to one thread, and
/// then a seed repeats every game on any machine under any load.
#[derive(Debug, Default)]
pub struct Hard {
    solver: GameSolver,
}

impl Hard {
    /// Hard searches once no more safe lines than this are left.
    pub const SAFE_LINE_HORIZON: usize = 12;

    /// A player that searches with these options.
    pub fn new(options: Options) -> Self {
        Self { solver: GameSolver::new(options) }
    }
}

impl Bot for Hard {
    fn choose(&mut self, game: &Game, limits: &Limits, rng: &mut dyn Rng) -> Option<Choice> {
        let limits = match (limits.time, limits.nodes) {
            (None, Some(_)) => limits.clone(),
            (time, _) => limits.clone().with_time(time.unwrap_or(Duration::MAX).min(THINKING_TIME)),
        };
        endgame::choose(game, &HORIZON, &mut self.solver, Budget::new(&limits), rng)
    }
}
