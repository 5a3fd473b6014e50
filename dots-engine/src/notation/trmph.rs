//! Links to trmph.com: `https://www.trmph.com/dnb/board#5,f3h9k8`. The size is followed by our names of lines.

use super::input::{InputText, Joined, TextRow, after_first, read_each, small_number};
use super::{ListedGame, ReadError, Reading, WriteError, moves, text, text_file};
use crate::{Game, Size};

const PATH: &str = "trmph.com/dnb/board#";

/// The part from the size on. The address may be left off if there is a move.
fn fragment(text: &str) -> Option<&str> {
    after_first(text, PATH).or_else(|| {
        let (side, moves) = text.trim_start().split_once(',')?;
        let has_move = matches!(moves.as_bytes(), [letter, b'0'..=b'9', ..] if letter.is_ascii_alphabetic());
        (small_number(side).is_some() && has_move).then(|| text.trim_start())
    })
}

pub(super) fn is_link(row: &TextRow) -> bool {
    fragment(row.text).is_some()
}

/// The link within running text. It may be wrapped over rows, so it ends only at the next word.
fn without_prose<'a>(joined: &Joined, fragment: &'a str) -> Result<&'a str, ReadError> {
    if let Some(other) = after_first(fragment, PATH) {
        return Err(joined.unexpected(other, "each link on a line of its own"));
    }
    let is_word = |word: &&str| {
        word.starts_with(char::is_alphabetic) && word.len() > 1 && !word.contains(char::is_numeric)
    };
    let word = fragment.split_whitespace().skip(1).find(is_word);
    let link =
        &fragment[..word.map_or(fragment.len(), |word| word.as_ptr().addr() - fragment.as_ptr().addr())];
    // In "…#5,f3 h9 was a mistake", h9 may be the end of the link or the start of the sentence.
    let runs_on = word.is_some() && link.trim_end_matches(' ').ends_with(|c: char| c.is_ascii_digit());
    match link.split_whitespace().skip(1).last() {
        Some(name) if runs_on => Err(joined.unexpected(name, "the end of the link, or a # before a remark")),
        _ => Ok(link.trim_end_matches(|c: char| c.is_whitespace() || ".,:?!)>\"".contains(c))),
    }
}

pub(super) fn read_all(input: &InputText) -> Result<Vec<ListedGame>, ReadError> {
    Ok(read_each(input.after_title(is_link)?, is_link, TextRow::is_title, read))
}

fn read(rows: &[TextRow]) -> Result<Reading, ReadError> {
    let joined = Joined::new(rows);
    let fragment = without_prose(&joined, fragment(&joined.text).unwrap_or(&joined.text))?;
    let lines = fragment.trim_start_matches(|c: char| c.is_ascii_digit());
    let side = small_number(&fragment[..fragment.len() - lines.len()])
        .ok_or_else(|| joined.unexpected(fragment, "the size after the #"))?;
    let size = Size::new(side, side).map_err(|error| joined.locate(fragment, error))?;
    Ok(text::read_moves(size, &joined.text, lines).map_err(|error| text_file::locate(&joined, error))?.into())
}

pub(super) fn write(game: &Game) -> Result<String, WriteError> {
    let side = moves::side_of_square(game.position().size())?;
    let lines: String = moves::from_empty_board(game)?.lines().map(|line| line.to_string()).collect();
    Ok(format!("https://www.{PATH}{side},{lines}\n"))
}
