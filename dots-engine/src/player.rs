//! The two players and the result of their game.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Index, IndexMut};

/// One of the two players, named by who starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Player {
    /// The player who starts.
    First,
    /// The other player.
    Second,
}

impl Player {
    /// Both players, in order.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The other player.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// 1 for the first player and 2 for the second.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }

    /// `A` for the first player and `B` for the second, as diagrams mark their boxes.
    pub const fn letter(self) -> char {
        (b'A' + self as u8) as char
    }
}

/// "First player" or "Second player".
impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::First => "First player",
            Self::Second => "Second player",
        })
    }
}

/// One value for each player, indexed by [`Player`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ByPlayer<T> {
    /// The first player's value.
    pub first: T,
    /// The second player's value.
    pub second: T,
}

impl<T> ByPlayer<T> {
    /// Asks `value` for each player in turn.
    #[inline]
    pub fn from_fn(mut value: impl FnMut(Player) -> T) -> Self {
        Self { first: value(Player::First), second: value(Player::Second) }
    }

    /// Applies `change` to both values.
    #[inline]
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> ByPlayer<U> {
        ByPlayer { first: change(self.first), second: change(self.second) }
    }
}

impl<T> From<ByPlayer<T>> for [T; 2] {
    fn from(values: ByPlayer<T>) -> Self {
        [values.first, values.second]
    }
}

impl<T> Index<Player> for ByPlayer<T> {
    type Output = T;

    #[inline]
    fn index(&self, player: Player) -> &T {
        match player {
            Player::First => &self.first,
            Player::Second => &self.second,
        }
    }
}

impl<T> IndexMut<Player> for ByPlayer<T> {
    #[inline]
    fn index_mut(&mut self, player: Player) -> &mut T {
        match player {
            Player::First => &mut self.first,
            Player::Second => &mut self.second,
        }
    }
}

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Outcome {
    /// This player has more boxes.
    Win(Player),
    /// Both have as many.
    Draw,
}

impl Outcome {
    /// The outcome of a game that ends with this score.
    pub fn of_score(score: ByPlayer<u8>) -> Self {
        match score.first.cmp(&score.second) {
            Ordering::Greater => Self::Win(Player::First),
            Ordering::Equal => Self::Draw,
            Ordering::Less => Self::Win(Player::Second),
        }
    }

    /// The winner, or `None` for a draw.
    pub const fn winner(self) -> Option<Player> {
        match self {
            Self::Win(player) => Some(player),
            Self::Draw => None,
        }
    }
}
