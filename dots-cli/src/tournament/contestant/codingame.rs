//! A CodinGame bot as a contestant. The protocol covers one game, so each game starts the bot anew.

use std::time::Duration;

use dots_engine::notation::saved::{Fault, FaultKind};
use dots_engine::{Game, Player};

use super::{Contestant, PlayerSetup, Process, TimedMove, illegal, timed};
use crate::protocol::codingame;
use crate::protocol::ugi::Go;
use crate::tournament::failure::Failure;
use crate::tournament::openings::PortableRng;
use crate::tournament::player::PlayerCommand;

/// The protocol has no handshake, so a bot passes the check by staying alive this long without input.
const TRIAL_TIME: Duration = Duration::from_millis(200);

pub struct CodinGameBot<'a> {
    program: &'a PlayerCommand,
    setup: PlayerSetup<'a>,
    process: Option<Process>,
    has_moved: bool,
}

impl<'a> CodinGameBot<'a> {
    pub fn new(program: &'a PlayerCommand, setup: PlayerSetup<'a>) -> Self {
        Self { program, setup, process: None, has_moved: false }
    }
}

impl Contestant for CodinGameBot<'_> {
    fn check(&mut self) -> Result<Vec<String>, Failure> {
        match self.setup.start(self.program)?.receive(TRIAL_TIME, |_| None::<()>) {
            Ok(_) | Err(Failure::Fault(FaultKind::Stall | FaultKind::Flood, _)) => Ok(Vec::new()),
            Err(failure) => Err(self.setup.absence(failure)),
        }
    }

    fn begin_game(
        &mut self,
        game: &Game,
        seat: Player,
        _: &mut PortableRng,
    ) -> Result<Option<Fault>, Failure> {
        let process = self.process.insert(self.setup.start(self.program)?);
        process.send(codingame::introduction(game.position().size(), seat));
        self.has_moved = false;
        Ok(None)
    }

    fn choose(&mut self, game: &Game, go: &Go, _: &mut PortableRng) -> Result<TimedMove, Failure> {
        let is_first_turn = !std::mem::replace(&mut self.has_moved, true);
        let allowed =
            go.movetime.map(|time| if is_first_turn { time.max(codingame::FIRST_TURN) } else { time });
        let process = self.process.as_mut().expect("the game has begun");
        process.send(codingame::turn(game.position()));
        let (line, spent) = self.setup.await_move(process, allowed, |answer| {
            Some(codingame::parse_answer(answer, game.position().size()).map_err(|why| illegal(answer, why)))
        })?;
        Ok(TimedMove { line: line?, stats: timed(spent), charge: spent })
    }

    fn end_game(&mut self) {
        self.process = None;
    }
}
