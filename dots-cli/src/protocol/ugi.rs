//! The Universal Game Interface, as described in `ugi.md` of kz04px/cutegames.

use std::fmt;
use std::time::Duration;

use dots_engine::notation::ParseError;
use dots_engine::{ByPlayer, Game, Player, Position};
use dots_solver::bots::time_for_move;

/// The longest time that `go` can give. Capping it keeps sums of times from overflowing.
pub const FOREVER: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// Our addition: an engine that declares this option is sent a number for its random choices before each game.
pub const SEED_OPTION: &str = "GameSeed";

/// A line from the runner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Ugi,
    IsReady,
    NewGame,
    SetOption { name: String, value: String },
    Position(Box<Game>),
    Go(Go),
    Query(Query),
    Stop,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    FirstPlayersTurn,
    GameOver,
    Result,
}

/// The limits of one search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Go {
    pub clock: ByPlayer<Option<Duration>>,
    pub increment: ByPlayer<Duration>,
    pub movetime: Option<Duration>,
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    pub infinite: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandError {
    #[error("unknown command {0:?}")]
    Unknown(String),
    #[error("expected {0}")]
    Usage(&'static str),
    #[error("go has no limit called {0:?}")]
    UnknownLimit(String),
    #[error("{0} needs a whole number")]
    Number(String),
    #[error(transparent)]
    Position(#[from] ParseError),
}

/// The start of a text, short enough to repeat in a message.
pub fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}

/// Splits `words` at the first `keyword`, which belongs to neither part.
fn split_at_word<'a, 'b>(words: &'a [&'b str], keyword: &str) -> (&'a [&'b str], &'a [&'b str]) {
    words.iter().position(|&word| word == keyword).map_or((words, &[]), |at| (&words[..at], &words[at + 1..]))
}

impl Command {
    /// Reads a line. `startpos` is the position text that the word `startpos` stands for.
    pub fn parse(line: &str, startpos: impl fmt::Display) -> Result<Self, CommandError> {
        let words: Vec<_> = line.split_whitespace().collect();
        Ok(match words.as_slice() {
            ["ugi"] => Self::Ugi,
            ["isready"] => Self::IsReady,
            ["uginewgame"] => Self::NewGame,
            ["stop"] => Self::Stop,
            ["quit"] => Self::Quit,
            ["query", "p1turn"] => Self::Query(Query::FirstPlayersTurn),
            ["query", "gameover"] => Self::Query(Query::GameOver),
            ["query", "result"] => Self::Query(Query::Result),
            ["query", ..] => return Err(CommandError::Usage("query p1turn, query gameover or query result")),
            ["setoption", "name", rest @ ..] => {
                let (name, value) = split_at_word(rest, "value");
                Self::SetOption { name: name.join(" "), value: value.join(" ") }
            }
            ["setoption", ..] => return Err(CommandError::Usage("setoption name NAME value VALUE")),
            ["position", rest @ ..] => {
                let (start, moves) = split_at_word(rest, "moves");
                // Joined to the start, such words would be read as variants or a set-up.
                if moves.iter().any(|word| word.contains(['+', '='])) {
                    return Err(CommandError::Usage("lines after moves"));
                }
                let start = match start {
                    ["startpos"] => startpos.to_string(),
                    ["fen", fen @ ..] if !fen.is_empty() => fen.join(" "),
                    _ => {
                        return Err(CommandError::Usage("position startpos or position fen FEN, then moves"));
                    }
                };
                Self::Position(Box::new(format!("{start} {}", moves.join(" ")).parse()?))
            }
            ["go", limits @ ..] => Self::Go(Go::parse(limits)?),
            _ => return Err(CommandError::Unknown(excerpt(line))),
        })
    }
}

impl Go {
    /// The share of the mover's clock that this move deserves.
    pub fn time_on_clock(&self, position: &Position) -> Option<Duration> {
        let mover = position.to_move();
        self.clock[mover].map(|left| time_for_move(position, left, self.increment[mover]))
    }

    fn parse(words: &[&str]) -> Result<Self, CommandError> {
        let (mut go, mut words) = (Self::default(), words.iter());
        while let Some(&limit) = words.next() {
            let mut next = || words.next().and_then(|word| word.parse::<i128>().ok());
            let missing = || CommandError::Number(limit.into());
            let count = |number: Option<i128>| number.and_then(|n| u64::try_from(n).ok()).ok_or_else(missing);
            let time = |number| count(number).map(|millis| Duration::from_millis(millis).min(FOREVER));
            // Some runners let a clock run below zero.
            let clock = |number: Option<i128>| time(number.map(|millis| millis.max(0)));
            match limit {
                "p1time" => go.clock.first = Some(clock(next())?),
                "p2time" => go.clock.second = Some(clock(next())?),
                "p1inc" => go.increment.first = time(next())?,
                "p2inc" => go.increment.second = time(next())?,
                "movetime" => go.movetime = Some(time(next())?),
                "depth" => go.depth = Some(count(next())?),
                "nodes" => go.nodes = Some(count(next())?),
                "infinite" => go.infinite = true,
                _ => return Err(CommandError::UnknownLimit(excerpt(limit))),
            }
        }
        Ok(go)
    }
}

impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("go")?;
        for player in Player::BOTH {
            if let Some(time) = self.clock[player] {
                write!(f, " p{}time {}", player.number(), time.as_millis())?;
            }
        }
        if self.clock != ByPlayer::default() || self.increment != ByPlayer::default() {
            let increment = self.increment.map(|time| time.as_millis());
            write!(f, " p1inc {} p2inc {}", increment.first, increment.second)?;
        }
        self.movetime.map_or(Ok(()), |time| write!(f, " movetime {}", time.as_millis()))?;
        self.depth.map_or(Ok(()), |depth| write!(f, " depth {depth}"))?;
        self.nodes.map_or(Ok(()), |nodes| write!(f, " nodes {nodes}"))?;
        f.write_str(if self.infinite { " infinite" } else { "" })
    }
}

/// The `position` command for a game without dice. It never says `startpos`, which names no size.
pub fn position_command(game: &Game) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        write!(f, "position fen {}", game.start())?;
        f.write_str(if game.history().is_empty() { "" } else { " moves" })?;
        game.lines().try_for_each(|line| write!(f, " {line}"))
    })
}
