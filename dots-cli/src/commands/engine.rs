//! `dots engine`.

use std::time::Duration;

use dots_solver::bots::Level;

use crate::engine::{self, Config};
use crate::exit::Status;
use crate::flags::{self, BoardArgs};
use crate::input::Source;
use crate::protocol::codingame;
use crate::resources::ResourceArgs;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Protocol {
    Ugi,
    Codingame,
}

#[derive(clap::Args)]
#[command(mut_arg("size", |arg| arg.help("The board that UGI's `startpos` means, such as 3x3+frame [default: 5x5]")))]
pub struct Args {
    /// The level to play at
    #[arg(long, default_value = "expert", ignore_case = true, value_parser = flags::level())]
    level: Level,

    /// The protocol to speak on standard input and output
    #[arg(long, value_enum, default_value = "ugi")]
    protocol: Protocol,

    #[command(flatten)]
    board: BoardArgs,

    /// The time for each CodinGame turn; a UGI runner sends its own [default: 100ms]
    #[arg(long, value_name = "TIME", value_parser = flags::parse_time)]
    movetime: Option<Duration>,

    /// Repeats the random choices in every game; with 0 they differ
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    resources: ResourceArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let config = Config { level: self.level, options: self.resources.options(), seed: self.seed };
        let input = Source::open("-".as_ref())?.with_titles(|_| false);
        match self.protocol {
            Protocol::Ugi => engine::ugi::serve(config, self.board.board(), input)?,
            Protocol::Codingame => {
                engine::codingame::serve(config, self.movetime.unwrap_or(codingame::LATER_TURN), input)?;
            }
        }
        Ok(Status::Done)
    }
}
