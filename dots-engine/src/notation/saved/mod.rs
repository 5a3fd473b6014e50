//! The files in which `dots match` saves its games: one JSON object a line.
//!
//! A line holds either the settings of a match or one game. Both carry the match's id, so the lines of several
//! files can be joined and sorted freely. In version 1, every line held a game together with the settings.
//!
//! ```
//! use dots_engine::Player;
//! use dots_engine::notation::saved;
//!
//! let line = r#"{"version":2,"match":"5f1c","number":7,"pair":4,"players":["Ann","Bob"],"score":[0,1],
//!     "winner":2,"forfeit":null,"opening_lines":0,"game":"1x1 b1 b3 a2 c2"}"#;
//! let game = saved::parse_line(line)?.game.expect("the line holds a game");
//! assert_eq!((game.number, game.winner()), (7, Some(Player::Second)));
//! assert_eq!(game.players.second, "Bob");
//! # Ok::<(), saved::SavedError>(())
//! ```

mod game;
mod line;
mod pick;
mod settings;

pub use game::{Fault, FaultKind, MoveStats, SavedGame};
pub use line::{SavedError, SavedLine, game_line, parse_line, settings_line};
pub use pick::{game_number, is_saved_game};
pub(super) use pick::{is_present, read, read_all, write};
pub use settings::{EloModel, Entrant, MatchSettings, MatchStage, Sprt};
