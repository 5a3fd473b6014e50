//! The games that the record keeps whole.

use dots_engine::notation::saved::{self, SavedGame};
use dots_engine::{ByPlayer, Dice, Game, Player};
use dots_solver::bots::Level;
use serde::{Deserialize, Serialize};

use super::{FinalScore, Record};
use crate::play::{Side, Variant, names};
use crate::stored::as_text;
use crate::study::{GameInfo, ReviewSession, Voice};

/// A finished game against the computer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeptGame {
    /// The computer's level.
    #[serde(with = "as_text")]
    pub level: Level,
    /// The person's seat.
    pub you: Player,
    /// If it went on from a given position, how many of its first lines came with that.
    pub given: Option<usize>,
    /// Every line and throw.
    pub game: Game,
}

impl KeptGame {
    /// How it ended.
    pub fn final_score(&self) -> FinalScore {
        let position = self.game.position();
        let [you, computer] = [self.you, self.you.opponent()].map(|player| position.score()[player]);
        let variants = Variant::all_of(position.rules(), self.game.dice().map(Dice::kind));
        FinalScore { level: self.level, size: position.size(), variants, you, computer }
    }

    /// The side that had a player's seat.
    pub fn side_of(&self, player: Player) -> Side {
        Side::of(player, self.you)
    }

    /// "You" and "Computer", each in their seat.
    pub fn names(&self) -> ByPlayer<&'static str> {
        ByPlayer::from_fn(|player| names::YOU_AND_COMPUTER[self.side_of(player).index()])
    }

    /// Whether it can be reviewed, which a dice game cannot.
    pub fn can_be_reviewed(&self) -> bool {
        self.game.dice().is_none()
    }

    /// Its review, yet to be run. `None` for a dice game.
    pub fn review(&self) -> Option<ReviewSession> {
        ReviewSession::new(self.game.clone(), self.game_info())
    }

    /// What a review or a [`Replay`](crate::play::Replay) must know beside the lines.
    pub fn game_info(&self) -> GameInfo {
        let (voice, given_lines) = (Voice::against_computer(self.you), self.given.unwrap_or(0));
        GameInfo { voice, given_lines, early_end: None }
    }

    /// The game in a match's format, which keeps the seats and the given lines.
    fn to_saved(&self, number: u64) -> SavedGame {
        let name = |player| if player == self.you { "Person" } else { self.level.name() }.to_owned();
        let mut saved = SavedGame::new(number, ByPlayer::from_fn(name), self.game.clone());
        saved.opening_lines = self.given.unwrap_or(0);
        saved
    }
}

impl Record {
    /// What to call the file of [`Self::export`].
    pub const EXPORT_NAME: &str = "dots-games.jsonl";

    /// What stands in for the list of games while it is empty.
    pub const NONE_KEPT: &str =
        "No games are kept. The last 200 that you finish against the computer will be.";

    /// The kept games as a file that a review reads. They are numbered as in the list, from the newest.
    pub fn export(&self) -> String {
        let line = |(number, kept): (u64, &KeptGame)| saved::game_line("record", &kept.to_saved(number));
        (1..).zip(&self.games).map(line).collect()
    }
}
