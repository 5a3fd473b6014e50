//! The standings, the cross table and the games as one page that needs no other file.

mod games;

use std::fmt::Write;

use dots_app::drawing::pieces_svg;
use dots_engine::Position;

pub use self::games::ShownGames;
use super::standings::Standings;
use super::tables::{ResultTable, one_line};
use super::text;

/// The cross table grows with the square of the number of players.
const MOST_CROSSED_PLAYERS: usize = 256;

fn escaped(text: &str) -> String {
    html_escape::encode_quoted_attribute(&one_line(text)).into_owned()
}

fn standings_table(table: ResultTable) -> Result<String, std::fmt::Error> {
    let mut html = String::from(r#"<div class="scroll"><table><thead><tr><th>Rank<th class="name">Player"#);
    table.headings.iter().try_for_each(|heading| write!(html, "<th>{heading}"))?;
    html.push_str("<tbody>\n");
    for (row, cells) in table.rows {
        write!(
            html,
            r#"<tr><td>{}<th scope="row" class="name"><span>{}</span>"#,
            row.rank_text(),
            escaped(&row.name)
        )?;
        cells.iter().try_for_each(|cell| write!(html, "<td>{cell}"))?;
        html.push('\n');
    }
    Ok(html + "</table></div>")
}

/// Each cell is tinted by its score, and is a button that shows those games.
fn cross_table(standings: &Standings) -> Result<String, std::fmt::Error> {
    let ranking = standings.ranking();
    if ranking.len() > MOST_CROSSED_PLAYERS {
        return Ok(format!("<p>It is left out for more than {MOST_CROSSED_PLAYERS} players.</p>"));
    }
    let name = |player: usize| escaped(&standings.players[player].name);
    let mut html =
        String::from(r#"<div class="scroll"><table id="cross"><thead><tr><td><th class="name">Against"#);
    for (&player, place) in ranking.iter().zip(1..) {
        write!(html, r#"<th title="{}">{place}"#, name(player))?;
    }
    html.push_str("<tbody>\n");
    for (&player, place) in ranking.iter().zip(1..) {
        write!(html, r#"<tr><td>{place}<th scope="row" class="name"><span>{}</span>"#, name(player))?;
        for opponent in &ranking {
            let Some(stats) = standings.players[player].against.get(opponent) else {
                html.push_str("<td>");
                continue;
            };
            let (results, lead) = (stats.results, 2.0 * stats.results.score().unwrap_or(0.5) - 1.0);
            let side = if lead < 0.0 { "behind" } else { "ahead" };
            write!(html, r#"<td class="{side}" style="--lead:{:.2}">"#, lead.abs())?;
            write!(html, r#"<button data-player="{player}" data-opponent="{opponent}">{results}</button>"#)?;
        }
        html.push('\n');
    }
    Ok(html + "</table></div>")
}

/// `match_ids` are in the order of the standings' matches.
pub fn to_html(standings: &Standings, match_ids: &[&str], games: &ShownGames) -> anyhow::Result<String> {
    let board: Position = standings.board.parse()?;
    let notes: Vec<_> = text::notes(standings).iter().map(|note| format!("<li>{}", escaped(note))).collect();
    let mut tables = standings_table(ResultTable::main(standings))?;
    if standings.players.len() == 2 {
        tables += &standings_table(ResultTable::details(standings))?;
    }
    Ok(format!(
        include_str!("page.html"),
        version = env!("CARGO_PKG_VERSION"),
        heading = escaped(&text::heading(standings)),
        style = include_str!("page.css"),
        standings = tables,
        notes = notes.join("\n"),
        cross = cross_table(standings)?,
        board = pieces_svg(board.size(), standings.dice.is_some()),
        // Without a `<`, no text in the data can end its element.
        data = games.to_json(standings, match_ids)?.replace('<', "\\u003c"),
        script = include_str!("page.js"),
    ))
}
