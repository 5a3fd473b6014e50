//! Reads back the results of a split, as `dots solve --json` wrote them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use dots_engine::Position;
use dots_solver::split::{Combiner, MarginTest};
use dots_solver::{Bounds, Solution};
use serde::Deserialize;

use crate::exit::bad_input;
use crate::input::{Source, SourceLine};

/// How the lines begin that a batch writes, for an answer and for a bad line.
const RESULT_LINES: &[&str] = &[r#"{"position":"#, r#"{"line":"#];

/// Gathers the results in files, in folders of files, or on standard input for `-`.
pub fn gather(position: &Position, paths: &[PathBuf]) -> anyhow::Result<Combiner> {
    let mut combiner = Combiner::new(position);
    for path in paths {
        let files =
            files_at(path).with_context(|| format!("cannot read {}", path.display())).map_err(bad_input)?;
        files.iter().try_for_each(|file| add_file(&mut combiner, file))?;
    }
    Ok(combiner)
}

/// Hidden files are passed over, as a shell's `*` does: file managers and network file systems leave them.
fn files_at(path: &Path) -> std::io::Result<Vec<PathBuf>> {
    if path == "-" || !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut entries = path.read_dir()?.collect::<Result<Vec<_>, _>>()?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(|entry| entry.file_name());
    Ok(entries.iter().map(|entry| entry.path()).collect())
}

fn add_file(combiner: &mut Combiner, path: &Path) -> anyhow::Result<()> {
    let source = Source::open(path)?;
    let name = source.name().to_owned();
    for line in source.records(RESULT_LINES) {
        let SourceLine { number, text } = line?;
        let added = text.map_err(Into::into).and_then(|text| add_line(combiner, &text));
        added.with_context(|| format!("{name}, line {number}")).map_err(bad_input)?;
    }
    Ok(())
}

fn add_line(combiner: &mut Combiner, text: &str) -> anyhow::Result<()> {
    #[derive(Deserialize)]
    struct Fields {
        position: Position,
        lower: i32,
        upper: i32,
        nodes: u64,
        seconds: f64,
        at_least: Option<i32>,
    }
    let Fields { position, lower, upper, nodes, seconds, at_least } =
        serde_json::from_str(text).context("not a result of `dots solve --json`")?;
    let elapsed = Duration::try_from_secs_f64(seconds)?;
    let result = Solution { bounds: Bounds { lower, upper }, best: None, nodes, elapsed };
    Ok(match at_least {
        Some(margin) => combiner.add_test(MarginTest { position, margin }, result),
        None => combiner.add(&position, result),
    }?)
}
