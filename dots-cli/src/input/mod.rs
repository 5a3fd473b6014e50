//! Reads the position or game that a command is given.
//!
//! | Input | Read by |
//! |---|---|
//! | `POSITION` with `--from`, `--size` and `--game` | [`GameArgs::read`] |
//! | A `POSITION` that is the value of a flag | [`read_position`] |
//! | A file with a position on each line | [`Source`], then [`GameArgs::parse_line`] or [`parse_line`] |

mod append;
pub mod format;
mod source;

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, anyhow};
use dots_engine::notation::{self, Format, Hints, ReadErrorKind, Reading, Warning};
use dots_engine::{Game, Size};

pub use self::append::prepare_to_append;
pub use self::source::{LineFault, MAX_BYTES, Source, SourceLine};
use crate::exit::bad_input;
use crate::flags::BoardArgs;
use crate::message::{note, say};

#[derive(clap::Args, Clone, Debug)]
#[command(mut_arg("size", |arg| arg.help("The board, such as 5x5 or 3x3+frame, for a format that states none [default: as stated]")))]
pub struct GameArgs {
    /// Position text such as `5x5 f5 g6`, a link, a file in any format, or - for standard input
    #[arg(value_name = "POSITION", required = true)]
    position: Vec<String>,

    /// The format of the position [default: recognised from its content or name]
    #[arg(long, value_name = "FORMAT", value_parser = format::parser(), ignore_case = true)]
    from: Option<Format>,

    #[command(flatten)]
    board: BoardArgs,

    /// Which game to read from a file of several, from 1 [default: the only one]
    #[arg(long = "game", value_name = "N")]
    game_number: Option<NonZeroUsize>,
}

impl GameArgs {
    pub fn read(&self) -> anyhow::Result<Game> {
        self.board.apply(self.reader().position(&self.position.join(" "))?)
    }

    /// Reads one line of a batch, in any format that fits on a line.
    pub fn parse_line(&self, line: &str, number: usize) -> anyhow::Result<Game> {
        let Reading { game, warnings, .. } = self.reader().read(line, None)?;
        warn(format_args!("line {number}: "), &warnings);
        self.board.apply(game)
    }

    fn reader(&self) -> Reader {
        let hints =
            Hints { format: self.from, size: self.board.size(), game: self.game_number, file_name: None };
        Reader { hints, has_flags: true }
    }
}

/// Reads position text, a file, or standard input for `-`. `size` serves formats that state none.
pub fn read_position(position: &str, size: Option<Size>) -> anyhow::Result<Game> {
    Reader::without_flags(size).position(position)
}

/// Reads one line in any format that fits on a line. `size` serves formats that state none.
pub fn parse_line(line: &str, size: Option<Size>) -> anyhow::Result<Game> {
    Reader::without_flags(size).text(line, None)
}

#[derive(Clone, Copy)]
struct Reader {
    hints: Hints<'static>,
    /// Whether the command has the flags of [`GameArgs`]. If not, the size is a default and not a demand.
    has_flags: bool,
}

impl Reader {
    fn without_flags(size: Option<Size>) -> Self {
        Self { hints: Hints { size, ..Hints::default() }, has_flags: false }
    }

    fn position(self, position: &str) -> anyhow::Result<Game> {
        let path = Path::new(position);
        if position == "-" && io::stdin().is_terminal() {
            note(&format!("paste it here, then press Enter and {END_OF_INPUT}"));
        }
        // `3x3` stays a board beside a file or a folder of that name.
        if position == "-" || (path.exists() && position.parse::<Game>().is_err()) {
            return self.file(Source::open(path)?);
        }
        self.text(position, None).or_else(|error| {
            if position.starts_with("http") && position.contains("://") && !position.contains("trmph") {
                Err(bad_input(anyhow!("dots does not fetch {position}; download the game and give its file")))
            } else if is_like_a_file_name(position) {
                self.file(Source::open(path)?)
            } else {
                Err(error)
            }
        })
    }

