//! The chance that some move works, given the chance of each.
//!
//! The greatest of the chances would be too low, since with best play the mover finds whichever move works. On
//! solved positions, the sum of the moves' odds fits well. In the opening, though, few moves change anything, and
//! the best one tells as much as all of them. So the rule fades from the sum to the maximum as the moves grow many.

/// The numbers of moves at which the fading starts and ends.
const MIDDLE_GAME_MOVES: f32 = 38.0;
const OPENING_MOVES: f32 = 58.0;
/// Similar moves tend to work or fail together, so the sum counts for no more than this many of the best.
const MOST_INDEPENDENT_MOVES: f32 = 24.0;
/// The network's doubt is much the same from one move to the next, yet the sum counts it afresh each time. Its chances
/// would wash out within ten moves, so the odds are raised to this power, which was fitted to solved positions.
const MIDDLE_GAME_POWER: f32 = 1.15;
/// No solved position checks the opening. There the power is just below 1, so that a bias fades instead of growing.
const OPENING_POWER: f32 = 0.98;
/// In the middle game a line's odds are timid and low. This power and this factor fit them to solved positions.
const SHOWN_POWER: f32 = 1.7;
const SHOWN_FACTOR: f32 = 1.9;
/// Keeps the odds of a certainty finite.
const LEAST_DOUBT: f32 = 1e-6;

/// The chance that something happens, divided by the chance that it does not.
#[inline(always)]
pub(super) fn odds(chance: f32) -> f32 {
    chance / (1.0 - chance).max(LEAST_DOUBT)
}

/// How far the rule has faded in a position with this many moves: 0 in the middle game, and 1 in the opening.
#[inline(always)]
fn fading(moves: f32) -> f32 {
    ((moves - MIDDLE_GAME_MOVES) / (OPENING_MOVES - MIDDLE_GAME_MOVES)).clamp(0.0, 1.0)
}

/// The chance to show for a line that a search gives this chance, in a position with this many moves.
pub(super) fn calibrated(chance: f32, moves: usize) -> f32 {
    let share = 1.0 - fading(moves as f32);
    let odds = SHOWN_FACTOR.powf(share) * odds(chance).powf(1.0 + share * (SHOWN_POWER - 1.0));
    odds / (1.0 + odds)
}

/// Gathers the odds of a position's moves.
#[derive(Clone, Copy, Default)]
pub(super) struct AnyMove {
    sum: f32,
    best: f32,
    count: f32,
}

impl AnyMove {
    #[inline(always)]
    pub(super) fn add(&mut self, chance: f32) {
        let odds = odds(chance);
        *self = Self { sum: self.sum + odds, best: self.best.max(odds), count: self.count + 1.0 };
    }

    /// The chance that at least one of the moves works.
    #[inline(always)]
    pub(super) fn chance(self) -> f32 {
        let fading = fading(self.count);
        let most_moves = 1.0 + (MOST_INDEPENDENT_MOVES - 1.0) * (1.0 - fading).powi(3);
        let moves = (self.sum / self.best.max(f32::MIN_POSITIVE)).max(1.0);
        let odds = self.sum / (1.0 + (moves - 1.0) / most_moves);
        let odds = odds.powf(MIDDLE_GAME_POWER + fading * (OPENING_POWER - MIDDLE_GAME_POWER));
        odds / (1.0 + odds)
    }
}
