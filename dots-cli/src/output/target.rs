//! Decides what an output path is, and whether it may be written.
//!
//! | The path is | Treatment |
//! |---|---|
//! | New | The file is made, unless one has appeared there meanwhile |
//! | A file | It is locked, and [`Existing`] says what becomes of it |
//! | A link, even to a file that is still to be made | The link stays, and what it leads to is written |
//! | A pipe, a device, or a file that the shell opened for us | It is written to as it is, and never replaced |
//! | A folder, an input, another output, or locked by another program | It is refused, whatever the flags |

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow};

use super::uses::{self, FileId, Reservation, Role};
use crate::exit::bad_input;
use crate::interrupt::waiting_for_reader;

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;
/// A program that has just been killed holds its lock for a moment longer, so we try for two seconds.
const LOCK_TRIES: usize = 100;
const LOCK_PAUSE: Duration = Duration::from_millis(20);

/// What to do with a file that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Leave it alone and fail.
    Refuse,
    /// Go on from what it holds. The command may read it.
    Resume,
    Replace,
}

pub(super) enum Target {
    Stream(Stream),
    File(PlainFile),
}

impl Target {
    /// Finds out what the path is, and locks the file that is there. Nothing is made or changed yet.
    pub(super) fn claim(name: &Path, existing: Existing) -> anyhow::Result<Self> {
        let refusal =
            |why: &str| Err(bad_input(anyhow!("{} {why}; give the name of a file", name.display())));
        let found = name.metadata().ok();
        let is_plain = found.as_ref().is_none_or(|found| found.is_file());
        if name == "-" || is_plain && uses::is_standard_output(name) {
            return refusal("is standard output, which this command prints to");
        } else if found.is_some_and(|found| found.is_dir()) {
            return refusal("is a folder");
        }
        let stream = Self::Stream(Stream { name: name.into(), file: None });
        if !is_plain {
            return Ok(stream);
        }
        let place = follow_links(name).with_context(|| cannot_write(name))?;
        let role = if existing == Existing::Resume { Role::Resumed } else { Role::Output };
        let reservation = Reservation::new(name, &place, role)?;
        if is_descriptor(&place) || standard_error_at(name).is_some() {
            return Ok(stream);
        }
        let mut file =
            PlainFile { name: name.into(), place, existing, held: None, _reservation: reservation };
        file.held = file.lock_what_is_there()?;
        Ok(Self::File(file))
    }

    pub(super) fn name(&self) -> &Path {
        match self {
            Self::Stream(Stream { name, .. }) | Self::File(PlainFile { name, .. }) => name,
        }
    }

    /// The locked file at the path, once there is one.
    pub(super) fn held(&self) -> Option<&File> {
        match self {
            Self::Stream(_) => None,
            Self::File(file) => file.held.as_ref(),
        }
    }
}

pub(super) struct Stream {
    name: PathBuf,
    file: Option<File>,
}

impl Stream {
    /// Opens the stream if that is still to do, and writes to it. Both may have to wait for a reader.
    pub(super) fn write(&mut self, write: impl FnOnce(&mut File) -> io::Result<()>) -> anyhow::Result<()> {
        let written = waiting_for_reader(|| {
            let open = self.file.take().or_else(|| standard_error_at(&self.name));
            let file = open.map_or_else(|| File::options().append(true).open(&self.name), Ok)?;
            write(self.file.insert(file))
        });
        // The error becomes text, or a closed pipe here would pass for a reader of standard output who has had enough.
        written.map_err(|error| anyhow!("{}: {error}", cannot_write(&self.name)))
    }
}

pub(super) struct PlainFile {
    /// The path as the user gave it.
    pub(super) name: PathBuf,
    /// The full path, with no links in it.
    pub(super) place: PathBuf,
    pub(super) existing: Existing,
    /// The file at `place`, locked, and open for reading and appending.
    pub(super) held: Option<File>,
    _reservation: Reservation,
}

impl PlainFile {
    /// Makes sure that the file at the path is ours, just before it is written. A missing one is made empty,
    /// in a single step that fails if another has appeared. Only `--force` takes over such a file.
    pub(super) fn secure(&mut self) -> anyhow::Result<&File> {
        if let Some(ours) = self.held.take().filter(|file| is_at(file, &self.place)) {
            return Ok(self.held.insert(ours));
        }
        let file = match open(&self.place, true) {
            Ok(file) => self.lock(file)?,
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                let taken =
                    if self.existing == Existing::Replace { self.lock_what_is_there()? } else { None };
                let name = self.name.display();
                taken.with_context(|| {
                    format!("{name} was made by another program meanwhile, and is left as it is")
                })?
            }
            Err(error) => return Err(error).with_context(|| cannot_write(&self.name)),
        };
        Ok(self.held.insert(file))
    }

    fn lock_what_is_there(&self) -> anyhow::Result<Option<File>> {
        loop {
            let file = match open(&self.place, false) {
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
                opened => self.lock(opened.with_context(|| cannot_write(&self.name))?)?,
            };
            // While we waited, the lock's owner may have put a newer file in this one's place.
            if is_at(&file, &self.place) {
                return Ok(Some(file));
            }
        }
    }

    /// Where the file system has no locks, the work goes on without one.
    fn lock(&self, file: File) -> anyhow::Result<File> {
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
                _ => return Ok(file),
            }
        }
        Err(bad_input(anyhow!("another program is writing {}", self.name.display())))
    }
}

pub(super) fn cannot_write(name: &Path) -> String {
    format!("cannot write {}", name.display())
}

fn open(place: &Path, is_new: bool) -> io::Result<File> {
    File::options().read(true).append(true).create_new(is_new).open(place)
}

fn is_at(file: &File, place: &Path) -> bool {
    file.metadata().is_ok_and(|found| FileId::of(&found).is_none() || uses::leads_to(place, &found))
}

/// The full path that a name leads to. Unlike [`Path::canonicalize`], it needs no file to be there.
pub(super) fn follow_links(name: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(name)?;
    for _ in 0..MAX_LINKS {
        let ends_as_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let (folder, file) =
            path.parent().zip(path.file_name()).filter(|_| !ends_as_folder).ok_or(ErrorKind::IsADirectory)?;
        let folder = folder.canonicalize()?;
        let place = folder.join(file);
        match place.read_link() {
            Ok(next) if !is_descriptor(&place) => path = folder.join(next),
            _ => return Ok(place),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Whether this is a name such as `/dev/fd/3`, for a file that the shell has opened and perhaps appends to.
fn is_descriptor(place: &Path) -> bool {
    Path::new("/dev/fd").canonicalize().is_ok_and(|folder| place.parent() == Some(&folder))
}

/// Standard error, if the path leads to it. Opening it again would let our notes write over the output.
fn standard_error_at(name: &Path) -> Option<File> {
    uses::duplicate(io::stderr())
        .filter(|file| file.metadata().is_ok_and(|found| uses::leads_to(name, &found)))
}
