//! What a runner tells an engine.

use std::fmt;

use dots_engine::Game;
use dots_engine::notation::ParseError;

use super::Go;

/// A line from the runner.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UgiCommand {
    /// `ugi`, which asks for the engine's name and options.
    Ugi,
    /// `isready`.
    IsReady,
    /// `uginewgame`.
    NewGame,
    /// `setoption name NAME value VALUE`.
    SetOption {
        /// The option's name.
        name: String,
        /// Its value, which is empty if none is given.
        value: String,
    },
    /// `position`, with its moves played.
    Position(Box<Game>),
    /// `go`, which asks for a move.
    Go(Go),
    /// `query`.
    Query(StateQuery),
    /// `stop`.
    Stop,
    /// `quit`.
    Quit,
}

/// A question about the position, for runners that do not know the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StateQuery {
    /// `p1turn`.
    FirstPlayersTurn,
    /// `gameover`.
    GameOver,
    /// `result`.
    Result,
}

/// Why a line is no command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError {
    /// No word of the line is a command. Holds the line's start.
    #[error("unknown command {0:?}")]
    Unknown(String),
    /// The command lacks a part. Holds its right form.
    #[error("expected {0}")]
    Usage(&'static str),
    /// This limit of `go` has no number after it.
    #[error("{0} needs a whole number")]
    Number(String),
    /// The position or one of its moves is wrong.
    #[error(transparent)]
    Position(#[from] ParseError),
}

const NAMES: [&str; 9] =
    ["ugi", "isready", "uginewgame", "setoption", "position", "go", "query", "stop", "quit"];

/// The start of a text, short enough to repeat in a message.
pub fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}

/// The place of the first word of a line that names a command, and that name.
pub(super) fn find_name(line: &str) -> Option<(usize, &'static str)> {
    let name = |word: &str| NAMES.into_iter().find(|name| name.eq_ignore_ascii_case(word));
    line.split_whitespace().enumerate().find_map(|(at, word)| Some((at, name(word)?)))
}

/// Splits `words` at the first `keyword`, which belongs to neither part.
fn split_at_word<'a, 'b>(words: &'a [&'b str], keyword: &str) -> Option<(&'a [&'b str], &'a [&'b str])> {
    let at = words.iter().position(|word| word.eq_ignore_ascii_case(keyword))?;
    Some((&words[..at], &words[at + 1..]))
}

impl UgiCommand {
    /// Reads a line. `startpos` is the position text that the word `startpos` stands for.
    ///
    /// As in UCI, unknown words are skipped. That does not hold within `position`, where one may be a mistyped move.
    ///
    /// # Errors
    /// If the line has no command, or a part of the command is missing or wrong.
    pub fn parse(line: &str, startpos: impl fmt::Display) -> Result<Self, CommandError> {
        Self::parse_noting(line, startpos, &mut Vec::new())
    }

    /// As [`Self::parse`], and adds the unknown words to `skipped`.
    pub(super) fn parse_noting<'a>(
        line: &'a str,
        startpos: impl fmt::Display,
        skipped: &mut Vec<&'a str>,
    ) -> Result<Self, CommandError> {
        let (at, name) = find_name(line).ok_or_else(|| CommandError::Unknown(excerpt(line)))?;
        let words: Vec<_> = line.split_whitespace().collect();
        let rest = &words[at + 1..];
        skipped.extend(&words[..at]);
        let command = match name {
            "position" => return parse_position(rest, startpos),
            "go" => return Go::parse(rest, skipped).map(Self::Go),
            "query" => return parse_query(rest, skipped),
            "setoption" => return parse_option(rest, skipped),
            "ugi" => Self::Ugi,
            "isready" => Self::IsReady,
            "uginewgame" => Self::NewGame,
            "stop" => Self::Stop,
            _ => Self::Quit,
        };
        skipped.extend(rest);
        Ok(command)
    }
}

fn parse_position(words: &[&str], startpos: impl fmt::Display) -> Result<UgiCommand, CommandError> {
    let (start, moves) = split_at_word(words, "moves").unwrap_or((words, &[]));
    // Joined to the start, such words would be read as variants or a set-up.
    if moves.iter().any(|word| word.contains(['+', '='])) {
        return Err(CommandError::Usage("lines after moves"));
    }
    let start = match start {
        [word] if word.eq_ignore_ascii_case("startpos") => startpos.to_string(),
        [word, fen @ ..] if word.eq_ignore_ascii_case("fen") && !fen.is_empty() => fen.join(" "),
        _ => return Err(CommandError::Usage("position startpos or position fen FEN, then moves")),
    };
    Ok(UgiCommand::Position(Box::new(format!("{start} {}", moves.join(" ")).parse()?)))
}

fn parse_query<'a>(words: &[&'a str], skipped: &mut Vec<&'a str>) -> Result<UgiCommand, CommandError> {
    let queries = [
        ("p1turn", StateQuery::FirstPlayersTurn),
        ("gameover", StateQuery::GameOver),
        ("result", StateQuery::Result),
    ];
    let found = queries.into_iter().find_map(|(name, query)| Some((query, split_at_word(words, name)?)));
    let (query, (before, after)) =
        found.ok_or(CommandError::Usage("query p1turn, query gameover or query result"))?;
    skipped.extend(before.iter().chain(after));
    Ok(UgiCommand::Query(query))
}

fn parse_option<'a>(words: &[&'a str], skipped: &mut Vec<&'a str>) -> Result<UgiCommand, CommandError> {
    let (before, rest) =
        split_at_word(words, "name").ok_or(CommandError::Usage("setoption name NAME value VALUE"))?;
    skipped.extend(before);
    let (name, value) = split_at_word(rest, "value").unwrap_or((rest, &[]));
    Ok(UgiCommand::SetOption { name: name.join(" "), value: value.join(" ") })
}

/// The `position` command for a game without dice. It never says `startpos`, which names no size.
pub fn position_command(game: &Game) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        write!(f, "position fen {}", game.start())?;
        f.write_str(if game.history().is_empty() { "" } else { " moves" })?;
        game.lines().try_for_each(|line| write!(f, " {line}"))
    })
}
