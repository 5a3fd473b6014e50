//! Maintainers' commands, run as `cargo xtask COMMAND`.

mod book;
mod suite;
mod train;
#[cfg(feature = "web")]
mod web;

use clap::Parser;

/// Maintainers' commands.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Write the expert's opening book for 4x4
    Book,
    /// Write the built-in suite of `dots suite`
    Suite,
    Train(train::Args),
    /// Build the site in target/site
    #[cfg(feature = "web")]
    Web(web::Args),
}

fn main() -> anyhow::Result<()> {
    match Chore::parse() {
        Chore::Book => book::run(),
        Chore::Suite => suite::run(),
        Chore::Train(args) => args.run(),
        #[cfg(feature = "web")]
        Chore::Web(args) => web::run(&args),
    }
}
