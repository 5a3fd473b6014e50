//! `dots record`.

use std::io::{self, BufRead, Read, Write};

use anyhow::bail;

use crate::exit::Status;
use crate::message::counted;
use crate::record::Store;

#[derive(clap::Args)]
#[command(
    after_help = "The record is record.json in the platform's data folder, or in $DOTS_HOME if that is set."
)]
pub struct Args {
    /// Forget every game, after asking [default: show the record]
    #[arg(long)]
    clear: bool,

    /// Clear without asking [default: ask]
    #[arg(long, short, requires = "clear")]
    yes: bool,

    /// Print the record as one JSON object [default: a table]
    #[arg(long, conflicts_with = "clear")]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let (store, mut out) = (Store::of_user(), io::stdout());
        let record = store.load()?;
        if self.json {
            writeln!(out, "{}", serde_json::to_string(&record)?)?;
        } else if !self.clear {
            write!(out, "{record}")?;
        } else if record.games() == 0 {
            writeln!(out, "The record is empty already.")?;
        } else if self.yes || confirm(record.games())? {
            store.clear()?;
            writeln!(out, "The record is cleared.")?;
        } else {
            writeln!(out, "The record is kept.")?;
        }
        Ok(Status::Done)
    }
}

fn confirm(games: usize) -> anyhow::Result<bool> {
    let games = counted(games, "game", "games");
    write!(io::stderr(), "Clear the record of {games}? This cannot be undone. [y/N] ")?;
    let mut answer = String::new();
    if io::stdin().lock().take(80).read_line(&mut answer)? == 0 {
        writeln!(io::stderr())?;
        bail!("no answer came, so the record is kept; --yes clears it without asking");
    }
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}
