//! What the players are called, and whose point of view a text takes.

use dots_engine::{ByPlayer, Outcome, Player};
use serde::{Deserialize, Serialize};

use super::wording::{score_for, the};
use crate::text::printable;

/// How sentences name the players. The default says "the first player" and "the second player".
///
/// Every score and result is given from one [point of view](Self::viewpoint).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Voice {
    names: [Option<String>; 2],
    you: Option<Player>,
}

impl Voice {
    /// "You" for this player, and "Computer" for the other.
    pub fn against_computer(you: Player) -> Self {
        Self { names: Player::BOTH.map(|player| (player != you).then(|| "Computer".into())), you: Some(you) }
    }

    /// The names of the first and the second player, where known. Equal names tell nobody apart, and are not used.
    pub fn named(names: [Option<&str>; 2]) -> Self {
        let names = names.map(|name| name.map(one_row).filter(|name| !name.is_empty()));
        if names[0] == names[1] { Self::default() } else { Self { names, you: None } }
    }

    /// The player whose boxes come first in a score: you, or else the first player.
    pub fn viewpoint(&self) -> Player {
        self.you.unwrap_or(Player::First)
    }

    /// The player who is addressed as "you", if any.
    pub fn you(&self) -> Option<Player> {
        self.you
    }

    fn own_name(&self, player: Player) -> Option<&str> {
        self.names[player as usize].as_deref()
    }

    /// The name within a sentence: "you", "Ann" or "the first player".
    pub fn name(&self, player: Player) -> &str {
        if self.you == Some(player) { "you" } else { self.own_name(player).unwrap_or(the(player)) }
    }

    /// The name at the start of a sentence: "You", "Ann" or "First player".
    pub fn subject(&self, player: Player) -> String {
        match self.own_name(player) {
            _ if self.you == Some(player) => "You".into(),
            Some(name) => name.into(),
            None => player.to_string(),
        }
    }

    /// The name in a table: "You", "Ann" or "first".
    pub fn label(&self, player: Player) -> &str {
        let unnamed = if player == Player::First { "first" } else { "second" };
        if self.you == Some(player) { "You" } else { self.own_name(player).unwrap_or(unnamed) }
    }

    /// "your", "Ann's" or "the first player's".
    pub(crate) fn possessive(&self, player: Player) -> String {
        if self.you == Some(player) { "your".into() } else { format!("{}'s", self.name(player)) }
    }

    /// A regular verb in the present tense, to follow the player's name: "win" or "wins".
    pub(crate) fn verb(&self, player: Player, verb: &str) -> String {
        format!("{verb}{}", if self.you == Some(player) { "" } else { "s" })
    }

    /// A score, with the viewpoint's boxes first.
    pub fn score(&self, [first, second]: [u8; 2]) -> String {
        score_for(self.viewpoint(), ByPlayer { first, second })
    }

    /// A final score as a sentence without its full stop: "You lose 11–14" or "Draw, 8–8".
    pub fn result(&self, score @ [first, second]: [u8; 2]) -> String {
        let (player, text) = (self.viewpoint(), self.score(score));
        match Outcome::of_score(ByPlayer { first, second }).winner() {
            None => format!("Draw, {text}"),
            Some(winner) => {
                let verb = self.verb(player, if winner == player { "win" } else { "lose" });
                format!("{} {verb} {text}", self.subject(player))
            }
        }
    }
}

/// A name from a file, made fit to stand within a row of text.
pub(crate) fn one_row(name: &str) -> String {
    printable(&name.split_whitespace().collect::<Vec<_>>().join(" "))
}
