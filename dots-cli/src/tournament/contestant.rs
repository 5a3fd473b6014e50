//! A player at the board: a built-in level, or a program behind one of the two protocols.

use std::time::Duration;

use dots_engine::{Game, Line, Player};
use dots_solver::bots::Bot;
use dots_solver::{Cancel, Limits};
use rand::RngExt;

use super::control::Patience;
use super::fault::Fault;
use super::player::{Kind, PlayerSpec};
use super::process::Process;
use super::schedule::Chance;
use crate::protocol::codingame;
use crate::protocol::saved::Reason;
use crate::protocol::ugi::{self, Go, Reply, SEED_OPTION};

/// The CodinGame protocol has no handshake, so a bot shows up by staying alive this long without input.
const CODINGAME_TRIAL: Duration = Duration::from_millis(200);

/// What every contestant is told of the event.
#[derive(Clone, Copy)]
pub struct Venue<'a> {
    pub patience: Patience,
    pub cancel: &'a Cancel,
}

pub trait Contestant: Send {
    /// Shows that the player can play at all, and gives any warnings about its settings.
    fn show_up(&mut self) -> Result<Vec<String>, Fault> {
        Ok(Vec::new())
    }

    fn begin_game(&mut self, game: &Game, seat: Player, chance: &mut Chance) -> Result<(), Fault>;

    /// The least time that the next move is allowed, whatever the control.
    fn least_time(&self) -> Duration {
        Duration::ZERO
    }

    /// The player's line, not yet checked. A program is waited for no longer than `wait`.
    fn choose(&mut self, game: &Game, go: &Go, wait: Duration, chance: &mut Chance) -> Result<Line, Fault>;

    /// Frees what the player holds only for one game.
    fn end_game(&mut self) {}

    /// Ends the player's program. The next game starts it again.
    fn dismiss(&mut self) {}
}

/// Nothing is started until the contestant is needed.
pub fn contestant<'a>(spec: &'a PlayerSpec, venue: Venue<'a>) -> Box<dyn Contestant + 'a> {
    match &spec.kind {
        &Kind::BuiltIn(level) => Box::new(BuiltIn {
            make: move || level.bot(spec.resources),
            bot: None,
            limits: Limits::none().with_cancel(venue.cancel.clone()),
        }),
        Kind::Ugi(command) => Box::new(Ugi { command, spec, venue, process: None, offers: Vec::new() }),
        Kind::CodinGame(command) => Box::new(CodinGame { command, venue, process: None, has_moved: false }),
    }
}

fn illegal(answer: &str, why: impl std::fmt::Display) -> Fault {
    Fault::Forfeit(Reason::Illegal, format!("answered {:?}: {why}", ugi::excerpt(answer)))
}

/// Gets a fresh bot for each game: what a table remembers would make a game depend on those before it.
struct BuiltIn<F> {
    make: F,
    bot: Option<Box<dyn Bot>>,
    limits: Limits<'static>,
}

impl<F: Fn() -> Box<dyn Bot> + Send> Contestant for BuiltIn<F> {
    fn begin_game(&mut self, _: &Game, _: Player, _: &mut Chance) -> Result<(), Fault> {
        self.bot = Some((self.make)());
        Ok(())
    }

    fn choose(&mut self, game: &Game, go: &Go, _: Duration, chance: &mut Chance) -> Result<Line, Fault> {
        (self.limits.time, self.limits.nodes) = (go.movetime.or(go.time_on_clock(game.position())), go.nodes);
        let choice = self.bot.as_mut().and_then(|bot| bot.choose(game, &self.limits, chance));
        choice.map(|choice| choice.line).ok_or_else(|| illegal("", "no line"))
    }

    fn end_game(&mut self) {
        self.bot = None;
    }
}

struct Ugi<'a> {
    command: &'a [String],
    spec: &'a PlayerSpec,
    venue: Venue<'a>,
    process: Option<Process>,
    /// The options that the engine declared, with their largest values.
    offers: Vec<(String, Option<u64>)>,
}

fn set_option(process: &mut Process, name: &str, value: impl std::fmt::Display) {
    process.send(format_args!("setoption name {name} value {value}"));
}

fn await_ready(process: &mut Process, venue: Venue) -> Result<(), Fault> {
    process.send("isready");
    process.receive(venue.patience.startup_time, |line| (Reply::parse(line)? == Reply::ReadyOk).then_some(()))
}

