//! Our own notation in a file: under a title, over several rows, or as one of many games.

use super::input::{InputText, Joined, TextRow, read_each};
use super::{Ending, ListedGame, ParseError, ReadError, Reading, rows, text};
use crate::{Game, Rules};

pub(super) fn starts_game(row: &TextRow) -> bool {
    text::starts_with_size(row.text) && !row.is_title()
}

pub(super) fn read_all(input: &InputText) -> Result<Vec<ListedGame>, ReadError> {
    let games = input.after_title(starts_game)?;
    if games.is_empty() {
        return Ok(vec![ListedGame { line: input.rows[0].number, reading: read_without_size(input) }]);
    }
    Ok(read_each(games, starts_game, TextRow::is_title, read_game))
}

fn read_game(rows: &[TextRow]) -> Result<Reading, ReadError> {
    let joined = Joined::new(rows);
    Ok(reading(joined.text.parse().map_err(|error| locate(&joined, error))?, &joined.text))
}

/// The game that was read from `text`, with the resignation that the text may end in.
pub(super) fn reading(game: Game, text: &str) -> Reading {
    let resigns = rows::ends_in_resignation(text) && !game.position().is_over();
    Reading { ending: resigns.then(|| Ending::Resignation(game.position().to_move())), ..game.into() }
}

/// Reads a text in which no row begins a game. It may be bare moves, and is otherwise told what is wrong.
fn read_without_size(input: &InputText) -> Result<Reading, ReadError> {
    let rows = input.untitled();
    let has_moves = rows.first().is_some_and(|row| rows::holds_name(row.text));
    // A title such as "5x5 final" passes only above moves, and where it agrees with the size given.
    let agrees = |row: &TextRow| {
        has_moves && rows::words(row.text).next().and_then(|word| word.parse().ok()) == input.size
    };
    if let Some(sized) = input.rows.iter().position(|row| text::starts_with_size(row.text) && !agrees(row)) {
        return read_game(&input.rows[sized..]);
    }
    if rows.first().is_some_and(|row| text::starts_with_name(row.text)) {
        let title = &input.rows[..input.rows.len() - rows.len()];
        if let Some(row) = title.iter().find(|row| rows::mentioned_rules(row.text) != Rules::STANDARD) {
            return Err(
                row.unexpected("the size and the variants on a line of their own, or a # before a remark")
            );
        }
        let joined = Joined::new(rows);
        let game = text::read_moves(input.given_size()?, &joined.text, &joined.text);
        return Ok(reading(game.map_err(|error| locate(&joined, error))?, &joined.text));
    }
    let row = rows.first().unwrap_or(&input.rows[0]);
    let expected = match has_moves {
        true => "nothing but moves on a line that has any, or a # before a remark",
        false => "a size and lines such as 5x5 f5 g6, a diagram of + - |, or a game in a known format",
    };
    Err(ReadError::unexpected(row.text.split_whitespace().next().unwrap_or_default(), expected)
        .on_line(row.number))
}

/// Turns an error's place in the whole text into a row and a place in that row.
pub(super) fn locate(joined: &Joined, error: ParseError) -> ReadError {
    let start = joined.text.char_indices().nth(error.offset).map_or(joined.text.len(), |(start, _)| start);
    let (before, token) = joined.text.split_at(start);
    let offset = before.chars().rev().take_while(|&c| c != '\n').count();
    joined.locate(token, ParseError { offset, ..error })
}
