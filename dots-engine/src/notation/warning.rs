//! What the user should be told about a game that was read all the same.

use std::fmt;

use super::error::named;
use crate::{ByPlayer, Outcome, Player, Size};

/// Something to tell the user about a game that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// The record gives a player another score than the moves do.
    Score {
        /// Whose score it is.
        player: Player,
        /// What the record says.
        stated: String,
        /// What the moves give.
        score: ByPlayer<u8>,
    },
    /// The record gives a finished game another result than the moves do.
    Result {
        /// What the record says; `None` if it calls the game unfinished.
        stated: Option<Outcome>,
        /// What the moves give.
        score: ByPlayer<u8>,
    },
    /// The text has this many boards of one game, and the last was read.
    LastBoard(usize),
    /// A PGN game begins at `startpos` and does not show its size, so the usual one was taken.
    UsualSize,
    /// A `.dbl` file was read as KSquares' for its header, though its moves also fit this board of Dabble's.
    AlsoDabble(Size),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (claim, score) = match self {
            Self::Score { player, stated, score } => {
                (format!("gives the {} a score of {stated}", named(*player)), score)
            }
            Self::Result { stated: Some(Outcome::Win(player)), score } => {
                (format!("names the {} as the winner", named(*player)), score)
            }
            Self::Result { stated: Some(Outcome::Draw), score } => ("calls the game a draw".into(), score),
            Self::Result { stated: None, score } => ("calls the game unfinished".into(), score),
            Self::LastBoard(count) => return write!(f, "there are {count} boards; the last one is read"),
            Self::UsualSize => return write!(f, "the game names no size, so {} is taken", Size::default()),
            Self::AlsoDabble(size) => {
                return write!(
                    f,
                    "the header is that of KSquares, but the moves also fit Dabble's {size} board"
                );
            }
        };
        write!(f, "the record {claim}, but its moves give {}–{}; the moves decide", score.first, score.second)
    }
}
