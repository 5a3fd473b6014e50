//! The seed that the shared crate's dice and choices come from.

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

/// The seed that `--seed N` stands for, or without it one from the system.
pub fn expand(number: Option<u64>) -> [u8; 32] {
    number.map_or_else(rand::random, |number| ChaCha20Rng::seed_from_u64(number).get_seed())
}