impl Ugi<'_> {
    fn offer(&self, name: &str) -> Option<&(String, Option<u64>)> {
        self.offers.iter().find(|(offered, _)| offered.eq_ignore_ascii_case(name))
    }

    /// An option that the engine has and the user has left to us.
    fn open_offer(&self, name: &str) -> Option<&(String, Option<u64>)> {
        self.offer(name).filter(|_| !self.spec.options.iter().any(|(set, _)| set.eq_ignore_ascii_case(name)))
    }

    fn launch(&mut self) -> Result<Process, Fault> {
        let mut process = Process::spawn(self.command, Some("quit"), self.venue.cancel)?;
        process.send("ugi");
        self.offers.clear();
        let handshake = process.receive(self.venue.patience.startup_time, |line| match Reply::parse(line)? {
            Reply::Option { name, max } => {
                self.offers.push((name, max));
                None
            }
            reply => (reply == Reply::UgiOk).then_some(()),
        });
        handshake.map_err(Fault::into_absence)?;
        let resources = self.spec.resources;
        for (name, share) in [("Threads", resources.threads.get() as u64), ("Hash", resources.memory >> 20)] {
            if let Some((name, max)) = self.open_offer(name) {
                set_option(&mut process, name, share.min(max.unwrap_or(share)).max(1));
            }
        }
        self.spec.options.iter().for_each(|(name, value)| set_option(&mut process, name, value));
        await_ready(&mut process, self.venue).map_err(Fault::into_absence)?;
        Ok(process)
    }

    fn new_game(&mut self, mut process: Process, seed: u32) -> Result<(), Fault> {
        if let Some((name, _)) = self.open_offer(SEED_OPTION) {
            set_option(&mut process, name, seed);
        }
        process.send("uginewgame");
        await_ready(&mut process, self.venue)?;
        self.process = Some(process);
        Ok(())
    }
}

impl Contestant for Ugi<'_> {
    fn show_up(&mut self) -> Result<Vec<String>, Fault> {
        self.process = Some(self.launch()?);
        let unknown = self.spec.options.iter().filter(|(name, _)| self.offer(name).is_none());
        Ok(unknown.map(|(name, _)| format!("{} declares no option {name:?}", self.spec.name)).collect())
    }

    fn begin_game(&mut self, _: &Game, _: Player, chance: &mut Chance) -> Result<(), Fault> {
        let seed = chance.random_range(1..=i32::MAX.cast_unsigned());
        match self.process.take().map(|process| self.new_game(process, seed)) {
            // An engine that failed after its last game ended has lost nothing yet.
            None | Some(Err(Fault::Forfeit(..))) => {
                self.launch().and_then(|fresh| self.new_game(fresh, seed))
            }
            Some(result) => result,
        }
    }

    fn choose(&mut self, game: &Game, go: &Go, wait: Duration, _: &mut Chance) -> Result<Line, Fault> {
        let process = self.process.as_mut().expect("the game has begun");
        process.send(ugi::position_command(game));
        process.send(go);
        let answer = process.receive(wait, |line| match Reply::parse(line)? {
            Reply::BestMove(answer) => Some(answer),
            _ => None,
        })?;
        answer.parse().map_err(|why| illegal(&answer, why))
    }

    fn dismiss(&mut self) {
        self.process = None;
    }
}

/// The protocol covers one game, so each game starts the bot anew.
struct CodinGame<'a> {
    command: &'a [String],
    venue: Venue<'a>,
    process: Option<Process>,
    has_moved: bool,
}

impl Contestant for CodinGame<'_> {
    fn show_up(&mut self) -> Result<Vec<String>, Fault> {
        let mut process = Process::spawn(self.command, None, self.venue.cancel)?;
        match process.receive(CODINGAME_TRIAL, |_| None) {
            Err(Fault::Forfeit(Reason::Stall | Reason::Flood, _)) => Ok(Vec::new()),
            other => other.map_err(Fault::into_absence),
        }
    }

    fn begin_game(&mut self, game: &Game, seat: Player, _: &mut Chance) -> Result<(), Fault> {
        let process = self.process.insert(Process::spawn(self.command, None, self.venue.cancel)?);
        process.send(codingame::introduction(game.position().size(), seat));
        self.has_moved = false;
        Ok(())
    }

    fn least_time(&self) -> Duration {
        if self.has_moved { Duration::ZERO } else { codingame::FIRST_TURN }
    }

    fn choose(&mut self, game: &Game, _: &Go, wait: Duration, _: &mut Chance) -> Result<Line, Fault> {
        self.has_moved = true;
        let process = self.process.as_mut().expect("the game has begun");
        process.send(codingame::turn(game.position()));
        process.receive(wait, |answer| {
            Some(codingame::parse_answer(answer, game.position().size()).map_err(|why| illegal(answer, why)))
        })?
    }

    fn end_game(&mut self) {
        self.process = None;
    }
}
