//! The results of an event, as `match` and `report` print them.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use super::elo::{Pentanomial, Rating};
use super::sprt::Evidence;
use super::standings::{Results, Standings, Tally};
use super::tables;
use crate::message::printable;
use crate::protocol::saved::Reason;

#[derive(Serialize)]
struct Summary<'a> {
    games: u64,
    board: &'a str,
    seed: u64,
    players: Vec<PlayerSummary<'a>>,
    duplicates: Duplicates,
    sprt: Option<Evidence>,
}

#[derive(Serialize)]
struct PlayerSummary<'a> {
    #[serde(flatten)]
    overall: Figures<'a>,
    forfeits: BTreeMap<Reason, u64>,
    /// The player's row of the cross table. Each entry has the opponent's name and the player's figures.
    against: Vec<Figures<'a>>,
}

#[derive(Serialize)]
struct Figures<'a> {
    name: &'a str,
    #[serde(flatten)]
    results: Results,
    score: Option<f64>,
    as_first: Results,
    as_second: Results,
    pentanomial: Pentanomial,
    margin: Option<f64>,
    margin_error: Option<f64>,
    #[serde(flatten)]
    rating: Rating,
}

#[derive(Serialize)]
struct Duplicates {
    games: u64,
    among: u64,
    share: f64,
}

impl<'a> Figures<'a> {
    fn new(name: &'a str, tally: &Tally) -> Self {
        Self {
            name,
            results: tally.results,
            score: tally.results.score(),
            as_first: tally.by_seat.first,
            as_second: tally.by_seat.second,
            pentanomial: tally.pentanomial,
            margin: tally.margins.mean(),
            margin_error: tally.margins.error(),
            rating: Rating::of(tally.pentanomial),
        }
    }
}

impl<'a> Summary<'a> {
    fn of(standings: &'a Standings) -> Self {
        let event = standings.event();
        let names = || event.players.iter().map(|entrant| entrant.name.as_str()).enumerate();
        let players = names().map(|(player, name)| PlayerSummary {
            overall: Figures::new(name, standings.total(player)),
            forfeits: standings
                .forfeits(player)
                .iter()
                .map(|(&reason, cases)| (reason, cases.count))
                .collect(),
            against: names()
                .map(|(opponent, name)| Figures::new(name, standings.against(player, opponent)))
                .filter(|figures| figures.results.games() > 0)
                .collect(),
        });
        let (games, among) = standings.duplicates();
        Self {
            games: standings.games(),
            board: &event.board,
            seed: event.seed,
            players: players.collect(),
            duplicates: Duplicates { games, among, share: games as f64 / among.max(1) as f64 },
            sprt: standings.evidence(),
        }
    }
}

pub fn print(standings: &Standings, as_json: bool) -> anyhow::Result<()> {
    let text = if as_json {
        serde_json::to_string(&Summary::of(standings))?
    } else {
        printable(&tables::text(standings))
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}
