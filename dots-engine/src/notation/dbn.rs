//! OpenSpiel's "dbn" strings: a `1` for each drawn line and a `0` for each free one, in the order of its actions.
//!
//! As in OpenSpiel, the first player is to move and closed boxes belong to nobody.

use super::input::{InputText, TextRow, read_each};
use super::{ListedGame, ReadError, ReadErrorKind, Reading, WriteError, moves, open_spiel};
use crate::{Game, Player, Rules, Setup, Size};

fn digits<'a>(row: &TextRow<'a>) -> &'a str {
    row.text.trim().trim_matches(['"', '\''])
}

/// Even the smallest board has four lines, and no action has four digits.
pub(super) fn is_present(input: &InputText) -> bool {
    let head = input.untitled().first().and_then(|row| digits(row).get(..4));
    head.is_some_and(|head| head.bytes().all(|digit| matches!(digit, b'0' | b'1')))
}

pub(super) fn read_all(input: &InputText) -> Vec<ListedGame> {
    read_each(input.untitled(), |_| true, |_| false, |rows| read(input, &rows[0]))
}

fn read(input: &InputText, row: &TextRow) -> Result<Reading, ReadError> {
    let digits = digits(row);
    if let Some(at) = digits.find(|digit| !matches!(digit, '0' | '1')) {
        return Err(ReadError::unexpected(&digits[at..], "only 0s and 1s").on_line(row.number));
    }
    let fitting: Vec<_> = Size::all().filter(|size| size.lines().len() == digits.len()).collect();
    let size = match (input.size, &fitting[..]) {
        (Some(size), _) | (None, &[size]) if fitting.contains(&size) => size,
        (None, [_, ..]) => return Err(ReadErrorKind::NoSize(fitting).into()),
        (given, _) => {
            return Err(ReadError::from(ReadErrorKind::Length(digits.len(), given)).on_line(row.number));
        }
    };
    let lines = open_spiel::actions(size).into_iter().zip(digits.chars());
    let drawn = lines.filter(|&(_, digit)| digit == '1').map(|(line, _)| line).collect();
    Ok(Game::from(Setup { drawn, ..Setup::new(size, Rules::STANDARD) }.build()?).into())
}

pub(super) fn write(game: &Game) -> Result<String, WriteError> {
    moves::refuse_variants(game)?;
    let position = game.position();
    if Player::BOTH.into_iter().any(|player| !position.boxes_of(player).is_empty()) {
        return Err(WriteError::Owners);
    }
    if position.to_move() != Player::First {
        return Err(WriteError::Mover(position.to_move()));
    }
    let digit = |line| if position.free_lines().contains(line) { '0' } else { '1' };
    Ok(open_spiel::actions(position.size()).into_iter().map(digit).chain(['\n']).collect())
}
