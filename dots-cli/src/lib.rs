//! The `dots` program: play, solve and analyse Dots and Boxes, and run tournaments.
//!
//! It is a library so that benchmarks and fuzz targets can reach its parts. They may change in any release.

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

/// Runs the command that this process's arguments name.
pub fn run() -> ExitCode {
    #[cfg(unix)]
    if let Some(code) = tournament::guard::serve() {
        return code;
    }
    exit::conclude(Cli::parse().command.run())
}
