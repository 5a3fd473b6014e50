//! What can go wrong when a format is read or written.

use std::fmt;

use super::{Format, ParseError};
use crate::{Player, Rules, SetupError, Size, SizeError};

/// The most characters of a bad token that an error repeats.
const MAX_QUOTED: usize = 40;

pub(super) fn shortened(token: &str) -> String {
    token.chars().take(MAX_QUOTED).collect()
}

/// Why a file's text was refused, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct ReadError {
    /// The line of the text at fault, from 1.
    pub line: Option<usize>,
    /// The move at fault, from 1.
    pub move_number: Option<usize>,
    /// What is wrong.
    pub kind: ReadErrorKind,
}

/// What is wrong with a file's text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// Something that the format needs is absent.
    #[error("found no {0}")]
    Missing(&'static str),
    /// Some text does not belong where it is.
    #[error("cannot read {token:?}: expected {expected}")]
    Unexpected {
        /// The text at fault, shortened if it is long.
        token: String,
        /// What the format has there.
        expected: &'static str,
    },
    /// Text in our own notation is wrong.
    #[error(transparent)]
    Text(#[from] ParseError),
    /// The text is not JSON. The message has the place.
    #[error("invalid JSON: {0}")]
    Json(String),
    /// A saved game is in a version of the format that we do not know.
    #[error("this is version {0} of the format, and only versions 1 and 2 can be read")]
    Version(String),
    /// A game of a match is damaged, or is not in the file.
    #[cfg(feature = "json")]
    #[error(transparent)]
    Saved(#[from] super::saved::SavedError),
    /// The board is too large or too small.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The text does not settle the size. Holds the sizes that fit, where those are few.
    #[error("the size of the board is not stated{}", fitting(.0))]
    NoSize(Vec<Size>),
    /// The text states the first size, and the caller gave the second.
    #[error("the board is {0}, not {1}")]
    OtherSize(Size, Size),
    /// A string of 0s and 1s has this length, which fits no board, or not the one given.
    #[error("there are {0} digits, but {lines}", lines = lines_of(*.1))]
    Length(usize, Option<Size>),
    /// A move names no line of the board.
    #[error("{0:?} is not a line of the {1} board")]
    NotALine(String, Size),
    /// A move repeats a line.
    #[error("{0:?} is already drawn")]
    AlreadyDrawn(String),
    /// A move is given to this player out of turn.
    #[error("{token:?} is given to the {}, but the moves before it make it the {}'s turn",
        named(*.stated), named(.stated.opponent()))]
    WrongMover {
        /// The move as written.
        token: String,
        /// The player that it is given to.
        stated: Player,
    },
    /// A diagram does not settle whose turn it is.
    #[error(
        "either player could be to move, as one line may have closed two boxes; \
         add \"A to move\" or \"B to move\" under the board"
    )]
    UnknownMover,
    /// The boxes of a board from our screen show these initials, and nothing says whose turn it is.
    #[error(
        "the boxes marked {0:?} may be the mover's or not; copy the players' names beside the board too, \
         or add the mover's mark under it, as in \"{0} to move\""
    )]
    UnknownOwner(String),
    /// A diagram may be one board of the first size, or several of the second.
    #[error("this can be one {0} board, or {1} boards with a blank line between them")]
    Stacked(Size, Size),
    /// This row stands beside a game as a title would, but passing over it would lose a move.
    #[error("cannot read {0:?}: it holds a move, so it is not a title; if it is a remark, put a # before it")]
    MoveInTitle(String),
    /// The text around a diagram gives the move to each player.
    #[error("both players are said to be to move")]
    TwoMovers,
    /// A diagram has numbers in its boxes.
    #[error("this is the board of a dice game, and it shows neither the kind of dice nor the throw")]
    DiceBoard,
    /// A diagram is not a position.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// Wilson's penalty changes the scoring.
    #[error("a penalty of {0} makes this another game; only 0 is Dots and Boxes")]
    Penalty(String),
    /// Two formats fit the text and give different games.
    #[error("this can be read as {} (a {} board) or as {} (a {} board)", .0.0, .0.1, .1.0, .1.1)]
    Ambiguous((Format, Size), (Format, Size)),
    /// The text holds this many games, and none was picked.
    #[error("there are {0} games")]
    ManyGames(usize),
    /// The game picked is the first number, and the text holds the second.
    #[error("there is no game {0}; the last is game {1}")]
    NoSuchGame(usize, usize),
}

pub(super) fn named(player: Player) -> String {
    player.to_string().to_lowercase()
}

fn lines_of(size: Option<Size>) -> String {
    match size {
        Some(size) => format!("the {size} board has {} lines", size.lines().len()),
        None => format!("no board up to {} has that many lines", Size::MAX),
    }
}

fn fitting(sizes: &[Size]) -> String {
    let names: Vec<_> = sizes.iter().map(Size::to_string).collect();
    if names.is_empty() { String::new() } else { format!(" and could be {}", names.join(" or ")) }
}

impl ReadError {
    pub(super) fn unexpected(token: &str, expected: &'static str) -> Self {
        ReadErrorKind::Unexpected { token: shortened(token.trim()), expected }.into()
    }

    pub(super) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

impl<Kind: Into<ReadErrorKind>> From<Kind> for ReadError {
    fn from(kind: Kind) -> Self {
        Self { line: None, move_number: None, kind: kind.into() }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.move_number) {
            (Some(line), Some(number)) => write!(f, "line {line}, move {number}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, Some(number)) => write!(f, "move {number}: ")?,
            (None, None) => {}
        }
        self.kind.fmt(f)
    }
}

/// What a format cannot hold of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format has only the usual rules.
    #[error("the format cannot hold the variant {0}")]
    Variant(Rules),
    /// The format has no dice.
    #[error("the format cannot hold a dice game")]
    Dice,
    /// The format lacks this size. The text says which it has.
    #[error("the format holds only {1} boards, not {0}")]
    Size(Size, &'static str),
    /// The format does not say who owns a box.
    #[error("the format cannot hold the owners of the boxes")]
    Owners,
    /// The format would give the move to the other player.
    #[error("the format cannot hold that the {} is to move", named(*.0))]
    Mover(Player),
    /// The format lists moves, and a set-up position with closed boxes has none.
    #[error("the format lists moves, so it cannot hold the owners of boxes that were set up closed")]
    NoHistory,
}
