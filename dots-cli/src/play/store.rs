//! The record's file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use dots_app::record::Record;
use dots_app::stored::{Stored, StoredError};
use encoding_rs_io::DecodeReaderBytes;
use etcetera::BaseStrategy;

use crate::output;

/// Every level, size and variant with 200 of the longest dice games takes about 2 MiB.
const MAX_BYTES: u64 = 16 << 20;

/// Where the record is kept.
#[derive(Clone, Debug)]
pub struct Store {
    /// `None` for a user without a home folder, who can still play.
    folder: Option<PathBuf>,
}

impl Store {
    /// `DOTS_HOME`, or else the platform's data folder.
    pub fn of_user() -> Self {
        let chosen = std::env::var_os("DOTS_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let usual = || Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("dots"));
        Self { folder: chosen.or_else(usual) }
    }

    #[cfg(test)]
    pub fn in_folder(folder: &Path) -> Self {
        Self { folder: Some(folder.into()) }
    }

    /// The record, which is empty before the first game.
    pub fn load(&self) -> anyhow::Result<Record> {
        let path = self.file()?;
        let mut bytes = Vec::new();
        match File::open(&path)
            .and_then(|file| DecodeReaderBytes::new(file.take(MAX_BYTES)).read_to_end(&mut bytes))
        {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Record::default()),
            Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
            Ok(_) => Record::from_json(&String::from_utf8_lossy(&bytes)).map_err(|error| {
                let advice = if matches!(error, StoredError::Damaged(_)) {
                    "; move it away to start afresh"
                } else {
                    ""
                };
                anyhow!("{} {error}{advice}", path.display())
            }),
        }
    }

    /// Reads, changes and replaces the file under a lock, so that two games that end at once both count.
    /// What cannot be read is never replaced.
    pub fn update<T>(&self, change: impl FnOnce(&mut Record) -> T) -> anyhow::Result<T> {
        let path = self.file()?;
        let cannot_write = || format!("cannot write {}", path.display());
        let _lock = lock_beside(&path).with_context(cannot_write)?;
        let mut record = self.load()?;
        let result = change(&mut record);
        let text = serde_json::to_string_pretty(&record)? + "\n";
        output::replace(&path, text.as_bytes()).with_context(cannot_write)?;
        Ok(result)
    }

    pub fn file(&self) -> anyhow::Result<PathBuf> {
        Ok(self.folder.as_ref().context("there is no home folder; set DOTS_HOME")?.join("record.json"))
    }
}

/// The lock is a file of its own, because every write puts a new file in the record's place.
fn lock_beside(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let lock = File::options().create(true).write(true).truncate(false).open(path.with_extension("lock"))?;
    lock.lock()?;
    Ok(lock)
}

#[cfg(test)]
mod tests {
    use dots_app::record::KeptGame;
    use dots_engine::Player;
    use dots_solver::bots::Level;

    use super::*;

    #[test]
    fn games_that_end_at_once_all_count() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::in_folder(&folder.path().join("not/there/yet"));
        let game = "1x1 b1 a2 c2 b3".parse().unwrap();
        let game = KeptGame { level: Level::Easy, you: Player::First, given: None, game };
        std::thread::scope(|scope| {
            for _ in 0..16 {
                scope.spawn(|| store.update(|record| record.add(game.clone())).unwrap());
            }
        });
        assert_eq!(store.load().unwrap().games_counted(), 16);
    }
}
