//! The standings as text for a terminal.

use std::iter;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::standings::{Standing, Standings};
use super::stats::{FaultCounts, PlayerStats};
use super::tables::{ResultTable, one_line, percent};

const WIDTH: usize = 100;
const GAP: usize = 2;
/// Names are cut to make a table fit, but not to less than this.
const LEAST_NAME_WIDTH: usize = 12;
/// With more players, the figures by seat and by pair would push the standings off the screen.
const MOST_DETAILED_PLAYERS: usize = 8;

/// Cuts the middle out of a name that is too wide, since names that begin alike differ at their ends.
fn shortened(name: &str, width: usize) -> String {
    let mut parts: Vec<_> = name.graphemes(true).collect();
    if name.width() <= width {
        return name.into();
    }
    let kept = parts.len().min(width) / 2;
    parts.drain(kept..parts.len() - kept);
    while parts.concat().width() >= width {
        parts.remove(parts.len() / 2);
    }
    parts.insert(parts.len().div_ceil(2), "…");
    parts.concat()
}

/// Aligns the column of names to the left, and the others to the right.
fn align(rows: &[Vec<String>], names: Option<usize>, gap: usize) -> String {
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let mut widths: Vec<_> = (0..rows[0].len()).map(widest).collect();
    let excess = (widths.iter().sum::<usize>() + gap * (widths.len() - 1)).saturating_sub(WIDTH);
    if let Some(width) = names.map(|column| &mut widths[column]) {
        *width = width.saturating_sub(excess).max(LEAST_NAME_WIDTH.min(*width));
    }
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            let cell = shortened(cell, width);
            let padding = " ".repeat(width - cell.width());
            if Some(column) == names { cell + &padding } else { padding + &cell }
        });
        cells.collect::<Vec<_>>().join(&" ".repeat(gap))
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Puts the cells that `label` gives for each row, counted from 1, before the table's own.
fn labelled(
    table: ResultTable,
    headings: &[&str],
    label: impl Fn(usize, &Standing) -> Vec<String>,
) -> Vec<Vec<String>> {
    let headings = headings.iter().map(|&heading| heading.into()).chain(table.headings).collect();
    let rows =
        table.rows.into_iter().zip(1..).map(|((row, cells), place)| [label(place, row), cells].concat());
    iter::once(headings).chain(rows).collect()
}

/// The fullest form of the cross table that fits.
fn cross_table(standings: &Standings) -> String {
    let fits = |table: &String| table.lines().all(|line| line.width() <= WIDTH);
    let full = || {
        let table = ResultTable::cross(standings, |stats| stats.results.to_string());
        let rows =
            labelled(table, &["", "Against"], |place, row| vec![place.to_string(), one_line(&row.name)]);
        align(&rows, Some(1), GAP)
    };
    let compact = || {
        let tenths = |stats: &PlayerStats| format!("{:.0}", 10.0 * stats.results.score().unwrap_or_default());
        let rows = labelled(ResultTable::cross(standings, tenths), &[""], |place, _| vec![place.to_string()]);
        format!("Points out of 10 against each opponent, in the order above:\n{}", align(&rows, None, 1))
    };
    let forms: [&dyn Fn() -> String; 2] = [&full, &compact];
    let fitting = forms.iter().filter(|_| standings.players.len() < WIDTH / 2).map(|form| form()).find(fits);
    fitting.unwrap_or_else(|| {
        "The cross table is too wide to show; --json and dots report --html have it.".into()
    })
}

pub(super) fn heading(standings: &Standings) -> String {
    let Standings { games, planned_games, seed, rosters, .. } = standings;
    let of = planned_games.filter(|planned| games < planned).map(|planned| format!(" of {planned}"));
    let source = match (rosters.len(), seed) {
        (1, Some(seed)) => format!("seed {seed}"),
        (matches, _) => format!("from {matches} matches"),
    };
    one_line(&format!("{games}{} games on {}, {source}", of.unwrap_or_default(), standings.rules()))
}

/// A sentence on each kind of fault that a player committed.
pub fn fault_notes(standings: &Standings, row: &Standing) -> Vec<String> {
    let sentences = |faults: &FaultCounts, words: fn(u64) -> String, place: &str| {
        let sentence = faults.0.iter().map(|(kind, (count, first))| {
            let file =
                if standings.rosters.len() > 1 { format!(" of {}", first.file) } else { String::new() };
            let what = format!("{} {} by {kind}", row.name, words(*count));
            one_line(&format!("{what}, first {place} game {}{file}: {}", first.number, first.detail))
        });
        sentence.collect::<Vec<_>>()
    };
    let forfeits = sentences(&row.total.forfeits, |count| format!("forfeited {count}"), "in");
    let restarts = |count| format!("caused {count} restart{}", if count == 1 { "" } else { "s" });
    [forfeits, sentences(&row.total.restarts, restarts, "before")].concat()
}

/// What a reader of the tables should also know, a sentence each.
pub(super) fn notes(standings: &Standings) -> Vec<String> {
    let (duplicates, among) = standings.duplicates;
    let share = percent(Some(duplicates as f64 / among.max(1) as f64));
    let compared = if among < standings.games { " compared" } else { "" };
    let mut notes = vec![format!("Duplicate games: {duplicates} of {among}{compared} ({share})")];
    if standings.groups() > 1 {
        notes.push("No games link the groups, so ratings and ranks hold only within each.".into());
    }
    if standings.has_virtual_draws && standings.players.len() > 2 {
        notes.push(
            "Where one side won every game, the ratings assume one more, drawn, to keep the gap finite."
                .into(),
        );
    }
    notes.extend(standings.renamings.iter().map(|sentence| one_line(sentence)));
    if !standings.withdrawn.is_empty() {
        notes.push(one_line(&format!("Withdrawn, and not counted: {}", standings.withdrawn.join(", "))));
    }
    for player in standings.ranking() {
        notes.extend(fault_notes(standings, &standings.players[player]));
    }
    let test =
        standings.sprt_status().map(|status| format!("SPRT of {}: {status}", standings.players[0].name));
    notes.extend(test.as_deref().map(one_line));
    notes
}

pub fn to_text(standings: &Standings) -> String {
    let main = labelled(ResultTable::main(standings), &["Rank", "Player"], |_, row| {
        vec![row.rank_text(), one_line(&row.name)]
    });
    let mut parts = vec![heading(standings), align(&main, Some(1), GAP)];
    if standings.players.len() <= MOST_DETAILED_PLAYERS {
        let details =
            labelled(ResultTable::details(standings), &["Player"], |_, row| vec![one_line(&row.name)]);
        parts.push(align(&details, Some(0), GAP));
    }
    if standings.players.len() > 2 {
        parts.push(cross_table(standings));
    }
    let mut notes = notes(standings);
    // The verdict stays on one line, since scripts look for it.
    let verdict = notes.pop_if(|_| standings.sprt.is_some());
    let wrapping = textwrap::Options::new(WIDTH).subsequent_indent("  ");
    let notes = notes.iter().map(|note| textwrap::fill(note, &wrapping)).chain(verdict);
    parts.push(notes.collect::<Vec<_>>().join("\n"));
    parts.join("\n\n")
}
