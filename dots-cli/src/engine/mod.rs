//! The built-in levels as programs for other runners.

pub mod codingame;
pub mod ugi;

use dots_solver::Options;
use dots_solver::bots::Level;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// What makes up the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    pub level: Level,
    pub options: Options,
    /// With 0, every game goes differently.
    pub seed: u64,
}

impl Config {
    fn rng(self) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(if self.seed == 0 { rand::random() } else { self.seed })
    }
}
