//! Picks one game from our JSON: a match's file, or objects that hold nothing but a position.

use serde_json::{Value, json};

use super::line::{VERSION, counted_from_one};
use super::{SavedError, SavedGame, parse_line};
use crate::notation::error::shortened;
use crate::notation::input::InputText;
use crate::notation::json::{self, JsonValue};
use crate::notation::{ListedGame, ReadError, ReadErrorKind, Reading, moves, text};
use crate::{Game, Outcome, Player};

const WANTED: &str = "saved game";
/// The answers of a solver have their position under the second key.
const KEYS: [&str; 2] = ["game", "position"];

/// Whether some JSON is ours rather than a CCGC record, which also has a `"game"`.
pub(in crate::notation) fn is_present(input: &InputText) -> bool {
    json::records(input).iter().flatten().any(|record| {
        let has = |key| json::field(record, key).is_some();
        notation(record).is_some_and(text::starts_with_size) || (has("version") && !has("R"))
    })
}

fn notation(record: &Value) -> Option<&str> {
    KEYS.iter().find_map(|key| json::field(record, key)?.as_str())
}

fn number(record: &Value) -> Option<u64> {
    let [version, number] = ["version", "number"].map(|key| record.get(key).and_then(Value::as_u64));
    Some(counted_from_one(version?, number?))
}

/// Whether a row of a match's file holds a game, so that one can be picked from a file of any length.
pub fn is_saved_game(row: &str) -> bool {
    serde_json::from_str(row).is_ok_and(|record| notation(&record).is_some())
}

/// The [number](SavedGame::number) of the game in a row of a match's file, without replaying the game.
pub fn game_number(row: &str) -> Option<u64> {
    number(&serde_json::from_str(row).ok()?)
}

pub(in crate::notation) fn read(input: &InputText) -> Result<Reading, ReadError> {
    let mut records = json::records(input);
    records.retain(|record| record.as_ref().map_or(true, |record| notation(record).is_some()));
    let saved = match input.game {
        Some(wanted) if records.iter().flatten().any(|record| number(record).is_some()) => {
            by_number(records, wanted.get() as u64)?
        }
        _ => return any_game(&json::pick(input, records, WANTED)?),
    };
    Ok(saved.into())
}

pub(in crate::notation) fn read_all(input: &InputText) -> Vec<ListedGame> {
    let records = json::records_by_line(input).into_iter();
    let games =
        records.filter(|(_, record)| record.as_ref().map_or(true, |record| notation(record).is_some()));
    games
        .map(|(line, record)| ListedGame { line, reading: record.and_then(|record| any_game(&record)) })
        .collect()
}

fn any_game(record: &Value) -> Result<Reading, ReadError> {
    if number(record).is_some() { Ok(match_game(record)?.into()) } else { bare_game(record) }
}

fn match_game(record: &Value) -> Result<SavedGame, ReadError> {
    Ok(parse_line(&record.to_string())?.game.ok_or(ReadErrorKind::Missing(WANTED))?)
}

/// Games are saved as they end, so a game's place in the file says nothing of its number.
fn by_number(records: Vec<JsonValue>, wanted: u64) -> Result<SavedGame, ReadError> {
    let mut found: Option<SavedGame> = None;
    for record in records {
        let record = match record {
            Ok(record) => record,
            Err(damage) => return found.ok_or(damage),
        };
        if number(&record) == Some(wanted) {
            let saved = match_game(&record)?;
            if found.is_some_and(|other| (&other.game, &other.players) != (&saved.game, &saved.players)) {
                return Err(SavedError::SharedNumber(wanted).into());
            }
            found = Some(saved);
        }
    }
    Ok(found.ok_or(SavedError::NoSuchNumber(wanted))?)
}

/// A game that belongs to no match. Such objects are also typed by hand, so a wrong score only earns a warning.
fn bare_game(record: &Value) -> Result<Reading, ReadError> {
    let is_known = |version: &String| (1..=VERSION).any(|known| version.parse() == Ok(known as f64));
    if let Some(version) = json::field(record, "version").map(json::plain).filter(|text| !is_known(text)) {
        return Err(ReadErrorKind::Version(shortened(&version)).into());
    }
    let game: Game = notation(record).ok_or(ReadErrorKind::Missing(WANTED))?.parse()?;
    let stated = json::field(record, "score").and_then(Value::as_array).into_iter().flatten();
    let check = |(player, score)| moves::check_score(game.position(), player, &json::plain(score));
    let scores = Player::BOTH.into_iter().zip(stated).filter_map(check);
    let winner = json::field(record, "winner").filter(|_| json::field(record, "forfeit").is_none());
    let winner =
        Player::BOTH.into_iter().find(|player| winner.is_some_and(|winner| winner == player.number()));
    let result = winner.and_then(|winner| moves::check_result(game.position(), Some(Outcome::Win(winner))));
    let warnings = scores.chain(result).collect();
    Ok(Reading { warnings, ..game.into() })
}

pub(in crate::notation) fn write(game: &Game) -> String {
    format!("{{\"version\":{VERSION},\"game\":{}}}\n", json!(game.to_string()))
}
