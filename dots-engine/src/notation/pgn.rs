//! PGN as cutegames writes it: tags with `[FEN "5x5"]` or `[FEN "startpos"]`, then `1. j1 h1 2. c2 f11 1-0`.
//!
//! The FEN and the moves are in our own notation. The numbers count pairs of lines, whoever drew them.

use super::input::{InputText, Joined, TextRow};
use super::tags::{self, RESULTS, Tags};
use super::{ListedGame, ReadError, Reading, Warning, WriteError, moves, text, text_file};
use crate::{Game, Rules, Size};

pub(super) fn is_data(row: &TextRow) -> bool {
    tags::names(row.text).any(|name| name == "fen") || text::starts_with_name(tags::after_tags(row.text))
}

pub(super) fn read_all(input: &InputText) -> Result<Vec<ListedGame>, ReadError> {
    tags::read_all(input, is_data, |rows| read(input, rows))
}

fn read(input: &InputText, rows: &[TextRow]) -> Result<Reading, ReadError> {
    let mut joined = Joined::new(rows);
    let tags_end = joined.text.len() - tags::after_tags(&joined.text).len();
    let moves = without_comments(&joined.text[tags_end..]);
    joined.text.replace_range(tags_end.., &moves);

    let (mut tags, mut rest) = (Tags::default(), joined.text.as_str());
    while let Some(tail) = tags.take(&joined, rest)? {
        rest = tail;
    }
    let moves = tags.take_result(rest);
    let play = |start| {
        text::play_moves(start, &joined.text, moves).map_err(|error| text_file::locate(&joined, error))
    };
    let (start, is_assumed) = match tags.get("fen").filter(|fen| !fen.eq_ignore_ascii_case("startpos")) {
        Some(fen) => (fen.parse::<Game>().map_err(|error| joined.locate(fen, error))?, false),
        None => {
            let filled = || filled_board(&play(Game::new(Size::MAX, Rules::STANDARD)).ok()?);
            let size = tags.size(&joined)?.or(input.size).or_else(filled);
            (Game::new(size.unwrap_or_default(), Rules::STANDARD), size.is_none())
        }
    };
    let opening = start.lines().count();
    let Reading { game, ending, .. } = text_file::reading(play(start)?, moves);
    let mut reading = Reading { opening, ..tags.reading(game, ending) };
    reading.warnings.extend(is_assumed.then_some(Warning::UsualSize));
    Ok(reading)
}

/// The moves with each `{comment}` blanked out, so that an error still has its place.
fn without_comments(moves: &str) -> String {
    let pieces = moves.split_inclusive('}').map(|piece| match piece.split_once('{') {
        Some((moves, comment)) if piece.ends_with('}') => {
            format!("{moves} {}", comment.replace(|c| c != '\n', " "))
        }
        _ => piece.to_owned(),
    });
    pieces.collect()
}

/// The board whose every line the game draws.
fn filled_board(game: &Game) -> Option<Size> {
    let is_large = |size: &Size| size.cols().max(size.rows()) >= tags::SMALLEST_INFERRED_SIDE;
    Size::all().filter(is_large).find(|size| size.lines() == game.position().drawn_lines())
}

pub(super) fn write(game: &Game) -> Result<String, WriteError> {
    moves::refuse_dice(game)?;
    let result = RESULTS
        .iter()
        .find(|(_, result)| *result == game.position().outcome())
        .map_or("*", |&(token, _)| token);
    let lines: Vec<_> = game.lines().map(|line| line.to_string()).collect();
    let pairs = (1..).zip(lines.chunks(2)).map(|(number, pair)| format!("{number}. {}", pair.join(" ")));
    let items: Vec<_> = pairs.chain([result.into()]).collect();
    // PGN keeps its rows under 80 characters.
    let rows: Vec<_> = items.chunks(6).map(|row| row.join(" ")).collect();
    Ok(format!("[Result \"{result}\"]\n[FEN \"{}\"]\n\n{}\n", game.start(), rows.join("\n")))
}
