//! `dots match`.

use std::num::NonZeroU16;
use std::path::PathBuf;

use anyhow::ensure;
use dots_engine::{DiceKind, Rules};
use dots_solver::Options;

use crate::exit::{Status, bad_input};
use crate::flags::{self, BoardArgs};
use crate::interrupt;
use crate::message::note;
use crate::output::Existing;
use crate::protocol::saved::{Event, MAX_PAIRS, Sprt};
use crate::tournament::control::{Control, Patience};
use crate::tournament::journal::Journal;
use crate::tournament::machine::Load;
use crate::tournament::player::{PlayerSpec, parse_players};
use crate::tournament::schedule::{Openings, Schedule, Shard, read_book};
use crate::tournament::{Tournament, sprt, summary};

const DEFAULT_PAIRS: u64 = 50;

const PLAYER_HELP: &str = "\
Settings follow the player that they belong to:
  name=TEXT          The name in the results
  movetime=TIME, clock=BASE+INC, nodes=N
                     Its own limit
  threads=N          Threads to search with [default: 1]
  memory=SIZE        Its table [default: 256MiB]
  option.NAME=VALUE  A UGI option

Without a limit, levels get 2000000 nodes a move, UGI engines 1s and CodinGame bots 100ms.

Examples:
  dots match hard medium --size 4x4 --pairs 100
  dots match 'ugi:./bot fast' name=new option.Hash=64 hard movetime=50ms --clock 10+0.1";

#[derive(clap::Args)]
#[command(after_help = PLAYER_HELP)]
pub struct Args {
    /// A level (random, easy, medium, hard or expert), ugi:COMMAND for a program that speaks the Universal Game
    /// Interface, or codingame:COMMAND; then any of its settings
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<String>,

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
    games: GameArgs,

    #[command(flatten, next_help_heading = "Time")]
    time: TimeArgs,

    #[command(flatten)]
    patience: Patience,

    #[command(flatten, next_help_heading = "Running and saving")]
    running: RunArgs,
}

#[derive(clap::Args)]
struct GameArgs {
    #[command(flatten)]
    board: BoardArgs,

    /// Play with dice that add or multiply [default: no dice]
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = flags::dice())]
    dice: Option<DiceKind>,

    /// Random safe lines that open each pair of games
    #[arg(long, value_name = "N", default_value_t = 4)]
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
#[group(multiple = false)]
struct TimeArgs {
    /// The time for each move, such as 100ms; a bare number counts milliseconds [default: see below]
    #[arg(long, value_name = "TIME", value_parser = Control::parse_movetime)]
    movetime: Option<Control>,

    /// A clock for the game and an increment for each line, such as 10+0.1 in seconds [default: none]
    #[arg(long, visible_alias = "tc", value_name = "BASE+INC", value_parser = Control::parse_clock)]
    clock: Option<Control>,

    /// The nodes for each move [default: see below]
    #[arg(long, value_name = "N", value_parser = Control::parse_nodes)]
    nodes: Option<Control>,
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
    shard: Shard,

    /// Append each finished game to this file as a line of JSON [default: games are not saved]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Keep the games in the output file and play the rest; a larger --pairs extends the match
    #[arg(long, requires = "output")]
    resume: bool,

    /// Replace the output file if it exists [default: refuse]
    #[arg(long, requires = "output", conflicts_with = "resume")]
    force: bool,
}

impl GameArgs {
    fn schedule(&self) -> anyhow::Result<Schedule> {
        let board = self.board.board();
        ensure!(!board.is_over(), "{board} has no line to draw");
        let (board, openings) = match &self.openings {
            None => (board, Openings::Random(self.opening_lines)),
            Some(path) => {
                let is_chosen = self.board.size().is_some() || board.rules() != Rules::STANDARD;
                let (board, book) = read_book(path, is_chosen.then_some(board), self.dice)?;
                (board, Openings::Book(book))
            }
        };
        let mut schedule = Schedule { board, dice: self.dice, openings, seed: self.seed };
        if self.shuffle {
            schedule.shuffle();
        }
        Ok(schedule)
    }
}

impl RunArgs {
    fn load(&self, players: &[PlayerSpec]) -> Load {
        let machine = Options::default();
        let fitting = Load::most_games(players, machine);
        let mut games = self.concurrency.map_or(fitting, |games| games.get().into());
        if games > fitting && !self.oversubscribe {
            note(&format!(
                "concurrency {fitting} is all that fits this machine; --oversubscribe allows more"
            ));
            games = fitting;
        }
        Load::new(games, players, machine)
    }

    fn journal(&self) -> anyhow::Result<Option<Journal>> {
        let existing = match (self.resume, self.force) {
            (true, _) => Existing::Resume,
            (_, true) => Existing::Replace,
            _ => Existing::Refuse,
        };
        self.output.as_deref().map(|path| Journal::new(path, existing)).transpose()
    }
}

impl Args {
    fn tournament(&self) -> anyhow::Result<Tournament> {
        let players =
            parse_players(&self.players, self.time.movetime.or(self.time.clock).or(self.time.nodes))?;
        let schedule = self.games.schedule()?;
        let (sample, _) = schedule.opening(0);
        players.iter().try_for_each(|player| player.check(&sample))?;
        let event = Event {
            players: players.iter().map(PlayerSpec::entrant).collect(),
            gauntlet: self.gauntlet,
            board: schedule.board.to_string(),
            dice: schedule.dice.map(|kind| kind.to_string()),
            openings: schedule.openings.describe(),
            seed: schedule.seed,
            pairs: self.pairs.unwrap_or(if self.sprt.is_some() { MAX_PAIRS } else { DEFAULT_PAIRS }),
            time_margin: humantime::format_duration(self.patience.time_margin).to_string(),
            sprt: self.sprt,
        };
        event.check().map_err(anyhow::Error::msg)?;
        let (shard, patience) = (self.running.shard, self.patience);
        ensure!(
            event.sprt.is_none() || shard.is_whole(),
            "a shard sees too few of the games for --sprt; give that to dots report instead"
        );
        for player in players.iter().filter(|player| player.wastes_threads()) {
            note(&format!("{} uses one thread under a node limit; give it movetime= or clock=", player.name));
        }
        let load = self.running.load(&players);
        Ok(Tournament { event, players, schedule, shard, patience, load, cancel: interrupt::on_ctrl_c() })
    }

    pub fn run(self) -> anyhow::Result<Status> {
        let tournament = self.tournament().map_err(bad_input)?;
        interrupt::also_on_termination();
        let standings = tournament.run(self.running.journal()?)?;
        summary::print(&standings, self.json)?;
        let is_complete = standings.games() == 2 * tournament.shard.share_of(tournament.event.total_pairs());
        if is_complete || standings.verdict().is_some() {
            return Ok(Status::Done);
        }
        if self.running.output.is_some() {
            note("interrupted; the same command with --resume plays the rest");
        }
        Ok(Status::Interrupted)
    }
}
