//! Reads files of saved games. Neither the order of the files nor that of their lines matters.

use std::collections::BTreeMap;
use std::path::Path;

use ahash::{AHashMap, AHashSet};
use anyhow::{Context, anyhow, bail};
use dots_engine::notation::saved::{self, Entrant, MatchSettings, SavedGame, SavedLine};

use super::results::{GameOutcome, STEADY_HASHER, Scoreboard};
use super::schedule::Schedule;
use super::settings;
use crate::exit::bad_input;
use crate::input::{MATCH_LINES, Source};

const CHUNK: u64 = 64;

/// The numbers of the games seen, each with four bytes that tell one game from another.
#[derive(Default)]
pub struct GameNumbers(AHashMap<u64, Box<[u32; CHUNK as usize]>>);

impl GameNumbers {
    pub fn contains(&self, number: u64) -> bool {
        self.0.get(&(number / CHUNK)).is_some_and(|chunk| chunk[(number % CHUNK) as usize] != 0)
    }

    /// Whether the game is new. Fails if another game has its number.
    fn insert(&mut self, game: &SavedGame) -> anyhow::Result<bool> {
        // Times and the wording of faults are left out, since they may differ when the same game is played again.
        let forfeits = [&game.forfeit, &game.second_forfeit]
            .map(|fault| fault.as_ref().map(|fault| (fault.player, fault.reason)));
        let content = (&game.players, &game.game, forfeits);
        let fingerprint = (STEADY_HASHER.hash_one(content) as u32).max(1);
        let chunk = self.0.entry(game.number / CHUNK).or_insert_with(|| Box::new([0; _]));
        match std::mem::replace(&mut chunk[(game.number % CHUNK) as usize], fingerprint) {
            0 => Ok(true),
            earlier if earlier == fingerprint => Ok(false),
            _ => bail!(
                "game {} differs from one read before with the same number and settings, so the games come from \
                 two runs of one match. Report the runs apart, or give each its own --seed",
                game.number
            ),
        }
    }
}

/// What the files hold of one match. The default is a match without games.
#[derive(Default)]
pub struct SavedMatch {
    /// Each revision of its settings that was read.
    revisions: Vec<MatchSettings>,
    pub scoreboard: Scoreboard,
    pub numbers: GameNumbers,
    /// The name of its file. Of several, the first in the alphabet is taken, so that their order does not matter.
    pub file: String,
    last_number: u64,
}

impl SavedMatch {
    /// The settings that hold now.
    pub fn settings(&self) -> anyhow::Result<MatchSettings> {
        let order = |settings: &&MatchSettings| {
            (settings.revision, settings.pairs, saved::settings_line("", settings))
        };
        let latest = self.revisions.iter().max_by_key(order);
        let mut latest = latest.context("the line with the settings of its match is missing")?.clone();
        latest.pairs = self.revisions.iter().fold(0, |pairs, settings| settings.pairs.max(pairs));
        if let Some(name) =
            self.scoreboard.names().find(|&name| latest.players.iter().all(|own| own.name != name))
        {
            bail!("{name} has games, but is not among the players of the match");
        } else if self.last_number > 2 * Schedule::new(&latest).numbered_pairs() {
            bail!("game {} lies past the end of the schedule", self.last_number);
        }
        Ok(latest)
    }

    /// The players whose games were played by more than one build.
    pub fn rebuilt_players(&self) -> impl Iterator<Item = &str> {
        let mut digests = BTreeMap::<&str, AHashSet<_>>::new();
        for player in self.revisions.iter().flat_map(|settings| &settings.players) {
            digests.entry(&player.name).or_default().extend(&player.digest);
        }
        digests.into_iter().filter(|(_, digests)| digests.len() > 1).map(|(name, _)| name)
    }
}

/// The matches in some files, by their ids.
#[derive(Default)]
pub struct Archive {
    pub matches: BTreeMap<String, SavedMatch>,
    /// How many games were left out because they had been read before.
    pub repeats: u64,
    /// The games of each match. Which of them another match repeats shows only once all settings are read.
    outcomes: AHashMap<String, Vec<GameOutcome>>,
}

