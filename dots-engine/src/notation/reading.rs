//! A game together with what its file says about it.

use super::Warning;
use crate::{ByPlayer, Game, Player};

/// A game that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The game. From a format without moves, it starts at the position.
    pub game: Game,
    /// What the user should be told, such as a stated score that the moves contradict.
    pub warnings: Vec<Warning>,
    /// The players' names, where the text gives them.
    pub names: ByPlayer<Option<String>>,
    /// How the game ended, where the text says that it was not by its last line.
    pub ending: Option<Ending>,
    /// How many of the game's first lines were given to the players, and so are nobody's choice.
    pub opening: usize,
    /// The number that a match gave the game, by which [`Hints::game`](super::Hints::game) picks it.
    pub number: Option<u64>,
}

/// How a game ended before its last line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// This player gave up.
    Resignation(Player),
    /// This player lost for the reason given, such as time or an illegal move.
    Forfeit(Player, String),
    /// Both players lost, as when neither could be started.
    DoubleForfeit,
}

/// A game of which nothing more is known.
impl From<Game> for Reading {
    fn from(game: Game) -> Self {
        Self {
            game,
            warnings: Vec::new(),
            names: ByPlayer::default(),
            ending: None,
            opening: 0,
            number: None,
        }
    }
}
