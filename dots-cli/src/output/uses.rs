//! The files that this run reads and writes, so that no output lands on an input or on another output.

use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use ahash::AHashMap;
use anyhow::anyhow;

use crate::exit::bad_input;

/// The same for all names of one file.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum FileId {
    #[cfg(unix)]
    Inode(u64, u64),
    /// The full path of a file that is still to be made, or of any file on a system without inodes.
    Path(PathBuf),
}

impl FileId {
    /// The plain file that a path leads to, if any.
    pub(super) fn at(path: &Path) -> Option<Self> {
        let found = path.metadata().ok().filter(Metadata::is_file)?;
        Self::of(&found).or_else(|| path.canonicalize().ok().map(Self::Path))
    }

    #[cfg(unix)]
    pub(super) fn of(found: &Metadata) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        Some(Self::Inode(found.dev(), found.ino()))
    }

    #[cfg(not(unix))]
    pub(super) fn of(_: &Metadata) -> Option<Self> {
        None
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Input,
    Output,
    /// An output whose earlier contents the command reads too.
    Resumed,
}

fn roles() -> MutexGuard<'static, AHashMap<FileId, Role>> {
    static ROLES: LazyLock<Mutex<AHashMap<FileId, Role>>> = LazyLock::new(Mutex::default);
    ROLES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Marks a file as one of our outputs until it is dropped.
pub(super) struct Reservation(Vec<FileId>);

impl Reservation {
    /// `place` is the full path, with no links in it.
    pub(super) fn new(name: &Path, place: &Path, role: Role) -> anyhow::Result<Self> {
        let ids: Vec<_> = FileId::at(place).into_iter().chain([FileId::Path(place.into())]).collect();
        let mut roles = roles();
        match ids.iter().find_map(|id| roles.get(id)) {
            Some(Role::Input) => Err(input_is_output(name.display())),
            Some(_) => {
                Err(bad_input(anyhow!("{} is named for two outputs; give each its own", name.display())))
            }
            None => {
                roles.extend(ids.iter().map(|id| (id.clone(), role)));
                Ok(Self(ids))
            }
        }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let mut roles = roles();
        for id in &self.0 {
            roles.remove(id);
        }
    }
}

/// Tells that the command reads this file, which no output may then replace. Fails if one already would.
pub fn note_input(path: &Path) -> anyhow::Result<()> {
    FileId::at(path).map_or(Ok(()), |id| add_input(path.display(), id))
}

/// [`note_input`] for a file that the shell has opened as standard input.
pub fn note_standard_input() -> anyhow::Result<()> {
    let file = duplicate(io::stdin()).and_then(|file| file.metadata().ok()).filter(Metadata::is_file);
    file.as_ref().and_then(FileId::of).map_or(Ok(()), |id| add_input("standard input", id))
}

fn add_input(name: impl std::fmt::Display, id: FileId) -> anyhow::Result<()> {
    // A command that printed into its input would read its own answers, perhaps without end.
    let printed = standard_output().filter(|found| found.len() > 0);
    if printed.as_ref().and_then(FileId::of).as_ref() == Some(&id) {
        return Err(input_is_output(name));
    }
    match roles().entry(id).or_insert(Role::Input) {
        Role::Output => Err(input_is_output(name)),
        Role::Input | Role::Resumed => Ok(()),
    }
}

fn input_is_output(name: impl std::fmt::Display) -> anyhow::Error {
    bad_input(anyhow!("{name} is both read and written by this command; write to another file"))
}

/// Whether the path is `-`, or another name for where standard output goes, such as `/dev/stdout`.
pub fn is_standard_output(path: &Path) -> bool {
    path == "-" || standard_output().is_some_and(|found| leads_to(path, &found))
}

pub(super) fn leads_to(path: &Path, file: &Metadata) -> bool {
    path.metadata().is_ok_and(|found| FileId::of(&found).is_some_and(|id| Some(id) == FileId::of(file)))
}

fn standard_output() -> Option<Metadata> {
    duplicate(io::stdout())?.metadata().ok()
}

/// A standard stream as a file that shares its place in what it writes to.
#[cfg(unix)]
pub(super) fn duplicate(stream: impl std::os::fd::AsFd) -> Option<std::fs::File> {
    stream.as_fd().try_clone_to_owned().ok().map(Into::into)
}

#[cfg(not(unix))]
pub(super) fn duplicate<T>(_: T) -> Option<std::fs::File> {
    None
}
