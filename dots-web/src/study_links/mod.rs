//! The addresses of the study screens. Each brings its screen back after a reload, and none holds a name.

mod analysis;
mod puzzle;

use dots_app::play::Side;
use dots_app::record::KeptGame;
use dots_app::study::{GameInfo, Voice};
use dots_engine::notation::{self, Hints, Reading, Warning};
use dots_engine::{Game, Player};

pub use self::analysis::{analysis_link, read_analysis};
pub use self::puzzle::{puzzle_link, read_puzzle};
use crate::fragment::Fragment;
use crate::on_board::OnBoard;

const SEAT_NAMES: [&str; 2] = ["first", "second"];

/// What the players are called, and which of them is blue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seats {
    /// Their names.
    pub voice: Voice,
    /// The player who is blue.
    pub blue: Player,
}

impl Seats {
    /// The person in blue, and the computer in orange.
    pub fn against_computer(you: Player) -> Self {
        Self { voice: Voice::against_computer(you), blue: you }
    }

    /// A player's colour.
    pub fn side_of(&self, player: Player) -> Side {
        Side::of(player, self.blue)
    }

    /// Blue's seat, and then orange's.
    pub fn players(&self) -> [Player; 2] {
        [self.blue, self.blue.opponent()]
    }

    fn add_to(&self, fragment: Fragment) -> Fragment {
        match (self.voice.you(), self.blue) {
            (Some(you), _) => fragment.with("you", SEAT_NAMES[you as usize]),
            (None, Player::Second) => fragment.with("blue", SEAT_NAMES[1]),
            (None, Player::First) => fragment,
        }
    }
}

/// A game to study, with all that is known about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Studied {
    /// The game.
    pub game: Game,
    /// The names, the given lines and any resignation.
    pub info: GameInfo,
    /// The player who is blue.
    pub blue: Player,
    /// What the reader of its text had to say.
    pub warnings: Vec<Warning>,
}

impl Studied {
    /// Reads the game under `key`, in any format that `dots` reads.
    ///
    /// # Errors
    /// With the cause, if that is not one legal game.
    pub fn read(fragment: &Fragment, key: &str) -> Result<Self, String> {
        let text = fragment.get(key).unwrap_or_default();
        let mut studied = Self::from(notation::read(text, Hints::default()).map_err(|it| it.to_string())?);
        let seat =
            |key| Player::BOTH.into_iter().find(|&it| fragment.get(key) == Some(SEAT_NAMES[it as usize]));
        studied.blue = seat("you").or(seat("blue")).unwrap_or(Player::First);
        if let Some(you) = seat("you") {
            studied.info.voice = Voice::against_computer(you);
        }
        if let Some(given) = fragment.get("given").and_then(|count| count.parse().ok()) {
            studied.info.given_lines = given;
        }
        Ok(studied)
    }

    /// The names and the colours.
    pub fn seats(&self) -> Seats {
        Seats { voice: self.info.voice.clone(), blue: self.blue }
    }

    /// The link to its review.
    pub fn review_link(&self) -> Fragment {
        review_link(&self.game, &self.seats(), self.info.given_lines)
    }
}

/// The link to a game on the screen with this key.
pub fn game_link(key: &str, game: &Game, seats: &Seats) -> Fragment {
    seats.add_to(Fragment::default().with(key, game))
}

/// The link to the review of a game whose first lines may have been given.
pub fn review_link(game: &Game, seats: &Seats, given_lines: usize) -> Fragment {
    let link = game_link("review", game, seats);
    if given_lines > 0 { link.with("given", given_lines) } else { link }
}

impl From<Reading> for Studied {
    fn from(reading: Reading) -> Self {
        let info = GameInfo::from(&reading);
        Self { game: reading.game, info, blue: Player::First, warnings: reading.warnings }
    }
}

impl From<&KeptGame> for Studied {
    fn from(kept: &KeptGame) -> Self {
        Self { game: kept.game.clone(), info: kept.game_info(), blue: kept.you, warnings: Vec::new() }
    }
}

impl From<OnBoard> for Studied {
    fn from(OnBoard { game, blue, names, given_lines }: OnBoard) -> Self {
        let voice = names.map_or(Voice::against_computer(blue), |names| {
            Voice::named(Player::BOTH.map(|player| Some(&*names[usize::from(player != blue)])))
        });
        Self { game, info: GameInfo { voice, given_lines, early_end: None }, blue, warnings: Vec::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_board(names: Option<[&str; 2]>) -> Studied {
        let (game, names) = ("2x2 b1 a2 c2".parse().unwrap(), names.map(|names| names.map(String::from)));
        OnBoard { game, blue: Player::Second, names, given_lines: 2 }.into()
    }

    #[test]
    fn a_game_against_the_computer_comes_back_from_its_link() {
        let link = on_board(None).review_link();
        assert_eq!(link.to_string(), "#review=2x2%20b1%20a2%20c2&you=second&given=2");
        assert_eq!(Studied::read(&link, "review"), Ok(on_board(None)));
    }

    #[test]
    fn a_link_keeps_the_colours_of_two_players_but_not_their_names() {
        let studied = on_board(Some(["Ann", "Bob"]));
        assert_eq!(studied.info.voice.subject(Player::Second), "Ann");
        assert_eq!(studied.review_link().to_string(), "#review=2x2%20b1%20a2%20c2&blue=second&given=2");
    }
}
