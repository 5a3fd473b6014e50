//! Files of saved games. A game is one appended line, so a kill can harm only the line being written.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use ahash::AHashMap;
use anyhow::{Context, anyhow, bail, ensure};

use super::schedule::Shard;
use super::standings::Standings;
use crate::exit::bad_input;
use crate::input::{MAX_BYTES, Source};
use crate::message::note;
use crate::protocol::saved::{self, Event, Played, SavedError};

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

/// Hands over each game of a file. Tells whether its last line was cut short, and so left out.
fn read(path: &Path, mut take: impl FnMut(Event, Played) -> anyhow::Result<()>) -> anyhow::Result<bool> {
    let mut lines = Source::open(path)?.peekable();
    while let Some(line) = lines.next().transpose()? {
        let taken = match line.text.map(|text| saved::parse_line(&text)) {
            Ok(Ok((event, played))) => take(event, played),
            Ok(Err(SavedError::CutShort)) if lines.peek().is_none() => {
                note(&format!("{}: line {} was cut short and does not count", path.display(), line.number));
                return Ok(true);
            }
            Ok(Err(error)) => Err(error.into()),
            Err(error) => Err(error.into()),
        };
        taken.with_context(|| format!("{}, line {}", path.display(), line.number)).map_err(bad_input)?;
    }
    Ok(false)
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

/// Whether the file is ours to write. Where the file system has no locks, the match goes on without one.
fn lock(file: &File) -> bool {
    // A match that has just been killed holds its lock for a moment longer.
    (0..100).any(|_| {
        let is_held = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        if is_held {
            std::thread::sleep(Duration::from_millis(20));
        }
        !is_held
    })
}

/// What to do with a file that already holds something.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Refuse,
    Resume,
    Overwrite,
}

/// The file that a running match appends to. It is left as it was until [`Journal::begin`].
pub struct Journal {
    path: PathBuf,
    existing: Existing,
    file: Option<File>,
    is_cut_short: bool,
}

impl Journal {
    pub fn new(path: PathBuf, existing: Existing) -> anyhow::Result<Self> {
        if path == Path::new("-") {
            return Err(bad_input(anyhow!(
                "--output takes a file, since standard output holds the standings"
            )));
        }
        let mut journal = Self { path, existing, file: None, is_cut_short: false };
        if journal.path.is_file() {
            journal.file = Some(journal.open()?);
        }
        Ok(journal)
    }

    fn cannot_write(&self) -> String {
        format!("cannot write {}", self.path.display())
    }

    fn open(&self) -> anyhow::Result<File> {
        let mut options = File::options();
        let file = options.read(self.path.is_file()).append(true).create(true).open(&self.path);
        let file = file.with_context(|| self.cannot_write())?;
        let (metadata, name) = (file.metadata()?, self.path.display());
        if metadata.is_file() && !lock(&file) {
            return Err(bad_input(anyhow!("another match is writing {name}")));
        }
        if metadata.len() > 0 && self.existing == Existing::Refuse {
            return Err(bad_input(anyhow!(
                "{name} exists; add --resume to go on with it, or --force to replace it"
            )));
        }
        Ok(file)
    }

    /// When resuming, counts the games that the file holds.
    pub fn recall(
        &mut self,
        shard: Shard,
        standings: &mut Standings,
        done: &mut GameSet,
    ) -> anyhow::Result<()> {
        if self.existing == Existing::Resume && self.file.is_some() {
            self.is_cut_short = read(&self.path, |event, played| {
                count(event, &played, standings, done)?;
                ensure!(shard.holds(played.pair()), "the game belongs to another shard");
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Makes the file ready for new lines.
    pub fn begin(&mut self) -> anyhow::Result<()> {
        let mut file = self.file.take().map_or_else(|| self.open(), Ok)?;
        self.mend(&mut file).with_context(|| self.cannot_write())?;
        self.file = Some(file);
        Ok(())
    }

    fn mend(&self, file: &mut File) -> io::Result<()> {
        let length = file.metadata()?.len();
        if length == 0 {
            return Ok(());
        } else if self.existing == Existing::Overwrite {
            return file.set_len(0);
        }
        let start = file.seek(SeekFrom::Start(length.saturating_sub(MAX_BYTES as u64 + 1)))?;
        let mut tail = Vec::new();
        file.read_to_end(&mut tail)?;
        if self.is_cut_short {
            let kept = tail.trim_ascii_end().iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
            file.set_len(start + kept as u64)
        } else {
            file.write_all(if tail.ends_with(b"\n") { b"" } else { b"\n" })
        }
    }

    pub fn append(&mut self, event: &Event, played: &Played) -> anyhow::Result<()> {
        let line = saved::to_line(event, played)?;
        let file = self.file.as_mut().expect("the journal has begun");
        // As text, so that a closed pipe here is not taken for a reader who has had enough.
        file.write_all(line.as_bytes()).map_err(|error| anyhow!("{}: {error}", self.cannot_write()))
    }

    pub fn close(self) -> anyhow::Result<()> {
        let file = self.file.as_ref().filter(|file| file.metadata().is_ok_and(|metadata| metadata.is_file()));
        file.map_or(Ok(()), File::sync_data).with_context(|| self.cannot_write())
    }
}
