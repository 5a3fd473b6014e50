//! `dots puzzle`.

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;

use anyhow::anyhow;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use dots_app::drawing::{self, Paper};
use dots_app::study::{Difficulty, Puzzle, PuzzleRequest, Theme, puzzle_sheet};
use dots_engine::notation::Diagram;
use dots_solver::{Limits, Options, Solver};

use crate::exit::{Status, bad_input};
use crate::flags::BoardArgs;
use crate::message::{counted, printable};
use crate::output::{OverwriteArgs, print};
use crate::solving::json;

const MAX_COUNT: u32 = 100_000;
/// After this many repeats in a row, a small board has run out of puzzles.
const MOST_REPEATS: usize = 50;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,

    /// How many puzzles, all different
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_COUNT)))]
    count: u32,

    /// Give the same puzzles on every run [default: new puzzles]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The idea that the puzzles turn on [default: a mix]
    #[arg(long, ignore_case = true, value_parser = named(&Theme::ALL, Theme::name))]
    theme: Option<Theme>,

    /// How much must be foreseen [default: a mix]
    #[arg(long, ignore_case = true, value_parser = named(&Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,

    /// Write a PDF sheet, with the answers on separate pages [default: print text]
    #[arg(long, short, value_name = "FILE", conflicts_with = "json")]
    output: Option<PathBuf>,

    /// The size of the sheet's pages
    #[arg(long, ignore_case = true, default_value = "a4", value_parser = super::sheet::paper())]
    paper: Paper,

    #[command(flatten)]
    overwrite: OverwriteArgs,

    /// Print one JSON object a line [default: text]
    #[arg(long)]
    json: bool,
}

/// Reads one of the values by its name.
fn named<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(move |text| {
        all.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(&text)).ok_or("unknown")
    })
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let board = self.board.board();
        if !board.rules().extra_turn {
            return Err(bad_input(anyhow!(
                "puzzles need the extra turn: their themes come from the fight for control"
            )));
        }
        let (theme, difficulty, seed) = (self.theme, self.difficulty, self.seed.unwrap_or_else(rand::random));
        let request =
            PuzzleRequest { size: board.size(), frame: board.rules().frame, theme, difficulty, seed };
        let mut puzzles = distinct_puzzles(request).take(self.count as usize);
        match &self.output {
            Some(path) if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pdf")) => {
                return Err(bad_input(anyhow!(
                    "{} must end in .pdf, as the sheet has several pages",
                    path.display()
                )));
            }
            Some(path) => {
                let mut file = self.overwrite.claim(path)?;
                let puzzles = puzzles.collect::<anyhow::Result<Vec<_>>>()?;
                file.write(&drawing::pdf(puzzle_sheet(&puzzles, self.paper)))?;
                let (name, count) =
                    (printable(&path.display().to_string()), counted(puzzles.len(), "puzzle", "puzzles"));
                print(|out| {
                    Ok(writeln!(out, "Wrote {name}: {count}, with the answers on separate pages.")?)
                })?;
            }
            None if self.json => print(|out| puzzles.try_for_each(|puzzle| json::write_line(out, &puzzle?)))?,
            None => print(|out| write_text(out, puzzles))?,
        }
        Ok(Status::Done)
    }
}

/// The request's puzzle and those after it, without repeats or their reflections.
fn distinct_puzzles(mut request: PuzzleRequest) -> impl Iterator<Item = anyhow::Result<Puzzle>> {
    let (mut solver, mut seen) = (Solver::with_options(Options::default().single_threaded()), HashSet::new());
    std::iter::repeat_with(move || {
        for _ in 0..MOST_REPEATS {
            let puzzle =
                request.generate(&mut solver, &Limits::none()).ok_or_else(|| anyhow!(request.refusal()));
            let puzzle = puzzle.map_err(bad_input)?;
            request = request.next();
            if seen.insert(puzzle.position.position().canonical()) {
                return Ok(puzzle);
            }
        }
        Err(bad_input(anyhow!("{} has few such puzzles, and only {} were found", request.size, seen.len())))
    })
}

/// The answers come after all the boards, so that nobody sees one by chance.
fn write_text(
    out: &mut impl Write,
    puzzles: impl Iterator<Item = anyhow::Result<Puzzle>>,
) -> anyhow::Result<()> {
    let mut answers = String::new();
    for (puzzle, number) in puzzles.zip(1..) {
        let puzzle = puzzle?;
        let (position, difficulty) = (puzzle.position.position(), puzzle.difficulty.name());
        writeln!(out, "Puzzle {number} ({difficulty}). {}\n\n{}", puzzle.task(), Diagram::new(position))?;
        writeln!(out, "Position: {}\n", puzzle.position)?;
        answers += &format!("{number:>4}. {}: {}\n", puzzle.theme.title(), puzzle.answer());
        answers += &format!("      After {}: {}\n", puzzle.obvious, puzzle.why);
    }
    Ok(write!(out, "Answers:\n{answers}")?)
}
