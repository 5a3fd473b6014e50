//! The formats, by name, and the way to each one's reader and writer.

use std::fmt;

use super::input::Input;
use super::{
    Diagram, ReadError, Reading, WriteError, dbl, dbn, little_golem, moves, open_spiel, printed, text_file,
    trmph, wilson,
};
#[cfg(feature = "json")]
use super::{ccgc, saved};
use crate::Game;

/// A way to write down a game or a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Our own notation: `5x5 f5 g6`.
    Text,
    /// A board of `+`, `-` and `|`, typed by hand or printed by [`Diagram`].
    Diagram,
    /// The input of David Wilson's analysis program: a line of settings and a diagram.
    Wilson,
    /// A game downloaded from Little Golem: `;b[hdb];r[vce]`.
    LittleGolem,
    /// A link to a board on trmph.com.
    Trmph,
    /// A KSquares `.dbl` file, which names each line by two dots.
    KSquares,
    /// Dabble's `.dbl` file, which names each line by two coins.
    Dabble,
    /// OpenSpiel's actions: `[0, 3, 9]`.
    OpenSpiel,
    /// OpenSpiel's string of a 0 or 1 for each line.
    Dbn,
    /// A record of the Chinese computer games championship, with a list of moves.
    #[cfg(feature = "json")]
    Ccgc,
    /// The older form of [`Format::Ccgc`], with the moves in one string. Either reads both forms.
    #[cfg(feature = "json")]
    CcgcString,
    /// The JSON lines in which a match saves its games. A game that is written so has no players or settings.
    #[cfg(feature = "json")]
    Match,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Text,
        Self::Diagram,
        Self::Wilson,
        Self::LittleGolem,
        Self::Trmph,
        Self::KSquares,
        Self::Dabble,
        Self::OpenSpiel,
        Self::Dbn,
        #[cfg(feature = "json")]
        Self::Ccgc,
        #[cfg(feature = "json")]
        Self::CcgcString,
        #[cfg(feature = "json")]
        Self::Match,
    ];

    /// A short name in lower case, as `Display` prints it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Diagram => "diagram",
            Self::Wilson => "wilson",
            Self::LittleGolem => "littlegolem",
            Self::Trmph => "trmph",
            Self::KSquares => "ksquares",
            Self::Dabble => "dabble",
            Self::OpenSpiel => "openspiel",
            Self::Dbn => "dbn",
            #[cfg(feature = "json")]
            Self::Ccgc => "ccgc",
            #[cfg(feature = "json")]
            Self::CcgcString => "ccgc-string",
            #[cfg(feature = "json")]
            Self::Match => "match",
        }
    }

    /// The game as a file of this format, with a final line break. Diagrams and [`Format::Dbn`] keep only the
    /// present position; the others keep the moves too.
    ///
    /// # Errors
    /// If reading the text back would give another position.
    pub fn write(self, game: &Game) -> Result<String, WriteError> {
        match self {
            Self::Text => Ok(format!("{game}\n")),
            Self::Diagram => moves::refuse_dice(game).map(|()| Diagram::new(game.position()).to_string()),
            Self::Wilson => wilson::write(game),
            Self::LittleGolem => little_golem::write(game),
            Self::Trmph => trmph::write(game),
            Self::KSquares => dbl::Dialect::KSquares.write(game),
            Self::Dabble => dbl::Dialect::Dabble.write(game),
            Self::OpenSpiel => open_spiel::write(game),
            Self::Dbn => dbn::write(game),
            #[cfg(feature = "json")]
            Self::Ccgc | Self::CcgcString => ccgc::write(game, self == Self::CcgcString),
            #[cfg(feature = "json")]
            Self::Match => Ok(saved::write(game)),
        }
    }

    pub(super) fn read(self, input: &Input) -> Result<Reading, ReadError> {
        let (game, warnings) = match self {
            Self::Text => (text_file::read(input)?, Vec::new()),
            Self::Diagram | Self::Wilson => printed::read(input)?,
            Self::LittleGolem => little_golem::read(input)?,
            Self::Trmph => (trmph::read(input)?, Vec::new()),
            Self::KSquares => (dbl::Dialect::KSquares.read(input)?, Vec::new()),
            Self::Dabble => (dbl::Dialect::Dabble.read(input)?, Vec::new()),
            Self::OpenSpiel => (open_spiel::read(input)?, Vec::new()),
            Self::Dbn => (dbn::read(input)?, Vec::new()),
            #[cfg(feature = "json")]
            Self::Ccgc | Self::CcgcString => ccgc::read(input)?,
            #[cfg(feature = "json")]
            Self::Match => return saved::read(input),
        };
        Ok(Reading { warnings, ..game.into() })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
