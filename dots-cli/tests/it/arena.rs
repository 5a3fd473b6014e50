//! A folder in which tests run tournaments.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{DOTS, Run, Running, dots};

/// Times so long that a loaded machine loses no game.
pub const PATIENT: &str = "--time-margin 100s --startup-time 100s";

/// In arguments, `@` stands for the folder's path.
pub struct MatchFolder(TempDir);

impl MatchFolder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn expand(&self, args: &str) -> String {
        let words = shlex::split(args).unwrap().into_iter();
        let words: Vec<_> = words.map(|word| word.replace('@', self.0.path().to_str().unwrap())).collect();
        shlex::try_join(words.iter().map(String::as_str)).unwrap()
    }

    pub fn dots(&self, args: &str) -> Run {
        dots(&self.expand(args))
    }

    /// Runs a script in the folder.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Run {
        crate::support::shell(self.0.path(), script)
    }

    pub fn start(&self, args: &str) -> Running {
        Running::start(&self.expand(args))
    }

    /// The JSON of a command that must succeed.
    #[track_caller]
    pub fn json(&self, args: &str) -> Value {
        self.dots(&format!("{args} --json")).exits(0).object()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    /// The saved games in the order of the schedule, without the moves' times, which differ from run to run.
    pub fn games(&self, name: &str) -> Vec<Value> {
        let mut games: Vec<Value> = self.read(name).lines().map(|line| line.parse().unwrap()).collect();
        games.retain(|line| line["settings"].is_null());
        games.iter_mut().for_each(|game| game["moves"]["time_ms"] = Value::Null);
        games.sort_by_key(|game| game["number"].as_u64());
        games
    }
}

/// A player argument that runs a program.
pub fn program(protocol: &str, command: &[&str]) -> String {
    let player = format!("{protocol}:{}", shlex::try_join(command.iter().copied()).unwrap());
    shlex::try_quote(&player).unwrap().into()
}

/// An engine for 2x2 that runs the shell code `action` when it gets `command`.
pub fn mock(command: &str, action: &str) -> String {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/mocks/ugi.sh");
    program("ugi", &["sh", script, "@", command, action])
}

/// A player argument for `dots engine`.
pub fn own_engine(protocol: &str, level: &str) -> String {
    program(protocol, &[DOTS, "engine", "--protocol", protocol, "--level", level])
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}
