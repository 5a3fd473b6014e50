//! `dots match`.

use std::num::NonZeroU16;
use std::path::PathBuf;

use anyhow::ensure;
use dots_engine::DiceKind;
use dots_engine::notation::saved::{MatchSettings, Sprt};
use dots_solver::Options;

use crate::exit::{Status, bad_input};
use crate::flags::{self, BoardArgs};
use crate::interrupt;
use crate::message::note;
use crate::output::Existing;
use crate::tournament::archive::SavedMatch;
use crate::tournament::journal::{Journal, ResumeOptions};
use crate::tournament::log::LogArgs;
use crate::tournament::machine::Concurrency;
use crate::tournament::openings::{DEFAULT_RANDOM_LINES, OpeningLines, Openings, read_book};
use crate::tournament::player::{PlayerSpec, SETTINGS_HELP};
use crate::tournament::results::{self, sprt};
use crate::tournament::schedule::MatchShard;
use crate::tournament::settings::{self, MAX_PAIRS};
use crate::tournament::time_control::{LimitArgs, Timeouts};
use crate::tournament::{Tournament, build, roster};

const DEFAULT_PAIRS: u64 = 50;

const EXAMPLES: &str = "\
Examples:
  dots match hard medium --size 4x4 --pairs 100
  dots match 'ugi:./bot fast' name=new option.Hash=64 hard movetime=50ms --clock 10+0.1
  dots match --players class.txt --keep-going --log logs --output games.jsonl --resume";

#[derive(clap::Args)]
#[command(after_help = format!("{SETTINGS_HELP}\n\n{EXAMPLES}"))]
pub struct Args {
    /// A level (random, easy, medium, hard or expert), ugi:COMMAND for a program that speaks the Universal Game
    /// Interface, or codingame:COMMAND; then any of its settings
    #[arg(value_name = "PLAYER", required_unless_present = "players_file")]
    players: Vec<String>,

    /// A file with more players, one a line. Its programs run in the file's folder [default: none]
    #[arg(long = "players", value_name = "FILE")]
    players_file: Option<PathBuf>,

    /// Let a player that cannot be started forfeit its games [default: end the match with an error]
    #[arg(long)]
    keep_going: bool,

    /// Pairs of games for every two players who meet [default: 50, or with --sprt until the verdict]
    #[arg(long, value_name = "N")]
    pairs: Option<u64>,

    /// The first player meets all the others [default: everyone meets everyone]
    #[arg(long)]
    gauntlet: bool,

    /// Stop once the first player's lead is shown to be nearer ELO0 (H0) or ELO1 (H1). In full:
    /// 0,5,alpha=0.05,beta=0.05,model=normalized (or logistic) [default: no test]
    #[arg(long, value_name = "ELO0,ELO1", value_parser = sprt::parse, allow_hyphen_values = true)]
    sprt: Option<Sprt>,

    /// Print the standings as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten, next_help_heading = "Games")]
    games: OpeningArgs,

    #[command(flatten, next_help_heading = "Time")]
    limit: LimitArgs,

    #[command(flatten)]
    timeouts: Timeouts,

    #[command(flatten, next_help_heading = "Running and saving")]
    running: RunArgs,

    #[command(flatten)]
    logs: LogArgs,
}

#[derive(clap::Args)]
struct OpeningArgs {
    #[command(flatten)]
    board: BoardArgs,

    /// Play with dice that add or multiply [default: no dice]
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = flags::dice())]
    dice: Option<DiceKind>,

    /// Random safe lines that open each pair of games
    #[arg(long, value_name = "N", default_value_t = DEFAULT_RANDOM_LINES)]
    opening_lines: u8,

    /// A file with one opening position a line, used in turn [default: random openings]
    #[arg(long, value_name = "FILE", conflicts_with = "opening_lines")]
    openings: Option<PathBuf>,

    /// Shuffle the file's openings
    #[arg(long, requires = "openings")]
    shuffle: bool,

    /// Decides the openings, the dice and the levels' random choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

#[derive(clap::Args)]
struct RunArgs {
    /// The most games to play at once [default: as many as fit the cores and the memory]
    #[arg(long, value_name = "N")]
    concurrency: Option<NonZeroU16>,

    /// Keep to --concurrency even if the games do not fit the machine
    #[arg(long, requires = "concurrency")]
    oversubscribe: bool,

    /// Play only the Kth of N equal shares of the games
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: MatchShard,

    /// Append each finished game to this file as a line of JSON [default: games are not saved]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Keep the games in the output file and play the rest; --pairs may grow, and players may come and go
    #[arg(long, requires = "output")]
    resume: bool,

