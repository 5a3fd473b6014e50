//! A UGI engine as a contestant. One process plays game after game, until it commits a fault.

use std::fmt::Display;
use std::time::{Duration, Instant};

use dots_engine::notation::saved::{Fault, FaultKind, MoveStats};
use dots_engine::{Game, Player};
use rand::RngExt;

use super::{Contestant, PlayerSetup, Process, TimedMove, illegal, timed};
use crate::message::note;
use crate::protocol::reply::{EngineOption, UgiReply};
use crate::protocol::ugi::{self, Go, SEED_OPTION};
use crate::tournament::failure::Failure;
use crate::tournament::openings::PortableRng;
use crate::tournament::player::PlayerCommand;

/// How long an engine gets to exit after `quit`, so that it can save what it has learned.
const QUIT_TIME: Duration = Duration::from_secs(5);
/// The same for an engine that has stopped answering, or has ignored `quit` before.
const SHORT_QUIT_TIME: Duration = Duration::from_millis(100);
/// How long an engine that is broken off in a search gets to show that it has heard `stop`.
const STOP_TIME: Duration = Duration::from_secs(1);

pub struct UgiEngine<'a> {
    program: &'a PlayerCommand,
    setup: PlayerSetup<'a>,
    process: Option<Process>,
    declared: Vec<EngineOption>,
    /// When the running process was sent `quit`.
    quit_sent: Option<Instant>,
    ignores_quit: bool,
}

fn set_option(process: &mut Process, name: &str, value: impl Display) {
    process.send(format_args!("setoption name {name} value {value}"));
}

impl<'a> UgiEngine<'a> {
    pub fn new(program: &'a PlayerCommand, setup: PlayerSetup<'a>) -> Self {
        Self { program, setup, process: None, declared: Vec::new(), quit_sent: None, ignores_quit: false }
    }

    fn declared(&self, name: &str) -> Option<&EngineOption> {
        self.declared.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// An option that the engine has and the user has left to the runner.
    fn unset(&self, name: &str) -> Option<&EngineOption> {
        let is_set = self.setup.spec.options.iter().any(|(set, _)| set.eq_ignore_ascii_case(name));
        self.declared(name).filter(|_| !is_set)
    }

    /// Sends a command and waits for the reply that ends its answer. `take` gets the replies before that.
    fn exchange(
        &self,
        process: &mut Process,
        (command, last): (&str, UgiReply),
        mut take: impl FnMut(UgiReply),
    ) -> Result<(), Failure> {
        process.send(command);
        let answer = process.receive(self.setup.timeouts.startup_time, |line| {
            let reply = UgiReply::parse(line)?;
            let is_last = reply == last;
            take(reply);
            is_last.then_some(())
        });
        let explain = |kind, detail| match kind {
            FaultKind::Stall => (kind, format!("{detail} to {command}; does it flush its output?")),
            _ => (kind, detail),
        };
        answer.map(drop).map_err(|failure| failure.map_fault(explain))
    }

    /// Starts the engine and sets its options. Also gives the errors that it reported meanwhile.
    fn launch(&mut self) -> Result<(Process, Vec<String>), Failure> {
        let (mut process, mut declared) = (self.setup.start(self.program)?, Vec::new());
        let handshake = self.exchange(&mut process, ("ugi", UgiReply::UgiOk), |reply| {
            if let UgiReply::Option(option) = reply {
                declared.push(option);
            }
        });
        self.declared = declared;
        let errors = handshake.and_then(|()| self.configure(&mut process));
        Ok((process, errors.map_err(|failure| self.setup.absence(failure))?))
    }

    fn configure(&self, process: &mut Process) -> Result<Vec<String>, Failure> {
        let spec = self.setup.spec;
        let shares =
            [("Threads", spec.resources.threads.get() as u64), ("Hash", spec.resources.memory >> 20)];
        for (name, share) in shares {
            if let Some(option) = self.unset(name) {
                option.nearest(share.max(1)).inspect(|value| set_option(process, &option.name, value));
            }
        }
        for (name, value) in &spec.options {
            if let Some(Err(why)) = self.declared(name).map(|option| option.check(value)) {
                return Err(Failure::Fault(FaultKind::Absence, why));
            }
            set_option(process, name, value);
        }
        let mut errors = Vec::new();
        self.exchange(process, ("isready", UgiReply::ReadyOk), |reply| {
            if let UgiReply::Error(text) = reply {
                errors.push(text);
            }
        })?;
        errors.truncate(spec.options.len());
        Ok(errors)
    }

    fn new_game(&mut self, mut process: Process, seed: u32) -> Result<(), Failure> {
        if let Some(option) = self.unset(SEED_OPTION) {
            option.wrapped(seed.into()).inspect(|value| set_option(&mut process, &option.name, value));
        }
        process.send("uginewgame");
        let ready = self.exchange(&mut process, ("isready", UgiReply::ReadyOk), drop);
        self.process = (!matches!(ready, Err(Failure::Fault(..)))).then_some(process);
        ready
    }
}

impl Contestant for UgiEngine<'_> {
    fn check(&mut self) -> Result<Vec<String>, Failure> {
        let (process, errors) = self.launch()?;
        self.process = Some(process);
        let spec = self.setup.spec;
        let unknown = spec.options.iter().filter(|(name, _)| self.declared(name).is_none());
        let unknown = unknown.map(|(name, _)| format!("{} declares no option {name:?}", spec.name));
        let errors = errors.iter().map(|text| format!("{} answered its options with {text:?}", spec.name));
        Ok(unknown.chain(errors).collect())
    }

