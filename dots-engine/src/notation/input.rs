//! A file's text as numbered rows, which is where every reader starts.

use std::num::NonZeroUsize;

use super::error::shortened;
use super::{ListedGame, ReadError, ReadErrorKind, Reading, rows};
use crate::Size;

/// A line of the text that is not blank, a comment or a code fence. "Line" is taken by the game.
#[derive(Clone, Copy, Debug)]
pub(super) struct TextRow<'a> {
    /// From 1, with blank rows and comments counted.
    pub number: usize,
    /// With its indentation, and without its comment and trailing space.
    pub text: &'a str,
    pub with_comment: &'a str,
    /// The least indentation of the comments and fences between this row and the one before it.
    pub aside_above: Option<usize>,
}

impl TextRow<'_> {
    pub fn is_title(&self) -> bool {
        rows::is_title(self.text)
    }

    pub fn unexpected(self, expected: &'static str) -> ReadError {
        ReadError::unexpected(self.text, expected).on_line(self.number)
    }

    /// The error for a row that stands where a title would, but holds a move.
    pub fn not_a_title(self) -> ReadError {
        ReadError::from(ReadErrorKind::MoveInTitle(shortened(self.text.trim()))).on_line(self.number)
    }
}

/// What a reader is given.
pub(super) struct InputText<'a> {
    pub rows: Vec<TextRow<'a>>,
    pub size: Option<Size>,
    pub game: Option<NonZeroUsize>,
}

impl<'a> InputText<'a> {
    pub fn new(text: &'a str, first_line: usize, size: Option<Size>, game: Option<NonZeroUsize>) -> Self {
        let (mut rows, mut aside) = (Vec::new(), None);
        for (number, with_comment) in (first_line..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            match rows::content(with_comment) {
                "" => aside = aside.into_iter().chain(with_comment.find(|c: char| !c.is_whitespace())).min(),
                text => rows.push(TextRow { number, text, with_comment, aside_above: aside.take() }),
            }
        }
        Self { rows, size, game }
    }

    /// The rows after any title, for formats that have no header to start from.
    pub fn untitled(&self) -> &[TextRow<'a>] {
        &self.rows[self.rows.iter().take_while(|row| row.is_title()).count()..]
    }

    /// The rows from the first that `is_data`. Those above it are a title, and so may hold nothing of a game.
    pub fn after_title(&self, is_data: impl Fn(&TextRow) -> bool) -> Result<&[TextRow<'a>], ReadError> {
        let (title, data) = self.rows.split_at(self.rows.iter().position(is_data).unwrap_or(self.rows.len()));
        match title
            .iter()
            .find(|row| !data.is_empty() && (rows::holds_game(row.text) || rows::holds_name(row.text)))
        {
            Some(row) => Err(row.not_a_title()),
            None => Ok(data),
        }
    }

    /// The size that the caller gave, for formats that state none.
    pub fn given_size(&self) -> Result<Size, ReadError> {
        self.size.ok_or_else(|| ReadErrorKind::NoSize(Vec::new()).into())
    }

    /// The only one of the text's games, or the one that the caller picked. `what` names them if there is none.
    pub fn pick<T>(&self, mut games: Vec<T>, what: &'static str) -> Result<T, ReadError> {
        match (self.game.map(usize::from), games.len()) {
            (_, 0) => Err(ReadErrorKind::Missing(what).into()),
            (None, 1) => Ok(games.remove(0)),
            (None, count) => Err(ReadErrorKind::ManyGames(count).into()),
            (Some(wanted), count) if wanted > count => Err(ReadErrorKind::NoSuchGame(wanted, count).into()),
            (Some(wanted), _) => Ok(games.swap_remove(wanted - 1)),
        }
    }
}

/// Reads the games in some rows, of which the first begins one. `begins` is asked about every row in turn.
/// The rows at the end of a game that are the `title` of the next are left out.
pub(super) fn read_each<'a>(
    rows: &[TextRow<'a>],
    mut begins: impl FnMut(&TextRow<'a>) -> bool,
    title: impl Fn(&TextRow<'a>) -> bool,
    read: impl Fn(&[TextRow<'a>]) -> Result<Reading, ReadError>,
) -> Vec<ListedGame> {
    let starts: Vec<_> = (0..rows.len()).filter(|&at| begins(&rows[at]) || at == 0).collect();
    let game = |(nth, &start): (usize, &usize)| {
        let end = starts.get(nth + 1).map_or(rows.len(), |&next| {
            next - rows[start + 1..next].iter().rev().take_while(|row| title(row)).count()
        });
        ListedGame { line: rows[start].number, reading: read(&rows[start..end]) }
    };
    starts.iter().enumerate().map(game).collect()
}

/// Rows as one text, for formats in which a line break is only white space.
pub(super) struct Joined {
    pub text: String,
    first_line: usize,
}

impl Joined {
    pub fn new(rows: &[TextRow]) -> Self {
        let first_line = rows.first().map_or(1, |row| row.number);
        let (mut text, mut line) = (String::new(), first_line);
        for row in rows {
            text.extend((line..row.number).map(|_| '\n'));
            text.push_str(row.text);
            line = row.number;
        }
        Self { text, first_line }
    }

    /// Puts an error on the line where `token`, a slice of the text, begins.
    pub fn locate(&self, token: &str, error: impl Into<ReadError>) -> ReadError {
        let start = token.as_ptr().addr() - self.text.as_ptr().addr();
        error.into().on_line(self.first_line + self.text[..start].matches('\n').count())
    }

    pub fn unexpected(&self, token: &str, expected: &'static str) -> ReadError {
        let first_row = token.lines().next().unwrap_or_default();
        self.locate(token, ReadError::unexpected(first_row, expected))
    }
}

/// The text after a prefix, whatever its letter case.
pub(super) fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, tail) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(tail)
}

/// The text after the first `needle`, whatever the case of its ASCII letters.
pub(super) fn after_first<'a>(text: &'a str, needle: &str) -> Option<&'a str> {
    let mut windows = text.as_bytes().windows(needle.len());
    windows
        .position(|window| window.eq_ignore_ascii_case(needle.as_bytes()))
        .map(|at| &text[at + needle.len()..])
}

/// The number that some digits spell. One too large for a `u8` is as far off the board as `u8::MAX`.
pub(super) fn small_number(digits: &str) -> Option<u8> {
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u8::MAX))
}

/// A letter's place in the alphabet, from 0.
pub(super) fn letter_index(letter: u8) -> Option<u8> {
    letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a')
}
