//! The text around a board, which may state the variants, the player to move or the whole game.

use std::ops::Range;

use super::board::DrawnBoard;
use super::draw::counted_mover;
use super::mover;
use crate::notation::input::TextRow;
use crate::notation::rows::mentioned_rules;
use crate::notation::{ReadError, ReadErrorKind, rows, text};
use crate::{Game, Player, Rules, Setup, Size};

/// The rows that belong to one of several boards: its own, and the notes above or below it.
///
/// A note goes with the board that it touches. Where it touches both or neither, the text shows its habit at its
/// two ends, by a note above the first board or under the last.
pub(super) fn of_board<'a>(
    rows: &[TextRow<'a>],
    boards: &[Range<usize>],
    index: usize,
    habit: Option<NoteSide>,
) -> Result<Vec<TextRow<'a>>, ReadError> {
    let board = &boards[index];
    let start = index.checked_sub(1).map(|previous| boards[previous].end);
    let end = boards.get(index + 1).map(|next| next.start);
    let mut notes = rows[board.clone()].to_vec();
    for (side, gap, is_shared) in [
        (NoteSide::Above, start.unwrap_or(0)..board.start, start.is_some()),
        (NoteSide::Below, board.end..end.unwrap_or(rows.len()), end.is_some()),
    ] {
        for at in gap.clone() {
            let touches = |one: usize, other: usize| rows[other].number - rows[one].number == other - one;
            let its_side = match is_shared.then(|| (touches(gap.start - 1, at), touches(at, gap.end))) {
                None => Some(side),
                Some((true, false)) => Some(NoteSide::Below),
                Some((false, true)) => Some(NoteSide::Above),
                Some(_) => habit,
            };
            if its_side.is_none() && is_statement(&rows[at]) {
                return Err(rows[at].unexpected("a blank line that shows which board this belongs to"));
            }
            // A row that belongs to neither board is still checked for moves.
            notes.extend(
                its_side
                    .map_or(rows::holds_name(rows[at].text), |its_side| its_side == side)
                    .then_some(rows[at]),
            );
        }
    }
    Ok(notes)
}

/// Where a note stands, as seen from its board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NoteSide {
    Above,
    Below,
}

/// The side on which a text puts its notes, if its two ends show that.
pub(super) fn habit(rows: &[TextRow], boards: &[Range<usize>]) -> Option<NoteSide> {
    let ends = [&rows[..boards.first()?.start], &rows[boards.last()?.end..]];
    match ends.map(|end| end.iter().any(is_statement)) {
        [true, false] => Some(NoteSide::Above),
        [false, true] => Some(NoteSide::Below),
        _ => None,
    }
}

fn is_statement(row: &TextRow) -> bool {
    mentioned_rules(row.text) != Rules::STANDARD || mover::is_mentioned(row.text) || is_record(row)
}

/// Adds what the notes say to what is drawn. `line` is where the board begins.
pub(super) fn complete(board: DrawnBoard, notes: &[TextRow], line: usize) -> Result<Game, ReadError> {
    let located = |kind: ReadErrorKind| ReadError::from(kind).on_line(line);
    let setup = Setup { rules: stated_rules(&board.setup, notes)?, ..board.setup };
    let mut movers = mover::stated(notes, board.is_numbered)?.into_iter().chain(board.mover);
    let stated = movers.next();
    if movers.any(|other| Some(other) != stated) {
        return Err(located(ReadErrorKind::TwoMovers));
    }

    let build = |to_move| Setup { to_move, ..setup }.build().map_err(|error| located(error.into()));
    let fits = |game: &Game| {
        let position = build(stated.unwrap_or(game.position().to_move()));
        position.as_ref() == Ok(game.position()) && (game.dice().is_some() || !board.has_dice)
    };
    if let Some(game) = notes.iter().filter_map(|note| written_game(note.text)).rfind(fits) {
        return Ok(game);
    }
    // Under the boards that we print, bare lines are lists of good or safe ones.
    if let Some(row) =
        notes.iter().find(|row| is_record(row) && (!board.is_numbered || text::starts_with_size(row.text)))
    {
        return Err(
            row.unexpected("the game that the board shows, as moves beside a board are not played on it")
        );
    }
    if let Some(row) = notes.iter().find(|row| !board.is_numbered && rows::holds_name(row.text)) {
        return Err(row.not_a_title());
    }
    if board.has_dice {
        return Err(located(ReadErrorKind::DiceBoard));
    }
    let position = build(Player::First)?;
    let mover = stated.or(counted_mover(&position)).or(position.is_over().then_some(Player::First));
    Ok(build(mover.ok_or_else(|| located(ReadErrorKind::UnknownMover))?)?.into())
}

/// Whether a row holds moves and nothing else, with or without a size before them.
fn is_record(row: &TextRow) -> bool {
    let game = row.text.parse().or_else(|_| text::read_moves(Size::MAX, row.text, row.text));
    game.is_ok_and(|game| !game.history().is_empty())
}

/// The variants that a caption or a board's name such as `3x3+frame` states. A sentence that only mentions
/// `+alternate` could as well deny it, so it is refused unless a caption agrees.
fn stated_rules(setup: &Setup, notes: &[TextRow]) -> Result<Rules, ReadError> {
    let mut rules = setup.rules;
    for note in notes {
        let is_filler =
            |word: &str| word.len() == 1 || ["to", "move", "play"].contains(&&*word.to_lowercase());
        let is_caption = note
            .text
            .split_whitespace()
            .all(|word| is_filler(word) || word.parse::<Rules>().is_ok() || text::starts_with_size(word));
        let names_board =
            |word: &&str| word.parse::<Game>().is_ok_and(|game| game.start().size() == setup.size);
        for stated in
            note.text.split_whitespace().filter(|word| is_caption || names_board(word)).map(mentioned_rules)
        {
            rules.frame |= stated.frame && (setup.size.frame() - setup.drawn).is_empty();
            rules.extra_turn &= stated.extra_turn;
        }
    }
    match notes.iter().find(|note| rules.extra_turn && !mentioned_rules(note.text).extra_turn) {
        Some(note) => Err(note.unexpected("+alternate on a line of its own, or a # before a mere remark")),
        None => Ok(rules),
    }
}

/// The game in our notation that ends a row, as in "Position: 5x5 f5 g6".
fn written_game(note: &str) -> Option<Game> {
    let word = note.split_whitespace().find(|word| text::starts_with_size(word))?;
    note[word.as_ptr().addr() - note.as_ptr().addr()..].parse().ok()
}
