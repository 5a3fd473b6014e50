//! A learned evaluation.

mod distribution;
mod input;
mod matrix;
mod network;
mod weights;

/// The parts that `cargo xtask train` shares with this library. They may change in any release.
#[doc(hidden)]
pub mod training {
    pub use super::distribution::{Distribution, THRESHOLDS, logistic, threshold};
    pub use super::input::{Edge, Input};
    pub use super::matrix::{Matrix, Vector, WIDTH, add_outer_products, add_products};
    pub use super::network::{Activations, BLOCKS, EdgeBiases, Network, POOLING, ROUNDS, fill, message};
}
