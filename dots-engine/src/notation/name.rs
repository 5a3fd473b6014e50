//! The names of lines and boxes, such as `f5`, and those of players and throws.

use std::str::FromStr;

use super::ParseErrorKind;
use crate::{BoxId, Line, Player, Point, Size, Throw};

/// Why some text does not name a line, a box or a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// The text is not a letter and a number.
    #[error("a name is a column letter and a row number, such as b1")]
    Malformed,
    /// The place lies outside even the largest board.
    #[error("that is off the board")]
    OffBoard,
    /// A line was wanted, but the place is a dot.
    #[error("that is a dot, not a line")]
    Dot,
    /// A line was wanted, but the place is the centre of a box.
    #[error("that is a box, not a line")]
    Box,
    /// A box was wanted, but the place is a dot or a line.
    #[error("that is not the centre of a box")]
    NotABox,
    /// A player was wanted.
    #[error("a player is 1 or 2, A or B, or first or second")]
    NotAPlayer,
}

impl FromStr for Point {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        let (letter, digits) = name.as_bytes().split_first().ok_or(NameError::Malformed)?;
        if !letter.is_ascii_alphabetic() || digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return Err(NameError::Malformed);
        }
        let y = name[1..].parse::<u8>().ok().and_then(|row| row.checked_sub(1));
        let point = y.map(|y| Self { x: letter.to_ascii_lowercase() - b'a', y });
        point.filter(|&point| Size::MAX.contains(point)).ok_or(NameError::OffBoard)
    }
}

impl FromStr for Line {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        let point: Point = name.parse()?;
        Self::at(point).ok_or(if point.x.is_multiple_of(2) { NameError::Dot } else { NameError::Box })
    }
}

impl FromStr for BoxId {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        Self::at(name.parse()?).ok_or(NameError::NotABox)
    }
}

/// Reads `1`, `A`, `first` or `first player` and the like, in any letter case.
impl FromStr for Player {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        match name.to_ascii_lowercase().as_str() {
            "1" | "a" | "first" | "first player" => Ok(Self::First),
            "2" | "b" | "second" | "second player" => Ok(Self::Second),
            _ => Err(NameError::NotAPlayer),
        }
    }
}

/// Reads two faces, such as `3:4`.
impl FromStr for Throw {
    type Err = ParseErrorKind;

    fn from_str(faces: &str) -> Result<Self, ParseErrorKind> {
        let throw =
            faces.split_once(':').and_then(|(one, other)| Self::new(one.parse().ok()?, other.parse().ok()?));
        throw.ok_or(ParseErrorKind::Throw)
    }
}
