//! Tournaments between built-in levels and outside programs.
//!
//! | Step | Modules |
//! |---|---|
//! | Who plays, and with what | [`player`], [`control`], [`machine`] |
//! | Which games | [`schedule`] |
//! | Playing them | `runner`, `referee`, `contestant`, `process`, `guard` |
//! | Keeping them | [`journal`] |
//! | Counting them | [`standings`], [`sprt`], `elo`, [`summary`], `tables` |

mod contestant;
pub mod control;
mod elo;
mod fault;
#[cfg(unix)]
pub mod guard;
pub mod journal;
pub mod machine;
pub mod player;
#[cfg_attr(not(unix), path = "no_process.rs")]
mod process;
mod referee;
mod runner;
pub mod schedule;
pub mod sprt;
pub mod standings;
pub mod summary;
mod tables;

use dots_solver::Cancel;

use self::control::Patience;
use self::machine::Load;
use self::player::PlayerSpec;
use self::schedule::{Schedule, Shard};
use crate::protocol::saved::Event;

/// All that is settled before the first game.
pub struct Tournament {
    pub event: Event,
    pub players: Vec<PlayerSpec>,
    pub schedule: Schedule,
    pub shard: Shard,
    pub patience: Patience,
    pub load: Load,
    /// Breaks off the running games: on Ctrl-C, an error or the SPRT's verdict.
    pub cancel: Cancel,
}
