//! The `dots` program: play, solve and analyse Dots and Boxes, and run tournaments.
//!
//! It is a library so that benchmarks and fuzz targets can reach its parts. They may change in any release.

mod commands;
mod engine;
mod exit;
mod flags;
mod input;
mod interrupt;
mod message;
mod output;
mod play;
#[doc(hidden)]
pub mod protocol;
mod resources;
mod seed;
mod solving;
mod tournament;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

/// Play, solve and analyse Dots and Boxes.
#[derive(Parser)]
#[command(name = "dots", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs the command that this process's arguments name.
pub fn run() -> ExitCode {
    #[cfg(unix)]
    if let Some(code) = tournament::guard::serve() {
        return code;
    }
    match Cli::try_parse() {
        Ok(cli) => exit::conclude(cli.command.run()),
        Err(error) => refuse_usage(error),
    }
}

/// Prints the help or a usage error. Clap quotes arguments as they are, so control characters are escaped first.
fn refuse_usage(error: clap::Error) -> ExitCode {
    let given: Vec<_> = std::env::args_os().map(|arg| arg.to_string_lossy().into_owned()).collect();
    let escaped: Vec<_> = given.iter().map(|arg| message::printable(arg)).collect();
    if escaped == given {
        error.exit();
    }
    let same_kind = Cli::try_parse_from(escaped).err().filter(|escaped| escaped.kind() == error.kind());
    let error = same_kind.unwrap_or(error);
    if !error.use_stderr() {
        error.exit();
    }
    io::stderr().write_all(message::printable(&error.render().to_string()).as_bytes()).ok();
    ExitCode::from(exit::Status::BadInput as u8)
}
