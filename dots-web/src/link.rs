//! The settings of a game as a link, which never holds a name.

use std::fmt::Display;

use dots_app::play::{Opponent, Settings};
use dots_app::text::printable;
use dots_engine::Game;

use crate::fragment::Fragment;

/// The most characters of a faulty part that a complaint repeats.
const QUOTED: usize = 40;

/// What a link chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Link {
    /// The board, the variants and the players.
    pub settings: Settings,
    /// Whether the lines that hand over a box are marked.
    pub marks: bool,
}

impl Link {
    /// The key of a game to play on from.
    pub const FROM: &str = "from";

    /// Reads as much as can be read, with a sentence about the first part that cannot.
    pub fn read(fragment: &Fragment) -> (Self, Option<String>) {
        let (mut link, mut complaint) = (Self::default(), None);
        for (key, value) in fragment.pairs() {
            let changed = match key {
                "marks" => Settings::parse_switch(value).map(|marks| Self { marks, ..link }),
                Self::FROM => continue,
                _ => link.settings.with(key, value).map(|settings| Self { settings, ..link }),
            };
            match changed {
                Ok(changed) => link = changed,
                Err(cause) => complaint = complaint.or_else(|| Some(left_out(key, value, &cause))),
            }
        }
        (link, complaint)
    }

    /// The game that a link such as `#from=3x3%20b1` plays on from, or a sentence on why it cannot.
    pub fn given_game(fragment: &Fragment) -> Option<Result<Game, String>> {
        let text = fragment.get(Self::FROM)?;
        let game = text.parse::<Game>().map_err(|cause| left_out(Self::FROM, text, &cause));
        Some(game.and_then(|game| match Settings::parse_size(&game.position().size().to_string()) {
            Ok(_) => Ok(game),
            Err(cause) => Err(left_out(Self::FROM, text, &cause)),
        }))
    }

    /// It always names the size and the opponent, since an address without settings opens the last game.
    pub fn fragment(&self) -> Fragment {
        let size = Fragment::default().with("size", self.settings.size);
        let basics = match self.settings.opponent {
            Opponent::Computer(level) => size.with("level", level),
            Opponent::Person => size.with("players", 2),
        };
        let changes = self.settings.changes().into_iter().chain(self.marks.then(|| ("marks", "on".into())));
        changes
            .fold(basics, |all, (key, value)| if all.get(key).is_some() { all } else { all.with(key, value) })
    }
}

fn left_out(key: &str, value: &str, cause: &dyn Display) -> String {
    let part: String = format!("{key}={value}").trim_end_matches('=').chars().take(QUOTED).collect();
    printable(&format!("“{part}” in the link was left out: {cause}."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> (String, Option<String>) {
        let (link, complaint) = Link::read(&Fragment::parse(text));
        (link.fragment().to_string(), complaint)
    }

    #[test]
    fn every_setting_comes_back_from_its_link() {
        let all = "#size=3x7&players=2&first=in-turn&alternate=on&frame=on&dice=multiply&marks=on";
        assert_eq!(read(all), (all.into(), None));
        assert_eq!(read(""), ("#size=5x5&level=medium".into(), None));
        assert_eq!(read("#Level=HARD&marks").0, "#size=5x5&level=hard&marks=on");
    }

    #[test]
    fn a_faulty_part_is_named_and_the_rest_holds() {
        let (link, complaint) = read("#size=9x9&level=easy");
        assert_eq!(link, "#size=5x5&level=easy");
        assert!(complaint.unwrap().starts_with("“size=9x9” in the link was left out: a size is"));
        assert!(read(&"x".repeat(10_000)).1.unwrap().len() < 120);
    }
}
