//! Files of games, of any length, in flat memory.

use anyhow::anyhow;
use dots_engine::notation::{self, Format, Hints, ListedGame, ReadErrorKind, Reading};

use super::reader::{GameReader, PICK};
use super::source::is_line_end;
use super::{LineFault, MAX_BYTES, Source, saved};
use crate::exit::bad_input;

/// Games in the order of their file. After an error in one game, the next follows.
pub type Games = Box<dyn Iterator<Item = anyhow::Result<Reading>> + Send>;

/// A file whose start has been read.
pub(super) struct GameFile {
    reader: GameReader,
    source: Source,
    /// The text that is read and not yet used. More than [`MAX_BYTES`] means that the file goes on.
    piece: Vec<u8>,
    /// The number of the piece's first line, until the last piece has been used.
    first_line: Option<usize>,
}

impl GameFile {
    pub fn new(reader: GameReader, mut source: Source) -> anyhow::Result<Self> {
        let mut piece = Vec::new();
        source.fill(&mut piece)?;
        Ok(Self { reader, source, piece, first_line: Some(1) })
    }

    /// The only game, or the one that `--game` names.
    pub fn pick(self) -> anyhow::Result<Reading> {
        let (reader, name) = (self.reader, self.source.name().to_owned());
        if self.is_match() {
            return saved::pick(reader, self.source.restarted(self.piece));
        } else if self.piece.len() <= MAX_BYTES {
            let fault = LineFault::of(&self.piece).map(|fault| format!("; {fault}")).unwrap_or_default();
            let reading = reader.text(&String::from_utf8_lossy(&self.piece), Some(&name));
            return reading.map_err(|error| bad_input(anyhow!("{error}{fault}")));
        }
        let (mut pieces, mut count) = (self, 0);
        while let Some(games) = pieces.next_games()? {
            let Some(wanted) = reader.hints.game else {
                return Err(bad_input(anyhow!("{name}: there are many games{}", reader.flag(PICK))));
            };
            let before = count;
            count += games.len();
            if let Some(game) = games.into_iter().nth(wanted.get() - 1 - before) {
                return reported(reader, game, &name);
            }
        }
        reader.reported(
            Err(ReadErrorKind::NoSuchGame(reader.hints.game.map_or(0, usize::from), count).into()),
            Some(&name),
        )
    }

    pub fn all(mut self) -> Games {
        let (reader, name) = (self.reader, self.source.name().to_owned());
        if self.is_match() {
            let lines = saved::distinct_game_lines(self.source.restarted(self.piece));
            return Box::new(
                lines.map(move |line| line.and_then(|(place, text)| reader.text(&text, Some(&place)))),
            );
        }
        let pieces = std::iter::from_fn(move || self.next_games().transpose());
        let games = pieces.flat_map(|games| match games {
            Ok(games) => games.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        });
        Box::new(games.map(move |game| game.and_then(|game| reported(reader, game, &name))))
    }

    fn hints(&self) -> Hints<'_> {
        Hints { file_name: Some(self.source.name()), game: None, ..self.reader.hints }
    }

    /// Whether the file has a saved game on each line.
    fn is_match(&self) -> bool {
        let text = String::from_utf8_lossy(&self.piece);
        let mut lines = text.split(['\n', '\r']).map(notation::rows::content);
        let first_game =
            lines.find(|line| line.trim_start().starts_with('{') && notation::is_saved_game(line));
        first_game.is_some_and(|line| notation::recognise(line, self.hints()) == Some(Format::Match))
    }

    /// The games that are whole in the present piece. `None` at the end of the file, and after an error.
    fn next_games(&mut self) -> anyhow::Result<Option<Vec<ListedGame>>> {
        let Some(first_line) = self.first_line.take() else { return Ok(None) };
        let mut piece = std::mem::take(&mut self.piece);
        let (name, text) = (self.source.name().to_owned(), String::from_utf8_lossy(&piece));
        let games = notation::read_all(&text, first_line, self.hints());
        let mut games = games.map_err(|error| self.reader.explained(error, Some(&name)))?;
        if piece.len() <= MAX_BYTES {
            return Ok(Some(games));
        }
        // The last game may be cut short, so it is read again with what follows.
        let next_line = games.last().map_or(first_line, |last| last.line);
        games.retain(|game| game.line < next_line);
        if games.is_empty() {
            let place =
                if first_line > 1 { format!(": the game at line {next_line}") } else { String::new() };
            return Err(bad_input(anyhow!("{name}{place} is {}", LineFault::TooLong)));
        }
        piece.drain(..start_of_line(&piece, next_line - first_line));
        self.source.fill(&mut piece)?;
        (self.piece, self.first_line) = (piece, Some(next_line));
        Ok(Some(games))
    }
}

/// A game of a list. Every message about it says where it stands.
fn reported(reader: GameReader, game: ListedGame, name: &str) -> anyhow::Result<Reading> {
    let has_line = game.reading.as_ref().is_err_and(|error| error.line.is_some());
    let place = if has_line { name.to_owned() } else { format!("{name}: line {}", game.line) };
    reader.reported(game.reading, Some(&place))
}

/// Where a line begins, counted from 0.
fn start_of_line(text: &[u8], line: usize) -> usize {
    let is_end = |&at: &usize| is_line_end(&text[at]) && !text[at..].starts_with(b"\r\n");
    std::iter::once(0).chain((0..text.len()).filter(is_end).map(|at| at + 1)).nth(line).unwrap_or(text.len())
}
