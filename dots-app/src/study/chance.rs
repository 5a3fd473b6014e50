//! Chances of winning: exact where the result is proven, and otherwise estimated.

use dots_engine::Position;
use dots_solver::Bounds;
use serde::{Deserialize, Serialize};

/// An estimate stays this far from 0 and 1, so that it cannot be taken for a proof.
const LEAST_DOUBT: f64 = 0.01;

/// A player's expected result with best play: 1 for a win, ½ for a draw and 0 for a loss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chance {
    /// The expected result, or `None` if it is neither proven nor estimated.
    pub chance: Option<f64>,
    /// Whether the result is proven. If not, the chance is an estimate.
    pub proven: bool,
}

impl Chance {
    /// The mover's chance, given bounds on their margin. An estimate is held within what the bounds allow.
    pub fn new(position: &Position, bounds: Bounds, estimate: Option<f64>) -> Self {
        let [worst, best] = [bounds.lower, bounds.upper].map(|margin| result(position, margin));
        if worst == best {
            return Self { chance: Some(worst), proven: true };
        }
        let held = |chance: f64| rounded(chance.clamp(worst + LEAST_DOUBT, best - LEAST_DOUBT));
        Self { chance: estimate.map(held), proven: false }
    }

    /// The same chance if `same_player`, and else the opponent's.
    pub(crate) fn seen_by(self, same_player: bool) -> Self {
        if same_player { self } else { Self { chance: self.chance.map(|own| rounded(1.0 - own)), ..self } }
    }

    /// The chance, if it is an estimate.
    pub fn estimate(self) -> Option<f64> {
        self.chance.filter(|_| !self.proven)
    }
}

/// The mover's result if they get this margin from here on.
pub(super) fn result(position: &Position, margin: i32) -> f64 {
    f64::from((position.lead(position.to_move()) + margin).signum() + 1) / 2.0
}

fn rounded(chance: f64) -> f64 {
    (chance * 1000.0).round() / 1000.0
}
