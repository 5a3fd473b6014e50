//! Answers a UGI runner.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use anyhow::{Context, bail, ensure};
use dots_engine::{Game, Outcome, Player, Position};
use dots_solver::bots::Level;

use super::Config;
use super::searcher::Searcher;
use crate::input::Source;
use crate::message::printable;
use crate::protocol::ugi::{Command, Query, SEED_OPTION, excerpt};

const THREADS: RangeInclusive<u64> = 1..=1024;
const HASH_MIB: RangeInclusive<u64> = 1..=1 << 24;
const SEEDS: RangeInclusive<u64> = 0..=u64::MAX;

struct Engine {
    config: Config,
    startpos: Position,
    game: Game,
    searcher: Searcher,
}

/// Obeys `input` until `quit`. At the end of the input, searches with a limit run to their end.
pub fn serve(config: Config, startpos: Position, input: Source) -> anyhow::Result<()> {
    let mut engine = Engine { config, startpos, game: startpos.into(), searcher: Searcher::start(config) };
    for line in input {
        let command = line?.text.map_err(anyhow::Error::from);
        let command = command.and_then(|text| Ok(Command::parse(&text, engine.startpos)?));
        let is_last = matches!(command, Ok(Command::Quit));
        match command.and_then(|command| engine.obey(command)) {
            Ok(None) => {}
            Ok(Some(reply)) => writeln!(io::stdout(), "{reply}")?,
            Err(error) => writeln!(io::stdout(), "info string error: {}", printable(&format!("{error:#}")))?,
        }
        if is_last {
            break;
        }
    }
    Ok(engine.searcher.finish()?)
}

impl Engine {
    /// The reply, if the command has one at once. An error leaves everything as it was.
    fn obey(&mut self, command: Command) -> anyhow::Result<Option<String>> {
        if matches!(command, Command::Go(_) | Command::NewGame | Command::SetOption { .. }) {
            ensure!(!self.searcher.awaits_stop(), "a search is running; send stop first");
        }
        match command {
            Command::Ugi => return Ok(Some(self.introduction())),
            Command::IsReady => return Ok(Some("readyok".into())),
            Command::Query(query) => return Ok(Some(format!("response {}", self.answer(query)))),
            Command::NewGame => {
                self.game = self.startpos.into();
                self.searcher.reset(self.config)?;
            }
            Command::SetOption { name, value } => self.set_option(&name, &value)?,
            Command::Position(game) => self.game = *game,
            Command::Go(go) => self.searcher.search(self.game.clone(), go)?,
            Command::Stop | Command::Quit => self.searcher.stop(),
        }
        Ok(None)
    }

    fn introduction(&self) -> String {
        let Config { level, options, seed } = self.config;
        let spin = |name, default, range: RangeInclusive<u64>| {
            format!(
                "option name {name} type spin default {default} min {} max {}",
                range.start(),
                range.end()
            )
        };
        [
            format!("id name dots {} {level}", env!("CARGO_PKG_VERSION")),
            "id author the dots developers".into(),
            format!(
                "option name Level type combo default {level} var {}",
                Level::ALL.map(Level::name).join(" var ")
            ),
            format!("option name Size type string default {}", self.startpos),
            spin("Threads", options.threads.get() as u64, THREADS),
            spin("Hash", (options.memory >> 20).max(1), HASH_MIB),
            spin(SEED_OPTION, seed, SEEDS),
            "ugiok".into(),
        ]
        .join("\n")
    }

    fn set_option(&mut self, name: &str, value: &str) -> anyhow::Result<()> {
        let number = |range: RangeInclusive<u64>| {
            let number = value.parse().ok().filter(|number| range.contains(number));
            number.with_context(|| format!("{name} is from {} to {}", range.start(), range.end()))
        };
        match name.to_ascii_lowercase().as_str() {
            "level" => self.config.level = excerpt(value).parse()?,
            "size" => self.startpos = value.parse()?,
            "threads" => self.config.options.threads = usize::try_from(number(THREADS)?)?.try_into()?,
            "hash" => self.config.options.memory = number(HASH_MIB)? << 20,
            _ if name.eq_ignore_ascii_case(SEED_OPTION) => self.config.seed = number(SEEDS)?,
            _ => bail!("unknown option {:?}", excerpt(name)),
        }
        Ok(self.searcher.reset(self.config)?)
    }

    fn answer(&self, query: Query) -> String {
        let position = self.game.position();
        match (query, position.outcome()) {
            (Query::FirstPlayersTurn, _) => (position.to_move() == Player::First).to_string(),
            (Query::GameOver, outcome) => outcome.is_some().to_string(),
            (Query::Result, Some(Outcome::Win(winner))) => format!("p{}win", winner.number()),
            (Query::Result, Some(Outcome::Draw)) => "draw".into(),
            (Query::Result, None) => "none".into(),
        }
    }
}
