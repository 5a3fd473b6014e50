//! Who meets whom in each game.
//!
//! Pairs of games are numbered round by round. When players are added, their games follow all those planned
//! before, so a game never changes its number.

use std::num::NonZeroU64;
use std::ops::Range;
use std::str::FromStr;

use dots_engine::ByPlayer;
use dots_engine::notation::saved::{MatchSettings, MatchStage};

/// A game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScheduledGame {
    /// From 1.
    pub number: u64,
    /// From 0. All games of a round share their opening.
    pub round: u64,
    /// The players, as indices among those who have not withdrawn.
    pub seats: ByPlayer<usize>,
}

pub struct Schedule(Vec<RoundBlock>);

/// A run of rounds that all have the same pairings. One with a withdrawn player is `None`, and keeps its numbers.
struct RoundBlock {
    rounds: Range<u64>,
    pairings: Vec<Option<[u16; 2]>>,
}

impl RoundBlock {
    fn pairs(&self) -> u64 {
        (self.rounds.end - self.rounds.start) * self.pairings.len() as u64
    }
}

impl Schedule {
    /// The settings must have passed [`super::settings::check`].
    pub fn new(settings: &MatchSettings) -> Self {
        let mut present = 0..;
        let index: Vec<Option<u16>> = settings
            .players
            .iter()
            .map(|player| if player.withdrawn { None } else { present.next() })
            .collect();
        // The pairings among the first `count` players that need one from `newcomers` on.
        let pairings = |newcomers: usize, count: usize| {
            let hosts = 0..if settings.gauntlet { 1 } else { count };
            let all = hosts.flat_map(|one| ((one + 1).max(newcomers)..count).map(move |other| (one, other)));
            all.map(|(one, other)| Some([index[one]?, index[other]?])).collect()
        };
        let (mut blocks, mut before) = (Vec::new(), MatchStage { players: 0, pairs: 0 });
        let now = MatchStage { players: settings.players.len(), pairs: settings.pairs };
        for &stage in settings.stages.iter().chain([&now]) {
            blocks.push(RoundBlock {
                rounds: 0..before.pairs,
                pairings: pairings(before.players, stage.players),
            });
            blocks
                .push(RoundBlock { rounds: before.pairs..stage.pairs, pairings: pairings(0, stage.players) });
            before = stage;
        }
        blocks.retain(|block| block.pairs() > 0);
        Self(blocks)
    }

    /// How many pairs have a number, those of withdrawn players included.
    pub fn numbered_pairs(&self) -> u64 {
        self.0.iter().map(RoundBlock::pairs).sum()
    }

    /// How many pairs are to be played.
    pub fn planned_pairs(&self) -> u64 {
        let planned = |block: &RoundBlock| block.pairings.iter().flatten().count() as u64;
        self.0.iter().map(|block| (block.rounds.end - block.rounds.start) * planned(block)).sum()
    }

    /// The two games of a pair, counted from 0, unless one of its players has withdrawn.
    pub fn games_of(&self, pair: u64) -> Option<[ScheduledGame; 2]> {
        let mut offset = pair;
        let block = self
            .0
            .iter()
            .find(|block| offset.checked_sub(block.pairs()).map(|rest| offset = rest).is_none())?;
        let length = block.pairings.len() as u64;
        let round = block.rounds.start + offset / length;
        let [one, other] = block.pairings[(offset % length) as usize]?.map(usize::from);
        let game = |number, first, second| ScheduledGame { number, round, seats: ByPlayer { first, second } };
        Some([game(2 * pair + 1, one, other), game(2 * pair + 2, other, one)])
    }
}

/// One of several equal shares of a schedule: every `count`th pair.
#[derive(Clone, Copy, Debug)]
pub struct MatchShard {
    /// From 0.
    index: u64,
    count: NonZeroU64,
}

impl MatchShard {
    pub const WHOLE: Self = Self { index: 0, count: NonZeroU64::MIN };

    pub fn is_whole(self) -> bool {
        self.count == NonZeroU64::MIN
    }

    /// Whether it holds a pair, counted from 0.
    pub fn holds(self, pair: u64) -> bool {
        pair % self.count == self.index
    }

    /// How many of the first `total` pairs it holds.
    pub fn share_of(self, total: u64) -> u64 {
        total.saturating_sub(self.index).div_ceil(self.count.get())
    }

    /// Its `nth` pair, from 0.
    pub fn pair(self, nth: u64) -> u64 {
        self.index + nth * self.count.get()
    }
}

impl FromStr for MatchShard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        let parse = || {
            let (number, count) = text.split_once('/')?;
            let (number, count): (NonZeroU64, _) = (number.parse().ok()?, count.parse().ok()?);
            (number <= count).then(|| Self { index: number.get() - 1, count })
        };
        parse().ok_or("a shard is K/N with K from 1 to N, such as 2/8")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(settings: &MatchSettings) -> Vec<Option<(u64, usize, usize)>> {
        let schedule = Schedule::new(settings);
        let first_game =
            |pair| schedule.games_of(pair).map(|[game, _]| (game.round, game.seats.first, game.seats.second));
        (0..schedule.numbered_pairs()).map(first_game).collect()
    }

    #[test]
    fn games_keep_their_numbers_as_the_match_grows_and_each_is_planned_once() {
        for (gauntlet, pairings) in [(false, 15), (true, 5)] {
            let mut settings = MatchSettings::default();
            (settings.players, settings.pairs, settings.gauntlet) =
                (vec![Default::default(); 3], 2, gauntlet);
            for (players, pairs) in [(3, 3), (4, 3), (6, 4), (6, 5)] {
                let before = listed(&settings);
                if players > settings.players.len() {
                    settings
                        .stages
                        .push(MatchStage { players: settings.players.len(), pairs: settings.pairs });
                }
                (settings.players, settings.pairs) = (vec![Default::default(); players], pairs);
                assert!(listed(&settings).starts_with(&before));
            }
            let all = listed(&settings);
            let distinct: std::collections::BTreeSet<_> = all.iter().flatten().collect();
            assert_eq!([all.len(), distinct.len()], [5 * pairings; 2]);

            settings.players[5].withdrawn = true;
            let remaining: Vec<_> = all.iter().map(|game| game.filter(|game| game.2 != 5)).collect();
            assert_eq!(listed(&settings), remaining);
            assert_eq!(Schedule::new(&settings).planned_pairs(), remaining.iter().flatten().count() as u64);
        }
    }
}
