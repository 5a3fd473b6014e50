//! What a search believes about the outcome of a position or a line.

use super::distribution::Worth;
use super::odds::{AnyMove, calibrated, odds};

/// A chance that rests on few visits may be luck, so a line's merit is this many standard errors lower.
const CAUTION: f32 = 0.4;
/// No estimate is shown as nearer than this to a certainty.
const LEAST_SHOWN: f32 = 0.01;

/// The chances of one player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Belief {
    /// The chance of a draw or better, and of a win. They are combined apart, as many draws make no win.
    at_least: [f32; 2],
    pub(crate) is_proven: bool,
}

impl Belief {
    /// What the network expects of a move by a player who is ahead by `lead`.
    pub(crate) fn of_move(worth: Worth, lead: i32) -> Self {
        Self { at_least: [-lead, 1 - lead].map(|margin| worth.at_least(margin)), is_proven: false }
    }

    /// A result of 0, ½ or 1 that is proven.
    pub(super) fn proven(result: f32) -> Self {
        Self { at_least: [result > 0.0, result == 1.0].map(f32::from), is_proven: true }
    }

    /// The belief of a player who can choose among moves.
    ///
    /// Taking and declining the same boxes lead to one position with opposite movers. The one is then right just
    /// where the other is wrong, so if `are_opposites`, the chances add up.
    #[inline]
    pub(super) fn of_choice(moves: impl Iterator<Item = Self>, are_opposites: bool) -> Self {
        let (mut any, mut sums, mut best, mut is_proven) = ([AnyMove::default(); 2], [0.0; 2], 0.0_f32, true);
        for belief in moves {
            if belief == Self::proven(1.0) {
                return belief;
            }
            for (level, chance) in belief.at_least.into_iter().enumerate() {
                any[level].add(chance);
                sums[level] += chance;
            }
            (best, is_proven) = (best.max(belief.chance()), is_proven && belief.is_proven);
        }
        let at_least = if are_opposites { sums.map(|sum| sum.min(1.0)) } else { any.map(AnyMove::chance) };
        if is_proven { Self::proven(best) } else { Self { at_least, is_proven } }
    }

    /// The expected result, with a draw counting ½.
    #[inline]
    pub(crate) fn chance(self) -> f32 {
        (self.at_least[0] + self.at_least[1]) / 2.0
    }

    /// The expected result to show for one of a position's `moves`. It is 0 or 1 only if it is proven.
    pub(crate) fn calibrated(self, moves: usize) -> f32 {
        let [draw, win] = self.at_least.map(|chance| calibrated(chance, moves));
        if self.is_proven {
            self.chance()
        } else {
            ((draw + win) / 2.0).clamp(LEAST_SHOWN, 1.0 - LEAST_SHOWN)
        }
    }

    /// The other player's belief.
    #[inline]
    pub(super) fn opposite(self) -> Self {
        Self { at_least: [1.0 - self.at_least[1], 1.0 - self.at_least[0]], ..self }
    }

    /// Moves a share of the way to another belief, unless this one is proven.
    #[inline]
    pub(super) fn towards(self, other: Self, share: f32) -> Self {
        let mixed =
            |level: usize| self.at_least[level] + share * (other.at_least[level] - self.at_least[level]);
        if self.is_proven { self } else { Self { at_least: [mixed(0), mixed(1)], ..self } }
    }

    /// How fast the chance of a position changes with the log-odds of this move in it.
    #[inline]
    pub(super) fn influence(self, position: Self) -> f32 {
        let at = |level: usize| odds(self.at_least[level]) * (1.001 - position.at_least[level]).powi(2);
        at(0) + at(1)
    }

    /// How much a line with this belief and these visits is to be preferred. A proven win beats every estimate.
    pub(crate) fn merit(self, visits: u32) -> f32 {
        let chance = self.chance();
        match self.is_proven {
            true => chance + 2.0 * (chance - 0.5),
            false => chance - CAUTION * (chance * (1.0 - chance) / (1.0 + visits as f32)).sqrt(),
        }
    }
}
