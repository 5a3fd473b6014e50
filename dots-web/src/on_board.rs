//! What the page tells the study screens about its game. It passes in memory, so it may hold names.

use dots_app::play::{Controller, Side};
use dots_engine::{Game, Player};
use serde::{Deserialize, Serialize};

/// The game on the play screen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OnBoard {
    /// The game as it stands.
    pub game: Game,
    /// The seat of the person, or of player 1.
    pub blue: Player,
    /// Blue's name and orange's, unless orange is the computer.
    pub names: Option<[String; 2]>,
    /// How many of the first lines were brought along, and so are nobody's choice.
    pub given_lines: usize,
}

impl From<&Controller> for OnBoard {
    fn from(controller: &Controller) -> Self {
        let names = || Side::BOTH.map(|side| controller.name(side).into());
        Self {
            game: controller.game().clone(),
            blue: controller.player_of(Side::Blue),
            names: controller.is_person(Side::Orange).then(names),
            given_lines: controller.given_lines(),
        }
    }
}
