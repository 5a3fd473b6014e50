//! Reading text whose format may not be known.

use std::num::NonZeroUsize;

use super::input::InputText;
use super::recognise::candidates;
#[cfg(feature = "json")]
use super::saved;
use super::{Format, ReadError, ReadErrorKind, Reading, Warning, text_file};
use crate::{Game, Size};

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

/// One of the games of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListedGame {
    /// The line of the text on which the game begins.
    pub line: usize,
    /// The game, or what is wrong with it.
    pub reading: Result<Reading, ReadError>,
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
        return of_size(text_file::reading(game, text), hints.size);
    }
    let input = InputText::new(text, 1, hints.size, hints.game);
    let formats = formats(&input, hints)?;
    // A match numbers its own games.
    #[cfg(feature = "json")]
    if formats == [Format::Match] {
        return of_size(saved::read(&input)?, hints.size);
    }
    let mut games = list(&input, &formats)?;
    // Nothing can be said of what follows a break in the JSON, not even how many games there are.
    let is_break =
        |last: &ListedGame| matches!(last.reading, Err(ReadError { kind: ReadErrorKind::Json(_), .. }));
    let reaches_end = hints.game.is_none_or(|wanted| wanted.get() >= games.len());
    match games.pop_if(|last| reaches_end && is_break(last)) {
        Some(last) => last.reading,
        None => input.pick(games, formats[0].needs())?.reading,
    }
}

/// Reads every game of a text, in the order in which they stand. [`Hints::game`] is not used.
///
/// A long file can be read piece by piece. The last game of a piece may be cut short, so the next piece begins
/// again at its [`ListedGame::line`]. `first_line` is the number of a piece's first line, and 1 for a whole text.
///
/// ```
/// use dots_engine::notation::{self, Hints};
///
/// let games = notation::read_all("2x2 b1\n2x2 b2\n2x2 d1", 1, Hints::default())?;
/// assert_eq!(games.iter().filter(|game| game.reading.is_ok()).count(), 2);
/// # Ok::<(), notation::ReadError>(())
/// ```
///
/// # Errors
/// If there is no game, or the games cannot be told apart. A fault within one game spoils only that game.
pub fn read_all(text: &str, first_line: usize, hints: Hints) -> Result<Vec<ListedGame>, ReadError> {
    let input = InputText::new(text, first_line, hints.size, None);
    list(&input, &formats(&input, hints)?)
}

/// The format that a text looks like, without reading its games. The start of a file is enough.
pub fn recognise(text: &str, hints: Hints) -> Option<Format> {
    formats(&InputText::new(text, 1, hints.size, None), hints).ok().map(|formats| formats[0])
}

fn formats(input: &InputText, hints: Hints) -> Result<Vec<Format>, ReadError> {
    match hints.format {
        _ if input.rows.is_empty() => Err(ReadErrorKind::Missing("position").into()),
        Some(format) => Ok(vec![format]),
        None => Ok(candidates(input, hints.file_name.unwrap_or_default())),
    }
}

/// The games in the first of the formats that fits them all, or else in the first format.
fn list(input: &InputText, formats: &[Format]) -> Result<Vec<ListedGame>, ReadError> {
    let mut fitting = formats.iter().filter_map(|&format| {
        let games = list_as(input, format).ok()?;
        let size = games[0].reading.as_ref().ok()?.game.position().size();
        games.iter().all(|game| game.reading.is_ok()).then_some(((format, size), games))
    });
    let Some((one, mut games)) = (formats.len() > 1).then(|| fitting.next()).flatten() else {
        return list_as(input, formats[0]);
    };
    match fitting.next_back().map(|(other, _)| other) {
        Some(other @ (Format::OpenSpiel, _)) => return Err(ReadErrorKind::Ambiguous(one, other).into()),
        // Programs that export to Dabble do not all write its space.
        Some((Format::Dabble, size)) => {
            let readings = games.iter_mut().filter_map(|game| game.reading.as_mut().ok());
            let with_moves = readings.filter(|reading| !reading.game.history().is_empty());
            with_moves.for_each(|reading| reading.warnings.push(Warning::AlsoDabble(size)));
        }
        _ => {}
    }
    Ok(games)
}

/// At least one game.
fn list_as(input: &InputText, format: Format) -> Result<Vec<ListedGame>, ReadError> {
    let games = format.read_all(input)?;
    if games.is_empty() {
        return Err(ReadErrorKind::Missing(format.needs()).into());
    }
    let sized = |game: ListedGame| ListedGame {
        reading: game.reading.and_then(|reading| of_size(reading, input.size)),
        ..game
    };
    Ok(games.into_iter().map(sized).collect())
}

fn of_size(reading: Reading, given: Option<Size>) -> Result<Reading, ReadError> {
    let size = reading.game.position().size();
    match given {
        Some(given) if given != size => Err(ReadErrorKind::OtherSize(size, given).into()),
        _ => Ok(reading),
    }
}
