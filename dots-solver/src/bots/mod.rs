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

mod alternate;
mod budget;
mod clock;
mod deepen;
mod dice;
mod expert;
mod hard;
mod level;
mod simple;

use dots_engine::{Game, Line, PlayError};
use rand::Rng;

pub use self::clock::time_for_move;
pub use self::expert::Expert;
pub use self::hard::Hard;
pub use self::level::{Level, UnknownLevel};
pub use self::simple::{Easy, Medium, Random};
use crate::{Bounds, Limits};

/// A computer player.
pub trait Bot: Send {
    /// Picks one of [`Game::legal_lines`] within the limits, or `None` if there is no legal line.
    ///
    /// In a dice game the caller throws first, as [`play_out`] does. All chance comes from `rng`, so a seed repeats a game.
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

/// A bot's move, and what the bot knows about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The line to draw.
    pub line: Line,
    /// What the choice rests on.
    pub basis: Basis,
    /// The nodes searched.
    pub nodes: u64,
}

/// What a [`Choice`] rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// A rule of thumb or an estimate.
    Habit,
    /// A finished search: the line is a best one, with this margin still to come.
    Proven(i32),
    /// A search that was cut short with these bounds on the position's value.
    Unproven(Bounds),
}

/// A choice by habit.
impl From<Line> for Choice {
    fn from(line: Line) -> Self {
        Self { line, basis: Basis::Habit, nodes: 0 }
    }
}
