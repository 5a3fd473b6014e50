//! The file that a running match appends to. A game is one line, so a kill can harm only the line being written.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, ensure};
use dots_engine::notation::saved::{self, MatchSettings, SavedGame};

use super::archive::{Archive, SavedMatch};
use super::player::PlayerSpec;
use super::schedule::MatchShard;
use super::settings;
use crate::exit::bad_input;
use crate::input::{MAX_BYTES, prepare_to_append};
use crate::message::note;
use crate::output::{AppendFile, Existing};

/// The file is left as it was until [`Journal::begin`].
pub struct Journal {
    output: AppendFile,
    match_id: String,
    /// The line of settings, if the file lacks it. It waits for the first game, so that a match that plays
    /// nothing leaves nothing to resume.
    pending: String,
    /// Whether the settings change the standings or bring the first digests, and so must be written even if no game follows.
    is_urgent: bool,
}

/// How to treat the games that the file holds.
#[derive(Clone, Copy)]
pub struct ResumeOptions {
    pub shard: MatchShard,
    /// Whether to go on although a player's program has changed.
    pub allow_changed: bool,
}

impl Journal {
    /// Claims the file. When resuming, also gives its games, and revises `settings` to go on from the saved ones.
    pub fn open(
        path: &Path,
        existing: Existing,
        resuming: ResumeOptions,
        players: &[PlayerSpec],
        settings: &mut MatchSettings,
    ) -> anyhow::Result<(Self, SavedMatch)> {
        let output = AppendFile::claim(path, existing)?;
        let mut journal = Self { output, match_id: settings.id(), pending: String::new(), is_urgent: false };
        let (mut earlier, mut is_saved) = (SavedMatch::default(), false);
        if existing == Existing::Resume && journal.output.file().is_some() {
            let context = || format!("cannot resume {}", path.display());
            if let Some((id, found)) = recall(path, resuming.shard)? {
                let saved = found.settings().with_context(context).map_err(bad_input)?;
                // Once a later version has added to the file, its time no longer tells when the old games ended.
                let is_version_1 = saved.players.iter().all(|player| player.digest.is_none());
                let written = path.metadata().and_then(|file| file.modified()).ok().filter(|_| is_version_1);
                let may_have_changed = |name: &str| {
                    let program = players.iter().find(|player| player.name == name && player.is_program());
                    program
                        .is_some_and(|player| written.is_none_or(|time| player.build.is_modified_after(time)))
                };
                let revised = settings::revise(&saved, settings, resuming.allow_changed, may_have_changed);
                let (revised, notes) = revised.with_context(context).map_err(bad_input)?;
                notes.iter().for_each(|text| note(text));
                let mut changes = saved.players.iter().zip(&revised.players);
                journal.is_urgent = changes.any(|(old, new)| {
                    old.withdrawn != new.withdrawn || old.digest.is_some() != new.digest.is_some()
                });
                is_saved = revised == saved;
                (journal.match_id, *settings, earlier) = (id, revised, found);
            }
        }
        if !is_saved {
            journal.pending = saved::settings_line(&journal.match_id, settings);
            ensure!(journal.pending.len() <= MAX_BYTES, "the players' settings pass the limit of 1 MiB");
        }
        Ok((journal, earlier))
    }

    /// Makes the file ready for new lines.
    pub fn begin(&mut self) -> anyhow::Result<()> {
        self.output.begin()?;
        let mended = self.output.file().map_or(Ok(()), prepare_to_append);
        let is_refused = mended.as_ref().is_err_and(|error| error.kind() == ErrorKind::InvalidData);
        let mended = mended.with_context(|| format!("cannot write {}", self.output.path().display()));
        mended.map_err(|error| if is_refused { bad_input(error) } else { error })?;
        if self.is_urgent { self.write("") } else { Ok(()) }
    }

    /// Ends a run that has no game to play.
    pub fn close_unplayed(mut self) -> anyhow::Result<()> {
        if !self.is_urgent {
            return Ok(());
        }
        self.begin()?;
        self.close()
    }

    pub fn append(&mut self, game: &SavedGame) -> anyhow::Result<()> {
        self.write(&saved::game_line(&self.match_id, game))
    }

    fn write(&mut self, line: &str) -> anyhow::Result<()> {
        self.output.append((std::mem::take(&mut self.pending) + line).as_bytes())
    }

    pub fn close(self) -> anyhow::Result<()> {
        self.output.close()
    }
}

/// The match in a file, with its id.
fn recall(path: &Path, shard: MatchShard) -> anyhow::Result<Option<(String, SavedMatch)>> {
    let mut archive = Archive::default();
    archive.read(path, |_, game| {
        ensure!(shard.holds(game.pair() - 1), "game {} belongs to another shard", game.number);
        Ok(())
    })?;
    let count = archive.matches.len();
    if count > 1 {
        return Err(bad_input(anyhow::anyhow!("cannot resume {}: it holds {count} matches", path.display())));
    }
    Ok(archive.matches.pop_first())
}
