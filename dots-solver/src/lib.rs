//! An exact solver and computer players for Dots and Boxes.
//!
//! A **value** is the margin still to come for the player to move: their future boxes minus the opponent's.
//!
//! ```
//! use dots_solver::{Limits, Solver};
//!
//! let mut solver = Solver::new();
//! let position = "3x3".parse()?;
//! let solution = solver.solve(&position, &Limits::none());
//! assert_eq!(solution.value(), Some(-3));
//! assert_eq!(position.final_score(-3).second, 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A search that is cut short still gives proven bounds, and a line that gets at least the lower one.
//!
//! ```
//! # use dots_solver::{Limits, Solver};
//! let limits = Limits::none().with_time(std::time::Duration::from_millis(20));
//! let solution = Solver::new().solve(&"6x6".parse()?, &limits);
//! assert_eq!(solution.value(), None);
//! assert!(solution.bounds.lower < solution.bounds.upper && solution.best.is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The search is vector code, which runs hundreds of times slower without optimisation. To keep your debug builds
//! quick, add this to your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package.dots-solver]
//! opt-level = 2
//! ```
//!
//! It also runs as WebAssembly in a browser, on one thread. Build it with `-C target-feature=+simd128`.
//!
//! The computer players are in [`bots`], and [`ugi`] serves any of them, or yours, to a tournament runner. The fight
//! for control is in [`nimstring`].

mod answer;
pub mod bots;
mod budget;
mod checkpoint;
mod effort;
pub mod evaluation;
mod graph;
mod key;
mod limits;
mod margins;
pub mod nimstring;
mod options;
mod platform;
mod progress;
mod query;
mod review;
mod search;
mod solver;
mod speed;
pub mod split;
mod steps;
mod table;
pub mod ugi;

pub use answer::{Analysis, Bounds, LineValue, Solution};
pub use budget::{Budget, Stopped};
pub use checkpoint::{Checkpoint, CheckpointError};
pub use effort::{Reach, estimate_nodes};
pub use limits::{Cancel, Limits};
pub use options::Options;
pub use progress::Progress;
pub use review::{Review, ReviewedMove, Tactic};
pub use solver::Solver;

/// Runs the README's Rust examples as tests.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
