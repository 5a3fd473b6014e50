//! One game of a match.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::notation::{Ending, Reading};
use crate::{ByPlayer, Game, Outcome, Player};

/// A game of a match that was played to the end or forfeited.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedGame {
    /// Its place in the schedule, from 1. Games 2k − 1 and 2k are pair k: one opening, with the seats swapped.
    pub number: u64,
    /// The players' names.
    pub players: ByPlayer<String>,
    /// The moves, with any dice.
    pub game: Game,
    /// How many of the lines belong to the opening, which neither player chose.
    pub opening_lines: usize,
    /// The fault that lost the game before its end.
    pub forfeit: Option<Fault>,
    /// The opponent's fault, if neither player could play. Then both lose.
    pub second_forfeit: Option<Fault>,
    /// Faults just before the game, which a restart of the program mended.
    pub restarts: Vec<Fault>,
    /// An entry for each line after the opening. Version 1 has none.
    pub moves: Vec<MoveStats>,
}

/// What a move cost, and what its player thought of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveStats {
    /// The thinking time, in whole milliseconds.
    pub time_ms: u64,
    /// The nodes searched, if the player told.
    pub nodes: Option<u64>,
    /// The final margin that the mover expected, at 100 a box, if the player told.
    pub score: Option<i32>,
}

/// Something that a player's program did wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// The seat of the player at fault.
    pub player: Player,
    /// The kind of fault.
    pub reason: FaultKind,
    /// What happened, in words that may quote the program.
    pub detail: String,
}

/// The kinds of [`Fault`]. `Display` gives the name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FaultKind {
    /// The program exited or closed its output.
    Crash,
    /// It overran its time.
    Timeout,
    /// It gave no answer where it had no time limit.
    Stall,
    /// It wrote without end.
    Flood,
    /// It answered with something other than a free line.
    Illegal,
    /// It could not be started.
    Absence,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl SavedGame {
    /// A game in which all lines so far are the opening.
    pub fn new(number: u64, players: ByPlayer<String>, opening: Game) -> Self {
        Self {
            number,
            players,
            opening_lines: opening.lines().count(),
            game: opening,
            forfeit: None,
            second_forfeit: None,
            restarts: Vec::new(),
            moves: Vec::new(),
        }
    }

    /// The number of its pair, from 1.
    pub fn pair(&self) -> u64 {
        self.number.div_ceil(2)
    }

    /// The faults that lost the game: none, one, or one for each player.
    pub fn forfeits(&self) -> impl Iterator<Item = &Fault> {
        self.forfeit.iter().chain(&self.second_forfeit)
    }

    /// The winner, or `None` if the game was drawn or both players forfeited.
    pub fn winner(&self) -> Option<Player> {
        match (&self.forfeit, &self.second_forfeit) {
            (None, _) => Outcome::of_score(self.game.position().score()).winner(),
            (Some(forfeit), None) => Some(forfeit.player.opponent()),
            (Some(_), Some(_)) => None,
        }
    }
}

impl From<SavedGame> for Reading {
    fn from(saved: SavedGame) -> Self {
        let ending =
            |fault: Fault| Ending::Forfeit(fault.player, format!("{}: {}", fault.reason, fault.detail));
        Self {
            names: saved.players.map(Some),
            ending: saved.second_forfeit.map(|_| Ending::DoubleForfeit).or(saved.forfeit.map(ending)),
            opening: saved.opening_lines,
            number: Some(saved.number),
            ..saved.game.into()
        }
    }
}
