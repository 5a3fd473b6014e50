//! The record of games against the computer: the results, and the last games whole.
//!
//! [`Stored`] turns it into text and back.

mod games;
mod table;
mod version_1;

use std::cmp::Ordering;

use dots_engine::Size;
use dots_solver::bots::Level;
use serde::{Deserialize, Serialize};

pub use self::games::KeptGame;
use crate::play::Variant;
use crate::stored::{Stored, StoredError, as_text};

/// The results and the last games. `Display` prints the results as a table.
// Unknown fields are refused, because writing the record back would lose them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    version: u64,
    results: Vec<Tally>,
    recent: Vec<FinalScore>,
    games: Vec<KeptGame>,
}

/// The results against one level on one size, in one mix of variants.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tally {
    /// The computer's level.
    #[serde(with = "as_text")]
    pub level: Level,
    /// The board.
    pub size: Size,
    /// None for the usual game.
    #[serde(default)]
    pub variants: Vec<Variant>,
    /// The games that the person won.
    pub wins: u32,
    /// The games that were drawn.
    pub draws: u32,
    /// The games that the person lost.
    pub losses: u32,
    /// The person's boxes and the computer's.
    pub widest_win: Option<[u8; 2]>,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FinalScore {
    /// The computer's level.
    #[serde(with = "as_text")]
    pub level: Level,
    /// The board.
    pub size: Size,
    /// None for the usual game.
    pub variants: Vec<Variant>,
    /// The person's boxes.
    pub you: u8,
    /// The computer's boxes.
    pub computer: u8,
}

impl Default for Record {
    fn default() -> Self {
        Self { version: Self::VERSION, results: Vec::new(), recent: Vec::new(), games: Vec::new() }
    }
}

impl Stored for Record {
    const VERSION: u64 = 2;

    fn from_version(version: u64, json: &str) -> Result<Self, StoredError> {
        Ok(if version == 1 { version_1::read(json)? } else { serde_json::from_str(json)? })
    }
}

impl Record {
    /// How many results are listed one by one.
    pub const RECENT: usize = 10;
    /// How many games are kept whole.
    pub const KEPT: usize = 200;

    /// The results for each level, size and mix of variants, in that order.
    pub fn results(&self) -> &[Tally] {
        &self.results
    }

    /// The last [`Self::RECENT`] results, the newest first.
    pub fn recent(&self) -> &[FinalScore] {
        &self.recent
    }

    /// The last [`Self::KEPT`] games, the newest first.
    pub fn games(&self) -> &[KeptGame] {
        &self.games
    }

    /// How many games the results count.
    pub fn games_counted(&self) -> usize {
        let counts = self.results.iter().flat_map(|tally| [tally.wins, tally.draws, tally.losses]);
        counts.fold(0, |sum, count| sum.saturating_add(count as usize))
    }

    /// Whether there is nothing to clear.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Keeps a game, counts it, and returns the results of its kind. One from a given position is kept but not counted.
    pub fn add(&mut self, game: KeptGame) -> Option<Tally> {
        let score = game.given.is_none().then(|| game.final_score());
        self.games.insert(0, game);
        self.games.truncate(Self::KEPT);
        let score = score?;
        let tally = self.count(&score);
        self.recent.insert(0, score);
        self.recent.truncate(Self::RECENT);
        Some(tally)
    }

    /// Forgets the results and the games.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Forgets the games that are kept whole. The results stay.
    pub fn clear_games(&mut self) {
        self.games.clear();
    }

    fn count(&mut self, score: &FinalScore) -> Tally {
        let known = self.results.iter().position(|tally| tally.is_for(score));
        let mut tally = known.map_or_else(|| Tally::new(score), |at| self.results.remove(at));
        let count = tally.count_of(score);
        *count = count.saturating_add(1);
        tally.widest_win = widest(tally.widest_win.into_iter().chain(score.win()));
        self.results.push(tally.clone());
        self.results.sort_by_key(|tally| (tally.level, tally.size, tally.variants.clone()));
        tally
    }
}

impl Tally {
    fn new(score: &FinalScore) -> Self {
        let FinalScore { level, size, variants, .. } = score.clone();
        Self { level, size, variants, wins: 0, draws: 0, losses: 0, widest_win: None }
    }

    fn is_for(&self, score: &FinalScore) -> bool {
        (self.level, self.size, &self.variants) == (score.level, score.size, &score.variants)
    }

    fn count_of(&mut self, score: &FinalScore) -> &mut u32 {
        match score.you.cmp(&score.computer) {
            Ordering::Greater => &mut self.wins,
            Ordering::Equal => &mut self.draws,
            Ordering::Less => &mut self.losses,
        }
    }
}

impl FinalScore {
    fn win(&self) -> Option<[u8; 2]> {
        (self.you > self.computer).then_some([self.you, self.computer])
    }
}

fn widest(wins: impl Iterator<Item = [u8; 2]>) -> Option<[u8; 2]> {
    wins.max_by_key(|[you, computer]| you.saturating_sub(*computer))
}
