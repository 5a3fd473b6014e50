//! The settings of a match.

use serde::{Deserialize, Serialize};

/// Every setting that bears on the results of a match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchSettings {
    /// How often the settings have changed on resuming. The highest revision holds.
    #[serde(default)]
    pub revision: u64,
    /// Everyone who has entered, in the order of entry.
    pub players: Vec<Entrant>,
    /// Whether only the first player meets the others.
    pub gauntlet: bool,
    /// The size and variants, as position text.
    pub board: String,
    /// The kind of dice.
    pub dice: Option<String>,
    /// A description that tells one choice of openings from another.
    pub openings: String,
    /// Decides the openings, the dice and the players' random choices.
    pub seed: u64,
    /// The pairs of games for every two players who meet.
    pub pairs: u64,
    /// How late a move may be.
    pub time_margin: String,
    /// The test that ends the match.
    pub sprt: Option<Sprt>,
    /// The size of the match each time before players were added. Their games are numbered after the others.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stages: Vec<MatchStage>,
}

/// A player of a match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entrant {
    /// The name, which no other player of the match has.
    pub name: String,
    /// The level or command.
    pub player: String,
    /// Its limits and options, each as `key=value`.
    pub settings: Vec<String>,
    /// Tells one build of the program from another. Version 1 has none.
    #[serde(default)]
    pub digest: Option<String>,
    /// Whether the player has left, so that its games no longer count.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub withdrawn: bool,
}

/// The size of a match at one time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchStage {
    /// How many players had entered.
    pub players: usize,
    /// The pairs of games for every two who met.
    pub pairs: u64,
}

/// A sequential test of whether the first player's lead is `elo0` or `elo1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    /// The lead under the null hypothesis.
    pub elo0: f64,
    /// The lead under the alternative.
    pub elo1: f64,
    /// The chance of accepting the alternative wrongly.
    pub alpha: f64,
    /// The chance of accepting the null hypothesis wrongly.
    pub beta: f64,
    /// The scale of the leads.
    pub model: EloModel,
}

/// A scale of Elo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EloModel {
    /// The lead measured against the spread of the results.
    Normalized,
    /// The usual scale, which predicts the score.
    Logistic,
}

impl MatchSettings {
    /// The id of a match that begins with these settings. The match keeps it when they are revised.
    ///
    /// The shards of a match have the same id, and so do runs that differ only in when they stop or forfeit.
    pub fn id(&self) -> String {
        let deciding = (&self.players, self.gauntlet, &self.board, &self.dice, &self.openings, self.seed);
        let text = serde_json::to_vec(&deciding).expect("the settings hold no map");
        // Ids are stored, so the hash is one that never changes: FNV-1a.
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        format!("{:016x}", text.into_iter().fold(0xcbf2_9ce4_8422_2325, step))
    }
}
