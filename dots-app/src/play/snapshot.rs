//! A running game as data to store. It holds no names.

use dots_engine::{Game, Move};
use serde::{Deserialize, Serialize};

use super::{Settings, Side};
use crate::stored::{Stored, StoredError};

/// All that [`Controller::restore`](super::Controller::restore) needs. [`Stored`] turns it into text and back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    pub(super) version: u64,
    pub(super) marks: bool,
    pub(super) round: GameRound,
    pub(super) cleared: Option<GameRound>,
}

impl Stored for Snapshot {
    const VERSION: u64 = 1;

    fn from_version(_version: u64, json: &str) -> Result<Self, StoredError> {
        let snapshot: Self = serde_json::from_str(json)?;
        let is_sound = snapshot.round.is_sound() && snapshot.cleared.as_ref().is_none_or(GameRound::is_sound);
        let misfit = || StoredError::Damaged("the game does not fit its settings".into());
        is_sound.then_some(snapshot).ok_or_else(misfit)
    }
}

impl Snapshot {
    /// The settings of the game on the board.
    pub fn settings(&self) -> Settings {
        self.round.settings
    }

    /// The game on the board.
    pub fn game(&self) -> &Game {
        &self.round.game
    }
}

/// One game with its settings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GameRound {
    pub settings: Settings,
    /// Who starts if they take it in turns.
    pub in_turn: Side,
    /// A game that was brought along, which this one goes on from.
    pub given: Option<Game>,
    pub game: Game,
    pub started: bool,
}

impl GameRound {
    pub fn new(settings: Settings, in_turn: Side, given: Option<Game>) -> Self {
        let game = given.clone().unwrap_or_else(|| Game::new(settings.size, settings.rules));
        Self { settings, in_turn, given, game, started: false }
    }

    /// The moves beyond those of a given game.
    pub fn own_moves(&self) -> &[Move] {
        &self.game.history()[self.given.as_ref().map_or(0, |game| game.history().len())..]
    }

    pub fn has_lines(&self) -> bool {
        self.own_moves().iter().any(|entry| entry.line.is_some())
    }

    /// Whether playing could have led to this.
    fn is_sound(&self) -> bool {
        let first = Self::new(self.settings, self.in_turn, self.given.clone()).game;
        let fits = |game: &Game| self.settings.on_board_of(game) == self.settings;
        let follows = self.game.start() == first.start() && self.game.history().starts_with(first.history());
        self.given.as_ref().is_none_or(fits)
            && if self.started { follows && fits(&self.game) } else { self.game == first }
    }
}
