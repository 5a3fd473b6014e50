//! Games downloaded from Little Golem: tags such as `[Size "5"]`, then `;b[hdb];r[vce];b[haevbe]`.
//!
//! A node is a whole turn, and `b` starts. A line is `h` or `v`, then the row and the column of the dot that it
//! runs right or down from, with `a` at the top and at the left.

use super::input::{InputText, Joined, TextRow, letter_index};
use super::moves::{self, FromTop};
use super::tags::{self, Tags};
use super::{Ending, ListedGame, ReadError, ReadErrorKind, Reading, WriteError};
use crate::{ByPlayer, Game, Player, Rules, Size};

const COLOURS: ByPlayer<char> = ByPlayer { first: 'b', second: 'r' };

/// A move, with its text as a slice of the record.
struct WrittenMove<'a> {
    token: &'a str,
    player: Player,
    place: FromTop,
}

#[derive(Default)]
struct Download<'a> {
    tags: Tags<'a>,
    resigned: Option<Player>,
    moves: Vec<WrittenMove<'a>>,
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ';'
}

/// Splits off a leading `b[` or `r[`.
fn split_colour(text: &str) -> Option<(Player, &str)> {
    let (colour, rest) = text.split_at_checked(1)?;
    let player =
        Player::BOTH.into_iter().find(|&player| colour.to_ascii_lowercase().starts_with(COLOURS[player]));
    player.zip(rest.strip_prefix('['))
}

pub(super) fn starts_with_turn(row: &TextRow) -> bool {
    split_colour(tags::after_tags(row.text).trim_start_matches(is_separator)).is_some()
}

impl<'a> Download<'a> {
    fn parse(joined: &'a Joined) -> Result<Self, ReadError> {
        let mut record = Self::default();
        let mut rest = joined.text.trim_start_matches(is_separator);
        while !rest.is_empty() {
            if let Some(tail) = record.tags.take(joined, rest)? {
                rest = tail;
            } else if let Some((player, tail)) = split_colour(rest) {
                let turn;
                (turn, rest) = tail.split_once(']').ok_or_else(|| joined.unexpected(rest, "a closing ]"))?;
                record.add_turn(joined, player, turn)?;
            } else if record.tags.take_result(rest).is_empty() {
                break;
            } else {
                return Err(joined.unexpected(rest, "a turn such as ;b[hdb] or a tag such as [Size \"5\"]"));
            }
            rest = rest.trim_start_matches(is_separator);
        }
        Ok(record)
    }

    fn add_turn(&mut self, joined: &Joined, player: Player, turn: &'a str) -> Result<(), ReadError> {
        if self.resigned.is_some() {
            return Err(joined.unexpected(turn, "no move after a resignation"));
        } else if turn.trim().eq_ignore_ascii_case("resign") {
            self.resigned = Some(player);
            return Ok(());
        }
        let mut rest = turn.trim_start();
        while !rest.is_empty() {
            let (token, tail) = rest.split_at_checked(3).unwrap_or((rest, ""));
            let place = place(token).ok_or_else(|| ReadError {
                move_number: Some(self.moves.len() + 1),
                ..joined.unexpected(token, "h or v and two letters, such as hdb")
            })?;
            self.moves.push(WrittenMove { token, player, place });
            rest = tail.trim_start();
        }
        Ok(())
    }

    /// The size that is stated or given, or else the one that the moves fill.
    fn size(&self, joined: &Joined, given: Option<Size>) -> Result<Size, ReadError> {
        if let Some(stated) = self.tags.size(joined)? {
            return Ok(stated);
        }
        let mut squares = (tags::SMALLEST_INFERRED_SIDE..).map_while(|side| Size::new(side, side).ok());
        let filled = squares.find(|size| size.lines().len() == self.moves.len());
        let holds_all = |&size: &Size| {
            let on_board =
                |entry: &WrittenMove| entry.place.line(size).is_some_and(|line| size.lines().contains(line));
            self.moves.iter().all(on_board)
        };
        given.or(filled.filter(holds_all)).ok_or_else(|| ReadErrorKind::NoSize(Vec::new()).into())
    }
}

fn place(token: &str) -> Option<FromTop> {
    let &[direction, row, col] = token.as_bytes() else { return None };
    Some(FromTop {
        row: letter_index(row)?,
        col: letter_index(col)?,
        vertical: moves::is_vertical(direction)?,
    })
}

pub(super) fn read_all(input: &InputText) -> Result<Vec<ListedGame>, ReadError> {
    tags::read_all(input, starts_with_turn, |rows| read(input, rows))
}

fn read(input: &InputText, rows: &[TextRow]) -> Result<Reading, ReadError> {
    let joined = Joined::new(rows);
    let record = Download::parse(&joined)?;
    let size = record.size(&joined, input.size)?;
    let mut game = Game::new(size, Rules::STANDARD);
    for WrittenMove { token, player, place } in &record.moves {
        moves::play(&mut game, token, place.line(size), Some(*player))
            .map_err(|error| joined.locate(token, error))?;
    }
    Ok(record.tags.reading(game, record.resigned.map(Ending::Resignation)))
}

pub(super) fn write(game: &Game) -> Result<String, WriteError> {
    let size = game.position().size();
    let mut text = format!("[Size \"{}\"]\n", moves::side_of_square(size)?);
    let lines: Vec<_> = moves::attributed(&moves::from_empty_board(game)?).collect();
    for turn in lines.chunk_by(|one, next| one.0 == next.0) {
        text.extend([';', COLOURS[turn[0].0], '[']);
        for &(_, line) in turn {
            let FromTop { row, col, .. } = FromTop::of(line, size);
            text.extend([moves::direction(line), char::from(b'a' + row), char::from(b'a' + col)]);
        }
        text.push(']');
    }
    Ok(format!("{}\n", text.trim_end()))
}
