//! The rules of Dots and Boxes, for every board from 1x1 to 8x8 and every variant.
//!
//! A [`Position`] is a small `Copy` value that answers questions with bit operations and never allocates.
//!
//! ```
//! use dots_engine::{Player, Position};
//!
//! let mut position: Position = "2x1 b3 b1 a2".parse()?;
//! assert_eq!(position.capturing_lines().to_string(), "c2");
//!
//! let captured = position.play("c2".parse()?)?;
//! assert_eq!(captured.len(), 1);
//! assert_eq!(position.to_move(), Player::Second); // a box earns another move
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Game`] adds history, undo and dice. Randomness always comes from the caller.
//!
//! ```
//! use dots_engine::{Game, Rules, Size};
//! use dots_engine::rand::{SeedableRng, rngs::SmallRng};
//!
//! let mut rng = SmallRng::seed_from_u64(7);
//! let mut game = Game::new(Size::new(3, 3)?, Rules::STANDARD);
//! while let Some(line) = game.legal_lines().choose(&mut rng) {
//!     game.play(line)?;
//! }
//! assert!(game.position().outcome().is_some());
//! assert_eq!(game.to_string().parse::<Game>()?, game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A search finds its moves in [`Position::lines_worth_searching`], the keys of its table in
//! [`Position::canonical_key`], and numbers for the lines in [`Size::line_index`].
//!
//! The [`notation`] module describes the text form. [`notation::read`] also takes other programs' files, such as
//! Little Golem's, and [`notation::Diagram`] draws a board. With the `serde` feature, sizes, lines, positions and
//! games are stored as that text, so that whatever is read back is legal.

mod bitboard;
mod bits;
mod candidates;
mod chain;
mod dice;
mod game;
mod grid;
mod index;
mod key;
pub mod notation;
mod offer;
mod player;
mod playout;
mod position;
mod rules;
#[cfg(feature = "serde")]
mod serde_text;
mod set;
mod setup;
mod size;
mod symmetry;

pub use chain::{Chain, ChainEnd, ChainKind, Chains, LongChainRule};
pub use dice::{Dice, DiceError, DiceKind, Throw};
pub use game::{Game, Move};
pub use grid::{BoxId, Line, Point};
pub use key::PositionKey;
pub use offer::{DoubleDeal, Offer};
pub use player::{ByPlayer, Outcome, Player};
pub use position::{PlayError, Position};
/// The version of `rand` whose generators this crate and the solver take.
pub use rand;
pub use rules::Rules;
pub use set::{BoxSet, Boxes, LineSet, Lines};
pub use setup::{Setup, SetupError};
pub use size::{Size, SizeError};
pub use symmetry::Symmetry;
