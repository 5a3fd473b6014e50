//! One module for each subcommand: its flags, and a `run` that ties the parts together.

mod analyze;
mod bench;
mod check;
mod combine;
mod completions;
mod convert;
mod engine;
mod generate;
mod man;
mod r#match;
mod play;
mod puzzle;
mod record;
mod report;
mod review;
mod sheet;
mod solve;
mod split;
mod suite;

use crate::exit::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play against the computer or a friend
    Play(play::Args),
    /// Show or clear your record against the computer
    Record(record::Args),
    /// Find the exact result of a position and a best line
    Solve(solve::Args),
    /// Write a position or a game in another format, or draw it as SVG
    Convert(convert::Args),
    /// Show the value of every free line, and the chains and loops
    Analyze(analyze::Args),
    /// Find the mistakes of a game and the line that lost it
    Review(review::Args),
    /// Make puzzles, as text or as a sheet to print
    Puzzle(puzzle::Args),
    /// Make a page of empty grids to print, as PDF or SVG
    Sheet(sheet::Args),
    /// Play as a UGI engine or a CodinGame bot
    Engine(engine::Args),
    /// Run a tournament between levels and outside programs
    Match(Box<r#match::Args>),
    /// Check that a bot starts and plays as a tournament needs
    Check(check::Args),
    /// Show the standings of saved tournament games
    Report(report::Args),
    /// Score a player on positions with known answers
    Suite(suite::Args),
    /// Make distinct positions, or even openings
    Generate(generate::Args),
    /// List the tests that a proof needs next, for many machines to run
    Split(split::Args),
    /// Say what the results of a split prove, and whether another round is needed
    Combine(combine::Args),
    /// Time the solver on a fixed set of positions
    Bench(bench::Args),
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Args),
    /// Print the man page
    Man,
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Play(args) => args.run(),
            Self::Record(args) => args.run(),
            Self::Solve(args) => args.run(),
            Self::Convert(args) => args.run(),
            Self::Analyze(args) => args.run(),
            Self::Review(args) => args.run(),
            Self::Puzzle(args) => args.run(),
            Self::Sheet(args) => args.run(),
            Self::Engine(args) => args.run(),
            Self::Match(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Report(args) => args.run(),
            Self::Suite(args) => args.run(),
            Self::Generate(args) => args.run(),
            Self::Split(args) => args.run(),
            Self::Combine(args) => args.run(),
            Self::Bench(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Man => man::run(),
        }
    }
}
