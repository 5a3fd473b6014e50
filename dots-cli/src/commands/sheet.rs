//! `dots sheet`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::anyhow;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use dots_engine::{DiceKind, Game};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use crate::drawing::{Paper, Sheet};
use crate::exit::{Status, bad_input};
use crate::flags::{self, BoardArgs};
use crate::message::{counted, printable};
use crate::output::OverwriteArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,

    /// Grids on the page
    #[arg(long, value_name = "N", default_value_t = 4)]
    #[arg(value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|count| count.parse::<u8>()))]
    grids: u8,

    /// The size of the page
    #[arg(long, value_enum, ignore_case = true, default_value_t = Paper::A4)]
    paper: Paper,

    /// Number the boxes, afresh in each grid. Players add or multiply two dice, and draw a side of a box that
    /// shows the result [default: no numbers]
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = flags::dice())]
    dice: Option<DiceKind>,

    /// Deal the same numbers on every run [default: new numbers]
    #[arg(long, value_name = "N", requires = "dice")]
    seed: Option<u64>,

    /// The file to write, ending in .pdf or .svg
    #[arg(long, short, value_name = "FILE", default_value = "dots-sheet.pdf")]
    output: PathBuf,

    #[command(flatten)]
    overwrite: OverwriteArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let start = self.board.board();
        let mut rng = self.seed.map_or_else(rand::make_rng, ChaCha20Rng::seed_from_u64);
        let sheet = Sheet::new(self.paper, start.size(), self.grids);
        let page =
            sheet.draw(|| self.dice.map_or_else(|| start.into(), |kind| Game::deal(start, kind, &mut rng)));

        let name = self.output.display();
        let contents = match self.output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("pdf") => page.to_pdf(),
            Some("svg") => page.to_svg().into_bytes(),
            _ => return Err(bad_input(anyhow!("{name} must end in .pdf or .svg, which chooses the format"))),
        };
        self.overwrite.write(&self.output, &contents)?;

        let grids = counted(self.grids.into(), "grid", "grids");
        let report = format!(
            "Wrote {name}: {grids} of {}, with boxes of {:.0} mm.",
            start.size(),
            sheet.box_millimetres()
        );
        writeln!(io::stdout(), "{}", printable(&report))?;
        Ok(Status::Done)
    }
}
