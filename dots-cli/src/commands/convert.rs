//! `dots convert`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::anyhow;
use clap::builder::PossibleValuesParser;
use dots_app::drawing;
use dots_engine::notation::{Format, WriteError};
use dots_engine::{Game, Rules, Setup};

use crate::exit::{Status, bad_input};
use crate::input::{GameArgs, format};
use crate::output::{OverwriteArgs, is_standard_output};

const SVG: &str = "svg";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// The format to write [default: text, or svg for an output file that ends in .svg]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(format::values().chain([SVG.into()])))]
    to: Option<String>,

    /// Drop the moves, owners, player to move and variants, and keep the drawn lines [default: keep all]
    #[arg(long)]
    lines_only: bool,

    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    overwrite: OverwriteArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let game = self.game.read()?;
        let game = if self.lines_only { lines_of(&game)? } else { game };
        let text = match self.format() {
            Some(format) => format.write(&game).map_err(|error| refusal(format, error))?,
            None => drawing::game_svg(&game),
        };
        match self.output.filter(|path| !is_standard_output(path)) {
            Some(path) => self.overwrite.write(&path, text.as_bytes())?,
            None => io::stdout().write_all(text.as_bytes())?,
        }
        Ok(Status::Done)
    }

    /// `None` for a picture.
    fn format(&self) -> Option<Format> {
        let ending = self.output.as_ref().and_then(|path| path.extension());
        match &self.to {
            Some(name) => format::by_name(name),
            None if ending.is_some_and(|ending| ending.eq_ignore_ascii_case(SVG)) => None,
            None => Some(Format::Text),
        }
    }
}

fn lines_of(game: &Game) -> anyhow::Result<Game> {
    let position = game.position();
    Ok(Setup { drawn: position.drawn_lines(), ..Setup::new(position.size(), Rules::STANDARD) }
        .build()?
        .into())
}

fn refusal(format: Format, error: WriteError) -> anyhow::Error {
    let advice = if format == Format::Dbn { "; add --lines-only to write just the lines" } else { "" };
    bad_input(anyhow!("cannot write {format}: {error}{advice}"))
}
