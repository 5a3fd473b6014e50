//! The tags of PGN, such as `[Size "5"]`, which Little Golem and cutegames both put above a game.

use std::collections::HashSet;

use super::input::{InputText, Joined, TextRow, read_each, small_number};
use super::{Ending, ListedGame, ReadError, Reading, moves};
use crate::{ByPlayer, Game, Outcome, Player, Size};

/// Below this, moves that fill a board may well be the opening of a game on a larger one.
pub(super) const SMALLEST_INFERRED_SIDE: u8 = 3;

/// The tags that name a player. Programs choose their own colours, and all write the first player's tag first.
const COLOURS: [&str; 7] = ["white", "black", "yellow", "blue", "red", "player1", "player2"];

/// How PGN writes each result. `*` is an unfinished game.
pub(super) const RESULTS: [(&str, Option<Outcome>); 4] = [
    ("1-0", Some(Outcome::Win(Player::First))),
    ("0-1", Some(Outcome::Win(Player::Second))),
    ("1/2-1/2", Some(Outcome::Draw)),
    ("*", None),
];

/// Splits off a leading `[Name "value"]`.
fn split_tag(text: &str) -> Option<(&str, &str, &str)> {
    let inside = text.trim_start().strip_prefix('[')?;
    let rest = inside.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let name = &inside[..inside.len() - rest.len()];
    let (value, rest) = rest.trim_start().strip_prefix('"')?.split_once("\"]")?;
    (!name.is_empty() && !value.contains('\n')).then_some((name, value, rest))
}

/// The names of the tags that a text begins with.
pub(super) fn names(text: &str) -> impl Iterator<Item = String> {
    std::iter::successors(split_tag(text), |&(_, _, rest)| split_tag(rest))
        .map(|(name, ..)| name.to_ascii_lowercase())
}

pub(super) fn after_tags(mut text: &str) -> &str {
    while let Some((_, _, rest)) = split_tag(text) {
        text = rest;
    }
    text
}

pub(super) fn starts_with_tag(row: &TextRow) -> bool {
    split_tag(row.text).is_some()
}

/// Reads each game of a list. A game may have no moves, so a tag that comes again also begins the next.
pub(super) fn read_all(
    input: &InputText,
    has_moves: fn(&TextRow) -> bool,
    read: impl Fn(&[TextRow]) -> Result<Reading, ReadError>,
) -> Result<Vec<ListedGame>, ReadError> {
    let (mut seen, mut has_begun) = (HashSet::new(), false);
    let begins = |row: &TextRow| {
        let begins = starts_with_tag(row) && (has_begun || names(row.text).any(|name| seen.contains(&name)));
        if begins {
            seen = HashSet::new();
        }
        seen.extend(names(row.text));
        has_begun = !after_tags(row.text).is_empty();
        begins
    };
    let rows = input.after_title(|row| starts_with_tag(row) || has_moves(row))?;
    Ok(read_each(rows, begins, |row| row.is_title() && row.text.trim() != "*", read))
}

/// The tags of one game. The values are slices of its text.
#[derive(Default)]
pub(super) struct Tags<'a> {
    /// With the names in lower case.
    tags: Vec<(String, &'a str)>,
    /// The result that follows the moves.
    result: Option<Option<Outcome>>,
}

impl<'a> Tags<'a> {
    /// The most tags that one game may have. PGN's own standard names about forty.
    const MAX: usize = 200;

    /// Takes the tag that `text` begins with, if any, and returns the text after it.
    pub fn take(&mut self, joined: &Joined, text: &'a str) -> Result<Option<&'a str>, ReadError> {
        let Some((name, value, rest)) = split_tag(text) else { return Ok(None) };
        let name = name.to_ascii_lowercase();
        if self.get(&name).is_some() || self.tags.len() == Self::MAX {
            return Err(joined.unexpected(text, "each tag once, and the next game on a new line"));
        }
        self.tags.push((name, value));
        Ok(Some(rest))
    }

    /// Takes the result that `moves` end in, if any, and returns the text before it.
    pub fn take_result<'b>(&mut self, moves: &'b str) -> &'b str {
        let last = moves.split_whitespace().next_back();
        let Some(&(token, result)) = RESULTS.iter().find(|(token, _)| Some(*token) == last) else {
            return moves;
        };
        self.result = Some(result);
        &moves[..moves.trim_end().len() - token.len()]
    }

    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.tags.iter().find(|(other, _)| other == name).map(|(_, value)| value.trim())
    }

    pub fn size(&self, joined: &Joined) -> Result<Option<Size>, ReadError> {
        let parse = |stated: &str| {
            let size = small_number(stated).map_or_else(|| stated.parse(), |side| Size::new(side, side));
            size.map_err(|error| joined.locate(stated, error))
        };
        self.get("size").map(parse).transpose()
    }

    /// The game with what the tags say of it. `ending` is one that the moves themselves state.
    pub fn reading(&self, game: Game, ending: Option<Ending>) -> Reading {
        let tagged = RESULTS.iter().find(|(token, _)| Some(*token) == self.get("result"));
        let result = self.result.or(tagged.map(|&(_, result)| result));
        let loser = result.flatten().and_then(Outcome::winner).map(Player::opponent);
        let reason = self.get("adjudicated").or(self.get("termination"));
        let ending = ending.or(loser.zip(reason).and_then(|(loser, reason)| ending_for(loser, reason)));
        let warning = result
            .filter(|_| ending.is_none())
            .and_then(|result| moves::check_result(game.position(), result));

        let players: Vec<_> = self.tags.iter().filter(|(name, _)| COLOURS.contains(&name.as_str())).collect();
        let names = match players[..] {
            [first, second] => {
                ByPlayer { first, second }.map(|(_, name)| moves::name(&name.replace("\\\"", "\"")))
            }
            _ => ByPlayer::default(),
        };
        Reading { warnings: Vec::from_iter(warning), names, ending, ..game.into() }
    }
}

fn ending_for(loser: Player, reason: &str) -> Option<Ending> {
    match reason.to_lowercase() {
        reason if reason.contains("resign") => Some(Ending::Resignation(loser)),
        reason if ["", "*", "normal"].contains(&reason.as_str()) => None,
        reason => Some(Ending::Forfeit(loser, reason)),
    }
}
