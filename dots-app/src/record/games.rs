//! The games that the record keeps whole.

use dots_engine::{ByPlayer, Dice, Game, Player};
use dots_solver::bots::Level;
use serde::{Deserialize, Serialize};

use super::FinalScore;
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
        if player == self.you { Side::Blue } else { Side::Orange }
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
        let (voice, given_lines) = (Voice::against_computer(self.you), self.given.unwrap_or(0));
        ReviewSession::new(self.game.clone(), GameInfo { voice, given_lines, early_end: None })
    }

    /// The game as a row of position text, with a comment that says who played and how it ended.
    pub fn export(&self) -> String {
        let FinalScore { level, you, computer, .. } = self.final_score();
        let seat = if self.you == Player::First { "first" } else { "second" };
        format!("# You ({seat} player) {you}, {level} {computer}\n{}\n", self.game)
    }
}
