//! Reads and writes one line of a match's file, in any version.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Fault, MatchSettings, MoveStats, SavedGame};
use crate::{ByPlayer, Game, Player};

pub(super) const VERSION: u64 = 2;

/// What a line holds. A line of version 1 has both settings and a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SavedLine {
    /// Ties a game to the settings of its match.
    pub match_id: String,
    /// The settings of the match.
    pub settings: Option<MatchSettings>,
    /// A game of the match.
    pub game: Option<SavedGame>,
}

/// Why a line of a match's file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SavedError {
    /// The line was written by a later program.
    #[error("this is version {0} of the format, and only versions 1 and {VERSION} can be read")]
    Version(u64),
    /// The line is not JSON, or lacks a part.
    #[error("not a saved game: {0}")]
    Malformed(String),
    /// The parts of the line contradict each other.
    #[error("{0}")]
    Inconsistent(&'static str),
    /// The game that was asked for is not in the file.
    #[error("no game has the number {0}")]
    NoSuchNumber(u64),
    /// The file holds several games with the number that was asked for.
    #[error(
        "different games have the number {0}, so the file holds more than one match; open that match's own file"
    )]
    SharedNumber(u64),
}

/// The keys of a line that tell what kind of line it is.
#[derive(Deserialize)]
struct Envelope {
    version: u64,
    #[serde(rename = "match")]
    match_id: Option<String>,
    #[serde(alias = "event")]
    settings: Option<MatchSettings>,
    number: Option<u64>,
}

#[derive(Serialize)]
struct SettingsLine<'a> {
    format: &'static str,
    version: u64,
    #[serde(rename = "match")]
    match_id: &'a str,
    settings: &'a MatchSettings,
}

/// `pair`, `score` and `winner` follow from the rest, and are spelled out for people and scripts.
#[derive(Serialize, Deserialize)]
struct GameLine<'a> {
    version: u64,
    #[serde(rename = "match", skip_deserializing)]
    match_id: &'a str,
    number: u64,
    pair: u64,
    players: [Cow<'a, str>; 2],
    score: [u8; 2],
    winner: Option<Player>,
    forfeit: Option<Fault>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    second_forfeit: Option<Fault>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    restarts: Vec<Fault>,
    opening_lines: usize,
    game: Cow<'a, Game>,
    #[serde(default)]
    moves: MoveColumns,
}

/// A list for each figure takes a third of the room of an object for each move.
#[derive(Default, Serialize, Deserialize)]
struct MoveColumns {
    time_ms: Vec<u64>,
    nodes: Vec<Option<u64>>,
    score: Vec<Option<i32>>,
}

fn to_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a line holds no map") + "\n"
}

/// The line for the settings of a match, with its line end.
pub fn settings_line(match_id: &str, settings: &MatchSettings) -> String {
    to_line(&SettingsLine { format: "dots match", version: VERSION, match_id, settings })
}

/// The line for a game of a match, with its line end.
pub fn game_line(match_id: &str, saved: &SavedGame) -> String {
    let moves = || saved.moves.iter();
    to_line(&GameLine {
        version: VERSION,
        match_id,
        number: saved.number,
        pair: saved.pair(),
        players: Player::BOTH.map(|seat| Cow::from(&saved.players[seat])),
        score: saved.game.position().score().into(),
        winner: saved.winner(),
        forfeit: saved.forfeit.clone(),
        second_forfeit: saved.second_forfeit.clone(),
        restarts: saved.restarts.clone(),
        opening_lines: saved.opening_lines,
        game: Cow::Borrowed(&saved.game),
        moves: MoveColumns {
            time_ms: moves().map(|stats| stats.time_ms).collect(),
            nodes: moves().map(|stats| stats.nodes).collect(),
            score: moves().map(|stats| stats.score).collect(),
        },
    })
}

fn from_json<'a, T: Deserialize<'a>>(line: &'a str) -> Result<T, SavedError> {
    serde_json::from_str(line).map_err(|error| SavedError::Malformed(error.to_string()))
}

fn check_version(version: u64) -> Result<(), SavedError> {
    if (1..=VERSION).contains(&version) { Ok(()) } else { Err(SavedError::Version(version)) }
}

/// Reads a line and replays its game.
///
/// # Errors
/// If the line is not one that a match writes, or its parts do not agree.
pub fn parse_line(line: &str) -> Result<SavedLine, SavedError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }

    // A later version may give a key another shape, and then the version is the better explanation.
    let Envelope { version, match_id, settings, number } = from_json(line).or_else(|error| {
        check_version(from_json::<Versioned>(line)?.version)?;
        Err(error)
    })?;
    check_version(version)?;
    let match_id = match_id.or_else(|| settings.as_ref().map(MatchSettings::id));
    let match_id = match_id.ok_or_else(|| SavedError::Malformed("it belongs to no match".into()))?;
    let has_game = number.is_some() || settings.is_none();
    let game = has_game.then(|| from_json::<GameLine>(line)?.into_game()).transpose()?;
    Ok(SavedLine { match_id, settings, game })
}

/// Version 1 counted games and pairs from 0.
pub(super) fn counted_from_one(version: u64, number: u64) -> u64 {
    number.saturating_add(u64::from(version == 1))
}

impl GameLine<'_> {
    fn into_game(self) -> Result<SavedGame, SavedError> {
        let MoveColumns { time_ms, nodes, score } = self.moves;
        let lengths = [time_ms.len(), nodes.len(), score.len()];
        let moves = time_ms.into_iter().zip(nodes).zip(score);
        let [first, second] = self.players.map(Cow::into_owned);
        let saved = SavedGame {
            number: counted_from_one(self.version, self.number),
            players: ByPlayer { first, second },
            game: self.game.into_owned(),
            opening_lines: self.opening_lines,
            forfeit: self.forfeit,
            second_forfeit: self.second_forfeit,
            restarts: self.restarts,
            moves: moves.map(|((time_ms, nodes), score)| MoveStats { time_ms, nodes, score }).collect(),
        };
        let position = saved.game.position();
        let stated = (counted_from_one(self.version, self.pair), self.score, self.winner);
        let chosen_lines = saved.game.lines().count().checked_sub(saved.opening_lines);
        let contradiction = if saved.number == 0 {
            "games are numbered from 1"
        } else if saved.forfeit.is_none() && !position.is_over() {
            "the game is neither finished nor forfeited"
        } else if stated != (saved.pair(), position.score().into(), saved.winner()) {
            "the pair, score or winner do not fit the game"
        } else if chosen_lines.is_none_or(|count| lengths != [count; 3] && lengths != [0; 3]) {
            "the opening and the moves' figures do not fit the game's length"
        } else {
            return Ok(saved);
        };
        Err(SavedError::Inconsistent(contradiction))
    }
}
