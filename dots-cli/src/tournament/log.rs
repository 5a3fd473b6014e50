//! Keeps what passes between the runner and each program, and what the program writes on standard error.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use anyhow::Context;
use bytesize::ByteSize;

use super::player::PlayerSpec;
use super::roster::unused_name;
use crate::message::{note, printable};
use crate::output::{AppendFile, Existing};

/// Keeps a file's name within what file systems allow, even if every character takes four bytes.
const NAME_CHARS: usize = 50;

#[derive(clap::Args, Clone, Debug)]
pub struct LogArgs {
    /// Add each program's traffic to NAME.log in this folder, and its standard error to NAME.err [default: no logs]
    #[arg(long, value_name = "FOLDER")]
    log: Option<PathBuf>,

    /// The size at which each of those files stops growing
    #[arg(long, value_name = "SIZE", default_value = "16MiB", requires = "log")]
    log_limit: ByteSize,
}

/// The logs of the players that are programs, by name. The default has none.
#[derive(Default)]
pub struct Logs(ahash::AHashMap<String, Arc<PlayerLog>>);

struct PlayerLog {
    traffic: Mutex<LogFile>,
    errors: Mutex<LogFile>,
    opened: Instant,
}

struct LogFile {
    file: AppendFile,
    /// The bytes that may still be written, or `None` once the log has ended.
    room: Option<u64>,
}

/// Where one running program is logged, if anywhere. Clones share the game that they put before each line.
#[derive(Clone, Default)]
pub struct Transcript {
    log: Option<Arc<PlayerLog>>,
    /// 0 before the first game.
    game: Arc<AtomicU64>,
}

impl LogArgs {
    pub fn open(&self, players: &[PlayerSpec]) -> anyhow::Result<Logs> {
        let (mut logs, mut stems) = (Logs::default(), Vec::<String>::new());
        let Some(folder) = &self.log else { return Ok(logs) };
        fs::create_dir_all(folder).with_context(|| format!("cannot write {}", folder.display()))?;
        for player in players.iter().filter(|player| player.is_program()) {
            let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
            let stem: String = player.name.chars().map(safe).take(NAME_CHARS).collect();
            // Some file systems take no notice of letter case.
            let stem = unused_name(&stem, |stem| stems.contains(&stem.to_lowercase()));
            stems.push(stem.to_lowercase());
            let open = |ending| LogFile::open(&folder.join(format!("{stem}.{ending}")), self.log_limit);
            let log = PlayerLog { traffic: open("log")?, errors: open("err")?, opened: Instant::now() };
            logs.0.insert(player.name.clone(), log.into());
        }
        Ok(logs)
    }
}

impl Logs {
    pub fn transcript(&self, player: &PlayerSpec) -> Transcript {
        Transcript { log: self.0.get(&player.name).cloned(), game: Arc::default() }
    }
}

impl LogFile {
    fn open(path: &Path, limit: ByteSize) -> anyhow::Result<Mutex<Self>> {
        let mut file = AppendFile::claim(path, Existing::Resume)?;
        file.begin()?;
        let used = path.metadata().map_or(0, |metadata| metadata.len());
        Ok(Self { file, room: Some(limit.as_u64().saturating_sub(used)) }.into())
    }

    /// A log that is full or cannot be written is no reason to stop the games.
    fn append(&mut self, line: impl FnOnce() -> String) {
        let Some(room) = self.room else { return };
        let line = line();
        self.room = room.checked_sub(line.len() as u64);
        if self.room.is_none() {
            note(&format!("{} has reached --log-limit, and ends here", self.file.path().display()));
        } else if let Err(error) = self.file.append(line.as_bytes()) {
            note(&format!("{error:#}"));
            self.room = None;
        }
    }
}

impl Transcript {
    pub fn begin_game(&self, number: u64) {
        self.game.store(number, Ordering::Relaxed);
    }

    /// Logs lines that went to the program.
    pub fn sent(&self, lines: &[u8]) {
        if self.log.is_some() {
            String::from_utf8_lossy(lines).lines().for_each(|line| self.write(|log| &log.traffic, '>', line));
        }
    }

    pub fn received(&self, line: &str) {
        self.write(|log| &log.traffic, '<', line);
    }

    /// Logs something that the runner found, such as a fault.
    pub fn remark(&self, text: &str) {
        self.write(|log| &log.traffic, '*', text);
    }

    pub fn standard_error(&self, line: &str) {
        self.write(|log| &log.errors, '!', line);
    }

    fn write(&self, file: fn(&PlayerLog) -> &Mutex<LogFile>, sign: char, text: &str) {
        let Some(log) = &self.log else { return };
        file(log).lock().unwrap_or_else(PoisonError::into_inner).append(|| {
            let place = match self.game.load(Ordering::Relaxed) {
                0 => "start".into(),
                number => format!("game {number}"),
            };
            let text: Vec<_> = text.split('\t').map(printable).collect();
            format!("{:.3} {place} {sign} {}\n", log.opened.elapsed().as_secs_f64(), text.join("\t"))
        });
    }
}
