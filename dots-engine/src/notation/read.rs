//! Reading text whose format may not be known.

use std::num::NonZeroUsize;

use super::input::Input;
use super::{
    Format, ReadError, ReadErrorKind, Warning, board, dbl, dbn, little_golem, open_spiel, text_file, trmph,
};
#[cfg(feature = "json")]
use super::{json, saved};
use crate::{ByPlayer, Game, Player, Size};

/// What is known about a text from outside it. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hints<'a> {
    /// The format, which is otherwise recognised.
    pub format: Option<Format>,
    /// The size, for formats that state none. Text that states another is refused.
    pub size: Option<Size>,
    /// The name of the file, whose ending `.dabble.dbl` settles the dialect.
    pub file_name: Option<&'a str>,
    /// Which game to read, from 1, where the text holds several.
    pub game: Option<NonZeroUsize>,
}

/// A game that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The game. From a format without moves, it starts at the position.
    pub game: Game,
    /// What the user should be told, such as a stated score that the moves contradict.
    pub warnings: Vec<Warning>,
    /// The players' names, where the text gives them.
    pub names: ByPlayer<Option<String>>,
    /// How the game ended, where the text says that it was not by its last line.
    pub ending: Option<Ending>,
    /// How many of the game's first lines were given to the players, and so are nobody's choice.
    pub opening: usize,
    /// The number that a match gave the game, by which [`Hints::game`] picks it.
    pub number: Option<u64>,
}

/// How a game ended before its last line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// This player gave up.
    Resignation(Player),
    /// This player lost for the reason given, such as time or an illegal move.
    Forfeit(Player, String),
}

/// A game of which nothing more is known.
impl From<Game> for Reading {
    fn from(game: Game) -> Self {
        Self {
            game,
            warnings: Vec::new(),
            names: ByPlayer::default(),
            ending: None,
            opening: 0,
            number: None,
        }
    }
}

/// Reads a game or a position in any [`Format`].
///
/// A byte-order mark, the kind of line ends, letter case, blank lines, trailing spaces, `#` comments and a title
/// above the data change nothing. Time and memory grow in step with the length of the text.
///
/// # Errors
/// If the text is not a legal game, or could be more than one.
pub fn read(text: &str, hints: Hints) -> Result<Reading, ReadError> {
    // Batches come here for every line, and nearly all of those are plain notation.
    if matches!(hints, Hints { format: None | Some(Format::Text), game: None, .. })
        && !text.contains(['\n', '\r'])
        && let Ok(game) = text.parse::<Game>()
    {
        return of_size(game.into(), hints.size);
    }
    let input = Input::new(text, hints.size, hints.game);
    if input.rows.is_empty() {
        return Err(ReadErrorKind::Missing("position").into());
    }
    let read_as = |format: Format| of_size(format.read(&input)?, hints.size);
    if let Some(format) = hints.format {
        return read_as(format);
    }
    let file_name = hints.file_name.unwrap_or_default();
    let candidates = candidates(&input, file_name);
    if let &[format] = candidates {
        return read_as(format);
    }
    if let Some(format) = dbl::stated_format(&input, file_name) {
        return read_as(format);
    }
    let mut readings = candidates.iter().filter_map(|&format| Some((format, read_as(format).ok()?)));
    match (readings.next(), readings.next()) {
        (None, _) => read_as(candidates[0]),
        (Some((_, reading)), None) => Ok(reading),
        (Some(one), Some(other)) => {
            let [one, other] = [one, other].map(|(format, reading)| (format, reading.game.position().size()));
            Err(ReadErrorKind::Ambiguous(one, other).into())
        }
    }
}

fn of_size(reading: Reading, given: Option<Size>) -> Result<Reading, ReadError> {
    let size = reading.game.position().size();
    match given {
        Some(given) if given != size => Err(ReadErrorKind::OtherSize(size, given).into()),
        _ => Ok(reading),
    }
}

/// The formats that the text looks like, the likeliest first. The most telling signs are looked for first.
fn candidates(input: &Input, file_name: &str) -> &'static [Format] {
    let any_row = |test: fn(&_) -> bool| input.rows.iter().any(test);
    #[cfg(feature = "json")]
    if json::is_present(input) {
        return if saved::is_present(input) { &[Format::Match] } else { &[Format::Ccgc] };
    }
    if any_row(board::is_dot_row) {
        &[Format::Diagram]
    } else if any_row(little_golem::is_data) {
        &[Format::LittleGolem]
    } else if any_row(dbl::is_move) {
        &[Format::KSquares, Format::Dabble]
    } else if any_row(text_file::starts_game) {
        &[Format::Text]
    } else if any_row(trmph::is_link) {
        &[Format::Trmph]
    } else if matches!(input.untitled(), [row] if dbl::is_header(row)) {
        &[Format::KSquares, Format::Dabble, Format::OpenSpiel]
    } else if dbn::is_present(input) {
        &[Format::Dbn]
    } else if open_spiel::is_present(input) {
        &[Format::OpenSpiel]
    } else if dbl::is_file_name(file_name) {
        &[Format::KSquares, Format::Dabble]
    } else {
        &[Format::Text]
    }
}
