//! The variants that change how lines are drawn.

use std::fmt;
use std::hint::select_unpredictable;

use crate::Player;

/// The variants that a position carries. Dice belong to a [`Game`](crate::Game).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rules {
    /// Whoever closes a box moves again. Without it, the notation says `+alternate`.
    pub extra_turn: bool,
    /// The outer edge is drawn before the first move. The notation says `+frame`.
    pub frame: bool,
}

impl Rules {
    /// The usual game.
    pub const STANDARD: Self = Self { extra_turn: true, frame: false };

    /// Every mix of the two variants.
    pub const ALL: [Self; 4] = [
        Self::STANDARD,
        Self { extra_turn: true, frame: true },
        Self { extra_turn: false, frame: false },
        Self { extra_turn: false, frame: true },
    ];

    /// Who moves after `mover` has drawn a line.
    #[inline]
    pub(crate) fn next_mover(self, mover: Player, closed_a_box: bool) -> Player {
        select_unpredictable(closed_a_box & self.extra_turn, mover, mover.opponent())
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::STANDARD
    }
}

/// What follows the size in position text: nothing for the usual game.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.frame {
            f.write_str("+frame")?;
        }
        if !self.extra_turn {
            f.write_str("+alternate")?;
        }
        Ok(())
    }
}
