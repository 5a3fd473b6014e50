//! The input of David Wilson's analysis program: `penalty [RAM [disk [A|B]]]` above a diagram of `+-+`.

use super::board::player_of;
use super::diagram::glyph;
use super::error::shortened;
use super::input::Row;
use super::{ReadError, ReadErrorKind, WriteError, moves};
use crate::{Game, Player, Point};

/// No penalty, and the megabytes of memory and of disk that the program may use.
const SETTINGS: &str = "0 1000 1000";

/// The mover that a row of settings names, if it is such a row and names one.
pub(super) fn stated_mover(row: &Row) -> Result<Option<Player>, ReadError> {
    let mut words: Vec<_> = row.text.split_whitespace().collect();
    let mover = words.last().and_then(|word| player_of(word));
    words.truncate(words.len() - usize::from(mover.is_some()));
    let is_number = |word: &&str| !word.contains(char::is_alphabetic) && word.parse::<f64>().is_ok();
    match words[..] {
        [] => Ok(None),
        _ if words.len() > 3 || !words.iter().all(is_number) => Ok(None),
        [penalty, ..] if penalty.parse() == Ok(0.0) => Ok(mover),
        [penalty, ..] => Err(ReadError::from(ReadErrorKind::Penalty(shortened(penalty))).on_line(row.number)),
    }
}

pub(super) fn write(game: &Game) -> Result<String, WriteError> {
    moves::refuse_variants(game)?;
    let position = game.position();
    let mark = |point| glyph(position, point).unwrap_or(' ');
    let mut text = format!("{SETTINGS} {}\n", position.to_move().letter());
    for y in (0..=2 * position.size().rows()).rev() {
        text.extend((0..=2 * position.size().cols()).map(|x| mark(Point { x, y })).chain(['\n']));
    }
    Ok(text)
}
