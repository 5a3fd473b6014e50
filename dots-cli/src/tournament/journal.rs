//! Files of saved games. A game is one appended line, so a kill can harm only the line being written.

use std::path::{Path, PathBuf};

use ahash::AHashMap;
use anyhow::{Context, anyhow, bail, ensure};

use super::schedule::Shard;
use super::standings::Standings;
use crate::exit::bad_input;
use crate::input::{Source, prepare_to_append};
use crate::message::note;
use crate::output::{AppendFile, Existing};
use crate::protocol::saved::{self, Event, Played};

/// Game numbers, at about a bit each.
#[derive(Default)]
pub struct GameSet(AHashMap<u64, u64>);

impl GameSet {
    pub fn contains(&self, number: u64) -> bool {
        self.0.get(&(number / 64)).is_some_and(|bits| bits >> (number % 64) & 1 == 1)
    }

    /// Whether the number is new.
    fn insert(&mut self, number: u64) -> bool {
        let (bits, bit) = (self.0.entry(number / 64).or_default(), 1 << (number % 64));
        std::mem::replace(bits, *bits | bit) & bit == 0
    }
}

/// Hands over each game of a file.
fn read(path: &Path, mut take: impl FnMut(Event, Played) -> anyhow::Result<()>) -> anyhow::Result<()> {
    for line in Source::open(path)?.records() {
        let line = line?;
        let game = line.text.map_err(anyhow::Error::from).and_then(|text| Ok(saved::parse_line(&text)?));
        let taken = game.and_then(|(event, played)| take(event, played));
        taken.with_context(|| format!("{}, line {}", path.display(), line.number)).map_err(bad_input)?;
    }
    Ok(())
}

/// Counts a game unless it is a repeat, and tells which. It may come from a shorter run of the same event.
fn count(
    mut event: Event,
    played: &Played,
    standings: &mut Standings,
    seen: &mut GameSet,
) -> anyhow::Result<bool> {
    event.pairs = event.pairs.max(standings.event().pairs);
    if let Some(difference) = event.difference(standings.event()) {
        bail!("the game was played with other settings: {difference}");
    }
    let is_new = seen.insert(played.number);
    if is_new {
        standings.add(played);
    }
    Ok(is_new)
}

/// The standings of the games in some files, which must all belong to one event.
pub fn merge(paths: &[PathBuf]) -> anyhow::Result<Standings> {
    let (mut standings, mut seen, mut repeats) = (None, GameSet::default(), 0_u64);
    for path in paths {
        read(path, |event, played| {
            let standings = standings.get_or_insert_with(|| Standings::new(event.clone()));
            standings.extend_to(event.pairs);
            repeats += u64::from(!count(event, &played, standings, &mut seen)?);
            Ok(())
        })?;
    }
    if repeats > 0 {
        note(&format!("games that appear again count once; repeats left out: {repeats}"));
    }
    let names = || paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ");
    standings.ok_or_else(|| bad_input(anyhow!("no saved games in {}", names())))
}

/// The file that a running match appends to. It is left as it was until [`Journal::begin`].
pub struct Journal {
    output: AppendFile,
    existing: Existing,
}

impl Journal {
    pub fn new(path: &Path, existing: Existing) -> anyhow::Result<Self> {
        Ok(Self { output: AppendFile::claim(path, existing)?, existing })
    }

    /// When resuming, counts the games that the file holds.
    pub fn recall(
        &mut self,
        shard: Shard,
        standings: &mut Standings,
        done: &mut GameSet,
    ) -> anyhow::Result<()> {
        if self.existing == Existing::Resume && self.output.file().is_some() {
            read(self.output.path(), |event, played| {
                count(event, &played, standings, done)?;
                ensure!(shard.holds(played.pair()), "the game belongs to another shard");
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Makes the file ready for new lines.
    pub fn begin(&mut self) -> anyhow::Result<()> {
        self.output.begin()?;
        let mended = self.output.file().map_or(Ok(()), prepare_to_append);
        mended.with_context(|| format!("cannot write {}", self.output.path().display()))
    }

    pub fn append(&mut self, event: &Event, played: &Played) -> anyhow::Result<()> {
        self.output.append(saved::to_line(event, played)?.as_bytes())
    }

    pub fn close(self) -> anyhow::Result<()> {
        self.output.close()
    }
}
