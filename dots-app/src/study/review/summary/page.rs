//! A summary as a page of text.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::{Blunder, Losses, PlayerSummary, Summary};
use crate::study::voice::one_row;
use crate::study::wording::padded;
use crate::text::counted;

/// How many numbers of free lines share a row.
const BAND: usize = 5;
const LOSS_HEADINGS: [&str; 3] = ["Mistakes", "Boxes lost", "Results lost"];

/// A row of a table: its label, its own figures, and the losses that every table ends with.
type LossRow = (String, Vec<u64>, Losses);

fn write_table(
    f: &mut fmt::Formatter<'_>,
    label: &str,
    own_headings: &[&str],
    rows: &[LossRow],
) -> fmt::Result {
    let headings = own_headings.iter().chain(&LOSS_HEADINGS).map(ToString::to_string).collect();
    let cells = |(label, own, losses): &LossRow| {
        let figures = own.iter().chain([&losses.mistakes, &losses.boxes_lost, &losses.results_lost]);
        (label.clone(), figures.map(u64::to_string).collect())
    };
    let table: Vec<(String, Vec<String>)> =
        std::iter::once((label.into(), headings)).chain(rows.iter().map(cells)).collect();
    let label_width = table.iter().map(|row| row.0.width()).max().unwrap_or(0);
    let width = |column: usize| table.iter().map(|row| row.1[column].len()).max().unwrap_or(0);
    let widths: Vec<_> = (0..table[0].1.len()).map(width).collect();
    for (label, figures) in &table {
        write!(f, "\n{}", padded(label, label_width))?;
        figures.iter().zip(&widths).try_for_each(|(figure, width)| write!(f, "  {figure:>width$}"))?;
    }
    writeln!(f)
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = |count| counted(count as usize, "game", "games");
        let free = counted(self.free, "free line", "free lines");
        writeln!(f, "Reviewed {}, from {free} on. Openings and forfeits are not judged.", games(self.games))?;
        if self.cut_short > 0 {
            writeln!(f, "The time ran out in {}, of which only later lines count.", games(self.cut_short))?;
        }
        let row = |player: &PlayerSummary| {
            (one_row(&player.name), vec![player.games, player.forfeits, player.lines], player.losses)
        };
        let rows: Vec<_> = self.players.iter().map(row).collect();
        write_table(f, "Player", &["Games", "Forfeits", "Lines"], &rows)?;
        self.players.iter().filter(|player| player.losses.mistakes > 0).try_for_each(|player| player.write(f))
    }
}

impl PlayerSummary {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n── {} ──", one_row(&self.name))?;
        write_table(f, "Free lines", &["Lines"], &self.bands())?;
        let kinds: Vec<_> = self.kinds.iter().map(|row| (row.kind.into(), Vec::new(), row.losses)).collect();
        write_table(f, "Kind of mistake", &[], &kinds)?;
        writeln!(f, "\nWorst positions:")?;
        self.worst.iter().try_for_each(|blunder| blunder.write(f))
    }

    fn bands(&self) -> Vec<LossRow> {
        let bands =
            self.by_free_lines.chunk_by(|one, next| one.free.div_ceil(BAND) == next.free.div_ceil(BAND));
        let most_free = self.by_free_lines.first().map_or(0, |phase| phase.free);
        let row = |band: &[super::PhaseLosses]| {
            let top = band[0].free.div_ceil(BAND) * BAND;
            let mut losses = Losses::default();
            band.iter().for_each(|phase| losses += phase.losses);
            let label = match (top + 1 - BAND, top.min(most_free)) {
                (least, most) if least == most => most.to_string(),
                (least, most) => format!("{most}–{least}"),
            };
            (label, vec![band.iter().map(|phase| phase.lines).sum()], losses)
        };
        bands.map(row).collect()
    }
}

impl Blunder {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, number, position, line, .. } = self;
        let cost = counted(self.boxes_lost.into(), "box", "boxes");
        let result = if self.changed_result { " and changed the result" } else { "" };
        writeln!(f, "  Game {game}, line {number}: {line} cost {cost}{result}.")?;
        self.why.iter().try_for_each(|why| writeln!(f, "    {why}"))?;
        writeln!(f, "    dots analyze {position}")
    }
}
