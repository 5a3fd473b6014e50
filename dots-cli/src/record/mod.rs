//! The record of games against the computer.

mod store;

use std::cmp::Ordering;
use std::fmt;

use dots_engine::Size;
use dots_solver::bots::Level;
use serde::{Deserialize, Serialize};

pub use self::store::Store;
use crate::message::printable;

/// The version of the file's format.
const VERSION: u64 = 1;
/// How many games are listed one by one.
const RECENT_GAMES: usize = 10;

// Unknown fields are refused, because writing the record back would lose them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    version: u64,
    results: Vec<Tally>,
    /// The newest first.
    recent: Vec<Played>,
}

/// The results against one level on one size.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tally {
    pub level: String,
    pub size: Size,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// The person's boxes and the computer's.
    widest_win: Option<[u8; 2]>,
}

/// A finished game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Played {
    pub level: String,
    pub size: Size,
    pub variants: Vec<String>,
    pub you: u8,
    pub computer: u8,
}

impl Default for Record {
    fn default() -> Self {
        Self { version: VERSION, results: Vec::new(), recent: Vec::new() }
    }
}

impl Record {
    pub fn games(&self) -> usize {
        self.results
            .iter()
            .flat_map(|tally| [tally.wins, tally.draws, tally.losses])
            .map(|count| count as usize)
            .sum()
    }

    /// Counts a game and returns the results at its level and size.
    fn add(&mut self, game: Played) -> Tally {
        let known =
            self.results.iter().position(|tally| tally.level == game.level && tally.size == game.size);
        let mut tally = known.map_or_else(|| Tally::new(&game), |at| self.results.remove(at));
        tally.add(&game);
        self.results.push(tally.clone());
        self.results.sort_by_key(|tally| (tally.level.parse::<Level>().ok(), tally.size));
        self.recent.insert(0, game);
        self.recent.truncate(RECENT_GAMES);
        tally
    }
}

impl Tally {
    fn new(game: &Played) -> Self {
        Self { level: game.level.clone(), size: game.size, wins: 0, draws: 0, losses: 0, widest_win: None }
    }

    fn add(&mut self, game: &Played) {
        let count = match game.you.cmp(&game.computer) {
            Ordering::Greater => {
                let wins = self.widest_win.into_iter().chain([[game.you, game.computer]]);
                self.widest_win = wins.max_by_key(|[you, computer]| you.saturating_sub(*computer));
                &mut self.wins
            }
            Ordering::Equal => &mut self.draws,
            Ordering::Less => &mut self.losses,
        };
        *count = count.saturating_add(1);
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.games() == 0 {
            return writeln!(f, "No games yet. Every game that you finish against the computer counts here.");
        }
        writeln!(f, "Level    Size    Won  Drawn   Lost   Widest win")?;
        for Tally { level, size, wins, draws, losses, widest_win } in &self.results {
            let widest = widest_win.map_or("none".into(), |[you, computer]| format!("{you}–{computer}"));
            writeln!(f, "{:8} {size}  {wins:6} {draws:6} {losses:6}   {widest}", printable(level))?;
        }
        writeln!(f, "\nLast games, the newest first")?;
        for Played { level, size, variants, you, computer } in &self.recent {
            let result = match you.cmp(computer) {
                Ordering::Greater => "won",
                Ordering::Equal => "drew",
                Ordering::Less => "lost",
            };
            let row = format!("{level:8} {size}   {result:4} {you:2}–{computer:<2}  {}", variants.join(", "));
            writeln!(f, "{}", printable(row.trim_end()))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(level: &str, size: &str, you: u8, computer: u8) -> Played {
        Played { level: level.into(), size: size.parse().unwrap(), variants: Vec::new(), you, computer }
    }

    #[test]
    fn the_record_counts_each_level_and_size_with_the_widest_win() {
        let mut record = Record::default();
        for (you, computer) in [(9, 7), (14, 2), (8, 8), (10, 6), (0, 16)] {
            record.add(played("hard", "4x4", you, computer));
        }
        record.add(played("medium", "4x4", 1, 15));
        record.add(Played { variants: vec!["outer edge".into()], ..played("hard", "2x3", 4, 2) });
        insta::assert_snapshot!(record, @r"
        Level    Size    Won  Drawn   Lost   Widest win
        medium   4x4       0      0      1   none
        hard     2x3       1      0      0   4–2
        hard     4x4       3      1      1   14–2

        Last games, the newest first
        hard     2x3   won   4–2   outer edge
        medium   4x4   lost  1–15
        hard     4x4   lost  0–16
        hard     4x4   won  10–6
        hard     4x4   drew  8–8
        hard     4x4   won  14–2
        hard     4x4   won   9–7
        ");
    }

    #[test]
    fn the_record_lists_the_last_ten_games() {
        let mut record = Record::default();
        for you in 0..=12 {
            record.add(played("easy", "5x5", you, 25 - you));
        }
        assert_eq!(record.games(), 13);
        assert!(record.recent.iter().map(|game| game.you).eq((3..=12).rev()));
    }
}
