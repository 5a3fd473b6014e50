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
    player: u16,
    half_points: u8,
    margin: Option<i16>,
}

/// What a scoreboard needs of a game, in so few bytes that it can be kept and counted again.
pub struct GameOutcome {
    pub number: u64,
    moves_hash: u64,
    sides: ByPlayer<SeatResult>,
    faults: Option<Box<GameFaults>>,
}

struct GameFaults {
    file: String,
    forfeits: Vec<Fault>,
    restarts: Vec<Fault>,
}

impl GameOutcome {
    /// Tells games apart by their moves and result.
    pub fn course(&self) -> (u64, [u8; 2]) {
        (self.moves_hash, Player::BOTH.map(|seat| self.sides[seat].half_points))
    }
}

impl Scoreboard {
    /// Counts a game that was read from `file`, and tells whether it completes its pair.
    pub fn add(&mut self, game: &SavedGame, file: &str) -> anyhow::Result<bool> {
        let outcome = self.outcome_of(game, file)?;
        self.count(&outcome)
    }

    /// Enters a game's players. The outcome is for this scoreboard alone.
    pub fn outcome_of(&mut self, game: &SavedGame, file: &str) -> anyhow::Result<GameOutcome> {
        let sides = ByPlayer::from_fn(|seat| SeatResult {
            player: self.index_of(&game.players[seat]) as u16,
            half_points: half_points(game, seat) as u8,
            margin: game.forfeit.is_none().then(|| game.game.position().lead(seat) as i16),
        });
        ensure!(self.names.len() <= MAX_PLAYERS, "the match has more than {MAX_PLAYERS} players");
        ensure!(sides.first.player != sides.second.player, "both players have the same name");
        let (forfeits, restarts): (Vec<_>, _) = (game.forfeits().cloned().collect(), game.restarts.clone());
        let faults = (!forfeits.is_empty() || !restarts.is_empty())
            .then(|| Box::new(GameFaults { file: file.into(), forfeits, restarts }));
        Ok(GameOutcome { number: game.number, moves_hash: STEADY_HASHER.hash_one(&game.game), sides, faults })
    }

    /// Tells whether the game completes its pair.
    pub fn count(&mut self, game: &GameOutcome) -> anyhow::Result<bool> {
        let (sides, pair) = (game.sides, game.number.div_ceil(2));
        let other_game = self.halves.remove(&pair);
        if other_game.is_none() {
            self.halves.insert(pair, sides);
        }
        for seat in Player::BOTH {
            let own = sides[seat];
            let players = [own.player, sides[seat.opponent()].player].map(usize::from);
            let Matchup { stats, game_hashes } = self.encounters.entry(players).or_default();
            stats.results.add(own.half_points.into());
            stats.by_seat[seat].add(own.half_points.into());
            if let Some(other) = other_game.map(|sides| sides[seat.opponent()]) {
                ensure!(other.player == own.player, "the players do not fit the other game of the pair");
                stats.pentanomial[usize::from(own.half_points + other.half_points)] += 1;
                own.margin
                    .zip(other.margin)
                    .inspect(|(one, other)| stats.margins.add(i32::from(one + other)));
            }
            if let Some(GameFaults { file, forfeits, restarts }) = game.faults.as_deref() {
                for (tally, faults) in [(&mut stats.forfeits, forfeits), (&mut stats.restarts, restarts)] {
                    for fault in faults.iter().filter(|fault| fault.player == seat) {
                        let incident = Incident {
                            number: game.number,
                            file: file.as_str().into(),
                            detail: fault.detail.clone(),
                        };
                        tally.add(fault.reason, 1, &incident);
                    }
                }
            }
            if seat == Player::First && game.number <= DUPLICATE_WINDOW && own.margin.is_some() {
                game_hashes.push(game.moves_hash);
            }
        }
        Ok(other_game.is_some())
    }

    /// Forgets the totals, and counts these games in their place.
    pub fn recount<'a>(&mut self, games: impl IntoIterator<Item = &'a GameOutcome>) -> anyhow::Result<()> {
        self.encounters.clear();
        self.halves.clear();
        games.into_iter().try_for_each(|game| self.count(game).map(drop))
    }

    /// The names of a game's players, first seat first.
    pub fn players_of(&self, game: &GameOutcome) -> [&str; 2] {
        Player::BOTH.map(|seat| &*self.names[usize::from(game.sides[seat].player)])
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
