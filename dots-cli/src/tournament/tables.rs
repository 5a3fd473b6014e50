//! The standings as text for people.

use std::iter;

use unicode_width::UnicodeWidthStr;

use super::elo::Rating;
use super::sprt::{Evidence, Verdict};
use super::standings::{Results, Standings};
use crate::message::printable;
use crate::protocol::saved::{MAX_PAIRS, Model};

const UNDEFINED: &str = "undefined";

fn wins_draws_losses(results: Results) -> String {
    format!("{}-{}-{}", results.wins, results.draws, results.losses)
}

fn percent(share: Option<f64>) -> String {
    share.map_or_else(|| UNDEFINED.into(), |share| format!("{:.1}%", 100.0 * share))
}

fn with_error(value: Option<f64>, error: Option<f64>, digits: usize) -> String {
    match (value, error) {
        (Some(value), Some(error)) => format!("{value:+.digits$} ± {error:.digits$}"),
        (Some(value), None) => format!("{value:+.digits$} ± {UNDEFINED}"),
        (None, _) => UNDEFINED.into(),
    }
}

/// Aligns the first column to the left and the others to the right.
fn table(header: impl IntoIterator<Item: Into<String>>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows: Vec<Vec<String>> =
        iter::once(header.into_iter().map(Into::into).collect()).chain(rows).collect();
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(widest).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let gap = " ".repeat(width - cell.width());
            if column == 0 { format!("{cell}{gap}") } else { format!("  {gap}{cell}") }
        });
        cells.collect::<String>()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// The players, the best score first.
fn ranking(standings: &Standings) -> Vec<usize> {
    let score = |player| standings.total(player).results.score().unwrap_or(0.0);
    let mut players: Vec<_> = (0..standings.event().players.len()).collect();
    players.sort_by(|&one, &other| score(other).total_cmp(&score(one)));
    players
}

fn heading(standings: &Standings) -> String {
    let (event, games) = (standings.event(), standings.games());
    let planned = 2 * event.total_pairs();
    let of =
        if games < planned && event.pairs < MAX_PAIRS { format!(" of {planned}") } else { String::new() };
    let dice = event.dice.as_ref().map_or_else(String::new, |kind| format!(" with dice ({kind})"));
    format!("{games}{of} games on {}{dice}, seed {}", event.board, event.seed)
}

fn ratio(Evidence { llr, lower, upper, .. }: Evidence) -> String {
    format!("LLR {llr:.2} ({lower:.2}, {upper:.2})")
}

fn sprt(evidence: Evidence) -> String {
    let Evidence { test, verdict, .. } = evidence;
    let verdict = match verdict {
        Some(Verdict::H0) => "H0 accepted",
        Some(Verdict::H1) => "H1 accepted",
        None => "no verdict yet",
    };
    let model = if test.model == Model::Logistic { "logistic" } else { "normalized" };
    format!("{} for {model} Elo [{}, {}]: {verdict}", ratio(evidence), test.elo0, test.elo1)
}

pub fn text(standings: &Standings) -> String {
    let (ranking, name) =
        (ranking(standings), |player: usize| standings.event().players[player].name.clone());
    let tallies = || ranking.iter().map(|&player| (name(player), standings.total(player)));
    let strength = tallies().map(|(name, tally)| {
        let rating = Rating::of(tally.pentanomial);
        let (elo, margin) = (with_error(rating.elo, rating.elo_error, 1), tally.margins);
        let margin = with_error(margin.mean(), margin.error(), 2);
        vec![
            name,
            wins_draws_losses(tally.results),
            percent(tally.results.score()),
            elo,
            percent(rating.los),
            margin,
        ]
    });
    let details = tallies().map(|(name, tally)| {
        let (seats, rating) = (tally.by_seat.map(wins_draws_losses), Rating::of(tally.pentanomial));
        let normalized = with_error(rating.normalized_elo, rating.normalized_elo_error, 1);
        vec![name, seats.first, seats.second, format!("{:?}", tally.pentanomial), normalized]
    });
    let cross = ranking.iter().zip(1..).map(|(&player, rank)| {
        let results = ranking.iter().map(|&opponent| standings.against(player, opponent).results);
        let cells =
            results.map(|results| if results.games() == 0 { "-".into() } else { wins_draws_losses(results) });
        iter::once(format!("{rank}. {}", name(player))).chain(cells).collect()
    });

    let (duplicates, among) = standings.duplicates();
    let share = percent(Some(duplicates as f64 / among.max(1) as f64));
    let first = if among < standings.games() { "the first " } else { "" };
    let mut notes = vec![format!("Duplicate games: {duplicates} of {first}{among} ({share})")];
    for &player in &ranking {
        notes.extend(standings.forfeits(player).iter().map(|(reason, cases)| {
            let (count, (number, detail)) = (cases.count, &cases.first);
            format!("{} forfeited {count} by {reason}, first in game {number}: {detail}", name(player))
        }));
    }
    notes.extend(standings.evidence().map(|evidence| format!("SPRT of {}: {}", name(0), sprt(evidence))));
    [
        heading(standings),
        table(["Player", "W-D-L", "Score", "Elo", "LOS", "Box margin"], strength),
        table(["Player", "As first", "As second", "Pentanomial", "Normalized Elo"], details),
        table(iter::once("Against".into()).chain((1..=ranking.len()).map(|rank| format!("{rank}."))), cross),
        notes.join("\n"),
    ]
    .join("\n\n")
}

/// One line for the progress bar. Figures come before names, since the terminal cuts off the end.
pub fn running_score(standings: &Standings) -> String {
    let players = &standings.event().players;
    let shown = if players.len() == 2 { vec![0] } else { ranking(standings) };
    let scores = shown.into_iter().map(|player| {
        format!("{} {}", wins_draws_losses(standings.total(player).results), players[player].name)
    });
    printable(&standings.evidence().map(ratio).into_iter().chain(scores).collect::<Vec<_>>().join(", "))
}
