//! The input of David Wilson's analysis program: `penalty [RAM [disk [A|B]]]` above a diagram of `+-+`.

use super::board::player_of;
use super::draw::glyph;
use crate::notation::error::shortened;
use crate::notation::input::TextRow;
use crate::notation::{ReadError, ReadErrorKind, WriteError, moves};
use crate::{Game, Player, Point};

/// No penalty, then the megabytes of memory and the gigabytes of disk that the program may use.
const SETTINGS: &str = "0 1000 1";

/// The penalty and the mover, if this is a row of settings.
fn settings<'a>(row: &TextRow<'a>) -> Option<(&'a str, Option<Player>)> {
    let mut words: Vec<_> = row.text.split_whitespace().collect();
    let mover = words.last().and_then(|word| player_of(word));
    words.truncate(words.len() - usize::from(mover.is_some()));
    // "2." numbers a problem.
    let is_number = |word: &&str| word.ends_with(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok();
    (words.len() <= 3 && words.iter().all(is_number)).then_some((*words.first()?, mover))
}

pub(super) fn is_settings(row: &TextRow) -> bool {
    settings(row).is_some()
}

/// The mover that a row of settings names, if it is such a row and names one.
pub(super) fn stated_mover(row: &TextRow) -> Result<Option<Player>, ReadError> {
    match settings(row) {
        None => Ok(None),
        Some((penalty, mover)) if penalty.parse() == Ok(0.0) => Ok(mover),
        Some((penalty, _)) => {
            Err(ReadError::from(ReadErrorKind::Penalty(shortened(penalty))).on_line(row.number))
        }
    }
}

pub(in crate::notation) fn write(game: &Game) -> Result<String, WriteError> {
    moves::refuse_variants(game)?;
    let position = game.position();
    let mark = |point| glyph(position, point).unwrap_or(' ');
    let mut text = format!("{SETTINGS} {}\n", position.to_move().letter());
    for y in (0..=2 * position.size().rows()).rev() {
        text.extend((0..=2 * position.size().cols()).map(|x| mark(Point { x, y })).chain(['\n']));
    }
    Ok(text)
}
