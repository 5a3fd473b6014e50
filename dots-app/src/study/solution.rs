//! What a search proved about a position, as `dots solve --json` gives it.

use std::time::Duration;

use dots_engine::{Game, Line, Outcome, Player};
use dots_solver::{Bounds, Solution};
use serde::{Deserialize, Serialize};

/// A value, or the proven bounds that hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Value {
    /// The margin still to come, if the bounds meet.
    pub value: Option<i32>,
    /// The least that it can be.
    pub lower: i32,
    /// The most that it can be.
    pub upper: i32,
}

impl From<Bounds> for Value {
    fn from(bounds: Bounds) -> Self {
        Self { value: bounds.exact(), lower: bounds.lower, upper: bounds.upper }
    }
}

impl Value {
    /// The bounds, as the solver has them.
    pub fn bounds(self) -> Bounds {
        Bounds { lower: self.lower, upper: self.upper }
    }
}

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    /// The first player.
    First,
    /// The second player.
    Second,
    /// Nobody.
    Draw,
}

impl From<Outcome> for Winner {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win(Player::First) => Self::First,
            Outcome::Win(Player::Second) => Self::Second,
            Outcome::Draw => Self::Draw,
        }
    }
}

/// A position with what is proven about it. Scores have the first player's boxes first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SolutionReport {
    /// The game whose present position was searched.
    pub position: Game,
    /// The player to move.
    pub to_move: Player,
    /// The boxes won so far.
    pub score: [u8; 2],
    /// The value for the player to move.
    #[serde(flatten)]
    pub value: Value,
    /// A line that gets at least the lower bound, unless the game is over.
    pub best: Option<Line>,
    /// The result with best play, if it is proven.
    pub outcome: Option<Winner>,
    /// The score with best play, if it is proven.
    pub final_score: Option<[u8; 2]>,
    /// The positions searched.
    pub nodes: u64,
    /// The time taken.
    pub seconds: f64,
}

impl SolutionReport {
    /// The report of a search of the game's present position.
    pub fn new(game: &Game, solution: &Solution) -> Self {
        let position = game.position();
        Self {
            position: game.clone(),
            to_move: position.to_move(),
            score: position.score().into(),
            value: solution.bounds.into(),
            best: solution.best,
            outcome: solution.bounds.outcome(position).map(Winner::from),
            final_score: solution.value().map(|value| position.final_score(value).into()),
            nodes: solution.nodes,
            seconds: Self::seconds(solution.elapsed),
        }
    }

    /// A time as reports give it, to the microsecond.
    pub fn seconds(time: Duration) -> f64 {
        time.as_micros() as f64 / 1e6
    }
}
