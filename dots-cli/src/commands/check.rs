//! `dots check`.

use std::io::Write;

use anyhow::ensure;
use dots_engine::notation::saved::MatchSettings;
use dots_solver::Options;

use crate::exit::{Status, bad_input};
use crate::flags::BoardArgs;
use crate::message::printable;
use crate::tournament::archive::SavedMatch;
use crate::tournament::log::LogArgs;
use crate::tournament::machine::Concurrency;
use crate::tournament::openings::{DEFAULT_RANDOM_LINES, OpeningLines, Openings};
use crate::tournament::player::{PlayerSpec, SETTINGS_HELP};
use crate::tournament::results::fault_notes;
use crate::tournament::schedule::MatchShard;
use crate::tournament::time_control::{LimitArgs, Timeouts};
use crate::tournament::{Tournament, roster};
use crate::{interrupt, output};

#[derive(clap::Args)]
#[command(after_help = SETTINGS_HELP)]
pub struct Args {
    /// ugi:COMMAND or codingame:COMMAND, as for `dots match`; then any of its settings
    #[arg(value_name = "PLAYER", required = true)]
    player: Vec<String>,

    #[command(flatten)]
    board: BoardArgs,

    #[command(flatten)]
    logs: LogArgs,

    #[command(flatten, next_help_heading = "Time")]
    limit: LimitArgs,

    #[command(flatten)]
    timeouts: Timeouts,
}

impl Args {
    /// One pair of games against the easy level, with the openings that a match has by default.
    fn trial(&self) -> anyhow::Result<Tournament> {
        let mut players = roster::read(&self.player, None, self.limit.control())?;
        ensure!(players.len() == 1, "give one player; dots match checks several at once");
        let mut opponent = PlayerSpec::parse("easy", None, None)?;
        opponent.name = roster::unused_name("easy", |name| name == players[0].name);
        players.push(opponent);
        let lines = OpeningLines::Random(DEFAULT_RANDOM_LINES);
        let openings = Openings { board: self.board.board(), dice: None, lines, seed: 1 };
        openings.check(&players)?;
        let mut settings = MatchSettings::default();
        (settings.players, settings.pairs) = (players.iter().map(PlayerSpec::entrant).collect(), 1);
        Ok(Tournament {
            settings,
            openings,
            shard: MatchShard::WHOLE,
            timeouts: self.timeouts,
            concurrency: Concurrency::new(1, &players, Options::default()),
            logs: self.logs.open(&players)?,
            players,
            keep_going: false,
            cancel: interrupt::on_ctrl_c(),
        })
    }

    pub fn run(self) -> anyhow::Result<Status> {
        let trial = self.trial().map_err(bad_input)?;
        interrupt::also_on_termination();
        let (standings, is_complete) = trial.run(None, SavedMatch::default())?;
        if !is_complete {
            return Ok(Status::Interrupted);
        }
        let player = &standings.players[0];
        let faults = fault_notes(&standings, player);
        let (name, board) = (printable(&player.name), trial.openings.board);
        output::print(|out| {
            faults.iter().try_for_each(|fault| writeln!(out, "{fault}"))?;
            let verdict =
                if faults.is_empty() { "passes: it started, and played" } else { "fails: it could not play" };
            Ok(writeln!(out, "{name} {verdict} both seats on {board} without a fault.")?)
        })?;
        Ok(if faults.is_empty() { Status::Done } else { Status::Failed })
    }
}
