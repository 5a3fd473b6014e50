//! `dots sheet`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::anyhow;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use dots_app::drawing::{self, Paper, Sheet};
use dots_engine::DiceKind;

use crate::exit::{Status, bad_input};
use crate::flags::{self, BoardArgs};
use crate::message::{counted, printable};
use crate::output::OverwriteArgs;
use crate::seed;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,

    /// Grids on each page
    #[arg(long, value_name = "N", default_value_t = 4)]
    #[arg(value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|count| count.parse::<u8>()))]
    grids: u8,

    /// Pages, for a class; more than one needs a PDF
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(Sheet::MAX_PAGES)))]
    pages: u16,

    /// Grids only [default: also the rules, and places for names and scores]
    #[arg(long)]
    bare: bool,

    /// The size of the page
    #[arg(long, ignore_case = true, default_value = "a4", value_parser = paper())]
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
        let Self { grids, pages, bare, paper, dice, .. } = self;
        let (size, rules) = (self.board.board().size(), self.board.board().rules());
        let sheet = Sheet { paper, size, rules, dice, grids, pages, bare };
        let canvases = sheet.draw(seed::expand(self.seed));

        let name = self.output.display();
        let contents = match self.output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("pdf") => drawing::pdf(canvases),
            Some("svg") if pages == 1 => canvases.flat_map(|page| page.to_svg().into_bytes()).collect(),
            Some("svg") => {
                return Err(bad_input(anyhow!("an SVG file has one page; for {pages}, write a .pdf")));
            }
            _ => return Err(bad_input(anyhow!("{name} must end in .pdf or .svg, which chooses the format"))),
        };
        self.overwrite.write(&self.output, &contents)?;

        let grids = counted(grids.into(), "grid", "grids");
        let pages = if pages == 1 { String::new() } else { format!("{pages} pages, each with ") };
        let report = format!(
            "Wrote {name}: {pages}{grids} of {size}, with boxes of {:.0} mm.",
            sheet.box_millimetres()
        );
        writeln!(io::stdout(), "{}", printable(&report))?;
        Ok(Status::Done)
    }
}

/// Reads `--paper`.
pub(super) fn paper() -> impl TypedValueParser<Value = Paper> {
    PossibleValuesParser::new(Paper::ALL.map(Paper::name)).try_map(|name| {
        Paper::ALL.into_iter().find(|paper| paper.name().eq_ignore_ascii_case(&name)).ok_or("no such paper")
    })
}
