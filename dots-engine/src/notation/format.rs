//! The formats, by name, and the way to each one's reader and writer.

use std::fmt;

use super::diagram::{self, wilson};
use super::input::InputText;
use super::{
    Diagram, ListedGame, ReadError, WriteError, dbl, dbn, little_golem, moves, open_spiel, pgn, text_file,
    trmph,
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
    /// Tags and then our names of lines, as cutegames saves its games: `[FEN "5x5"] 1. f5 g6 *`.
    Pgn,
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
        Self::Pgn,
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
            Self::Pgn => "pgn",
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
            Self::Pgn => pgn::write(game),
        }
    }

    pub(super) fn read_all(self, input: &InputText) -> Result<Vec<ListedGame>, ReadError> {
        match self {
            Self::Text => text_file::read_all(input),
            Self::Diagram | Self::Wilson => diagram::read_all(input),
            Self::LittleGolem => little_golem::read_all(input),
            Self::Trmph => trmph::read_all(input),
            Self::KSquares => dbl::Dialect::KSquares.read_all(input),
            Self::Dabble => dbl::Dialect::Dabble.read_all(input),
            Self::OpenSpiel => open_spiel::read_all(input),
            Self::Dbn => Ok(dbn::read_all(input)),
            #[cfg(feature = "json")]
            Self::Ccgc | Self::CcgcString => Ok(ccgc::read_all(input)),
            #[cfg(feature = "json")]
            Self::Match => Ok(saved::read_all(input)),
            Self::Pgn => pgn::read_all(input),
        }
    }

    /// What a text must have to hold a game in this format.
    pub(super) const fn needs(self) -> &'static str {
        match self {
            Self::Text => "position",
            Self::Diagram | Self::Wilson => "board of +, - and |",
            Self::LittleGolem => "turn such as ;b[hdb]",
            Self::Trmph => "link to trmph.com/dnb/board",
            Self::KSquares | Self::Dabble => "header such as 3,3",
            Self::OpenSpiel => "actions",
            Self::Dbn => "string of 0s and 1s",
            #[cfg(feature = "json")]
            Self::Ccgc | Self::CcgcString | Self::Match => "JSON record",
            Self::Pgn => "tag such as [FEN \"5x5\"]",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
