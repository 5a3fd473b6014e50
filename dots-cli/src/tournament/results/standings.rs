//! The players of one or more matches, with their results, ratings and ranks.

use std::collections::BTreeMap;

use ahash::{AHashMap, AHashSet};
use anyhow::ensure;
use dots_engine::notation::saved::{Entrant, MatchSettings, Sprt};

use super::ratings::{self, HeadToHead, JointRating};
use super::scoreboard::Scoreboard;
use super::sprt::SprtStatus;
use super::stats::PlayerStats;
use crate::tournament::roster::unused_name;
use crate::tournament::schedule::Schedule;
use crate::tournament::settings::{MAX_PAIRS, is_same_player};

/// The fit of the ratings takes time with the cube of the number of players.
const MAX_RATED_PLAYERS: usize = 1000;

/// One of the matches that standings are made of.
pub struct MatchResults<'a> {
    pub settings: &'a MatchSettings,
    pub scoreboard: &'a Scoreboard,
    /// What messages call the match.
    pub file: &'a str,
}

pub struct Standings {
    pub board: String,
    pub dice: Option<String>,
    /// The seed, if all the matches have the same.
    pub seed: Option<u64>,
    pub games: u64,
    /// The games of the whole schedule, unless only an SPRT ends it.
    pub planned_games: Option<u64>,
    /// In the order of entry.
    pub players: Vec<Standing>,
    /// For each match, the index of each player who has not withdrawn, by its name in that match.
    pub rosters: Vec<AHashMap<String, usize>>,
    pub withdrawn: Vec<String>,
    /// A sentence on each player who is listed under another name than it played under.
    pub renamings: Vec<String>,
    /// How many games repeat another move for move, and among how many.
    pub duplicates: (u64, u64),
    pub sprt: Option<Sprt>,
    /// Whether some gap between ratings had to be kept finite by a drawn game that was not played.
    pub has_virtual_draws: bool,
}

#[derive(Default)]
pub struct Standing {
    pub name: String,
    pub total: PlayerStats,
    /// By the opponent's index.
    pub against: BTreeMap<usize, PlayerStats>,
    /// `None` without a game that gave anyone a point.
    pub rating: Option<JointRating>,
    /// From 1 in each group of ratings. Equal ratings share a rank.
    pub rank: Option<usize>,
}

impl Standings {
    pub fn of_match(settings: &MatchSettings, scoreboard: &Scoreboard) -> Self {
        Self::of(&[MatchResults { settings, scoreboard, file: "" }]).expect("one match agrees with itself")
    }

    /// Fails if the matches differ in board or rules. There must be at least one.
    pub fn of(matches: &[MatchResults]) -> anyhow::Result<Self> {
        let first = matches[0].settings;
        let is_open_ended = matches.iter().any(|own| own.settings.pairs == MAX_PAIRS);
        let planned = || matches.iter().map(|own| 2 * Schedule::new(own.settings).planned_pairs());
        let mut standings = Self {
            board: first.board.clone(),
            dice: first.dice.clone(),
            seed: Some(first.seed).filter(|&seed| matches.iter().all(|own| own.settings.seed == seed)),
            games: 0,
            planned_games: (!is_open_ended).then(|| planned().fold(0, u64::saturating_add)),
            players: Vec::new(),
            rosters: Vec::new(),
            withdrawn: Vec::new(),
            renamings: Vec::new(),
            duplicates: (0, 0),
            sprt: first.sprt.filter(|_| matches.len() == 1),
            has_virtual_draws: false,
        };
        for own in matches {
            let [expected, found] =
                [first, own.settings].map(|own| describe_rules(&own.board, own.dice.as_deref()));
            ensure!(
                found == expected,
                "{} has games on {expected}, and {} on {found}; one list needs one board and the same rules",
                matches[0].file,
                own.file
            );
        }
        standings.enter_players(matches)?;
        standings.count_games(matches);
        standings.rate();
        Ok(standings)
    }

