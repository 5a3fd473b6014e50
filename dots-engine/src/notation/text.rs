//! Reading our own notation, as described in the [parent module](super).

use std::str::FromStr;

use super::NameError;
use super::error::shortened;
use super::input::after_prefix;
use crate::{
    BoxId, BoxSet, Dice, DiceError, DiceKind, Game, Line, LineSet, PlayError, Player, Position, Rules, Setup,
    SetupError, Size, SizeError,
};

/// Why position text was refused, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read {token:?} at character {}: {kind}", .offset + 1)]
#[non_exhaustive]
pub struct ParseError {
    /// The text at fault, shortened if it is long.
    pub token: String,
    /// How many characters come before it.
    pub offset: usize,
    /// What is wrong with it.
    pub kind: ParseErrorKind,
}

/// What is wrong with a token of position text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The text does not begin with a size.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// A `+` is not followed by a variant.
    #[error("the variants are +frame and +alternate")]
    UnknownVariant,
    /// The word before an `=` is unknown.
    #[error("the settings are drawn=, first=, second=, turn=, add= and multiply=")]
    UnknownSetting,
    /// The value of `turn=` is wrong.
    #[error("the turn is 1 or 2")]
    Turn,
    /// A box's number is not a number.
    #[error("a box's number is from 1 to 36")]
    Number,
    /// A throw is not two faces.
    #[error("expected a line such as b1, or in a dice game a throw such as 3:4")]
    Throw,
    /// A line or a box is misnamed.
    #[error(transparent)]
    Name(#[from] NameError),
    /// The set-up is not a position.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The numbers or a throw do not fit the game.
    #[error(transparent)]
    Dice(#[from] DiceError),
    /// A move is illegal.
    #[error(transparent)]
    Play(#[from] PlayError),
}

/// A spreadsheet puts quotes around a cell that has a comma in it.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"')
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// The text after a leading size such as `5x5`.
pub(super) fn after_size(text: &str) -> Option<&str> {
    let rows = text.strip_prefix(is_digit)?.trim_start_matches(is_digit).strip_prefix(['x', 'X', '×'])?;
    Some(rows.strip_prefix(is_digit)?.trim_start_matches(is_digit))
}

/// The text after a leading number of a move such as `12.` or `1...`, or else all of it.
fn without_move_number(text: &str) -> &str {
    let after_digits = text.strip_prefix(is_digit).map(|rest| rest.trim_start_matches(is_digit));
    after_digits
        .and_then(|rest| rest.strip_prefix('.'))
        .map_or(text, |rest| rest.trim_start_matches('.').trim_start())
}

pub(super) fn starts_with_size(text: &str) -> bool {
    after_size(text.trim_start_matches(is_separator)).is_some()
}

/// Whether a text begins with a line's name, numbered or not.
pub(super) fn starts_with_name(text: &str) -> bool {
    let moves = without_move_number(text.trim_start_matches(is_separator));
    matches!(moves.as_bytes(), [letter, b'0'..=b'9', ..] if letter.is_ascii_alphabetic())
}

/// The part of the text that is still to be read. Tokens are slices of `whole`, which gives them their place.
struct Parser<'a> {
    whole: &'a str,
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn error(&self, token: &str, kind: impl Into<ParseErrorKind>) -> ParseError {
        let start = token.as_ptr().addr() - self.whole.as_ptr().addr();
        let offset = self.whole[..start].chars().count();
        ParseError { token: shortened(token), offset, kind: kind.into() }
    }

    fn parse<T: FromStr<Err: Into<ParseErrorKind>>>(&self, token: &str) -> Result<T, ParseError> {
        token.parse().map_err(|kind| self.error(token, kind))
    }

    /// Takes all but `tail`, which is an end of the unread text.
    fn take_before(&mut self, tail: &str) -> &'a str {
        let token;
        (token, self.rest) = self.rest.split_at(self.rest.len() - tail.len());
        token
    }

    fn skip_separators(&mut self) {
        self.rest = self.rest.trim_start_matches(is_separator);
    }

    fn word(&mut self) -> &'a str {
        self.take_before(self.rest.trim_start_matches(|c| !is_separator(c)))
    }

    /// A letter and its digits, so that names need nothing between them; else all up to a separator.
    fn token(&mut self) -> Option<&'a str> {
        self.skip_separators();
        match self.rest.as_bytes() {
            [] => None,
            [letter, b'0'..=b'9', ..] if letter.is_ascii_alphabetic() => {
                Some(self.take_before(self.rest[1..].trim_start_matches(is_digit)))
            }
            _ => Some(self.word()),
        }
    }

    /// The next throw or line of a list of moves, which may be numbered and may end in a resignation.
    fn next_move(&mut self) -> Option<&'a str> {
        self.skip_separators();
        self.rest = without_move_number(self.rest);
        let token = self.token()?;
        let resigns = token.eq_ignore_ascii_case("resign") && self.rest.chars().all(is_separator);
        (!resigns).then_some(token)
    }

    fn keyword(&mut self, keyword: &str) -> bool {
        after_prefix(self.rest, keyword).inspect(|tail| self.rest = tail).is_some()
    }

    fn size(&mut self) -> Result<Size, ParseError> {
        self.skip_separators();
        let token = match after_size(self.rest) {
            Some(tail) => self.take_before(tail),
            None => self.word(),
        };
        self.parse(token)
    }

    fn rules(&mut self) -> Result<Rules, ParseError> {
        let mut rules = Rules::STANDARD;
        loop {
            self.skip_separators();
            if self.keyword("+frame") {
                rules.frame = true;
            } else if self.keyword("+alternate") {
                rules.extra_turn = false;
            } else if self.rest.starts_with('+') {
                let token = self.word();
                return Err(self.error(token, ParseErrorKind::UnknownVariant));
            } else {
                return Ok(rules);
            }
        }
    }

    /// The next `key=value`, if one comes next. A space after a comma does not end the value.
    fn setting(&mut self) -> Option<(&'a str, Self)> {
        self.skip_separators();
        let after_key = self.rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let value = after_key.strip_prefix('=')?;
        let key = self.take_before(after_key);
        self.rest = value;
        let mut previous = '=';
        let tail = value.trim_start_matches(|c: char| {
            let goes_on = !c.is_whitespace() || previous == ',';
            previous = if c.is_whitespace() { previous } else { c };
            goes_on
        });
        Some((key, Self { whole: self.whole, rest: self.take_before(tail) }))
    }

    fn list<T, C: FromIterator<T>>(
        mut self,
        item: impl Fn(&Self, &str) -> Result<T, ParseError>,
    ) -> Result<C, ParseError> {
        std::iter::from_fn(|| self.token().map(|token| item(&self, token))).collect()
    }

    fn dice(self, kind: DiceKind, size: Size) -> Result<Dice, ParseError> {
        let numbers: Vec<u8> = Self { ..self }
            .list(|parser, token| token.parse().map_err(|_| parser.error(token, ParseErrorKind::Number)))?;
        Dice::from_numbers(kind, size, &numbers).map_err(|kind| self.error(self.rest, kind))
    }

    /// Everything before the moves.
    fn start(&mut self) -> Result<Game, ParseError> {
        let mut setup = Setup::new(self.size()?, self.rules()?);
        let mut dice = None;
        let settings = self.rest;
        while let Some((key, value)) = self.setting() {
            match (key.to_ascii_lowercase().as_str(), value.rest.trim_end_matches(is_separator)) {
                ("drawn", _) => setup.drawn |= value.list::<_, LineSet>(Self::parse::<Line>)?,
                ("first", _) => setup.owned.first |= value.list::<_, BoxSet>(Self::parse::<BoxId>)?,
                ("second", _) => setup.owned.second |= value.list::<_, BoxSet>(Self::parse::<BoxId>)?,
                ("turn", "1") => setup.to_move = Player::First,
                ("turn", "2") => setup.to_move = Player::Second,
                ("turn", turn) => return Err(self.error(turn, ParseErrorKind::Turn)),
                ("add", _) => dice = Some(value.dice(DiceKind::Add, setup.size)?),
                ("multiply", _) => dice = Some(value.dice(DiceKind::Multiply, setup.size)?),
                _ => return Err(self.error(key, ParseErrorKind::UnknownSetting)),
            }
        }
        let settings = settings[..settings.len() - self.rest.len()].trim_end();
        let start = setup.build().map_err(|kind| self.error(settings, kind))?;
        dice.map_or_else(|| Ok(start.into()), |dice| Game::with_dice(start, dice))
            .map_err(|kind| self.error(settings, kind))
    }

    /// Plays all that is left.
    fn moves(mut self, mut game: Game) -> Result<Game, ParseError> {
        while let Some(token) = self.next_move() {
            apply(&mut game, token).map_err(|kind| self.error(token, kind))?;
        }
        Ok(game)
    }
}