    /// Resume even if a player's program has changed, and count its old games with the new [default: refuse]
    #[arg(long, requires = "resume")]
    allow_changed: bool,

    /// Replace the output file if it exists [default: refuse]
    #[arg(long, requires = "output", conflicts_with = "resume")]
    force: bool,
}

impl OpeningArgs {
    fn openings(&self) -> anyhow::Result<Openings> {
        let (board, lines) = match &self.openings {
            None => (self.board.board(), OpeningLines::Random(self.opening_lines)),
            Some(path) => {
                let (board, book) = read_book(path, self.board, self.dice)?;
                (board, OpeningLines::Book(book))
            }
        };
        let mut openings = Openings { board, dice: self.dice, lines, seed: self.seed };
        if self.shuffle {
            openings.shuffle();
        }
        Ok(openings)
    }
}

impl RunArgs {
    fn concurrency(&self, players: &[PlayerSpec]) -> Concurrency {
        let machine = Options::default();
        let fitting = Concurrency::most_games(players, machine);
        let mut games = self.concurrency.map_or(fitting, |games| games.get().into());
        if games > fitting && !self.oversubscribe {
            note(&format!(
                "concurrency {fitting} is all that fits this machine; --oversubscribe allows more"
            ));
            games = fitting;
        }
        Concurrency::new(games, players, machine)
    }

    /// The file for the games, if any, and those that it holds already. Resuming revises the settings.
    fn journal(
        &self,
        players: &[PlayerSpec],
        settings: &mut MatchSettings,
    ) -> anyhow::Result<(Option<Journal>, SavedMatch)> {
        let Some(path) = &self.output else { return Ok((None, SavedMatch::default())) };
        let existing = match (self.resume, self.force) {
            (true, _) => Existing::Resume,
            (_, true) => Existing::Replace,
            _ => Existing::Refuse,
        };
        let resuming = ResumeOptions { shard: self.shard, allow_changed: self.allow_changed };
        let (journal, earlier) = Journal::open(path, existing, resuming, players, settings)?;
        Ok((Some(journal), earlier))
    }
}

impl Args {
    fn plan(&self) -> anyhow::Result<(Vec<PlayerSpec>, Openings, MatchSettings)> {
        let mut players = roster::read(&self.players, self.players_file.as_deref(), self.limit.control())?;
        let openings = self.games.openings()?;
        openings.check(&players)?;
        build::identify(&mut players)?;

        let mut settings = MatchSettings::default();
        settings.players = players.iter().map(PlayerSpec::entrant).collect();
        settings.gauntlet = self.gauntlet;
        settings.board = openings.board.to_string();
        settings.dice = openings.dice.map(|kind| kind.to_string());
        settings.openings = openings.describe();
        settings.seed = openings.seed;
        settings.pairs = self.pairs.unwrap_or(if self.sprt.is_some() { MAX_PAIRS } else { DEFAULT_PAIRS });
        settings.time_margin = humantime::format_duration(self.timeouts.time_margin).to_string();
        settings.sprt = self.sprt;
        settings::check(&settings)?;
        ensure!(
            self.sprt.is_none() || self.running.shard.is_whole(),
            "a shard sees too few of the games for --sprt; give that to dots report instead"
        );
        for player in players.iter().filter(|player| player.wastes_threads()) {
            note(&format!("{} uses one thread under a node limit; give it movetime= or clock=", player.name));
        }
        Ok((players, openings, settings))
    }

    pub fn run(self) -> anyhow::Result<Status> {
        let (mut players, openings, mut settings) = self.plan().map_err(bad_input)?;
        let (journal, earlier) = self.running.journal(&players, &mut settings)?;
        // A resumed match keeps the order in which its players first entered.
        players.sort_by_cached_key(|player| settings.players.iter().position(|own| own.name == player.name));
        let tournament = Tournament {
            settings,
            openings,
            shard: self.running.shard,
            timeouts: self.timeouts,
            concurrency: self.running.concurrency(&players),
            logs: self.logs.open(&players)?,
            players,
            keep_going: self.keep_going,
            cancel: interrupt::on_ctrl_c(),
        };
        interrupt::also_on_termination();
        let (standings, is_complete) = tournament.run(journal, earlier)?;
        results::print(&standings, self.json)?;
        if is_complete {
            return Ok(Status::Done);
        }
        if self.running.output.is_some() {
            note("interrupted; the same command with --resume plays the rest");
        }
        Ok(Status::Interrupted)
    }
}
