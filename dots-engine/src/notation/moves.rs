//! What the formats that list moves have in common.

use super::error::shortened;
use super::{ReadError, ReadErrorKind, Warning, WriteError};
use crate::{Game, Line, Outcome, PlayError, Player, Point, Position, Rules, Size};

/// A line as most programs name it: the dot that it runs right or down from, counted from the top left.
#[derive(Clone, Copy, Debug)]
pub(super) struct FromTop {
    pub row: u8,
    pub col: u8,
    pub vertical: bool,
}

impl FromTop {
    pub fn of(line: Line, size: Size) -> Self {
        let Point { x, y } = line.point();
        Self { row: (2 * size.rows() - y) / 2, col: x / 2, vertical: line.is_vertical() }
    }

    /// `None` below the board. A line to its right is refused when it is played.
    pub fn line(self, size: Size) -> Option<Line> {
        let x = self.col.checked_mul(2)? + u8::from(!self.vertical);
        let y = (2 * size.rows().checked_sub(self.row)?).checked_sub(self.vertical.into())?;
        Line::at(Point { x, y })
    }
}

/// Whether a direction letter is `v` rather than `h`.
pub(super) fn is_vertical(letter: u8) -> Option<bool> {
    b"hv".iter().position(|known| known.eq_ignore_ascii_case(&letter)).map(|index| index == 1)
}

pub(super) fn direction(line: Line) -> char {
    if line.is_vertical() { 'v' } else { 'h' }
}

/// Plays the move written as `token`, which the record gives to `mover` if it names one.
pub(super) fn play(
    game: &mut Game,
    token: &str,
    line: Option<Line>,
    mover: Option<Player>,
) -> Result<(), ReadError> {
    let position = *game.position();
    let quoted = || shortened(token.trim());
    let kind = match (line.map(|line| (line, position.check(line))), mover) {
        (Some((_, Err(PlayError::AlreadyDrawn(_)))), _) => ReadErrorKind::AlreadyDrawn(quoted()),
        (Some((_, Ok(()))), Some(stated)) if stated != position.to_move() => {
            ReadErrorKind::WrongMover { token: quoted(), stated }
        }
        (Some((line, _)), _) if game.play(line).is_ok() => return Ok(()),
        _ => ReadErrorKind::NotALine(quoted(), position.size()),
    };
    Err(at_next_move(game, kind))
}

pub(super) fn at_next_move(game: &Game, error: impl Into<ReadError>) -> ReadError {
    ReadError { move_number: Some(game.history().len() + 1), ..error.into() }
}

/// A warning if a stated result is not that of the moves. A game that broke off may have any result.
pub(super) fn check_result(position: &Position, stated: Option<Outcome>) -> Option<Warning> {
    let contradicts = position.is_over() && position.outcome() != stated;
    contradicts.then(|| Warning::Result { stated, score: position.score() })
}

/// A warning if a player's stated score is not that of the moves.
#[cfg(feature = "json")]
pub(super) fn check_score(position: &Position, player: Player, stated: &str) -> Option<Warning> {
    let score = position.score();
    (stated.trim().parse() != Ok(f64::from(score[player]))).then(|| Warning::Score {
        player,
        stated: shortened(stated),
        score,
    })
}

/// A player's name as a record gives it, unless that is blank or PGN's `?` for an unknown one.
pub(super) fn name(stated: &str) -> Option<String> {
    Some(stated.trim()).filter(|name| !name.trim_matches('?').is_empty()).map(str::to_owned)
}

pub(super) fn refuse_dice(game: &Game) -> Result<(), WriteError> {
    game.dice().map_or(Ok(()), |_| Err(WriteError::Dice))
}

pub(super) fn refuse_variants(game: &Game) -> Result<(), WriteError> {
    let rules = game.position().rules();
    if rules == Rules::STANDARD { refuse_dice(game) } else { Err(WriteError::Variant(rules)) }
}

pub(super) fn side_of_square(size: Size) -> Result<u8, WriteError> {
    if size.cols() == size.rows() { Ok(size.cols()) } else { Err(WriteError::Size(size, "square")) }
}

/// The same game played from an empty board under the usual rules.
///
/// Set-up lines become moves in reading order. While no box is closed, every order gives the same position.
pub(super) fn from_empty_board(game: &Game) -> Result<Game, WriteError> {
    refuse_variants(game)?;
    let start = game.start();
    if !start.closed_boxes().is_empty() {
        return Err(WriteError::NoHistory);
    }
    let mut played = Game::new(start.size(), Rules::STANDARD);
    for line in start.drawn_lines().in_reading_order().into_iter().chain(game.lines()) {
        played.play(line).expect("a game's lines are on its board and all differ");
    }
    if played.position() == game.position() { Ok(played) } else { Err(WriteError::Mover(start.to_move())) }
}

/// Each line of a game without dice, with the player who drew it.
pub(super) fn attributed(game: &Game) -> impl Iterator<Item = (Player, Line)> {
    game.history().iter().filter_map(|entry| Some((entry.player, entry.line?)))
}