/// Plays `moves` on an empty board. Errors count characters in `whole`, of which `moves` is a slice.
pub(super) fn read_moves(size: Size, whole: &str, moves: &str) -> Result<Game, ParseError> {
    play_moves(Game::new(size, Rules::STANDARD), whole, moves)
}

/// [`read_moves`] for a game that has begun.
pub(super) fn play_moves(game: Game, whole: &str, moves: &str) -> Result<Game, ParseError> {
    Parser { whole, rest: moves }.moves(game)
}

/// Plays one token of the move list.
fn apply(game: &mut Game, token: &str) -> Result<(), ParseErrorKind> {
    if token.starts_with(is_digit) {
        game.throw(token.parse()?)?;
    } else {
        game.play(token.parse()?)?;
    }
    Ok(())
}

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut parser = Parser { whole: text, rest: text.trim_start_matches('\u{feff}') };
        let start = parser.start()?;
        parser.moves(start)
    }
}

/// Reads a game and keeps its last position.
impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse::<Game>().map(|game| *game.position())
    }
}

/// Reads names with spaces, commas or nothing between them.
impl FromStr for LineSet {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Parser { whole: text, rest: text }.list(Parser::parse::<Line>)
    }
}

/// Reads names with spaces, commas or nothing between them.
impl FromStr for BoxSet {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Parser { whole: text, rest: text }.list(Parser::parse::<BoxId>)
    }
}

/// Reads what `Display` writes, such as `+frame`. The empty text is the usual game.
impl FromStr for Rules {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut parser = Parser { whole: text, rest: text };
        let rules = parser.rules()?;
        parser.token().map_or(Ok(rules), |token| Err(parser.error(token, ParseErrorKind::UnknownVariant)))
    }
}