    fn file(self, mut source: Source) -> anyhow::Result<Game> {
        let name = source.name().to_owned();
        let head = source.read_head()?;
        if head.len() <= MAX_BYTES {
            return self.text(&String::from_utf8_lossy(&head), Some(&name));
        }
        // Only a match's file may be longer, and that is read line by line.
        if !String::from_utf8_lossy(&head).lines().any(notation::is_saved_game) {
            return Err(bad_input(anyhow!("{name} is {}", LineFault::TooLong)));
        }
        let wanted =
            self.hints.game.with_context(|| format!("{name}: there are many games{}", self.flag(PICK)));
        let (place, line) = saved_game(source.restarted(head), wanted.map_err(bad_input)?.get())?;
        Self { hints: Hints { game: None, ..self.hints }, ..self }.text(&line, Some(&place))
    }

    fn text(self, text: &str, file_name: Option<&str>) -> anyhow::Result<Game> {
        let Reading { game, warnings, .. } = self.read(text, file_name)?;
        warn(prefix(file_name), &warnings);
        Ok(game)
    }

    fn read(self, text: &str, file_name: Option<&str>) -> anyhow::Result<Reading> {
        let read = |size| notation::read(text, Hints { file_name, size, ..self.hints });
        let reading = read(self.hints.size).or_else(|error| match error.kind {
            ReadErrorKind::OtherSize(..) if !self.has_flags => read(None),
            _ => Err(error),
        });
        reading.map_err(|mut error| {
            error.line = error.line.filter(|_| file_name.is_some() || text.contains('\n'));
            let advice = self.advice(&error.kind);
            bad_input(anyhow!("{}{error}{advice}", prefix(file_name)))
        })
    }

    /// What settles an error, as the end of its message.
    fn advice(self, kind: &ReadErrorKind) -> String {
        match kind {
            ReadErrorKind::NoSize(_) => "; give it with --size".into(),
            ReadErrorKind::OtherSize(..) => " as --size says".into(),
            ReadErrorKind::ManyGames(_) => self.flag(PICK),
            ReadErrorKind::Ambiguous((_, one), (_, other)) if !self.has_flags && one != other => {
                format!("; choose with --size {one} or --size {other}")
            }
            ReadErrorKind::Ambiguous((one, _), (other, _)) => {
                self.flag(&format!("--from {one} or --from {other}"))
            }
            _ => String::new(),
        }
    }

    fn flag(self, flag: &str) -> String {
        let command = if self.has_flags { "" } else { "dots convert and " };
        format!("; choose with {command}{flag}")
    }
}

const PICK: &str = "--game N";
const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };

/// Whether text that is no position was more likely meant as a file.
fn is_like_a_file_name(text: &str) -> bool {
    let ending = Path::new(text).extension().and_then(|ending| ending.to_str());
    let has_ending =
        ending.is_some_and(|ending| !ending.is_empty() && ending.chars().all(char::is_alphabetic));
    (has_ending || text.contains(['/', '\\'])) && !text.contains(['\n', '#', '{', '['])
}

fn prefix(file_name: Option<&str>) -> String {
    file_name.map(|name| format!("{name}: ")).unwrap_or_default()
}

fn warn(prefix: impl Display, warnings: &[Warning]) {
    for warning in warnings {
        say("warning", &format!("{prefix}{warning}"));
    }
}

/// Where a game of a match's file stands, and its line.
fn saved_game(source: Source, wanted: usize) -> anyhow::Result<(String, String)> {
    let name = source.name().to_owned();
    let mut count = 0;
    for line in source {
        let SourceLine { number, text } = line?;
        let place = || format!("{name}: line {number}");
        let text = text.with_context(place).map_err(bad_input)?;
        count += usize::from(notation::is_saved_game(&text));
        if count == wanted {
            return Ok((place(), text));
        }
    }
    Err(bad_input(anyhow!("{name}: {}", ReadErrorKind::NoSuchGame(wanted, count))))
}
