//! Plays games one at a time: keeps the clocks, checks every line and decides forfeits.

use std::time::{Duration, Instant};

use dots_engine::{ByPlayer, Game, Player};

use super::Tournament;
use super::contestant::{Contestant, Venue, contestant};
use super::control::Control;
use super::fault::Fault;
use super::schedule::Chance;
use crate::exit::bad_input;
use crate::protocol::saved::{Forfeit, Played, Reason};
use crate::protocol::ugi::Go;

/// Has its own instance of every player.
pub struct Referee<'a> {
    tournament: &'a Tournament,
    venue: Venue<'a>,
    contestants: Vec<Box<dyn Contestant + 'a>>,
}

impl<'a> Referee<'a> {
    pub fn new(tournament: &'a Tournament) -> Self {
        let venue = Venue { patience: tournament.patience, cancel: &tournament.cancel };
        let contestants = tournament.players.iter().map(|spec| contestant(spec, venue)).collect();
        Self { tournament, venue, contestants }
    }

    fn absent(&self, player: usize, cause: anyhow::Error) -> anyhow::Error {
        cause.context(format!("cannot start {}", self.tournament.players[player].text))
    }

    /// Starts every program once, so that a missing one is found before any game. Gives warnings.
    pub fn call_roll(&mut self) -> anyhow::Result<Vec<String>> {
        let mut warnings = Vec::new();
        for player in 0..self.contestants.len() {
            match self.contestants[player].show_up() {
                Ok(more) => warnings.extend(more),
                Err(Fault::Absent(cause)) => return Err(bad_input(self.absent(player, cause))),
                Err(_) => break,
            }
            self.make_room(&[0, 1]);
        }
        Ok(warnings)
    }

    fn make_room(&mut self, needed: &[usize; 2]) {
        if !self.tournament.load.keep_idle {
            let idle = self.contestants.iter_mut().enumerate().filter(|(player, _)| !needed.contains(player));
            idle.for_each(|(_, contestant)| contestant.dismiss());
        }
    }

    /// Plays a game of the schedule. Gives `None` if it was broken off.
    pub fn play(&mut self, number: u64) -> anyhow::Result<Option<Played>> {
        let Tournament { event, schedule, .. } = self.tournament;
        let seats = event.seats(number);
        self.make_room(&seats.into());
        let (mut game, mut throws) = schedule.opening(number / 2 / event.pairings());
        let opening_lines = game.lines().count();
        let ending = self.play_out(&mut game, seats, &mut throws, &mut schedule.choices(number));
        seats.map(|player| self.contestants[player].end_game());
        let forfeit = match ending {
            Ok(()) => None,
            Err((_, Fault::BrokenOff)) => return Ok(None),
            Err((seat, Fault::Absent(cause))) => return Err(self.absent(seats[seat], cause)),
            Err((seat, Fault::Forfeit(reason, detail))) => {
                self.contestants[seats[seat]].dismiss();
                Some(Forfeit { player: seat, reason, detail })
            }
        };
        Ok(Some(Played { number, game, opening_lines, forfeit }))
    }

    fn play_out(
        &mut self,
        game: &mut Game,
        seats: ByPlayer<usize>,
        throws: &mut Chance,
        choices: &mut Chance,
    ) -> Result<(), (Player, Fault)> {
        for seat in Player::BOTH {
            self.contestants[seats[seat]].begin_game(game, seat, choices).map_err(|fault| (seat, fault))?;
        }
        let mut clocks = Clocks(seats.map(|player| self.tournament.players[player].control));
        while !game.position().is_over() {
            game.throw_until_playable(throws);
            let mover = game.position().to_move();
            self.take_turn(game, seats[mover], &mut clocks, choices).map_err(|fault| (mover, fault))?;
        }
        Ok(())
    }

    fn take_turn(
        &mut self,
        game: &mut Game,
        player: usize,
        clocks: &mut Clocks,
        choices: &mut Chance,
    ) -> Result<(), Fault> {
        let (mover, contestant) = (game.position().to_move(), &mut self.contestants[player]);
        let (go, patience) = (clocks.go(mover), self.venue.patience);
        let allowed = go.movetime.or(go.clock[mover]).map(|time| time.max(contestant.least_time()));
        let wait = allowed.map_or(patience.stall_time, |time| time + patience.time_margin);
        // Reading the time costs more than a simple level's move, so it is left out where nothing needs it.
        let timing = allowed.map(|allowed| (allowed, Instant::now()));
        let answer = contestant.choose(game, &go, wait, choices);
        // A search that was cancelled has not given its real answer.
        if self.venue.cancel.is_cancelled() {
            return Err(Fault::BrokenOff);
        }
        if let Some((allowed, started)) = timing {
            let spent = started.elapsed();
            if spent > wait && matches!(answer, Ok(_) | Err(Fault::Forfeit(Reason::Stall, _))) {
                let detail =
                    format!("had {}ms, and no move after {}ms", allowed.as_millis(), spent.as_millis());
                return Err(Fault::Forfeit(Reason::Timeout, detail));
            }
            clocks.charge(mover, spent);
        }
        game.play(answer?).map(drop).map_err(|why| Fault::Forfeit(Reason::Illegal, why.to_string()))
    }
}

struct Clocks(ByPlayer<Control>);

impl Clocks {
    fn go(&self, mover: Player) -> Go {
        match self.0[mover] {
            Control::MoveTime(time) => Go { movetime: Some(time), ..Go::default() },
            Control::Nodes(nodes) => Go { nodes: Some(nodes), ..Go::default() },
            Control::Clock { base, increment } => {
                // Engines expect both clocks, so an opponent without one is shown with the mover's.
                let clocks = self.0.map(|control| match control {
                    Control::Clock { base, increment } => (Some(base), increment),
                    _ => (Some(base), increment),
                });
                Go {
                    clock: clocks.map(|clock| clock.0),
                    increment: clocks.map(|clock| clock.1),
                    ..Go::default()
                }
            }
        }
    }

    /// An overrun within the margin empties the clock, and the increment is still earned.
    fn charge(&mut self, mover: Player, spent: Duration) {
        if let Control::Clock { base, increment } = &mut self.0[mover] {
            *base = base.saturating_sub(spent) + *increment;
        }
    }
}
