//! Shows how a match is going: as a bar on a terminal, and elsewhere as a line now and then.

use std::time::{Duration, Instant};

use ahash::{AHashMap, AHashSet};
use dots_engine::Player;
use dots_engine::notation::saved::SavedGame;
use indicatif::ProgressBar;

use super::results::sprt::SprtStatus;
use super::results::{Standings, Wdl, half_points};
use crate::message::{bar_style, note, printable, say};

const REDRAW: Duration = Duration::from_millis(100);
/// Games can end faster than their score can be put into words.
const RESCORE: Duration = Duration::from_millis(1);
const SHORTEST_SILENCE: Duration = Duration::from_secs(10);
const LONGEST_SILENCE: Duration = Duration::from_secs(600);
/// How many leaders are named when there are more than two players.
const LEADERS: usize = 3;

pub struct MatchProgress {
    bar: ProgressBar,
    games: u64,
    /// `None` under an SPRT, which has no planned end.
    planned: Option<u64>,
    scores: Vec<(String, Wdl)>,
    index: AHashMap<String, usize>,
    /// The players whose restart has been reported.
    restarted: AHashSet<String>,
    started: Instant,
    /// The time, counted from the start, before which nothing more is shown.
    next_update: Duration,
}

impl MatchProgress {
    pub fn new(standings: &Standings, planned: u64) -> Self {
        let planned = standings.sprt.is_none().then_some(planned);
        let style = bar_style(planned.map_or("{pos} games {elapsed}", |_| "{bar:20} {pos}/{len} {eta} left"));
        let bar = ProgressBar::new(planned.unwrap_or(0)).with_style(style).with_position(standings.games);
        bar.reset_eta();
        if !bar.is_hidden() {
            bar.enable_steady_tick(REDRAW);
        }
        let scores: Vec<_> =
            standings.players.iter().map(|row| (row.name.clone(), row.total.results)).collect();
        Self {
            next_update: if bar.is_hidden() { next_line_at(Duration::ZERO) } else { Duration::ZERO },
            bar,
            games: standings.games,
            planned,
            index: scores.iter().map(|(name, _)| name.clone()).zip(0..).collect(),
            scores,
            restarted: AHashSet::new(),
            started: Instant::now(),
        }
    }

    pub fn add(&mut self, game: &SavedGame, status: Option<SprtStatus>) {
        self.games += 1;
        for seat in Player::BOTH {
            self.scores[self.index[&game.players[seat]]].1.add(half_points(game, seat));
        }
        for fault in &game.restarts {
            let (name, number) = (&game.players[fault.player], game.number);
            if self.restarted.insert(name.clone()) {
                let text =
                    format!("{name} was restarted before game {number} ({}): {}", fault.reason, fault.detail);
                self.bar.suspend(|| note(&text));
            }
        }
        let elapsed = self.started.elapsed();
        if elapsed < self.next_update {
            return;
        }
        if self.bar.is_hidden() {
            self.next_update = next_line_at(elapsed);
            say("progress", &self.line(elapsed, status));
        } else {
            self.next_update = elapsed + RESCORE;
            self.bar.set_message(printable(&self.score(status)));
            self.bar.set_position(self.games);
        }
    }

    fn line(&self, elapsed: Duration, status: Option<SprtStatus>) -> String {
        let of = self.planned.map_or_else(String::new, |planned| format!(" of {planned}"));
        let elapsed = humantime::format_duration(Duration::from_secs(elapsed.as_secs()));
        format!("{}{of} games after {elapsed}; {}", self.games, self.score(status))
    }

    /// Figures come before names, since a terminal cuts off the end.
    fn score(&self, status: Option<SprtStatus>) -> String {
        let mut shown: Vec<_> = self.scores.iter().collect();
        if shown.len() > 2 {
            shown.sort_by(|(_, one), (_, other)| {
                other.score().unwrap_or(0.0).total_cmp(&one.score().unwrap_or(0.0))
            });
        }
        shown.truncate(if shown.len() > 2 { LEADERS } else { 1 });
        let scores = shown.into_iter().map(|(name, results)| format!("{results} {name}"));
        status.map(SprtStatus::ratio).into_iter().chain(scores).collect::<Vec<_>>().join(", ")
    }

    pub fn finish(self) {
        self.bar.finish_and_clear();
    }
}

/// Lines grow rarer as the match goes on, so that a run of days fills no log.
fn next_line_at(elapsed: Duration) -> Duration {
    elapsed + (elapsed / 4).clamp(SHORTEST_SILENCE, LONGEST_SILENCE)
}
