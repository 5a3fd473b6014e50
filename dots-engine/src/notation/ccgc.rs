//! Records of the Chinese computer games championship: JSON, always of a 5x5 board, on which R starts.
//!
//! A move is `r(b4,h)`: the mover, and the dot that the line runs right or up from, with row 1 at the bottom.
//! `game` is a list of `{"piece": MOVE}`, or in older files one string with a `;` after each move.

use serde_json::{Value, json};

use super::input::{InputText, letter_index, small_number};
use super::{ListedGame, ReadError, ReadErrorKind, Reading, Warning, WriteError, json, moves};
use crate::{ByPlayer, Game, Line, Outcome, Player, Point, Position, Rules, Size};

const SIZE: Size = match Size::new(5, 5) {
    Ok(size) => size,
    Err(_) => unreachable!(),
};
const COLOURS: ByPlayer<&str> = ByPlayer { first: "R", second: "B" };
const UNFINISHED: &str = "U";

fn player(colour: &str) -> Option<Player> {
    Player::BOTH.into_iter().find(|&player| COLOURS[player].eq_ignore_ascii_case(colour.trim()))
}

/// The mover and the line, which is `None` if it is off the largest board.
fn parse_piece(piece: &str) -> Option<(Player, Option<Line>)> {
    let (colour, rest) = piece.split_once('(')?;
    let (dot, direction) = rest.trim_end().strip_suffix(')')?.split_once(',')?;
    let (col, row) = dot.trim().split_at_checked(1)?;
    let (col, row) = (letter_index(col.as_bytes()[0])?, small_number(row)?);
    let &[direction] = direction.trim().as_bytes() else { return None };
    let vertical = moves::is_vertical(direction)?;
    let y = row.checked_sub(1).and_then(|row| row.checked_mul(2)).map(|y| y + u8::from(vertical));
    Some((player(colour)?, y.and_then(|y| Line::at(Point { x: 2 * col + u8::from(!vertical), y }))))
}

fn pieces(record: &Value) -> Result<Vec<String>, ReadError> {
    match json::field(record, "game") {
        Some(Value::Array(list)) => {
            Ok(list.iter().map(|entry| json::plain(json::field(entry, "piece").unwrap_or(entry))).collect())
        }
        Some(Value::String(text)) => {
            Ok(text.split(';').filter(|piece| !piece.trim().is_empty()).map(str::to_owned).collect())
        }
        _ => Err(ReadErrorKind::Missing("list or string of moves under \"game\"").into()),
    }
}

fn warnings(record: &Value, position: &Position) -> Vec<Warning> {
    let stated =
        |name: &str| json::field(record, name).map(json::plain).filter(|text| !text.trim().is_empty());
    let scores = Player::BOTH.into_iter().filter_map(|player| {
        moves::check_score(position, player, &stated(&format!("{}Score", COLOURS[player]))?)
    });
    let winner =
        stated("winner").filter(|winner| player(winner).is_some() || winner.eq_ignore_ascii_case(UNFINISHED));
    let result = winner.and_then(|winner| moves::check_result(position, player(&winner).map(Outcome::Win)));
    scores.chain(result).collect()
}

pub(super) fn read_all(input: &InputText) -> Vec<ListedGame> {
    let list = |(line, record): (usize, json::JsonValue)| ListedGame {
        line,
        reading: record.and_then(|record| read(&record)),
    };
    json::records_by_line(input).into_iter().map(list).collect()
}

fn read(record: &Value) -> Result<Reading, ReadError> {
    let mut game = Game::new(SIZE, Rules::STANDARD);
    for piece in pieces(record)? {
        let unreadable =
            || moves::at_next_move(&game, ReadError::unexpected(&piece, "a move such as r(b4,h)"));
        let (player, line) = parse_piece(&piece).ok_or_else(unreadable)?;
        moves::play(&mut game, &piece, line, Some(player))?;
    }
    // A record that we write has the seats for names.
    let name = |player: Player| {
        moves::name(&json::plain(json::field(record, COLOURS[player])?))
            .filter(|name| !name.eq_ignore_ascii_case(&player.to_string()))
    };
    Ok(Reading { warnings: warnings(record, game.position()), names: ByPlayer::from_fn(name), ..game.into() })
}

pub(super) fn write(game: &Game, as_one_string: bool) -> Result<String, WriteError> {
    let position = game.position();
    if position.size() != SIZE {
        return Err(WriteError::Size(position.size(), "5x5"));
    }
    let game = moves::from_empty_board(game)?;
    let pieces = moves::attributed(&game).map(|(player, line)| {
        let Point { x, y } = line.point();
        let (colour, col) = (COLOURS[player].to_ascii_lowercase(), char::from(b'a' + x / 2));
        format!("{colour}({col}{},{})", y / 2 + 1, moves::direction(line))
    });
    let moves: Value = match as_one_string {
        true => pieces.map(|piece| piece + ";").collect::<String>().into(),
        false => pieces.map(|piece| json!({ "piece": piece })).collect(),
    };
    let record = json!({
        "R": Player::First.to_string(),
        "B": Player::Second.to_string(),
        "winner": position.outcome().and_then(Outcome::winner).map_or(UNFINISHED, |winner| COLOURS[winner]),
        "RScore": position.score().first,
        "BScore": position.score().second,
        "Date": "",
        "Event": "",
        "game": moves,
    });
    Ok(format!("{record}\n"))
}
