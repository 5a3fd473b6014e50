//! Spreads a tournament's games over threads, and records them as they end.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use anyhow::anyhow;
use dots_app::text::counted;
use dots_engine::notation::saved::{MatchSettings, SavedGame};
use rayon::prelude::*;

use super::Tournament;
use super::archive::{GameNumbers, SavedMatch};
use super::journal::Journal;
use super::progress::MatchProgress;
use super::referee::{EntryCheck, Referee};
use super::results::sprt::SprtStatus;
use super::results::{Scoreboard, Standings};
use super::schedule::{Schedule, ScheduledGame};
use crate::exit::bad_input;
use crate::message::note;

impl Tournament {
    /// Plays the games that `earlier` lacks. Gives the standings of all, and whether the match has reached its end.
    pub fn run(
        &self,
        mut journal: Option<Journal>,
        earlier: SavedMatch,
    ) -> anyhow::Result<(Standings, bool)> {
        let SavedMatch { scoreboard, numbers: done, .. } = earlier;
        let standings = Standings::of_match(&self.settings, &scoreboard);
        if standings.sprt_status().is_some_and(|status| status.verdict.is_some()) {
            journal.map(Journal::close_unplayed).transpose()?;
            return Ok((standings, true));
        }
        let schedule = Schedule::new(&self.settings);
        let pairs = self.shard.share_of(schedule.numbered_pairs());
        let workers = self.concurrency.games.min(pairs.try_into().unwrap_or(usize::MAX)).max(1);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(workers).build()?;
        let mut referees: Vec<_> = (0..workers).map(|_| Referee::new(self, journal.is_some())).collect();
        let defects = self.admit(pool.install(|| referees[0].check_entrants())?)?;
        if self.cancel.is_cancelled() {
            return Ok((standings, false));
        }
        journal.as_mut().map(Journal::begin).transpose()?;

        let progress = MatchProgress::new(&standings, 2 * self.shard.share_of(schedule.planned_pairs()));
        let recorder = Mutex::new(Recorder::new(&self.settings, scoreboard, journal, &done, progress));
        let next = AtomicU64::new(0);
        // Tells whether the worker ran out of games, and was not broken off.
        let work = |mut referee: Referee| {
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let pairs = turns.take_while(|&nth| nth < pairs).map(|nth| self.shard.pair(nth));
            let games = pairs.filter_map(|pair| schedule.games_of(pair)).flatten();
            for scheduled in games.filter(|game: &ScheduledGame| !done.contains(game.number)) {
                let played =
                    if self.cancel.is_cancelled() { Ok(None) } else { referee.play(scheduled, &defects) };
                let submit = |game| recorder.lock().unwrap_or_else(PoisonError::into_inner).submit(game);
                match played.and_then(|game| game.map(submit).transpose()) {
                    Ok(Some(false)) => {}
                    ending => {
                        self.cancel.cancel();
                        return ending.map(|_| false);
                    }
                }
            }
            Ok(true)
        };
        let outcome = pool.install(|| {
            referees
                .into_par_iter()
                .with_max_len(1)
                .map(work)
                .try_reduce(|| true, |one, other| Ok(one && other))
        });
        let standings = recorder.into_inner().unwrap_or_else(PoisonError::into_inner).finish();
        self.note_changed_files();
        let (is_played_out, standings) = (outcome?, standings?);
        let has_verdict = standings.sprt_status().is_some_and(|status| status.verdict.is_some());
        Ok((standings, is_played_out || has_verdict))
    }

    /// Reports all the warnings and broken players together. Broken players end the match, unless it is to keep going.
    fn admit(&self, EntryCheck { defects, warnings }: EntryCheck) -> anyhow::Result<Vec<Option<String>>> {
        warnings.iter().for_each(|warning| note(warning));
        let broken = self.players.iter().zip(&defects);
        let broken: Vec<_> = broken
            .filter_map(|(player, why)| Some(format!("\n  {}: {}", player.name, why.as_ref()?)))
            .collect();
        let (count, list) = (counted(broken.len(), "player", "players"), broken.concat());
        if broken.is_empty() {
            Ok(defects)
        } else if self.keep_going {
            note(&format!("{count} cannot play, and will forfeit every game:{list}"));
            Ok(defects)
        } else {
            let can_go_on = self.players.len() - broken.len() >= 2;
            let advice = if can_go_on { "\nWith --keep-going, the others play on." } else { "" };
            Err(bad_input(anyhow!("{count} cannot play:{list}{advice}")))
        }
    }

    /// A program may write to a file that it is given, so such a change cannot be a reason to stop.
    fn note_changed_files(&self) {
        for player in &self.players {
            for path in player.build.changed_files() {
                note(&format!("{} changed while {} was playing with it", path.display(), player.name));
            }
        }
    }
}

/// Saves and counts finished games.
struct Recorder<'a> {
    settings: &'a MatchSettings,
    scoreboard: Scoreboard,
    journal: Option<Journal>,
    progress: MatchProgress,
    /// The games of earlier runs.
    done: &'a GameNumbers,
    /// With an SPRT, games count in the order of the schedule. Then the test stops at the same game at any
    /// concurrency, and quick losses cannot overtake slow wins. These games wait for `due` and those after it.
    early: BTreeMap<u64, SavedGame>,
    due: u64,
    status: Option<SprtStatus>,
    has_failed_to_write: bool,
}

impl<'a> Recorder<'a> {
    fn new(
        settings: &'a MatchSettings,
        scoreboard: Scoreboard,
        journal: Option<Journal>,
        done: &'a GameNumbers,
        progress: MatchProgress,
    ) -> Self {
        let (early, status) = (BTreeMap::new(), scoreboard.sprt_status(settings));
        Self {
            settings,
            scoreboard,
            journal,
            progress,
            done,
            early,
            due: 1,
            status,
            has_failed_to_write: false,
        }
    }

    /// Takes a finished game, and tells whether the SPRT has its verdict.
    fn submit(&mut self, game: SavedGame) -> anyhow::Result<bool> {
        if self.status.is_none() {
            return self.record(&game).map(|()| false);
        }
        self.early.insert(game.number, game);
        while self.status.is_some_and(|status| status.verdict.is_none()) {
            match self.early.remove(&self.due) {
                Some(game) => self.record(&game)?,
                None if self.done.contains(self.due) => {}
                None => return Ok(false),
            }
            self.due += 1;
        }
        Ok(true)
    }

    fn record(&mut self, game: &SavedGame) -> anyhow::Result<()> {
        // After a failed write, another line would be joined to the broken one.
        if self.has_failed_to_write {
            return Ok(());
        }
        if let Some(journal) = &mut self.journal {
            journal.append(game).inspect_err(|_| self.has_failed_to_write = true)?;
        }
        if self.scoreboard.add(game, "")? {
            self.status = self.scoreboard.sprt_status(self.settings);
        }
        self.progress.add(game, self.status);
        Ok(())
    }

    /// Games that still wait for an earlier one are dropped, since counting them could sway the test.
    fn finish(self) -> anyhow::Result<Standings> {
        self.progress.finish();
        self.journal.map(Journal::close).transpose()?;
        Ok(Standings::of_match(self.settings, &self.scoreboard))
    }
}
