//! What authors of bots and networks work with: generated positions, their labels, and test suites.

mod labels;
mod positions;
mod scorecard;
mod suite;

pub use self::labels::{OpenSpielLabels, label_row};
pub use self::positions::{Balance, PositionSeries};
pub use self::scorecard::{GroupScore, Miss, PlayerResponse, Scorecard};
pub use self::suite::{BUILT_IN_SUITE, Problem, ProblemError, best_lines};
