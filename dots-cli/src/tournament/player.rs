//! The players of a tournament, as given on the command line.

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use bytesize::ByteSize;
use dots_engine::Game;
use dots_solver::Options;
use dots_solver::bots::Level;

use super::control::Control;
use crate::protocol::codingame;
use crate::protocol::saved::Entrant;

/// The same on every machine and at any concurrency, since a table's size can change what a search finds.
const DEFAULT_MEMORY: u64 = 256 << 20;
const DEFAULT_UGI_TIME: Duration = Duration::from_secs(1);
/// Stands in for the levels' own thinking times, which would make games depend on the machine's load.
const DEFAULT_NODES: u64 = 2_000_000;

#[derive(Clone, Debug)]
pub enum Kind {
    BuiltIn(Level),
    /// A program and its arguments.
    Ugi(Vec<String>),
    CodinGame(Vec<String>),
}

#[derive(Clone, Debug)]
pub struct PlayerSpec {
    /// The level or command as it was typed.
    pub text: String,
    pub kind: Kind,
    pub name: String,
    pub control: Control,
    /// Its share of the machine.
    pub resources: Options,
    /// UGI options, by name.
    pub options: Vec<(String, String)>,
}

/// Reads players, each followed by its `key=value` settings. `control` serves those that set none.
pub fn parse_players(words: &[String], control: Option<Control>) -> anyhow::Result<Vec<PlayerSpec>> {
    let mut players: Vec<PlayerSpec> = Vec::new();
    for word in words {
        match word.split_once('=').filter(|(key, _)| !key.contains(':')) {
            Some((key, value)) => players
                .last_mut()
                .context("a setting comes after its player")
                .and_then(|player| player.set(key, value)),
            None => PlayerSpec::parse(word, control).map(|player| players.push(player)),
        }
        .with_context(|| format!("cannot use {word:?}"))?;
    }
    for index in 1..players.len() {
        let (name, mut copy) = (players[index].name.clone(), 1);
        while players[..index].iter().any(|earlier| earlier.name == players[index].name) {
            copy += 1;
            players[index].name = format!("{name}-{copy}");
        }
    }
    Ok(players)
}

fn parse_command(command: &str) -> anyhow::Result<Vec<String>> {
    let words = shlex::split(command).context("the command has an unclosed quote")?;
    ensure!(!words.is_empty(), "the command is empty");
    Ok(words)
}

/// The command without the folders in its paths.
fn short_name(command: &[String]) -> String {
    let short =
        command.iter().map(|word| Path::new(word).file_name().map_or("".into(), |n| n.to_string_lossy()));
    short
        .collect::<Vec<_>>()
        .join(" ")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .chars()
        .take(60)
        .collect()
}

impl PlayerSpec {
    fn parse(text: &str, control: Option<Control>) -> anyhow::Result<Self> {
        let (kind, default_control) = match text.split_once(':') {
            None => (Kind::BuiltIn(text.parse()?), Control::Nodes(DEFAULT_NODES)),
            Some(("ugi", command)) => {
                (Kind::Ugi(parse_command(command)?), Control::MoveTime(DEFAULT_UGI_TIME))
            }
            Some(("codingame", command)) => {
                (Kind::CodinGame(parse_command(command)?), Control::MoveTime(codingame::LATER_TURN))
            }
            Some(_) => bail!("a player is a level, ugi:COMMAND or codingame:COMMAND"),
        };
        let name = match &kind {
            Kind::BuiltIn(level) => level.to_string(),
            Kind::Ugi(command) | Kind::CodinGame(command) => short_name(command),
        };
        let resources = Options { threads: NonZeroUsize::MIN, memory: DEFAULT_MEMORY };
        let control = control.unwrap_or(default_control);
        Ok(Self { text: text.into(), kind, name, control, resources, options: Vec::new() })
    }

    fn set(&mut self, key: &str, value: &str) -> anyhow::Result<()> {
        // A line break would end a UGI command and begin another.
        ensure!(!key.chars().chain(value.chars()).any(char::is_control), "it holds a control character");
        if let Some(name) = key.strip_prefix("option.") {
            ensure!(matches!(self.kind, Kind::Ugi(_)), "only ugi: players have options");
            self.options.push((name.into(), value.into()));
        }
        match key.to_ascii_lowercase().as_str() {
            "name" if value.trim().is_empty() => bail!("the name is empty"),
            "name" => self.name = value.into(),
            "movetime" => self.control = Control::parse_movetime(value)?,
            "clock" | "tc" => self.control = Control::parse_clock(value)?,
            "nodes" => self.control = Control::parse_nodes(value)?,
            "threads" | "option.threads" => self.resources.threads = value.parse()?,
            "memory" => {
                self.resources.memory = value.parse::<ByteSize>().map_err(anyhow::Error::msg)?.as_u64();
            }
            "option.hash" => self.resources.memory = value.parse::<u64>()?.saturating_mul(1 << 20),
            _ if key.starts_with("option.") => {}
            _ => bail!("the settings are name, movetime, clock, nodes, threads, memory and option.NAME"),
        }
        Ok(())
    }

    /// Refuses a game or a time control that the player's protocol cannot express.
    pub fn check(&self, game: &Game) -> anyhow::Result<()> {
        let (size, rules) = (game.position().size(), game.position().rules());
        let lack = match self.kind {
            Kind::BuiltIn(_) => return Ok(()),
            _ if game.dice().is_some() => "has no dice",
            Kind::Ugi(_) => return Ok(()),
            _ if size.cols() != size.rows() => "has only square boards",
            _ if !rules.extra_turn => "always gives an extra turn for a box",
            _ if !matches!(self.control, Control::MoveTime(_)) => {
                "has neither clocks nor node limits; put movetime=100ms after the player"
            }
            Kind::CodinGame(_) => return Ok(()),
        };
        let protocol = if matches!(self.kind, Kind::Ugi(_)) { "UGI" } else { "the CodinGame protocol" };
        bail!("{} cannot play this match: {protocol} {lack}", self.text)
    }

    /// Whether `threads=` is of no use, because a level keeps to one thread to make a node limit repeatable.
    pub fn wastes_threads(&self) -> bool {
        matches!((&self.kind, self.control), (Kind::BuiltIn(_), Control::Nodes(_)))
            && self.resources.threads.get() > 1
    }

    pub fn entrant(&self) -> Entrant {
        let Options { threads, memory } = self.resources;
        let own = [self.control.to_string(), format!("threads={threads}"), format!("memory={memory}")];
        let options = self.options.iter().map(|(name, value)| format!("option.{name}={value}"));
        let player = if let Kind::BuiltIn(level) = self.kind { level.to_string() } else { self.text.clone() };
        Entrant { name: self.name.clone(), player, settings: own.into_iter().chain(options).collect() }
    }
}