    fn begin_game(
        &mut self,
        _: &Game,
        seat: Player,
        rng: &mut PortableRng,
    ) -> Result<Option<Fault>, Failure> {
        let seed = rng.random_range(1..=i32::MAX.cast_unsigned());
        // An engine that fails between games has lost nothing yet, so it gets a fresh start.
        let fault = match self.process.take().map(|process| self.new_game(process, seed)) {
            None => None,
            Some(Err(Failure::Fault(reason, detail))) => Some(Fault { player: seat, reason, detail }),
            Some(result) => return result.map(|()| None),
        };
        let (fresh, _) = self.launch()?;
        self.new_game(fresh, seed).map(|()| fault)
    }

    fn choose(&mut self, game: &Game, go: &Go, _: &mut PortableRng) -> Result<TimedMove, Failure> {
        let process = self.process.as_mut().expect("the game has begun");
        process.send(ugi::position_command(game));
        process.send(go);
        let allowed = go.movetime.or(go.clock[game.position().to_move()]);
        let (mut last_nodes, mut last_score) = (None, None);
        let (answer, spent) = self.setup.await_move(process, allowed, |line| {
            match UgiReply::parse(line)? {
                UgiReply::BestMove(answer) => return Some(answer),
                UgiReply::Info { nodes, score } => {
                    (last_nodes, last_score) = (nodes.or(last_nodes), score.or(last_score));
                }
                _ => {}
            }
            None
        })?;
        let line = answer.parse().map_err(|why| illegal(&answer, why))?;
        Ok(TimedMove {
            line,
            stats: MoveStats { nodes: last_nodes, score: last_score, ..timed(spent) },
            charge: spent,
        })
    }

    fn ask_to_quit(&mut self) {
        if let Some(process) = self.process.as_mut().filter(|_| self.quit_sent.is_none()) {
            process.send(if process.owes_answer() { "stop\nquit" } else { "quit" });
            process.close_input();
            self.quit_sent = Some(Instant::now());
        }
    }

    fn dismiss(&mut self) {
        self.ask_to_quit();
        let Some((mut process, quit_sent)) = self.process.take().zip(self.quit_sent.take()) else { return };
        let is_broken_off = self.setup.cancel.is_cancelled();
        let is_listening =
            !process.owes_answer() || (is_broken_off && process.writes_by(quit_sent + STOP_TIME));
        if !is_listening || self.ignores_quit {
            process.exits_by(quit_sent + SHORT_QUIT_TIME);
        } else if !process.exits_by(quit_sent + QUIT_TIME) {
            self.ignores_quit = true;
            note(&format!(
                "{} was killed, as it had not exited {QUIT_TIME:?} after quit",
                self.setup.spec.name
            ));
        }
    }
}

impl Drop for UgiEngine<'_> {
    fn drop(&mut self) {
        self.dismiss();
    }
}
