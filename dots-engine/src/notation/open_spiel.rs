//! OpenSpiel's actions, as numbers (`[0, 3, 9]`) or as its strings (`P1(h,0,0) P2(h,1,0)`).
//!
//! The horizontal lines are numbered first, row by row from the top left, and then the vertical ones. Actions
//! do not state the size, but the game's name may stand above them: `dots_and_boxes(num_rows=2,num_cols=3)`.

use super::input::{InputText, Joined, TextRow, after_first, after_prefix, read_each, small_number};
use super::moves::{self, FromTop};
use super::{ListedGame, ReadError, Reading, WriteError};
use crate::{Game, Line, Player, Rules, Size, Symmetry};

const UPSIDE_DOWN: Symmetry = Symmetry { flip_rows: true, ..Symmetry::IDENTITY };

const GAME_NAME: &str = "dots_and_boxes(";

/// OpenSpiel's number of rows or columns where the game's name gives none.
const DEFAULT_SIDE: u8 = 2;

/// OpenSpiel's number for a line, or `None` if it is off the board. Unlike [`Size::line_index`], it counts the
/// rows from the top.
pub fn open_spiel_action(line: Line, size: Size) -> Option<usize> {
    size.line_index(UPSIDE_DOWN.line(line, size)?)
}

/// The lines of a board in the order of their action numbers.
pub(super) fn actions(size: Size) -> Vec<Line> {
    size.lines().iter().filter_map(|line| UPSIDE_DOWN.line(line, size)).collect()
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '[' | ']' | '"' | '\'')
}

fn names_game(row: &TextRow) -> bool {
    after_first(row.text, GAME_NAME).is_some()
}

pub(super) fn is_present(input: &InputText) -> bool {
    let starts_list = |row: &TextRow| {
        let token = row.text.trim_start_matches(is_separator);
        let first = token.split(is_separator).next().unwrap_or_default();
        first.bytes().all(|byte| byte.is_ascii_digit()) || split_player(token).is_some()
    };
    input.rows.iter().any(names_game) || input.untitled().first().is_some_and(starts_list)
}

/// Splits off a leading `P1(` or `P2(`.
fn split_player(text: &str) -> Option<(Player, &str)> {
    Player::BOTH
        .into_iter()
        .zip(["p1(", "p2("])
        .find_map(|(player, head)| Some((player, after_prefix(text, head)?)))
}

/// Reads `P1(h,0,0)`.
fn action_string(token: &str) -> Option<(Player, FromTop)> {
    let (player, rest) = split_player(token)?;
    let parts: Vec<_> = rest.strip_suffix(')')?.splitn(3, ',').map(str::trim).collect();
    let [direction, row, col] = parts[..] else { return None };
    let &[direction] = direction.as_bytes() else { return None };
    let vertical = moves::is_vertical(direction)?;
    Some((player, FromTop { row: small_number(row)?, col: small_number(col)?, vertical }))
}

/// The size in the game's name, which `rest` follows the opening bracket of, and the text after the name.
fn split_size<'a>(joined: &Joined, rest: &'a str) -> Result<(Size, &'a str), ReadError> {
    let (settings, rest) = rest.split_once(')').ok_or_else(|| joined.unexpected(rest, "a closing )"))?;
    let (mut cols, mut rows) = (DEFAULT_SIDE, DEFAULT_SIDE);
    for setting in settings.split(',').map(str::trim).filter(|setting| !setting.is_empty()) {
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        match (key.trim().to_ascii_lowercase().as_str(), small_number(value.trim())) {
            ("num_cols", Some(count)) => cols = count,
            ("num_rows", Some(count)) => rows = count,
            ("utility_margin", _) => {}
            _ => return Err(joined.unexpected(setting, "num_rows=N, num_cols=N or utility_margin")),
        }
    }
    let size = Size::new(cols, rows).map_err(|error| joined.locate(settings, error))?;
    Ok((size, after_prefix(rest.trim_start(), "[State]").unwrap_or(rest)))
}

pub(super) fn read_all(input: &InputText) -> Result<Vec<ListedGame>, ReadError> {
    let read = |rows: &[TextRow]| read(input, rows);
    if input.rows.iter().any(names_game) {
        // A serialized state begins with its version.
        let is_title = |row: &TextRow| {
            row.text.starts_with("Version:") || (row.is_title() && !holds_action(row, Size::MAX))
        };
        return Ok(read_each(input.after_title(names_game)?, names_game, is_title, read));
    }
    let lists = input.untitled();
    let title = &input.rows[..input.rows.len() - lists.len()];
    // Brackets and strings show where the actions begin. Bare numbers may have begun in the title.
    let is_bare =
        lists.first().is_some_and(|row| row.text.trim_start().starts_with(|c: char| c.is_ascii_digit()));
    if let Some(row) =
        title.iter().find(|row| is_bare && input.size.is_some_and(|size| holds_action(row, size)))
    {
        return Err(row.not_a_title());
    }
    Ok(read_each(lists, |row| row.text.trim_start().starts_with('['), TextRow::is_title, read))
}

/// Whether a row has a number that is an action on the board, alone or after a label. A date or a time is none.
fn holds_action(row: &TextRow, size: Size) -> bool {
    let items = row.text.split(is_separator);
    let unlabelled =
        items.map(|item| item.trim_start_matches(|c: char| c.is_alphabetic() || matches!(c, ':' | '=')));
    unlabelled.filter_map(small_number).any(|number| size.line_at(number.into()).is_some())
}

fn read(input: &InputText, rows: &[TextRow]) -> Result<Reading, ReadError> {
    let joined = Joined::new(rows);
    let (size, mut rest) = match after_first(&joined.text, GAME_NAME) {
        Some(rest) => split_size(&joined, rest)?,
        None => (input.given_size()?, joined.text.as_str()),
    };
    if let Some((_, after)) = rest.split_once(']').filter(|(_, after)| after.contains(char::is_alphanumeric))
    {
        return Err(
            joined.unexpected(after.trim_start(), "one list of actions, or each list on a line of its own")
        );
    }
    let (mut game, actions) = (Game::new(size, Rules::STANDARD), actions(size));
    loop {
        rest = rest.trim_start_matches(is_separator);
        let end = match split_player(rest) {
            Some(_) => rest.find(')').map(|at| at + 1),
            None if rest.is_empty() => return Ok(game.into()),
            None => rest.find(is_separator),
        };
        let token;
        (token, rest) = rest.split_at(end.unwrap_or(rest.len()));
        let (line, mover) = match (small_number(token), action_string(token)) {
            (Some(action), _) => (actions.get(usize::from(action)).copied(), None),
            (_, Some((player, place))) => (place.line(size), Some(player)),
            _ => {
                let error = joined.unexpected(token, "an action such as 7 or P1(h,0,0)");
                return Err(moves::at_next_move(&game, error));
            }
        };
        moves::play(&mut game, token, line, mover).map_err(|error| joined.locate(token, error))?;
    }
}

pub(super) fn write(game: &Game) -> Result<String, WriteError> {
    let (game, size) = (moves::from_empty_board(game)?, game.position().size());
    let numbers: Vec<_> = game.lines().filter_map(|line| open_spiel_action(line, size)).collect();
    Ok(format!("{numbers:?}\n"))
}