impl Archive {
    /// Adds a file. `take` gets each game that is new, with the id of its match.
    pub fn read(
        &mut self,
        path: &Path,
        mut take: impl FnMut(&str, SavedGame) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let source = Source::open(path)?;
        let name = source.name().to_owned();
        for line in source.records(MATCH_LINES) {
            let line = line?;
            let entry =
                line.text.map_err(|fault| anyhow!(fault)).and_then(|text| Ok(saved::parse_line(&text)?));
            let added = entry.and_then(|entry| self.add(entry, &name, &mut take));
            added.with_context(|| format!("{name}, line {}", line.number)).map_err(bad_input)?;
        }
        Ok(())
    }

    fn add(
        &mut self,
        SavedLine { match_id, settings, game, .. }: SavedLine,
        file: &str,
        take: &mut impl FnMut(&str, SavedGame) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let known = self.matches.entry(match_id.clone()).or_default();
        if known.file.is_empty() || file < known.file.as_str() {
            known.file = file.into();
        }
        if let Some(settings) = settings.filter(|settings| !known.revisions.contains(settings)) {
            settings::check(&settings)?;
            known.revisions.push(settings);
        }
        let Some(game) = game else { return Ok(()) };
        if !known.numbers.insert(&game)? {
            self.repeats += 1;
            return Ok(());
        }
        known.last_number = known.last_number.max(game.number);
        let outcome = known.scoreboard.outcome_of(&game, file)?;
        known.scoreboard.count(&outcome)?;
        take(&match_id, game)?;
        self.outcomes.entry(match_id).or_default().push(outcome);
        Ok(())
    }

    /// Leaves out each game that another match has too, with the same players, seed, number and moves. Gives the
    /// numbers of those games by the id of their match.
    pub fn drop_shared_games(&mut self) -> anyhow::Result<AHashMap<String, AHashSet<u64>>> {
        let shared = if self.matches.len() > 1 { self.shared_games()? } else { AHashMap::new() };
        for (id, saved) in &mut self.matches {
            let Some(numbers) = shared.get(id) else { continue };
            saved
                .scoreboard
                .recount(self.outcomes[id].iter().filter(|game| !numbers.contains(&game.number)))?;
            self.repeats += numbers.len() as u64;
        }
        Ok(shared)
    }

    fn shared_games(&self) -> anyhow::Result<AHashMap<String, AHashSet<u64>>> {
        let (mut players, mut matches) = (Vec::<Entrant>::new(), Vec::new());
        for (id, saved) in &self.matches {
            let settings = saved.settings().context(saved.file.clone())?;
            let mut roster = AHashMap::new();
            for entrant in settings.players.into_iter().filter(|entrant| !entrant.withdrawn) {
                let known = players.iter().position(|other| settings::is_same_player(&entrant, other));
                roster.insert(entrant.name.clone(), known.unwrap_or(players.len()));
                players.extend(known.is_none().then_some(entrant));
            }
            matches.push((id, saved, settings.seed, roster));
        }
        let (mut seen, mut shared) = (AHashSet::new(), AHashMap::<String, AHashSet<u64>>::new());
        // Whole pairs go first, so that a run that was broken off does not take a game out of one.
        for is_whole in [true, false] {
            for (id, saved, seed, roster) in &matches {
                for game in self.outcomes.get(*id).into_iter().flatten() {
                    let partner = ((game.number - 1) ^ 1).saturating_add(1);
                    let seats = saved.scoreboard.players_of(game).map(|name| roster.get(name));
                    if saved.numbers.contains(partner) == is_whole
                        && !seats.contains(&None)
                        && !seen.insert(STEADY_HASHER.hash_one((seats, seed, game.number, game.course())))
                    {
                        shared.entry((*id).clone()).or_default().insert(game.number);
                    }
                }
            }
        }
        Ok(shared)
    }
}
