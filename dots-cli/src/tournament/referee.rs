//! Plays games one at a time: keeps the clocks, checks every line and decides forfeits.

use dots_engine::notation::saved::{Fault, FaultKind, SavedGame};
use dots_engine::{ByPlayer, Game, Player};
use rayon::prelude::*;

use super::Tournament;
use super::contestant::{Contestant, PlayerSetup, contestant, play_move};
use super::failure::Failure;
use super::log::Transcript;
use super::openings::PortableRng;
use super::schedule::ScheduledGame;
use super::time_control::Clocks;

/// A program that fails to start this often in a row is not tried again, since each try may take the whole wait.
const MOST_FAILED_STARTS: u8 = 3;

/// Has its own instance of every player.
pub struct Referee<'a> {
    tournament: &'a Tournament,
    contestants: Vec<Box<dyn Contestant + 'a>>,
    logs: Vec<Transcript>,
    /// For each player, how often in a row it could not be started, and the last reason.
    failed_starts: Vec<(u8, String)>,
    keeps_stats: bool,
}

/// What the check of the entrants found.
#[derive(Default)]
pub struct EntryCheck {
    /// For each player, why it cannot play.
    pub defects: Vec<Option<String>>,
    pub warnings: Vec<String>,
}

impl<'a> Referee<'a> {
    /// With `keeps_stats`, games hold the figures of each move.
    pub fn new(tournament: &'a Tournament, keeps_stats: bool) -> Self {
        let Tournament { players, timeouts, cancel, .. } = tournament;
        let logs: Vec<_> = players.iter().map(|spec| tournament.logs.transcript(spec)).collect();
        let contestants = players.iter().zip(logs.clone()).map(|(spec, log)| {
            contestant(PlayerSetup { spec, timeouts: *timeouts, cancel, log, times_every_move: keeps_stats })
        });
        let failed_starts = vec![Default::default(); players.len()];
        Self { tournament, contestants: contestants.collect(), logs, failed_starts, keeps_stats }
    }

    /// Starts every program once, so that all broken ones are known before any game.
    pub fn check_entrants(&mut self) -> anyhow::Result<EntryCheck> {
        let Tournament { concurrency, cancel, .. } = self.tournament;
        let checks =
            self.contestants.par_iter_mut().with_max_len(1).enumerate().map(|(player, contestant)| {
                let result = if cancel.is_cancelled() { Err(Failure::BrokenOff) } else { contestant.check() };
                // The first two players have the first game.
                if !concurrency.keep_idle && player > 1 {
                    contestant.dismiss();
                }
                result
            });
        let mut found = EntryCheck::default();
        for (result, log) in checks.collect::<Vec<_>>().into_iter().zip(&self.logs) {
            let mut defect = None;
            match result {
                Ok(warnings) => found.warnings.extend(warnings),
                Err(Failure::Fault(_, detail)) => log.remark(defect.insert(detail)),
                Err(Failure::BrokenOff) => {}
                Err(failure) => return Err(failure.into()),
            }
            found.defects.push(defect);
        }
        Ok(found)
    }

    /// Plays a game, which a player with a defect forfeits at once. Gives `None` if it was broken off.
    pub fn play(
        &mut self,
        scheduled: ScheduledGame,
        defects: &[Option<String>],
    ) -> anyhow::Result<Option<SavedGame>> {
        let ScheduledGame { number, round, seats } = scheduled;
        let Tournament { openings, players, concurrency, .. } = self.tournament;
        if !concurrency.keep_idle {
            self.dismiss_all_but(&<[_; 2]>::from(seats));
        }
        let (opening, mut throws) = openings.of_round(round);
        let mut saved = SavedGame::new(number, seats.map(|player| players[player].name.clone()), opening);
        let mut choices = openings.choices(number);
        let mut failures = Vec::new();
        for seat in Player::BOTH {
            self.logs[seats[seat]].begin_game(number);
            let ready = match &defects[seats[seat]] {
                Some(defect) => Err(Failure::Fault(FaultKind::Absence, defect.clone())),
                None => self.begin_game(seats[seat], &saved.game, seat, &mut choices),
            };
            match ready {
                Ok(restart) => saved.restarts.extend(restart),
                Err(failure) => failures.push((seat, failure)),
            }
        }
        if failures.is_empty() {
            failures.extend(self.play_out(&mut saved, seats, &mut throws, &mut choices).err());
        }
        seats.map(|player| self.contestants[player].end_game());
        self.settle(saved, seats, failures)
    }

    fn begin_game(
        &mut self,
        player: usize,
        game: &Game,
        seat: Player,
        choices: &mut PortableRng,
    ) -> Result<Option<Fault>, Failure> {
        let (count, why) = &mut self.failed_starts[player];
        if *count == MOST_FAILED_STARTS {
            return Err(Failure::Fault(FaultKind::Absence, why.clone()));
        }
        let ready = self.contestants[player].begin_game(game, seat, choices);
        match &ready {
            Err(Failure::Fault(FaultKind::Absence, detail)) => (*count, *why) = (*count + 1, detail.clone()),
            _ => *count = 0,
        }
        ready
    }

    fn play_out(
        &mut self,
        saved: &mut SavedGame,
        seats: ByPlayer<usize>,
        throws: &mut PortableRng,
        choices: &mut PortableRng,
    ) -> Result<(), (Player, Failure)> {
        let mut clocks = Clocks(seats.map(|player| self.tournament.players[player].control));
        let SavedGame { game, moves, .. } = saved;
        while !game.position().is_over() {
            game.throw_until_playable(throws);
            let mover = game.position().to_move();
            let answer = play_move(&mut *self.contestants[seats[mover]], game, &clocks.go(mover), choices);
            let answer = answer.map_err(|failure| (mover, failure))?;
            clocks.charge(mover, answer.charge);
            moves.extend(self.keeps_stats.then_some(answer.stats));
        }
        Ok(())
    }

    /// Turns the players' faults into forfeits.
    fn settle(
        &mut self,
        mut saved: SavedGame,
        seats: ByPlayer<usize>,
        failures: Vec<(Player, Failure)>,
    ) -> anyhow::Result<Option<SavedGame>> {
        for (seat, failure) in failures {
            let (reason, detail) = match failure {
                Failure::BrokenOff => return Ok(None),
                Failure::Fault(FaultKind::Absence, detail) if !self.tournament.keep_going => {
                    anyhow::bail!("{detail}; with --keep-going it would forfeit instead")
                }
                Failure::Fault(reason, detail) => (reason, detail),
                Failure::Runner(_) => return Err(failure.into()),
            };
            let free_place =
                if saved.forfeit.is_none() { &mut saved.forfeit } else { &mut saved.second_forfeit };
            *free_place = Some(Fault { player: seat, reason, detail });
        }
        for Fault { player, reason, detail } in saved.restarts.iter().chain(saved.forfeits()) {
            self.logs[seats[*player]].remark(&format!("{reason}: {detail}"));
        }
        saved.forfeits().for_each(|fault| self.contestants[seats[fault.player]].dismiss());
        Ok(Some(saved))
    }

    fn dismiss_all_but(&mut self, needed: &[usize]) {
        let idle = || (0..self.tournament.players.len()).filter(|player| !needed.contains(player));
        idle().for_each(|player| self.contestants[player].ask_to_quit());
        idle().for_each(|player| self.contestants[player].dismiss());
    }
}

impl Drop for Referee<'_> {
    fn drop(&mut self) {
        self.dismiss_all_but(&[]);
    }
}
