//! Reads the position or game that a command is given.
//!
//! | Input | Read by |
//! |---|---|
//! | `POSITION` with `--from`, `--size` and `--game` | [`GameArgs::read`], or [`GameArgs::reading`] with the players' names |
//! | Every game of such a `POSITION` | [`GameArgs::all_games`] |
//! | A `POSITION` that is the value of a flag | [`read_position`] |
//! | A file with a position on each line | [`Source`], then [`GameArgs::parse_line`] or [`parse_line`] |

mod append;
pub mod format;
mod games;
mod reader;
mod saved;
mod source;

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::anyhow;
use dots_engine::notation::{Format, Hints, Reading, rows};
use dots_engine::{Game, Size};

pub use self::append::prepare_to_append;
use self::games::GameFile;
pub use self::games::Games;
use self::reader::GameReader;
pub use self::source::{LineFault, MATCH_LINES, MAX_BYTES, Source, SourceLine};
use crate::exit::bad_input;
use crate::flags::BoardArgs;
use crate::message::note;

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };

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
        Ok(self.reading()?.game)
    }

    /// The game with what its file says of the players and of its end.
    pub fn reading(&self) -> anyhow::Result<Reading> {
        varied(self.board, read_one(self.reader(), &self.position.join(" "))?)
    }

    /// Every game that is given, or only the one that `--game` names.
    pub fn all_games(&self) -> anyhow::Result<Games> {
        let (reader, board, position) = (self.reader(), self.board, self.position.join(" "));
        if self.game_number.is_some() {
            return Ok(Box::new(std::iter::once(self.reading())));
        }
        let text = || Source::new("the position".into(), io::Cursor::new(position.clone()));
        let games = GameFile::new(reader, open(reader, &position)?.unwrap_or_else(text))?.all();
        Ok(Box::new(games.map(move |reading| varied(board, reading?))))
    }

    /// Reads one line of a batch, in any format that fits on a line.
    pub fn parse_line(&self, line: &str, number: usize) -> anyhow::Result<Game> {
        check_entry(line)?;
        let reading = self.reader().unreported(line, None)?;
        if !reading.warnings.is_empty() {
            self.reader().warn(&reading, Some(&format!("line {number}")));
        }
        self.board.apply(reading.game)
    }

    fn reader(&self) -> GameReader {
        let hints =
            Hints { format: self.from, size: self.board.size(), game: self.game_number, file_name: None };
        GameReader { hints, has_flags: true }
    }
}

/// Reads position text, a file, or standard input for `-`. `size` serves formats that state none.
pub fn read_position(position: &str, size: Option<Size>) -> anyhow::Result<Game> {
    Ok(read_one(GameReader::without_flags(size), position)?.game)
}

/// Reads one line in any format that fits on a line. `size` serves formats that state none.
pub fn parse_line(line: &str, size: Option<Size>) -> anyhow::Result<Game> {
    check_entry(line)?;
    Ok(GameReader::without_flags(size).text(line, None)?.game)
}

/// Refuses a line of a list that is more than one position, or only a piece of one.
fn check_entry(line: &str) -> anyhow::Result<()> {
    let cause = if rows::has_columns(line) {
        "the row seems to have several columns; keep only the position, with spaces between its moves"
    } else if matches!(line, "[" | "]" | "{" | "}") {
        "this JSON runs over several lines; each position needs a line of its own, with no list around them"
    } else {
        return Ok(());
    };
    Err(bad_input(anyhow!(cause)))
}

fn varied(board: BoardArgs, mut reading: Reading) -> anyhow::Result<Reading> {
    reading.game = board.apply(reading.game)?;
    Ok(reading)
}

fn read_one(reader: GameReader, position: &str) -> anyhow::Result<Reading> {
    match open(reader, position)? {
        Some(source) => GameFile::new(reader, source)?.pick(),
        None => reader.text(position, None),
    }
}

/// The file that a `POSITION` names, or `None` if it is text.
fn open(reader: GameReader, position: &str) -> anyhow::Result<Option<Source>> {
    let path = Path::new(position);
    if position == "-" && io::stdin().is_terminal() {
        note(&format!("paste it here, then press Enter and {END_OF_INPUT}"));
    }
    // `3x3` stays a board beside a file or a folder of that name.
    if position == "-" || (path.exists() && position.parse::<Game>().is_err()) {
        Source::open(path).map(Some)
    } else if reader.unreported(position, None).is_ok() {
        Ok(None)
    } else if position.starts_with("http") && position.contains("://") && !position.contains("trmph") {
        Err(bad_input(anyhow!("dots does not fetch {position}; download the game and give its file")))
    } else {
        is_like_a_file_name(position).then(|| Source::open(path)).transpose()
    }
}

/// Whether text that is no position was more likely meant as a file.
fn is_like_a_file_name(text: &str) -> bool {
    let ending = Path::new(text).extension().and_then(|ending| ending.to_str());
    let has_ending =
        ending.is_some_and(|ending| !ending.is_empty() && ending.chars().all(char::is_alphabetic));
    (has_ending || text.contains(['/', '\\'])) && !text.contains(['\n', '#', '{', '['])
}
