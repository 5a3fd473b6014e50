//! What the notes around a board say of the player to move.

use super::board::player_of;
use super::screen;
use crate::Player;
use crate::notation::input::TextRow;
use crate::notation::{ReadError, rows};

/// What we print under a board that has the word "turn" and names no player.
const PRINTED_PHRASES: [&str; 3] = ["(turn ", "extra turn", "your turn"];

/// Whether a note speaks of who is to move, readably or not.
pub(super) fn is_mentioned(note: &str) -> bool {
    let note = note.to_ascii_lowercase();
    !(to_move_phrases(&note).is_empty() && turn_phrases(&note).is_empty() && turn_settings(&note).is_empty())
}

/// The players that the notes give the move to. Fails on a note that speaks of the turn and names neither.
pub(super) fn stated(notes: &[TextRow], is_printed: bool) -> Result<Vec<Player>, ReadError> {
    // Our game calls the players by their own names, and its board says all that is needed.
    let is_our_game =
        is_printed && notes.iter().any(|row| screen::is_dot_row(row) || row.text.starts_with("Score: "));
    let mut movers = Vec::new();
    for row in notes {
        let mut note = row.text.to_ascii_lowercase();
        if is_printed {
            note = PRINTED_PHRASES.iter().fold(note, |note, phrase| note.replace(phrase, " "));
        }
        let turns = if is_our_game { Vec::new() } else { turn_phrases(&note) };
        let found = [to_move_phrases(&note), turn_settings(&note), turns].concat();
        if !is_our_game && !found.is_empty() && found.iter().all(Option::is_none) {
            return Err(row.unexpected("\"A to move\" or \"B to move\", or a # before a mere remark"));
        }
        movers.extend(found.into_iter().flatten());
    }
    Ok(movers)
}

/// The player of each phrase such as "b to move", "second player to play" and "to move: b".
fn to_move_phrases(note: &str) -> Vec<Option<Player>> {
    let words: Vec<_> = rows::words(note).collect();
    let phrases = (0..words.len()).filter(|&at| matches!(words[at..], ["to", "move" | "play", ..]));
    phrases
        .map(|at| last_named(if at == 0 && words.len() <= 4 { &words[2..] } else { &words[..at] }))
        .collect()
}

/// The player of each phrase such as "b's turn" and "turn: b". In "turn 2", the number may count the turns.
fn turn_phrases(note: &str) -> Vec<Option<Player>> {
    let note = note.replace("turn=", " ");
    let words: Vec<_> = rows::words(&note).collect();
    let player = |at: usize| match (&words[..at], &words[at + 1..]) {
        ([owner @ .., "s"], _) => last_named(owner),
        (_, after @ ([_] | [_, "player"] | ["player", _])) => last_named(after),
        _ => None,
    };
    (0..words.len()).filter(|&at| words[at] == "turn").map(player).collect()
}

/// The player of each `turn=`. In a game that names lines, it says who began and not who is to move.
fn turn_settings(note: &str) -> Vec<Option<Player>> {
    let values = note.split("turn=").skip(1).filter(|_| !rows::holds_name(note));
    values.map(|value| rows::words(value).next()?.parse().ok()).collect()
}

/// The player whose name ends these words.
fn last_named(words: &[&str]) -> Option<Player> {
    match words.strip_suffix(&["is"]).unwrap_or(words) {
        [.., "first", "player"] | [.., "player", "1"] | ["first"] => Some(Player::First),
        [.., "second", "player"] | [.., "player", "2"] | ["second"] => Some(Player::Second),
        [.., "not", _] | [] => None,
        [.., letter] => player_of(letter),
    }
}
