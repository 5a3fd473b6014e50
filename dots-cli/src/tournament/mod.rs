//! Tournaments between built-in levels and outside programs.
//!
//! | Step | Modules |
//! |---|---|
//! | Who plays, and with what | [`player`], [`roster`], [`build`], [`time_control`], [`machine`] |
//! | Which games | [`settings`], [`schedule`], [`openings`] |
//! | Playing them | `runner`, `progress`, `referee`, `contestant`, [`log`]; [`solo`] for one player alone |
//! | Keeping them | [`journal`], [`archive`] |
//! | Counting them | [`results`] |

pub mod archive;
pub mod build;
mod contestant;
mod failure;
pub mod journal;
pub mod log;
pub mod machine;
pub mod openings;
pub mod player;
mod progress;
mod referee;
pub mod results;
pub mod roster;
mod runner;
pub mod schedule;
pub mod settings;
pub mod solo;
pub mod time_control;

use dots_engine::notation::saved::MatchSettings;
use dots_solver::Cancel;

#[cfg(unix)]
pub use self::contestant::guard;
use self::log::Logs;
use self::machine::Concurrency;
use self::openings::Openings;
use self::player::PlayerSpec;
use self::schedule::MatchShard;
use self::time_control::Timeouts;

/// A match that is ready to be played.
pub struct Tournament {
    pub settings: MatchSettings,
    /// Those of the settings' players who have not withdrawn, in the same order.
    pub players: Vec<PlayerSpec>,
    pub openings: Openings,
    pub shard: MatchShard,
    pub timeouts: Timeouts,
    pub concurrency: Concurrency,
    pub logs: Logs,
    /// Whether a player that cannot be started forfeits its games, instead of ending the match.
    pub keep_going: bool,
    /// Breaks off the running games: on Ctrl-C, an error or the SPRT's verdict.
    pub cancel: Cancel,
}
