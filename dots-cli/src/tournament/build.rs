//! Tells one build of a player from another, by the files that its command names.

use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::player::{PlayerCommand, PlayerKind, PlayerSpec};
use crate::output;

/// Enough hexadecimal digits that no two builds share a digest by chance.
const DIGEST_DIGITS: usize = 16;
/// Files with these endings are code that an interpreter runs, and not data that the program might write to.
const CODE_ENDINGS: [&str; 8] = ["jar", "jl", "js", "lua", "pl", "py", "rb", "sh"];

/// A player's program and the files that it is given, as they were when the match began.
#[derive(Clone, Debug, Default)]
pub struct Build {
    pub digest: String,
    /// The program, and any other that its arguments name on the search path.
    programs: Vec<FileDigest>,
    /// The files among the arguments and the options' values.
    data: Vec<FileDigest>,
}

#[derive(Clone, Debug)]
struct FileDigest {
    path: PathBuf,
    stamp: Option<(u64, SystemTime)>,
    hash: blake3::Hash,
}

impl FileDigest {
    /// `None` unless the path leads to a plain file that can be read.
    fn take(path: &Path) -> Option<Self> {
        let stamp = stamp(path);
        let file = path.is_file().then(|| File::open(path).ok())??;
        let hash = blake3::Hasher::new().update_reader(file).ok()?.finalize();
        Some(Self { path: path.into(), stamp, hash })
    }

    /// A file that is gone has not changed: starting the program will tell that it is missing.
    fn has_changed(&self) -> bool {
        stamp(&self.path) != self.stamp && Self::take(&self.path).is_some_and(|now| now.hash != self.hash)
    }
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// The files read so far, since many players may share an interpreter or a large network.
#[derive(Default)]
struct DigestCache(ahash::AHashMap<PathBuf, Option<FileDigest>>);

impl DigestCache {
    fn of(&mut self, path: Option<PathBuf>) -> anyhow::Result<Option<FileDigest>> {
        let Some(path) = path else { return Ok(None) };
        output::note_input(&path)?;
        Ok(self.0.entry(path).or_insert_with_key(|path| FileDigest::take(path)).clone())
    }
}

/// Gives every player its [`Build`].
pub fn identify(players: &mut [PlayerSpec]) -> anyhow::Result<()> {
    let mut cache = DigestCache::default();
    for player in players {
        player.build = match &player.kind {
            // The version, unlike a digest of dots itself, is the same on every machine that plays a shard.
            PlayerKind::BuiltIn(level) => {
                Build { digest: format!("{level} {}", env!("CARGO_PKG_VERSION")), ..Build::default() }
            }
            PlayerKind::Ugi(program) | PlayerKind::CodinGame(program) => {
                Build::of(program, &player.options, &mut cache)?
            }
        };
    }
    Ok(())
}

impl Build {
    /// A word that names a file counts by the file's content, so that the file may move. Any other counts as text.
    fn of(
        program: &PlayerCommand,
        options: &[(String, String)],
        cache: &mut DigestCache,
    ) -> anyhow::Result<Self> {
        let mut digest = blake3::Hasher::new();
        let mut add = |word: &str, file: Option<&FileDigest>| {
            digest.update(file.map_or_else(|| blake3::hash(word.as_bytes()), |file| file.hash).as_bytes());
        };
        let (mut build, folder) = (Self::default(), program.folder());
        build.programs.extend(cache.of(locate(&program.words[0], folder))?);
        add(&program.words[0], build.programs.first());
        for word in program.words[1..].iter().chain(options.iter().map(|(_, value)| value)) {
            // A file may also be named inside a word, as in `--net=a.bin` or `sh -c './bot fast'`.
            let is_file = folder.join(word).is_file();
            for part in word.split(|c: char| !is_file && (c == '=' || c.is_whitespace())) {
                let file = cache.of(Some(folder.join(part)))?;
                add(part, file.as_ref());
                build.data.extend(file);
            }
        }
        // An argument may be what really plays, as in `nice mybot` or `python3 -m bot`.
        let arguments: Vec<_> = program.words[1..].iter().flat_map(|word| word.split_whitespace()).collect();
        for (at, &word) in arguments.iter().enumerate() {
            if let Some(file) = cache.of(on_search_path(word, folder))? {
                add(word, Some(&file));
                build.programs.push(file);
            }
            for path in module_name(&arguments[at..]).map_or_else(Vec::new, |name| module_files(name, folder))
            {
                let file = cache.of(Some(path))?;
                add(word, file.as_ref());
                build.data.extend(file);
            }
        }
        Ok(Self { digest: digest.finalize().to_hex()[..DIGEST_DIGITS].into(), ..build })
    }

    /// Whether the program or its script has changed, so that a restart would bring in another build.
    pub fn is_program_replaced(&self) -> bool {
        let is_code = |file: &&FileDigest| {
            file.path.extension().is_some_and(|ending| CODE_ENDINGS.iter().any(|code| ending == *code))
        };
        self.programs.iter().chain(self.data.iter().filter(is_code)).any(FileDigest::has_changed)
    }

    /// Whether any of the files, or a link to one, was modified after this time. One without a time may have been.
    pub fn is_modified_after(&self, time: SystemTime) -> bool {
        let files = self.programs.iter().chain(&self.data);
        let mut found = files.flat_map(|file| [file.path.metadata(), file.path.symlink_metadata()]);
        found.any(|file| !file.and_then(|file| file.modified()).is_ok_and(|modified| modified <= time))
    }

    /// The files that are no longer as they were.
    pub fn changed_files(&self) -> impl Iterator<Item = &Path> {
        self.programs.iter().chain(&self.data).filter(|file| file.has_changed()).map(|file| &*file.path)
    }
}

/// The file that the system will run for this name, from this working folder.
fn locate(name: &str, folder: &Path) -> Option<PathBuf> {
    on_search_path(name, folder).or_else(|| name.contains('/').then(|| folder.join(name)))
}

/// The program that a bare name stands for.
pub fn on_search_path(name: &str, folder: &Path) -> Option<PathBuf> {
    let places = env::var_os("PATH").filter(|_| !name.contains('/'))?;
    env::split_paths(&places).map(|place| folder.join(place).join(name)).find(|path| path.is_file())
}

/// The top-level Python module, if the arguments begin with `-m NAME`, `-mNAME` or such as `-um NAME`.
fn module_name<'a>(arguments: &[&'a str]) -> Option<&'a str> {
    let (flags, attached) = arguments.first()?.strip_prefix('-')?.split_once('m')?;
    let name = if attached.is_empty() { arguments.get(1)? } else { attached }.split('.').next()?;
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
    (is_name && flags.chars().all(|c| c.is_ascii_alphabetic())).then_some(name)
}

/// The module's file, or every Python file of its package, in a fixed order.
fn module_files(name: &str, folder: &Path) -> Vec<PathBuf> {
    let (mut files, mut folders) = (vec![folder.join(format!("{name}.py"))], vec![folder.join(name)]);
    while let Some(folder) = folders.pop() {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            if is_folder { &mut folders } else { &mut files }.push(entry.path());
        }
    }
    files.retain(|path| path.extension().is_some_and(|ending| ending == "py") && path.is_file());
    files.sort();
    files
}
