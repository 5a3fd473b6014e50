//! One player of a tournament, with its settings.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use bytesize::ByteSize;
use dots_app::text::steers;
use dots_engine::Game;
use dots_engine::notation::saved::Entrant;
use dots_solver::Options;
use dots_solver::bots::Level;

use super::build::Build;
use super::time_control::TimeControl;
use crate::protocol::codingame;

/// The same on every machine and at any concurrency, since a table's size can change what a search finds.
const DEFAULT_MEMORY: u64 = 256 << 20;
const DEFAULT_UGI_TIME: Duration = Duration::from_secs(1);
/// Stands in for the levels' own thinking times, which would make games depend on the machine's load.
const DEFAULT_NODES: u64 = 2_000_000;
const DEFAULT_NAME_CHARS: usize = 60;

const KEYS: [&str; 8] = ["name", "dir", "movetime", "clock", "tc", "nodes", "threads", "memory"];

/// The end of the help of every command that takes a player.
pub const SETTINGS_HELP: &str = "\
Settings follow the player that they belong to:
  name=TEXT          The name in the results
  dir=FOLDER         The program's working folder
  movetime=TIME, clock=BASE+INC, nodes=N
                     Its own limit
  threads=N          Threads to search with [default: 1]
  memory=SIZE        Its table [default: 256MiB]
  option.NAME=VALUE  A UGI option

Without a limit, levels get 2000000 nodes a move, UGI engines 1s and CodinGame bots 100ms.";

#[derive(Clone, Debug)]
pub enum PlayerKind {
    BuiltIn(Level),
    Ugi(PlayerCommand),
    CodinGame(PlayerCommand),
}

#[derive(Clone, Debug)]
pub struct PlayerCommand {
    /// The program and its arguments.
    pub words: Vec<String>,
    /// Its working folder, if that is not ours.
    pub folder: Option<PathBuf>,
}

impl PlayerCommand {
    fn parse(command: &str, folder: Option<&Path>) -> anyhow::Result<Self> {
        let words = shlex::split(command).context("the command has an unclosed quote")?;
        ensure!(!words.is_empty(), "the command is empty");
        Ok(Self { words, folder: folder.map(Into::into) })
    }

    pub fn folder(&self) -> &Path {
        self.folder.as_deref().unwrap_or(Path::new("."))
    }
}

#[derive(Clone, Debug)]
pub struct PlayerSpec {
    /// The level or command as it was typed.
    pub text: String,
    pub kind: PlayerKind,
    pub name: String,
    pub control: TimeControl,
    /// Its share of the machine.
    pub resources: Options,
    /// UGI options, by name.
    pub options: Vec<(String, String)>,
    /// Empty until [`super::build::identify`] has read the player's files.
    pub build: Build,
    /// The value of `dir=`.
    dir: Option<String>,
    is_named: bool,
}

/// Whether a word is a setting that some player could have.
pub fn is_known_setting(word: &str) -> bool {
    let key = word.split_once('=').map(|(key, _)| key.to_ascii_lowercase());
    key.is_some_and(|key| KEYS.contains(&&*key) || key.starts_with("option."))
}

/// A name made of the last part of each path.
fn default_name(paths: &[impl AsRef<Path>]) -> String {
    let parts: Vec<_> = paths.iter().filter_map(|path| path.as_ref().file_name()?.to_str()).collect();
    let plain = parts.join(" ").replace(steers, " ");
    plain.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(DEFAULT_NAME_CHARS).collect()
}

impl PlayerSpec {
    /// Reads a level or a command. A program runs in `folder`, from which a later `dir=` also starts.
    pub fn parse(text: &str, control: Option<TimeControl>, folder: Option<&Path>) -> anyhow::Result<Self> {
        let (kind, default_control) = match text.split_once(':') {
            None => {
                let explain =
                    |error| anyhow!("{error}. A program is given as 'ugi:COMMAND' or 'codingame:COMMAND'");
                (PlayerKind::BuiltIn(text.parse().map_err(explain)?), TimeControl::Nodes(DEFAULT_NODES))
            }
            Some((protocol, command)) if protocol.eq_ignore_ascii_case("ugi") => (
                PlayerKind::Ugi(PlayerCommand::parse(command, folder)?),
                TimeControl::MoveTime(DEFAULT_UGI_TIME),
            ),
            Some((protocol, command)) if protocol.eq_ignore_ascii_case("codingame") => (
                PlayerKind::CodinGame(PlayerCommand::parse(command, folder)?),
                TimeControl::MoveTime(codingame::LATER_TURN),
            ),
            Some(_) => bail!("a player is a level, ugi:COMMAND or codingame:COMMAND"),
        };
        let name = match &kind {
            PlayerKind::BuiltIn(level) => level.to_string(),
            PlayerKind::Ugi(program) | PlayerKind::CodinGame(program) => default_name(&program.words),
        };
        Ok(Self {
            text: text.into(),
            kind,
            name,
            control: control.unwrap_or(default_control),
            resources: Options { threads: NonZeroUsize::MIN, memory: DEFAULT_MEMORY },
            options: Vec::new(),
            build: Build::default(),
            dir: None,
            is_named: false,
        })
    }

