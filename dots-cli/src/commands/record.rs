//! `dots record`.

use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use dots_app::record::Record;

use crate::exit::{Status, bad_input};
use crate::interrupt::is_interrupted;
use crate::message::{counted, printable};
use crate::output::{self, OverwriteArgs};
use crate::play::{Store, plain};
use crate::solving::json;

#[derive(clap::Args)]
#[command(
    after_help = "The record is record.json in the platform's data folder, or in $DOTS_HOME if that is set."
)]
#[command(group = clap::ArgGroup::new("task").args(["clear", "json", "review", "export"]))]
pub struct Args {
    /// List the last 200 games; with --clear, forget only those [default: the results]
    #[arg(long, conflicts_with = "json")]
    games: bool,

    /// Review the game with this number in that list, where 1 is the newest
    #[arg(long, value_name = "N")]
    review: Option<usize>,

    /// Write those games to a file that dots review reads, or with - to standard output
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,

    #[command(flatten)]
    overwrite: OverwriteArgs,

    /// Forget the results and the games, after asking [default: show the record]
    #[arg(long)]
    clear: bool,

    /// Clear without asking [default: ask]
    #[arg(long, short, requires = "clear")]
    yes: bool,

    /// Print the record as one JSON object [default: a table]
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let store = Store::of_user();
        let record = store.load()?;
        let text = match (self.review, &self.export) {
            (Some(number), _) => plain::review(plain::kept_review(&record, number).map_err(bad_input)?),
            (_, Some(path)) => self.export(&store, &record, path)?,
            _ if self.clear => format!("{}\n", self.clear(&store, &record)?),
            _ if self.json => {
                return output::print(|out| json::write_line(out, &record)).map(|()| Status::Done);
            }
            _ if self.games => plain::games(&record),
            _ => record.to_string(),
        };
        output::print(|out| Ok(out.write_all(text.as_bytes())?))?;
        Ok(if is_interrupted() { Status::Interrupted } else { Status::Done })
    }

    /// Returns what is left to print.
    fn export(&self, store: &Store, record: &Record, path: &Path) -> anyhow::Result<String> {
        output::note_input(&store.file()?)?;
        if output::is_standard_output(path) {
            return Ok(record.export());
        }
        self.overwrite.write(path, record.export().as_bytes())?;
        let games = counted(record.games().len(), "game", "games");
        Ok(printable(&format!("Wrote {}: {games}.\n", path.display())))
    }

    /// Returns what came of it.
    fn clear(&self, store: &Store, record: &Record) -> anyhow::Result<&'static str> {
        let (is_empty, what, count) = match self.games {
            true => (record.games().is_empty(), "list", record.games().len()),
            false => (record.is_empty(), "record", record.games_counted().max(record.games().len())),
        };
        if is_empty {
            return Ok(if self.games { "No games are kept." } else { "The record is empty already." });
        }
        if !self.yes && !confirm(&format!("Clear the {what} of {}?", counted(count, "game", "games")))? {
            return Ok("The record is kept.");
        }
        store.update(if self.games { Record::clear_games } else { Record::clear })?;
        Ok(if self.games {
            "The games are cleared, and the results are kept."
        } else {
            "The record is cleared."
        })
    }
}

fn confirm(question: &str) -> anyhow::Result<bool> {
    write!(io::stderr(), "{question} This cannot be undone. [y/N] ")?;
    let mut answer = String::new();
    if io::stdin().lock().take(80).read_line(&mut answer)? == 0 {
        writeln!(io::stderr())?;
        bail!("no answer came, so the record is kept; --yes clears it without asking");
    }
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}
