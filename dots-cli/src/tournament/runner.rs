//! Spreads a tournament's games over threads, and records them as they end.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::journal::{GameSet, Journal};
use super::referee::Referee;
use super::standings::Standings;
use super::{Tournament, tables};
use crate::message::{bar_style, note};
use crate::protocol::saved::Played;

const REDRAW: Duration = Duration::from_millis(100);
/// Games can end faster than their score can be put into words.
const RESCORE: Duration = Duration::from_millis(1);

impl Tournament {
    /// Plays the games that `journal` lacks, and gives the standings of all.
    pub fn run(&self, mut journal: Option<Journal>) -> anyhow::Result<Standings> {
        let (mut standings, mut done) = (Standings::new(self.event.clone()), GameSet::default());
        if let Some(journal) = &mut journal {
            journal.recall(self.shard, &mut standings, &mut done)?;
        }
        let pairs = self.shard.share_of(self.event.total_pairs());
        let workers = self.load.games.min(pairs.try_into().unwrap_or(usize::MAX)).max(1);
        let mut referees: Vec<_> = (0..workers).map(|_| Referee::new(self)).collect();
        referees[0].call_roll()?.iter().for_each(|warning| note(warning));
        if standings.verdict().is_some() || self.cancel.is_cancelled() {
            return Ok(standings);
        }
        journal.as_mut().map(Journal::begin).transpose()?;

        let scorer = Mutex::new(Scorer::new(standings, journal, &done, 2 * pairs));
        let next = AtomicU64::new(0);
        let work = |mut referee: Referee| {
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let pairs = turns.take_while(|&nth| nth < pairs).map(|nth| self.shard.pair(nth));
            let games =
                pairs.flat_map(|pair| [2 * pair, 2 * pair + 1]).filter(|&number| !done.contains(number));
            for number in games.take_while(|_| !self.cancel.is_cancelled()) {
                let Some(played) = referee.play(number)? else { break };
                if scorer.lock().unwrap_or_else(PoisonError::into_inner).submit(played)? {
                    self.cancel.cancel();
                }
            }
            anyhow::Ok(())
        };
        let outcome = rayon::ThreadPoolBuilder::new().num_threads(workers).build()?.install(|| {
            let referees = referees.into_par_iter().with_max_len(1);
            referees.try_for_each(|referee| work(referee).inspect_err(|_| self.cancel.cancel()))
        });
        let standings = scorer.into_inner().unwrap_or_else(PoisonError::into_inner).finish();
        outcome.and(standings)
    }
}

/// Saves and counts finished games, and shows the progress.
struct Scorer<'a> {
    standings: Standings,
    journal: Option<Journal>,
    /// The games of earlier runs.
    done: &'a GameSet,
    /// With an SPRT, games count in the order of the schedule. Then the test stops at the same game at any
    /// concurrency, and quick losses cannot overtake slow wins. These games wait for `due` and those after it.
    early: BTreeMap<u64, Played>,
    due: u64,
    is_broken: bool,
    bar: ProgressBar,
    drawn: Option<Instant>,
}

impl<'a> Scorer<'a> {
    fn new(standings: Standings, journal: Option<Journal>, done: &'a GameSet, games: u64) -> Self {
        let style = bar_style(match standings.event().sprt {
            Some(_) => "{pos} games {elapsed}",
            None => "{bar:20} {pos}/{len} {eta} left",
        });
        let bar = ProgressBar::new(games).with_style(style).with_position(standings.games());
        bar.reset_eta();
        if !bar.is_hidden() {
            bar.enable_steady_tick(REDRAW);
        }
        Self { standings, journal, done, early: BTreeMap::new(), due: 0, is_broken: false, bar, drawn: None }
    }

    /// Takes a finished game, and tells whether the SPRT has its verdict.
    fn submit(&mut self, played: Played) -> anyhow::Result<bool> {
        if self.standings.event().sprt.is_none() {
            return self.record(&played).map(|()| false);
        }
        self.early.insert(played.number, played);
        while self.standings.verdict().is_none() {
            match self.early.remove(&self.due) {
                Some(played) => self.record(&played)?,
                None if self.done.contains(self.due) => {}
                None => return Ok(false),
            }
            self.due += 1;
        }
        Ok(true)
    }

    fn record(&mut self, played: &Played) -> anyhow::Result<()> {
        // After a failed write, another line would be joined to the broken one.
        if self.is_broken {
            return Ok(());
        }
        if let Some(journal) = &mut self.journal {
            journal.append(self.standings.event(), played).inspect_err(|_| self.is_broken = true)?;
        }
        self.standings.add(played);
        if !self.bar.is_hidden() && self.drawn.is_none_or(|at| at.elapsed() > RESCORE) {
            self.drawn = Some(Instant::now());
            self.bar.set_message(tables::running_score(&self.standings));
            self.bar.set_position(self.standings.games());
        }
        Ok(())
    }

    /// Games that still wait for an earlier one are dropped, since counting them could sway the test.
    fn finish(self) -> anyhow::Result<Standings> {
        self.bar.finish_and_clear();
        self.journal.map(Journal::close).transpose()?;
        Ok(self.standings)
    }
}
