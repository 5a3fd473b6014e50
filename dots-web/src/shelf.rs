//! The games that the page stores: the last one played, and the unfinished ones with other settings.
//!
//! So a link never costs the game that was under way, and two tabs with the same link show the same game.

use dots_app::play::{Settings, Snapshot};
use dots_app::stored::{Stored, StoredError};
use serde::{Deserialize, Serialize};

/// More than anyone keeps open, and few enough to read and write with every line.
const MOST_GAMES: usize = 20;

/// One game for each choice of settings, the latest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shelf {
    version: u64,
    /// Each is the text of a [`Snapshot`], which has a version of its own.
    games: Vec<String>,
}

impl Default for Shelf {
    fn default() -> Self {
        Self { version: Self::VERSION, games: Vec::new() }
    }
}

impl Stored for Shelf {
    const VERSION: u64 = 1;

    fn from_version(_version: u64, json: &str) -> Result<Self, StoredError> {
        let shelf: Self = serde_json::from_str(json)?;
        shelf.games.iter().try_for_each(|game| Snapshot::from_json(game).map(drop))?;
        Ok(shelf)
    }
}

impl Shelf {
    /// The games, the latest first.
    pub fn games(&self) -> impl Iterator<Item = Snapshot> {
        self.games.iter().filter_map(|game| Snapshot::from_json(game).ok())
    }

    /// The game with these settings.
    pub fn find(&self, settings: Settings) -> Option<Snapshot> {
        self.games().find(|game| game.settings() == settings)
    }

    /// Puts a game first, in place of the one with its settings.
    pub fn put(&mut self, latest: &Snapshot) {
        let is_under_way = |it: &Snapshot| !it.game().history().is_empty() && !it.game().position().is_over();
        let others =
            self.games().filter(|other| other.settings() != latest.settings() && is_under_way(other));
        self.games =
            [latest.to_json()].into_iter().chain(others.map(|it| it.to_json())).take(MOST_GAMES).collect();
    }
}

#[cfg(test)]
mod tests {
    use dots_app::play::{Action, Controller, Opponent};

    use super::*;

    fn game(size: &str, lines: &[&str]) -> Snapshot {
        let settings =
            Settings { size: size.parse().unwrap(), opponent: Opponent::Person, ..Settings::default() };
        let mut controller = Controller::new(settings, [0; 32]);
        lines.iter().for_each(|line| controller.act(Action::Draw(line.parse().unwrap())).unwrap());
        controller.snapshot()
    }

    #[test]
    fn only_games_under_way_stay_behind_the_latest() {
        let mut shelf = Shelf::default();
        let latest = [game("2x2", &["b1", "a2"]), game("4x4", &["b1"])];
        for snapshot in [&game("2x2", &["b1"]), &game("3x3", &[]), &latest[1], &latest[0]] {
            shelf.put(snapshot);
        }
        assert!(Shelf::from_json(&shelf.to_json()).unwrap().games().eq(latest));
    }

    #[test]
    fn a_damaged_or_later_game_spoils_the_shelf_so_that_it_is_not_written_over() {
        let mut shelf = Shelf::default();
        shelf.put(&game("2x2", &["b1"]));
        let changed = |from, to| Shelf::from_json(&shelf.to_json().replace(from, to));
        assert!(matches!(changed("b1", "b2"), Err(StoredError::Damaged(_))));
        assert!(matches!(changed(r#"\"version\":1"#, r#"\"version\":9"#), Err(StoredError::Later { .. })));
    }
}
