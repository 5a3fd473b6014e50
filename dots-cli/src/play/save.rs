//! The files that the game writes when asked: sheets to print, and the last games.

use std::path::Path;

use dots_app::drawing::{self, Paper, Sheet};
use dots_app::play::Settings;
use dots_app::record::Record;

use crate::message::printable;
use crate::output::{Existing, WholeFile};
use crate::seed;

/// Writes a page of grids of the chosen board, and says where.
pub fn sheet(folder: &Path, settings: Settings, grids: u8) -> anyhow::Result<String> {
    let Settings { size, rules, dice, .. } = settings;
    let sheet = Sheet { paper: Paper::A4, size, rules, dice, grids, pages: 1, bare: false };
    under_free_name(folder, "dots-sheet.pdf", &drawing::pdf(sheet.draw(seed::expand(None))))
}

/// Writes the kept games, and says where.
pub fn games(folder: &Path, record: &Record) -> anyhow::Result<String> {
    under_free_name(folder, Record::EXPORT_NAME, record.export().as_bytes())
}

/// A name that is taken gets a number, so that nothing is ever replaced.
fn under_free_name(folder: &Path, name: &str, contents: &[u8]) -> anyhow::Result<String> {
    let numbered = (2u32..).map(|number| name.replacen('.', &format!("-{number}."), 1));
    let mut paths = [name.to_owned()].into_iter().chain(numbered).map(|name| folder.join(name));
    let path = paths.find(|path| path.symlink_metadata().is_err()).expect("no folder holds every name");
    WholeFile::claim(&path, Existing::Refuse)?.write(contents)?;
    Ok(printable(&format!("Wrote {}", path.display())))
}