    pub fn set(&mut self, key: &str, value: &str) -> anyhow::Result<()> {
        // A line break would end a UGI command and begin another, and other such characters would garble tables.
        ensure!(!key.contains(steers) && !value.contains(steers), "it holds a control character");
        let lower_key = key.to_ascii_lowercase();
        if lower_key.starts_with("option.") {
            ensure!(matches!(self.kind, PlayerKind::Ugi(_)), "only ugi: players have options");
            self.options.push((key["option.".len()..].into(), value.into()));
        }
        match lower_key.as_str() {
            "name" if value.trim().is_empty() => bail!("the name is empty"),
            "name" => (self.name, self.is_named) = (value.into(), true),
            "dir" => self.set_folder(value)?,
            "movetime" => self.control = TimeControl::parse_movetime(value)?,
            "clock" | "tc" => self.control = TimeControl::parse_clock(value)?,
            "nodes" => self.control = TimeControl::parse_nodes(value)?,
            "threads" | "option.threads" => self.resources.threads = value.parse()?,
            "memory" => {
                self.resources.memory = value.parse::<ByteSize>().map_err(anyhow::Error::msg)?.as_u64();
            }
            "option.hash" => self.resources.memory = value.parse::<u64>()?.saturating_mul(1 << 20),
            _ if lower_key.starts_with("option.") => {}
            _ => bail!("the settings are name, dir, movetime, clock, nodes, threads, memory and option.NAME"),
        }
        Ok(())
    }

    fn set_folder(&mut self, dir: &str) -> anyhow::Result<()> {
        let (PlayerKind::Ugi(program) | PlayerKind::CodinGame(program)) = &mut self.kind else {
            bail!("only programs have a working folder");
        };
        ensure!(self.dir.replace(dir.into()).is_none(), "the player has a folder already");
        program.folder = Some(program.folder.take().unwrap_or_default().join(dir));
        // In a class, every command may be the same, and the folders tell the bots apart.
        let name = default_name(&[dir]);
        if !self.is_named && !name.is_empty() {
            self.name = name;
        }
        Ok(())
    }

    pub fn is_program(&self) -> bool {
        !matches!(self.kind, PlayerKind::BuiltIn(_))
    }

    /// Refuses a game or a time control that the player's protocol cannot express.
    pub fn check(&self, game: &Game) -> anyhow::Result<()> {
        let (size, rules) = (game.position().size(), game.position().rules());
        let lack = match self.kind {
            PlayerKind::BuiltIn(_) => return Ok(()),
            _ if game.dice().is_some() => "has no dice",
            PlayerKind::Ugi(_) => return Ok(()),
            _ if size.cols() != size.rows() => "has only square boards",
            _ if !rules.extra_turn => "always gives an extra turn for a box",
            _ if !matches!(self.control, TimeControl::MoveTime(_)) => {
                "has neither clocks nor node limits; put movetime=100ms after the player"
            }
            PlayerKind::CodinGame(_) => return Ok(()),
        };
        let protocol = if matches!(self.kind, PlayerKind::Ugi(_)) { "UGI" } else { "the CodinGame protocol" };
        bail!("{} cannot play this match: {protocol} {lack}", self.text)
    }

    /// Whether `threads=` is of no use, because a level keeps to one thread to make a node limit repeatable.
    pub fn wastes_threads(&self) -> bool {
        matches!((&self.kind, self.control), (PlayerKind::BuiltIn(_), TimeControl::Nodes(_)))
            && self.resources.threads.get() > 1
    }

    /// The player as it is saved with the games.
    pub fn entrant(&self) -> Entrant {
        let Options { threads, memory } = self.resources;
        let own = [self.control.to_string(), format!("threads={threads}"), format!("memory={memory}")];
        let dir = self.dir.iter().map(|dir| format!("dir={dir}"));
        let options = self.options.iter().map(|(name, value)| format!("option.{name}={value}"));
        let mut entrant = Entrant::default();
        entrant.name.clone_from(&self.name);
        entrant.player =
            if let PlayerKind::BuiltIn(level) = self.kind { level.to_string() } else { self.text.clone() };
        entrant.settings = own.into_iter().chain(dir).chain(options).collect();
        entrant.digest = Some(self.build.digest.clone());
        entrant
    }
}
