//! A player at the board: a built-in level, or a program behind one of the two protocols.

mod built_in;
mod codingame;
#[cfg(unix)]
mod cpu_times;
#[cfg(unix)]
pub mod guard;
#[cfg_attr(not(unix), path = "no_process.rs")]
mod process;
#[cfg(unix)]
mod stopwatch;
mod ugi;

use std::time::Duration;

use dots_engine::notation::saved::{Fault, FaultKind, MoveStats};
use dots_engine::{Game, Line, Player};
use dots_solver::Cancel;

use self::process::Process;
use super::failure::Failure;
use super::log::Transcript;
use super::openings::PortableRng;
use super::player::{PlayerCommand, PlayerKind, PlayerSpec};
use super::time_control::Timeouts;
use crate::protocol::ugi::{Go, excerpt};

/// What a contestant needs to play.
pub struct PlayerSetup<'a> {
    pub spec: &'a PlayerSpec,
    pub timeouts: Timeouts,
    pub cancel: &'a Cancel,
    pub log: Transcript,
    /// Whether levels are timed even under a node limit. Reading the time costs more than a simple level's move.
    pub times_every_move: bool,
}

/// A player's move, not yet checked against the rules.
pub struct TimedMove {
    pub line: Line,
    pub stats: MoveStats,
    /// The time to take off the player's clock.
    pub charge: Duration,
}

pub trait Contestant: Send {
    /// Shows that the player can be started with its settings, and gives any warnings about them.
    fn check(&mut self) -> Result<Vec<String>, Failure> {
        Ok(Vec::new())
    }

    /// Gets ready for a game. If that took a restart, gives the fault that made it necessary.
    fn begin_game(
        &mut self,
        game: &Game,
        seat: Player,
        rng: &mut PortableRng,
    ) -> Result<Option<Fault>, Failure>;

    fn choose(&mut self, game: &Game, go: &Go, rng: &mut PortableRng) -> Result<TimedMove, Failure>;

    /// Frees what the player holds only for one game.
    fn end_game(&mut self) {}

    /// Asks the player's program to exit, so that several can do so at once before each is dismissed.
    fn ask_to_quit(&mut self) {}

    /// Ends the player's program. The next game starts it again.
    fn dismiss(&mut self) {}
}

/// Nothing is started until the contestant is needed.
pub fn contestant<'a>(setup: PlayerSetup<'a>) -> Box<dyn Contestant + 'a> {
    match &setup.spec.kind {
        PlayerKind::BuiltIn(level) => Box::new(built_in::BuiltIn::new(*level, &setup)),
        PlayerKind::Ugi(program) => Box::new(ugi::UgiEngine::new(program, setup)),
        PlayerKind::CodinGame(program) => Box::new(codingame::CodinGameBot::new(program, setup)),
    }
}

/// Asks a contestant for a move and plays it.
pub fn play_move(
    contestant: &mut dyn Contestant,
    game: &mut Game,
    go: &Go,
    rng: &mut PortableRng,
) -> Result<TimedMove, Failure> {
    let answer = contestant.choose(game, go, rng)?;
    game.play(answer.line).map_err(|why| Failure::Fault(FaultKind::Illegal, why.to_string()))?;
    Ok(answer)
}

fn illegal(answer: &str, why: impl std::fmt::Display) -> Failure {
    Failure::Fault(FaultKind::Illegal, format!("answered {:?}: {why}", excerpt(answer)))
}

fn timed(time: Duration) -> MoveStats {
    MoveStats { time_ms: time.as_millis() as u64, ..MoveStats::default() }
}

impl PlayerSetup<'_> {
    fn start(&self, program: &PlayerCommand) -> Result<Process, Failure> {
        let started = if self.spec.build.is_program_replaced() {
            Err(Failure::Fault(FaultKind::Absence, "the program was replaced during the match".into()))
        } else {
            Process::spawn(program, self.spec.resources.threads, self.cancel, self.log.clone())
        };
        started.map_err(|failure| self.absence(failure))
    }

    /// Words a fault of a program that is still starting.
    fn absence(&self, failure: Failure) -> Failure {
        failure
            .map_fault(|_, detail| (FaultKind::Absence, format!("cannot start {}: {detail}", self.spec.text)))
    }

    /// Waits for a move that may take the time `allowed`, if it has a time limit, and tells how long it took.
    fn await_move<T>(
        &self,
        process: &mut Process,
        allowed: Option<Duration>,
        pick: impl FnMut(&str) -> Option<T>,
    ) -> Result<(T, Duration), Failure> {
        let wait = allowed.map_or(self.timeouts.stall_time, |time| time + self.timeouts.time_margin);
        process.receive(wait, pick).map_err(|failure| {
            failure.map_fault(|kind, detail| match allowed {
                Some(allowed) if kind == FaultKind::Stall => {
                    let (allowed, wait) = (allowed.as_millis(), wait.as_millis());
                    (FaultKind::Timeout, format!("had {allowed}ms, and no move after {wait}ms"))
                }
                _ => (kind, detail),
            })
        })
    }
}
