//! Computer players, and the trait that your own can implement.
//!
//! ```
//! use dots_engine::{Game, Rules, Size};
//! use dots_solver::Limits;
//! use dots_solver::bots::{self, Bot, Choice, Medium};
//! use dots_engine::rand::{Rng, SeedableRng, rngs::SmallRng};
//!
//! struct FirstLine;
//!
//! impl Bot for FirstLine {
//!     fn choose(&mut self, game: &Game, _: &Limits, _: &mut dyn Rng) -> Option<Choice> {
//!         game.legal_lines().first().map(Choice::from)
//!     }
//! }
//!
//! let mut rng = SmallRng::seed_from_u64(1);
//! let mut game = Game::new(Size::default(), Rules::STANDARD);
//! bots::play_out(&mut game, [&mut FirstLine, &mut Medium], &Limits::none(), &mut rng)?;
//! assert!(game.position().is_over());
//! # Ok::<(), dots_engine::PlayError>(())
//! ```

pub mod book;
mod choice;
mod clock;
mod endgame;
mod expert;
mod game_solver;
mod hard;
mod level;
mod simple;

use dots_engine::{Game, PlayError};
use rand::Rng;

pub use self::choice::{Basis, Choice, Estimate};
pub use self::clock::time_for_move;
pub use self::expert::Expert;
pub use self::hard::Hard;
pub use self::level::{Level, UnknownLevel};
pub use self::simple::{Easy, Medium, Random};
use crate::Limits;

/// A computer player.
pub trait Bot: Send {
    /// Picks one of [`Game::legal_lines`] within the limits, or `None` if there is no legal line.
    ///
    /// In a dice game the caller throws first, as [`play_out`] does. All chance comes from `rng`, so a seed repeats a game.
    /// A [`Budget`](crate::Budget) keeps a search within the limits and reports its progress.
    fn choose(&mut self, game: &Game, limits: &Limits, rng: &mut dyn Rng) -> Option<Choice>;
}

/// Lets two bots finish a game, throwing any dice for them. The first has the first player's seat.
///
/// `limits` hold for each move. A bot that chooses no line leaves the game unfinished.
///
/// # Errors
/// If a bot chooses a line that is not legal.
pub fn play_out(
    game: &mut Game,
    bots: [&mut dyn Bot; 2],
    limits: &Limits,
    rng: &mut dyn Rng,
) -> Result<(), PlayError> {
    loop {
        game.throw_until_playable(rng);
        match bots[game.position().to_move() as usize].choose(game, limits, rng) {
            Some(choice) => game.play(choice.line)?,
            None => return Ok(()),
        };
    }
}
