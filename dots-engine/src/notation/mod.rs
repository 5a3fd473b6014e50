//! Positions and games as text.
//!
//! Our own notation is the `Display` and `FromStr` of [`Position`](crate::Position) and [`Game`](crate::Game).
//! A line is named by its lattice column and row, with row 1 at the bottom:
//!
//! ```text
//! 5  +   +---+      2x2 d5 a2
//! 4
//! 3  +   +   +
//! 2  |
//! 1  +   +   +
//!    a b c d e
//! ```
//!
//! | Part | Example | Meaning |
//! |---|---|---|
//! | Size | `5x5` | Columns and rows of boxes |
//! | Variants | `+frame`, `+alternate` | Outer edge; no extra turn |
//! | Set-up | `drawn=b1,a2,c2,b3 first=b2 turn=2` | Lines, owned boxes (`first=`, `second=`) and the mover |
//! | Dice | `add=7,5,9,4` or `multiply=…` | The boxes' numbers, row by row from the bottom left |
//! | Moves | `f5 g6` | The lines in the order played |
//! | Throws | `3:4 b1 6:6 2:3 c2` | With dice, before each line; one that allows no line is a pass |
//!
//! Only the size is required, and the parts come in this order. Letter case does not matter. Names may be
//! separated by spaces, commas or nothing, but a space with no comma before it ends the list after an `=`.
//!
//! # Other programs' files
//!
//! [`read`] recognises and reads every [`Format`], [`read_all`] reads a list of games, and [`Format::write`]
//! writes one. The formats that are JSON need the `json` feature.
//!
//! ```
//! use dots_engine::notation::{self, Format, Hints};
//!
//! let game = notation::read("https://www.trmph.com/dnb/board#5,f3h9", Hints::default())?.game;
//! assert_eq!(game.to_string(), "5x5 f3 h9");
//! assert_eq!(Format::LittleGolem.write(&game)?, "[Size \"5\"]\n;b[hec];r[hbd]\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "json")]
mod ccgc;
mod dbl;
mod dbn;
mod diagram;
mod error;
mod format;
mod input;
#[cfg(feature = "json")]
mod json;
mod little_golem;
mod moves;
mod name;
mod open_spiel;
mod pgn;
mod read;
mod reading;
mod recognise;
pub mod rows;
#[cfg(feature = "json")]
pub mod saved;
mod tags;
mod text;
mod text_file;
mod text_writer;
mod trmph;
mod warning;

pub use diagram::Diagram;
pub use error::{ReadError, ReadErrorKind, WriteError};
pub use format::Format;
pub use name::NameError;
pub use open_spiel::open_spiel_action;
pub use read::{Hints, ListedGame, read, read_all, recognise};
pub use reading::{Ending, Reading};
#[cfg(feature = "json")]
pub use saved::is_saved_game;
pub use text::{ParseError, ParseErrorKind};
pub use warning::Warning;
