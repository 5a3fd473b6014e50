//! The running totals of one match, which do not grow with the number of its games.

use ahash::AHashMap;
use anyhow::ensure;
use dots_engine::notation::saved::{Fault, MatchSettings, SavedGame};
use dots_engine::{ByPlayer, Player};

use super::STEADY_HASHER;
use super::sprt::SprtStatus;
use super::stats::{Incident, PlayerStats, half_points};
use crate::tournament::settings::MAX_PLAYERS;

/// Duplicates are sought among this many games at the start of the schedule.
const DUPLICATE_WINDOW: u64 = 100_000;

/// Players are known by name, since a file's games may come before its settings.
#[derive(Default)]
pub struct Scoreboard {
    names: Vec<String>,
    index: AHashMap<String, usize>,
    /// For a player and an opponent.
    encounters: AHashMap<[usize; 2], Matchup>,
    /// The pairs of which one game is in.
    halves: AHashMap<u64, ByPlayer<SeatResult>>,
}

/// One player's games against another.
#[derive(Default)]
pub(super) struct Matchup {
    pub stats: PlayerStats,
    /// A hash of each game in the window for duplicates that the player began and that was played to its end.
    pub game_hashes: Vec<u64>,
}

/// What a game brought one player.
#[derive(Clone, Copy)]
struct SeatResult {
    player: usize,
    half_points: usize,
    margin: Option<i32>,
}

impl Scoreboard {
    /// Counts a game that was read from `file`, and tells whether it completes its pair.
    pub fn add(&mut self, game: &SavedGame, file: &str) -> anyhow::Result<bool> {
        let sides = ByPlayer::from_fn(|seat| SeatResult {
            player: self.index_of(&game.players[seat]),
            half_points: half_points(game, seat),
            margin: game.forfeit.is_none().then(|| game.game.position().lead(seat)),
        });
        ensure!(self.names.len() <= MAX_PLAYERS, "the match has more than {MAX_PLAYERS} players");
        ensure!(sides.first.player != sides.second.player, "both players have the same name");
        let other_game = self.halves.remove(&game.pair());
        if other_game.is_none() {
            self.halves.insert(game.pair(), sides);
        }
        for seat in Player::BOTH {
            let own = sides[seat];
            let Matchup { stats, game_hashes } =
                self.encounters.entry([own.player, sides[seat.opponent()].player]).or_default();
            stats.results.add(own.half_points);
            stats.by_seat[seat].add(own.half_points);
            if let Some(other) = other_game.map(|sides| sides[seat.opponent()]) {
                ensure!(other.player == own.player, "the players do not fit the other game of the pair");
                stats.pentanomial[own.half_points + other.half_points] += 1;
                own.margin.zip(other.margin).inspect(|(one, other)| stats.margins.add(one + other));
            }
            let incident = |fault: &Fault| Incident {
                number: game.number,
                file: file.into(),
                detail: fault.detail.clone(),
            };
            for fault in game.forfeits().filter(|fault| fault.player == seat) {
                stats.forfeits.add(fault.reason, 1, &incident(fault));
            }
            for fault in game.restarts.iter().filter(|fault| fault.player == seat) {
                stats.restarts.add(fault.reason, 1, &incident(fault));
            }
            if seat == Player::First && game.number <= DUPLICATE_WINDOW && game.forfeit.is_none() {
                game_hashes.push(STEADY_HASHER.hash_one(&game.game));
            }
        }
        Ok(other_game.is_some())
    }

    fn index_of(&mut self, name: &str) -> usize {
        self.index.get(name).copied().unwrap_or_else(|| {
            self.index.insert(name.into(), self.names.len());
            self.names.push(name.into());
            self.names.len() - 1
        })
    }

    /// The players who have games.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// The games of each player against each opponent, with both names.
    pub(super) fn encounters(&self) -> impl Iterator<Item = ([&str; 2], &Matchup)> {
        self.encounters.iter().map(|(players, games)| (players.map(|player| &*self.names[player]), games))
    }

    /// Where the match's SPRT stands, if it has one.
    pub fn sprt_status(&self, settings: &MatchSettings) -> Option<SprtStatus> {
        let test = settings.sprt?;
        let first = self.encounters().find(|([name, _], _)| *name == settings.players[0].name);
        Some(SprtStatus::of(test, first.map_or([0; 5], |(_, games)| games.stats.pentanomial)))
    }
}
