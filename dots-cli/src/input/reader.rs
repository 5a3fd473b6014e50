//! Reads one text with the flags given, and words what goes wrong.

use anyhow::anyhow;
use dots_engine::Size;
use dots_engine::notation::{self, Hints, ReadError, ReadErrorKind, Reading, Warning};

use crate::exit::bad_input;
use crate::message::say;

pub(super) const PICK: &str = "--game N";

#[derive(Clone, Copy)]
pub(super) struct GameReader {
    pub hints: Hints<'static>,
    /// Whether the command has the flags of [`GameArgs`](super::GameArgs). If not, the size is only a default.
    pub has_flags: bool,
}

impl GameReader {
    pub fn without_flags(size: Option<Size>) -> Self {
        Self { hints: Hints { size, ..Hints::default() }, has_flags: false }
    }

    /// Reads a game and gives its warnings. Messages begin with `place`, the name of a file.
    pub fn text(self, text: &str, place: Option<&str>) -> anyhow::Result<Reading> {
        self.unreported(text, place).inspect(|reading| self.warn(reading, place))
    }

    /// Reads a game and keeps its warnings back.
    pub fn unreported(self, text: &str, place: Option<&str>) -> anyhow::Result<Reading> {
        let read = |size| notation::read(text, Hints { file_name: place, size, ..self.hints });
        let reading = read(self.hints.size).or_else(|error| match error.kind {
            ReadErrorKind::OtherSize(..) if !self.has_flags => read(None),
            _ => Err(error),
        });
        reading.map_err(|mut error| {
            error.line = error.line.filter(|_| place.is_some() || text.contains('\n'));
            self.explained(error, place)
        })
    }

    /// Gives the warnings of a game that was read, or words its error.
    pub fn reported(
        self,
        reading: Result<Reading, ReadError>,
        place: Option<&str>,
    ) -> anyhow::Result<Reading> {
        reading.inspect(|reading| self.warn(reading, place)).map_err(|error| self.explained(error, place))
    }

    pub fn warn(self, reading: &Reading, place: Option<&str>) {
        for warning in &reading.warnings {
            let advice = match warning {
                Warning::UsualSize => "; give another with --size".into(),
                Warning::AlsoDabble(size) => format!("; choose that with --size {size}"),
                _ => String::new(),
            };
            say("warning", &format!("{}{warning}{advice}", prefix(place)));
        }
    }

    /// The error, with the flag that settles it.
    pub fn explained(self, error: ReadError, place: Option<&str>) -> anyhow::Error {
        let by_size = |one, other| format!("; choose with --size {one} or --size {other}");
        let advice = match error.kind {
            ReadErrorKind::NoSize(_) => "; give it with --size".into(),
            ReadErrorKind::OtherSize(..) => " as --size says".into(),
            ReadErrorKind::ManyGames(_) => self.flag(PICK),
            ReadErrorKind::Stacked(one, other) => by_size(one, other),
            ReadErrorKind::Ambiguous((_, one), (_, other)) if !self.has_flags && one != other => {
                by_size(one, other)
            }
            ReadErrorKind::Ambiguous((one, _), (other, _)) => {
                self.flag(&format!("--from {one} or --from {other}"))
            }
            _ => String::new(),
        };
        bad_input(anyhow!("{}{error}{advice}", prefix(place)))
    }

    pub fn flag(self, flag: &str) -> String {
        let command = if self.has_flags { "" } else { "dots convert and " };
        format!("; choose with {command}{flag}")
    }
}

fn prefix(place: Option<&str>) -> String {
    place.map(|place| format!("{place}: ")).unwrap_or_default()
}
