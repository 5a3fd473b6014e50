//! The standings as CSV, a row for each player.

use serde::Serialize;

use super::standings::Standings;
use super::tables::one_line;

#[derive(Serialize)]
struct CsvRow {
    rank: Option<usize>,
    name: String,
    rating: Option<f64>,
    rating_error: Option<f64>,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    score: Option<f64>,
    margin: Option<f64>,
    margin_error: Option<f64>,
    forfeits: u64,
    group: Option<usize>,
}

/// A spreadsheet would run a cell that begins like a formula. The apostrophe marks it as text.
fn as_text(name: &str) -> String {
    let mark = if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{mark}{}", one_line(name))
}

pub fn to_csv(standings: &Standings) -> anyhow::Result<Vec<u8>> {
    // Quoting every name keeps it whole where a spreadsheet also splits at semicolons.
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    let rounded = |value: Option<f64>| value.map(|value| (value * 1e4).round() / 1e4 + 0.0);
    for row in standings.ranking().into_iter().map(|player| &standings.players[player]) {
        let (results, margins) = (row.total.results, row.total.margins);
        writer.serialize(CsvRow {
            rank: row.rank,
            name: as_text(&row.name),
            rating: rounded(row.rating.map(|rating| rating.elo)),
            rating_error: rounded(row.rating.map(|rating| rating.error)),
            games: results.games(),
            wins: results.wins,
            draws: results.draws,
            losses: results.losses,
            score: rounded(results.score()),
            margin: rounded(margins.mean()),
            margin_error: rounded(margins.error()),
            forfeits: row.total.forfeits.total(),
            group: row.rating.map(|rating| rating.group),
        })?;
    }
    Ok(writer.into_inner()?)
}
