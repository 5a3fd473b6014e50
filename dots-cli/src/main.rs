//! `dots`: play, solve and analyse Dots and Boxes, and run tournaments.

mod commands;
mod drawing;
mod engine;
mod exit;
mod input;
mod interrupt;
mod message;
mod output;
mod play;
mod protocol;
mod record;
mod resources;
mod solving;
mod tournament;

use std::process::ExitCode;

use clap::Parser;

/// Play, solve and analyse Dots and Boxes.
#[derive(Parser)]
#[command(name = "dots", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    #[cfg(unix)]
    if let Some(code) = tournament::guard::serve() {
        return code;
    }
    exit::conclude(Cli::parse().command.run())
}
