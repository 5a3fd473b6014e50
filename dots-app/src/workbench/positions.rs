//! Positions from games of a level against itself, and the test of whether one is even.

use std::num::NonZeroUsize;

use dots_engine::{Game, Position};
use dots_solver::bots::Level;
use dots_solver::{Limits, Options, Solver, estimate_nodes, evaluation};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// The limit of a searching level's move. Unlike a time, it gives the same game on every run.
const MOVE_NODES: u64 = 50_000;
/// Fixed, since a table's size can change what a search finds within its nodes.
const RESOURCES: Options = Options { threads: NonZeroUsize::MIN, memory: 16 << 20 };

/// A position with a longer forecast, about a second, is estimated and not proven.
const PROOF_NODES: f64 = 5e6;
const ESTIMATE_NODES: u64 = 20_000;

/// An endless series of games, each broken off at the same number of free lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PositionSeries {
    /// Where the games start.
    pub board: Position,
    /// How many lines are left free.
    pub free: usize,
    /// Who plays both sides.
    pub level: Level,
    /// Where all chance comes from.
    pub seed: u64,
}

impl PositionSeries {
    /// The game at this place in the series. It needs no other, so threads can share out the places.
    pub fn game(&self, index: u64) -> Game {
        // Neighbouring seeds must not give the same games at other places.
        let series = Xoshiro256PlusPlus::seed_from_u64(self.seed).next_u64();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(series ^ index);
        let (mut bot, limits) = (self.level.bot(RESOURCES), Limits::none().with_nodes(MOVE_NODES));
        let mut game = Game::from(self.board);
        for _ in self.free..self.board.free_lines().len() {
            let choice = bot.choose(&game, &limits, &mut rng).expect("a line is free");
            game.play(choice.line).expect("the levels draw legal lines");
        }
        game
    }
}

/// Whether a position gives both players a fair start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Balance {
    /// Best play is proven to end in a draw, or in a win by one box.
    Proven,
    /// A proof would take too long, and the evaluation gives the mover this chance.
    Estimated(f32),
    /// One player is proven to win by more, or has won already.
    Uneven,
    /// A proof would take too long, and there is no evaluation without the extra turn.
    Unknown,
}

impl Balance {
    /// Judges a position. The answer does not depend on what the solver has searched before.
    /// It is [`Self::Unknown`] if the limits stop a proof.
    pub fn of(position: &Position, solver: &mut Solver, limits: &Limits) -> Self {
        if position.decided().is_some() {
            Self::Uneven
        } else if estimate_nodes(position) <= PROOF_NODES {
            Self::by_proof(position, solver, limits).unwrap_or(Self::Unknown)
        } else {
            let evaluation =
                evaluation::search(position, &Limits::none().with_nodes(ESTIMATE_NODES), RESOURCES);
            evaluation.map_or(Self::Unknown, |evaluation| Self::Estimated(evaluation.chance))
        }
    }

    fn by_proof(position: &Position, solver: &mut Solver, limits: &Limits) -> Option<Self> {
        let to_draw = -position.lead(position.to_move());
        let mut reaches = |margin| solver.solve_margin(position, margin, limits).bounds.reaches(margin);
        Some(if reaches(to_draw - 1)? && !reaches(to_draw + 2)? { Self::Proven } else { Self::Uneven })
    }
}
