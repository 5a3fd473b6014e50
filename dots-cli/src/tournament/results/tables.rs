//! The tables of the standings as cells of text, which the terminal and the page lay out in their own ways.

use super::elo::Performance;
use super::standings::{Standing, Standings};
use super::stats::PlayerStats;
use crate::message::printable;

const UNDEFINED: &str = "undefined";

/// A row for each player, the best first. Each begins with the rank and the name, which the cells leave out.
pub struct ResultTable<'a> {
    pub headings: Vec<String>,
    pub rows: Vec<(&'a Standing, Vec<String>)>,
}

/// Text from a user or a program, which can then break no row and steer no terminal.
pub fn one_line(text: &str) -> String {
    printable(text).replace('\n', "\\n")
}

pub fn percent(share: Option<f64>) -> String {
    share.map_or_else(|| UNDEFINED.into(), |share| format!("{:.1}%", 100.0 * share))
}

fn with_error(value: Option<f64>, error: Option<f64>, digits: usize) -> String {
    match (value, error) {
        (Some(value), Some(error)) => format!("{value:+.digits$} ± {error:.digits$}"),
        (Some(value), None) => format!("{value:+.digits$} ± {UNDEFINED}"),
        (None, _) => UNDEFINED.into(),
    }
}

impl Standing {
    pub(super) fn rank_text(&self) -> String {
        self.rank.map_or_else(|| "-".into(), |rank| rank.to_string())
    }
}

type Column = (&'static str, fn(&Standing) -> String);

fn performance(row: &Standing) -> Performance {
    Performance::of(row.total.pentanomial)
}

impl<'a> ResultTable<'a> {
    fn new(
        standings: &'a Standings,
        headings: Vec<String>,
        cells: impl Fn(&Standing) -> Vec<String>,
    ) -> Self {
        let rows = standings.ranking().into_iter().map(|player| &standings.players[player]);
        Self { headings, rows: rows.map(|row| (row, cells(row))).collect() }
    }

    fn of_columns(standings: &'a Standings, columns: &[Column]) -> Self {
        let headings = columns.iter().map(|&(heading, _)| heading.into()).collect();
        Self::new(standings, headings, |row| columns.iter().map(|(_, cell)| cell(row)).collect())
    }

    /// Two players are compared by the Elo between them, and more by their joint ratings.
    pub fn main(standings: &'a Standings) -> Self {
        let mut columns: Vec<Column> = vec![
            ("W-D-L", |row| row.total.results.to_string()),
            ("Score", |row| percent(row.total.results.score())),
        ];
        if standings.players.len() == 2 {
            columns.push(("Elo", |row| with_error(performance(row).elo, performance(row).elo_error, 1)));
            columns.push(("LOS", |row| percent(performance(row).los)));
        } else {
            columns.push(("Rating", |row| {
                with_error(row.rating.map(|own| own.elo), row.rating.map(|own| own.error), 0)
            }));
        }
        columns
            .push(("Box margin", |row| with_error(row.total.margins.mean(), row.total.margins.error(), 2)));
        columns.push(("Forfeits", |row| row.total.forfeits.total().to_string()));
        if standings.groups() > 1 {
            columns.push(("Group", |row| row.rating.map_or_else(|| "-".into(), |own| own.group.to_string())));
        }
        Self::of_columns(standings, &columns)
    }

    pub fn details(standings: &'a Standings) -> Self {
        let normalized = |row: &Standing| {
            let Performance { normalized_elo, normalized_elo_error, .. } = performance(row);
            with_error(normalized_elo, normalized_elo_error, 1)
        };
        let columns: [Column; 4] = [
            ("As first", |row| row.total.by_seat.first.to_string()),
            ("As second", |row| row.total.by_seat.second.to_string()),
            ("Pentanomial", |row| format!("{:?}", row.total.pentanomial)),
            ("Normalized Elo", normalized),
        ];
        Self::of_columns(standings, &columns)
    }

    /// Each player's results against each other. The columns are numbered in the order of the rows.
    pub fn cross(standings: &'a Standings, cell: impl Fn(&PlayerStats) -> String) -> Self {
        let ranking = standings.ranking();
        Self::new(standings, (1..=ranking.len()).map(|column| column.to_string()).collect(), |row| {
            ranking
                .iter()
                .map(|opponent| row.against.get(opponent).map_or_else(|| "-".into(), &cell))
                .collect()
        })
    }
}
