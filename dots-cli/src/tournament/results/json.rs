//! The standings as JSON.

use std::collections::BTreeMap;

use dots_engine::notation::saved::FaultKind;
use serde::Serialize;

use super::elo::{Pentanomial, Performance};
use super::sprt::SprtStatus;
use super::standings::{Standing, Standings};
use super::stats::{FaultCounts, PlayerStats, Wdl};

#[derive(Serialize)]
struct StandingsJson<'a> {
    games: u64,
    matches: usize,
    board: &'a str,
    seed: Option<u64>,
    players: Vec<PlayerJson<'a>>,
    withdrawn: &'a [String],
    duplicates: Duplicates,
    sprt: Option<SprtStatus>,
}

#[derive(Serialize)]
struct PlayerJson<'a> {
    #[serde(flatten)]
    overall: StatsJson<'a>,
    rank: Option<usize>,
    rating: Option<f64>,
    rating_error: Option<f64>,
    group: Option<usize>,
    forfeits: BTreeMap<FaultKind, u64>,
    restarts: BTreeMap<FaultKind, u64>,
    /// The player's row of the cross table. Each entry has the opponent's name and the player's figures.
    against: Vec<StatsJson<'a>>,
}

#[derive(Serialize)]
struct StatsJson<'a> {
    name: &'a str,
    #[serde(flatten)]
    results: Wdl,
    score: Option<f64>,
    as_first: Wdl,
    as_second: Wdl,
    pentanomial: Pentanomial,
    margin: Option<f64>,
    margin_error: Option<f64>,
    #[serde(flatten)]
    performance: Performance,
}

#[derive(Serialize)]
struct Duplicates {
    games: u64,
    among: u64,
    share: f64,
}

impl<'a> StatsJson<'a> {
    fn new(name: &'a str, stats: &PlayerStats) -> Self {
        Self {
            name,
            results: stats.results,
            score: stats.results.score(),
            as_first: stats.by_seat.first,
            as_second: stats.by_seat.second,
            pentanomial: stats.pentanomial,
            margin: stats.margins.mean(),
            margin_error: stats.margins.error(),
            performance: Performance::of(stats.pentanomial),
        }
    }
}

impl<'a> PlayerJson<'a> {
    fn new(row: &'a Standing, players: &'a [Standing]) -> Self {
        let counts =
            |faults: &FaultCounts| faults.0.iter().map(|(&kind, &(count, _))| (kind, count)).collect();
        let against =
            row.against.iter().map(|(&opponent, stats)| StatsJson::new(&players[opponent].name, stats));
        Self {
            overall: StatsJson::new(&row.name, &row.total),
            rank: row.rank,
            rating: row.rating.map(|rating| rating.elo),
            rating_error: row.rating.map(|rating| rating.error),
            group: row.rating.map(|rating| rating.group),
            forfeits: counts(&row.total.forfeits),
            restarts: counts(&row.total.restarts),
            against: against.collect(),
        }
    }
}

pub fn summary(standings: &Standings) -> impl Serialize {
    let (games, among) = standings.duplicates;
    StandingsJson {
        games: standings.games,
        matches: standings.rosters.len(),
        board: &standings.board,
        seed: standings.seed,
        players: standings.players.iter().map(|row| PlayerJson::new(row, &standings.players)).collect(),
        withdrawn: &standings.withdrawn,
        duplicates: Duplicates { games, among, share: games as f64 / among.max(1) as f64 },
        sprt: standings.sprt_status(),
    }
}