    /// Entrants of one name are one player only if they have the same program and settings.
    fn enter_players(&mut self, matches: &[MatchResults]) -> anyhow::Result<()> {
        let everyone = || matches.iter().flat_map(|own| &own.settings.players);
        let given_names: AHashSet<&str> = everyone().map(|entrant| &*entrant.name).collect();
        let mut known: Vec<(&Entrant, &str)> = Vec::new();
        for own in matches {
            let mut roster = AHashMap::new();
            for entrant in own.settings.players.iter().filter(|entrant| !entrant.withdrawn) {
                let index = known.iter().position(|(other, _)| is_same_player(entrant, other));
                roster.insert(entrant.name.clone(), index.unwrap_or(known.len()));
                if index.is_some() {
                    continue;
                }
                let mut name = entrant.name.clone();
                if let Some((namesake, file)) = known.iter().find(|(other, _)| other.name == name) {
                    let is_taken = |name: &str| {
                        given_names.contains(name) || self.players.iter().any(|row| row.name == name)
                    };
                    name = unused_name(&name, is_taken);
                    let cause = if namesake.settings == entrant.settings {
                        "another program"
                    } else {
                        "other settings"
                    };
                    self.renamings.push(format!(
                        "{name} is {} of {}, which has {cause} than in {file}",
                        entrant.name, own.file
                    ));
                }
                known.push((entrant, own.file));
                self.players.push(Standing { name, ..Standing::default() });
                ensure!(known.len() <= MAX_RATED_PLAYERS, "a list has at most {MAX_RATED_PLAYERS} players");
            }
            self.rosters.push(roster);
        }
        self.withdrawn =
            everyone().filter(|entrant| entrant.withdrawn).map(|entrant| entrant.name.clone()).collect();
        Ok(())
    }

    fn count_games(&mut self, matches: &[MatchResults]) {
        let mut hashes = Vec::new();
        for (own, roster) in matches.iter().zip(&self.rosters) {
            for (names, games) in own.scoreboard.encounters() {
                let [Some(&player), Some(&opponent)] = names.map(|name| roster.get(name)) else { continue };
                self.players[player].total += &games.stats;
                *self.players[player].against.entry(opponent).or_default() += &games.stats;
                self.games += games.stats.by_seat.first.games();
                hashes.extend(&games.game_hashes);
            }
        }
        let compared = hashes.len() as u64;
        self.duplicates = (compared - hashes.into_iter().collect::<AHashSet<u64>>().len() as u64, compared);
    }

    fn rate(&mut self) {
        let mut encounters = Vec::new();
        for (player, row) in self.players.iter().enumerate() {
            encounters.extend(row.against.range(player..).map(|(&opponent, stats)| HeadToHead {
                players: [player, opponent],
                points: [stats, &self.players[opponent].against[&player]].map(|stats| stats.results.points()),
            }));
        }
        let fit = ratings::fit(self.players.len(), encounters);
        self.has_virtual_draws = fit.has_virtual_draws;
        for (row, &rating) in self.players.iter_mut().zip(&fit.ratings) {
            let ahead = |own: JointRating| {
                fit.ratings.iter().flatten().filter(|other| other.is_ahead_of(own)).count()
            };
            (row.rating, row.rank) = (rating, rating.map(|own| ahead(own) + 1));
        }
    }

    /// The players' indices, group by group and the best first.
    pub fn ranking(&self) -> Vec<usize> {
        let mut players: Vec<_> = (0..self.players.len()).collect();
        players.sort_by_key(|&player| {
            let Standing { rating, rank, .. } = self.players[player];
            (rating.map_or(usize::MAX, |rating| rating.group), rank)
        });
        players
    }

    /// How many groups of players there are whose ratings cannot be compared with each other.
    pub fn groups(&self) -> usize {
        self.players.iter().filter_map(|row| Some(row.rating?.group)).max().unwrap_or(0)
    }

    pub fn rules(&self) -> String {
        describe_rules(&self.board, self.dice.as_deref())
    }

    pub fn sprt_status(&self) -> Option<SprtStatus> {
        Some(SprtStatus::of(self.sprt?, self.players.first()?.total.pentanomial))
    }
}

fn describe_rules(board: &str, dice: Option<&str>) -> String {
    dice.map_or_else(|| board.into(), |kind| format!("{board} with dice ({kind})"))
}
