//! One player, asked for single moves outside any match.

use dots_engine::notation::saved::Fault;
use dots_engine::{ByPlayer, Game, Line};
use dots_solver::Cancel;
use rand::SeedableRng;

use super::contestant::{Contestant, PlayerSetup, contestant, play_move};
use super::failure::Failure;
use super::log::Transcript;
use super::openings::PortableRng;
use super::player::PlayerSpec;
use super::time_control::{Clocks, Timeouts};
use crate::exit::bad_input;

/// A player's program runs until this is dropped.
pub struct SoloPlayer<'a> {
    spec: &'a PlayerSpec,
    contestant: Box<dyn Contestant + 'a>,
}

/// What came of asking for a move.
pub enum MoveOutcome {
    /// A legal line.
    Move(Line),
    /// What would have lost a game. The program is restarted for the next position.
    Fault(Fault),
    Cancelled,
}

impl<'a> SoloPlayer<'a> {
    /// Starts and checks the player as a match does. Also gives any warnings about its settings.
    pub fn start(
        spec: &'a PlayerSpec,
        timeouts: Timeouts,
        cancel: &'a Cancel,
    ) -> anyhow::Result<(Self, Vec<String>)> {
        let log = Transcript::default();
        let mut contestant = contestant(PlayerSetup { spec, timeouts, cancel, log, times_every_move: true });
        let warnings = match contestant.check() {
            Ok(warnings) => warnings,
            Err(Failure::BrokenOff) => Vec::new(),
            Err(fault @ Failure::Fault(..)) => return Err(bad_input(fault)),
            Err(failure) => return Err(failure.into()),
        };
        Ok((Self { spec, contestant }, warnings))
    }

    /// Asks for the mover's line as in a new game, with a full clock. The game must have a legal line.
    pub fn ask(&mut self, game: &Game, seed: u64) -> anyhow::Result<MoveOutcome> {
        self.spec.check(game).map_err(bad_input)?;
        let (mover, mut rng) = (game.position().to_move(), PortableRng::seed_from_u64(seed));
        let go = Clocks(ByPlayer::from_fn(|_| self.spec.control)).go(mover);
        let ready = self.contestant.begin_game(game, mover, &mut rng);
        let answer = ready.and_then(|_| play_move(&mut *self.contestant, &mut game.clone(), &go, &mut rng));
        self.contestant.end_game();
        match answer {
            Ok(answer) => Ok(MoveOutcome::Move(answer.line)),
            Err(Failure::Fault(reason, detail)) => {
                self.contestant.dismiss();
                Ok(MoveOutcome::Fault(Fault { player: mover, reason, detail }))
            }
            Err(Failure::BrokenOff) => Ok(MoveOutcome::Cancelled),
            Err(failure) => Err(failure.into()),
        }
    }
}
