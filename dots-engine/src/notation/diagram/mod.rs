//! Boards drawn in characters: ours, Wilson's, OpenSpiel's and those that people type.

mod board;
mod dots;
mod draw;
mod find;
mod mover;
mod notes;
mod screen;
pub(super) mod wilson;

use std::ops::Range;

use self::board::DrawnBoard;
use self::dots::Style;
pub use self::draw::Diagram;
pub(super) use self::find::has_board;
use self::notes::NoteSide;
use super::input::{InputText, TextRow};
use super::{ListedGame, ReadError, Reading, Warning};
use crate::Setup;

/// Reads every board, but only the last of those that were printed in the course of one game, unless the caller
/// picks one by its number.
pub(super) fn read_all(input: &InputText) -> Result<Vec<ListedGame>, ReadError> {
    let (rows, ranges) = (&input.rows, find::boards(&input.rows, input.size)?);
    let boards: Vec<_> = (0..ranges.len()).map(|index| read_board(rows, &ranges, index)).collect();
    let is_printed = boards.iter().all(|board| board.as_ref().is_ok_and(|board| board.is_numbered));
    let is_session = is_printed && boards.len() > 1 && input.game.is_none() && is_one_game(&boards);
    // We print what a board cannot show under it.
    let habit = if is_printed { Some(NoteSide::Below) } else { notes::habit(rows, &ranges) };
    let list = |(index, board): (usize, Result<DrawnBoard, ReadError>)| {
        let line = rows[ranges[index].start].number;
        let game = board
            .and_then(|board| notes::complete(board, &notes::of_board(rows, &ranges, index, habit)?, line));
        let warnings = Vec::from_iter(is_session.then_some(Warning::LastBoard(ranges.len())));
        let reading = game.map(|game| Reading { warnings, ..game.into() });
        ListedGame { line: first_line(rows, &ranges, index, habit), reading }
    };
    Ok(boards.into_iter().enumerate().skip(if is_session { ranges.len() - 1 } else { 0 }).map(list).collect())
}

/// Where the text of a board begins, with the notes and settings above it.
fn first_line(rows: &[TextRow], ranges: &[Range<usize>], index: usize, habit: Option<NoteSide>) -> usize {
    let notes = notes::of_board(rows, ranges, index, habit).unwrap_or_default();
    let settings = rows[..ranges[index].start].last().filter(|row| wilson::is_settings(row));
    let numbers = notes.iter().chain(settings).map(|row| row.number);
    numbers.fold(rows[ranges[index].start].number, usize::min)
}

fn read_board(rows: &[TextRow], ranges: &[Range<usize>], index: usize) -> Result<DrawnBoard, ReadError> {
    let range = ranges[index].clone();
    if dots::style(&rows[range.start]) == Some(Style::Screen) {
        let start = index.checked_sub(1).map_or(0, |previous| ranges[previous].end);
        let end = ranges.get(index + 1).map_or(rows.len(), |next| next.start);
        return screen::read(&rows[range], &rows[start..end]);
    }
    let mover = rows[..range.start].last().map_or(Ok(None), wilson::stated_mover)?;
    Ok(DrawnBoard { mover, ..board::read(rows, range)? })
}

/// Whether each board adds lines to the one before it, or takes some back.
fn is_one_game(boards: &[Result<DrawnBoard, ReadError>]) -> bool {
    let follows = |one: &Setup, next: &Setup| {
        // Before the first line, the size may still be changed.
        one.drawn.is_empty()
            || one.size == next.size && [one.drawn, next.drawn].contains(&(one.drawn & next.drawn))
    };
    boards.windows(2).all(|pair| matches!(pair, [Ok(one), Ok(next)] if follows(&one.setup, &next.setup)))
}
