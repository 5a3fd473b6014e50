//! The dice variant: numbered boxes and the throws that allow their sides.

use std::fmt;
use std::str::FromStr;

use rand::{Rng, RngExt};

use crate::{BoxId, BoxSet, LineSet, Position, Size};

/// How two dice make one result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum DiceKind {
    /// Their sum: 11 results.
    Add,
    /// Their product: 18 results.
    Multiply,
}

impl DiceKind {
    /// Both kinds.
    pub const ALL: [Self; 2] = [Self::Add, Self::Multiply];

    /// `add` or `multiply`, as `Display` prints it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Add => "add",
            Self::Multiply => "multiply",
        }
    }

    /// The result of a throw.
    pub const fn result(self, throw: Throw) -> u8 {
        match self {
            Self::Add => throw.0[0] + throw.0[1],
            Self::Multiply => throw.0[0] * throw.0[1],
        }
    }

    /// How many of the 36 throws give `result`.
    pub fn ways(self, result: u8) -> u8 {
        Throw::all().filter(|&throw| self.result(throw) == result).count() as u8
    }
}

impl fmt::Display for DiceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for DiceKind {
    type Err = DiceError;

    fn from_str(name: &str) -> Result<Self, DiceError> {
        Self::ALL
            .into_iter()
            .find(|kind| kind.name().eq_ignore_ascii_case(name))
            .ok_or(DiceError::UnknownKind)
    }
}

/// The faces of two dice. The text form is `3:4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Throw([u8; 2]);

impl Throw {
    /// A throw with these faces, or `None` unless both are from 1 to 6.
    pub const fn new(one: u8, other: u8) -> Option<Self> {
        if matches!((one, other), (1..=6, 1..=6)) { Some(Self([one, other])) } else { None }
    }

    /// Throws two fair dice.
    pub fn random<R: Rng + ?Sized>(rng: &mut R) -> Self {
        Self([rng.random_range(1..=6), rng.random_range(1..=6)])
    }

    /// The 36 equally likely throws.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (1..=6).flat_map(|one| (1..=6).map(move |other| Self([one, other])))
    }

    /// The two faces.
    pub const fn faces(self) -> [u8; 2] {
        self.0
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.0[0], self.0[1])
    }
}

/// Why numbers or a throw were refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiceError {
    /// The numbers are for a board of another size.
    #[error("a {0} board needs {count} numbers, one for each box", count = .0.boxes().len())]
    WrongCount(Size),
    /// No throw gives this number, so its box could never be closed.
    #[error("two dice cannot {0} to {1}")]
    Impossible(DiceKind, u8),
    /// The text does not name a [`DiceKind`].
    #[error("dice add or multiply")]
    UnknownKind,
    /// The game has no dice.
    #[error("this game is played without dice")]
    NoDice,
    /// The last throw has not been used yet.
    #[error("the dice are already thrown, and a line must be drawn")]
    AlreadyThrown,
    /// Every line is drawn.
    #[error("the game is over")]
    GameOver,
}

/// The numbers dealt to the boxes of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    kind: DiceKind,
    size: Size,
    numbers: [u8; 64],
}

impl Dice {
    /// Deals every box the result of its own throw.
    pub fn deal<R: Rng + ?Sized>(kind: DiceKind, size: Size, rng: &mut R) -> Self {
        Self::fill(kind, size, std::iter::repeat_with(|| kind.result(Throw::random(rng))))
    }

    /// Takes the numbers row by row from the bottom left, as [`Dice::numbers`] gives them.
    ///
    /// # Errors
    /// If there is not one number for each box, or no throw gives one of them.
    pub fn from_numbers(kind: DiceKind, size: Size, numbers: &[u8]) -> Result<Self, DiceError> {
        if numbers.len() != size.boxes().len() {
            return Err(DiceError::WrongCount(size));
        }
        match numbers.iter().find(|&&number| kind.ways(number) == 0) {
            Some(&number) => Err(DiceError::Impossible(kind, number)),
            None => Ok(Self::fill(kind, size, numbers.iter().copied())),
        }
    }

    fn fill(kind: DiceKind, size: Size, source: impl Iterator<Item = u8>) -> Self {
        let mut numbers = [0; 64];
        for (id, number) in size.boxes().iter().zip(source) {
            numbers[id.index()] = number;
        }
        Self { kind, size, numbers }
    }

    /// Whether the dice are added or multiplied.
    pub const fn kind(&self) -> DiceKind {
        self.kind
    }

    /// The board that the numbers were dealt for.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The number that a box shows, or 0 if it is off the board.
    pub const fn number(&self, id: BoxId) -> u8 {
        self.numbers[id.index()]
    }

    /// Every box's number, row by row from the bottom left.
    pub fn numbers(&self) -> impl Iterator<Item = u8> {
        self.size.boxes().iter().map(|id| self.number(id))
    }

    /// The lines that a result allows: the free sides of the boxes that show it.
    pub fn allowed_lines(&self, position: &Position, result: u8) -> LineSet {
        let showing: BoxSet = position.open_boxes().iter().filter(|&id| self.number(id) == result).collect();
        showing.sides() & position.free_lines()
    }
}
