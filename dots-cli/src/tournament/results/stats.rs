//! One player's results, against one opponent or all. They do not depend on the order of the games.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::AddAssign;

use dots_engine::notation::saved::{FaultKind, SavedGame};
use dots_engine::{ByPlayer, Player};
use serde::Serialize;

use super::elo::{Margins, Pentanomial};

/// 0 for a loss, 1 for a draw and 2 for a win. If both players forfeit, both lose.
pub fn half_points(game: &SavedGame, seat: Player) -> usize {
    match game.winner() {
        Some(winner) if winner == seat => 2,
        None if game.forfeit.is_none() => 1,
        _ => 0,
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Wdl {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Wdl {
    pub fn add(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }

    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the points, if there were any to win.
    pub fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }
}

impl AddAssign for Wdl {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }
}

/// Wins, draws and losses, as in `5-1-4`.
impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.wins, self.draws, self.losses)
    }
}

/// Where a fault happened, and what it was.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Incident {
    pub number: u64,
    pub file: String,
    pub detail: String,
}

/// For each kind of fault, how often it happened and its earliest case in the schedule.
#[derive(Clone, Debug, Default)]
pub struct FaultCounts(pub BTreeMap<FaultKind, (u64, Incident)>);

impl FaultCounts {
    pub fn add(&mut self, kind: FaultKind, count: u64, incident: &Incident) {
        let (total, first) = self.0.entry(kind).or_insert_with(|| (0, incident.clone()));
        *total += count;
        if incident < first {
            first.clone_from(incident);
        }
    }

    pub fn total(&self) -> u64 {
        self.0.values().map(|(count, _)| count).sum()
    }
}

impl AddAssign<&Self> for FaultCounts {
    fn add_assign(&mut self, other: &Self) {
        other.0.iter().for_each(|(&kind, (count, first))| self.add(kind, *count, first));
    }
}

#[derive(Clone, Debug, Default)]
pub struct PlayerStats {
    pub results: Wdl,
    pub by_seat: ByPlayer<Wdl>,
    pub pentanomial: Pentanomial,
    /// Of the pairs that were played to the last line.
    pub margins: Margins,
    pub forfeits: FaultCounts,
    /// The faults between games, which cost none.
    pub restarts: FaultCounts,
}

impl AddAssign<&Self> for PlayerStats {
    fn add_assign(&mut self, other: &Self) {
        self.results += other.results;
        Player::BOTH.into_iter().for_each(|seat| self.by_seat[seat] += other.by_seat[seat]);
        self.pentanomial.iter_mut().zip(other.pentanomial).for_each(|(own, more)| *own += more);
        self.margins += other.margins;
        self.forfeits += &other.forfeits;
        self.restarts += &other.restarts;
    }
}
