//! Results in words. A value is the mover's, so every sentence names a player and a final score.

use dots_engine::notation::Diagram;
use dots_engine::{ByPlayer, Line, Outcome, Player, Position};
use dots_solver::Bounds;
use unicode_width::UnicodeWidthStr;

use crate::text::signed;

/// A player's name in the middle of a sentence.
pub fn the(player: Player) -> &'static str {
    match player {
        Player::First => "the first player",
        Player::Second => "the second player",
    }
}

/// A score with this player's boxes first.
pub fn score_for(player: Player, score: ByPlayer<u8>) -> String {
    format!("{}–{}", score[player], score[player.opponent()])
}

/// As in "Second player wins 6–3".
pub fn result(score: ByPlayer<u8>) -> String {
    match Outcome::of_score(score) {
        Outcome::Win(winner) => format!("{winner} wins {}", score_for(winner, score)),
        Outcome::Draw => format!("Draw, {}", score_for(Player::First, score)),
    }
}

/// The final scores at the two bounds, the worse for `player` first.
fn score_range(position: &Position, bounds: Bounds, player: Player) -> [String; 2] {
    let mut scores = [bounds.lower, bounds.upper].map(|margin| position.final_score(margin));
    scores.sort_by_key(|score| score[player]);
    scores.map(|score| score_for(player, score))
}

/// The final scores that the bounds allow, with the first player's boxes first: "3–6", or "3–6 to 5–4".
pub fn final_scores(position: &Position, bounds: Bounds) -> String {
    let [worst, best] = score_range(position, bounds, Player::First);
    if worst == best { worst } else { format!("{worst} to {best}") }
}

/// What the bounds prove about the end of the game.
pub fn verdict(position: &Position, bounds: Bounds) -> String {
    if let Some(value) = bounds.exact() {
        return result(position.final_score(value));
    }
    let winner = bounds.outcome(position).and_then(Outcome::winner);
    let player = winner.unwrap_or(position.to_move());
    let [worst, best] = score_range(position, bounds, player);
    match winner {
        Some(_) => format!("{player} wins, by between {worst} and {best}"),
        None => format!("Not solved: {} ends between {worst} and {best}", the(player)),
    }
}

/// The verdict as a sentence, which says "with best play" unless the game is over.
pub fn forecast(position: &Position, bounds: Bounds) -> String {
    verdict(position, bounds) + if position.is_over() { "." } else { " with best play." }
}

/// The value, or the range that holds it.
pub fn value(bounds: Bounds) -> String {
    match bounds.exact() {
        Some(value) => signed(value),
        None => format!("{} to {}", signed(bounds.lower), signed(bounds.upper)),
    }
}

/// The rows that begin a page about a position: the board, the mover, the score so far, the verdict and the value.
pub fn heading(position: &Position, diagram: &Diagram, bounds: Bounds) -> String {
    let (ByPlayer { first, second }, mover) = (position.score(), position.to_move());
    let forecast = forecast(position, bounds);
    let score = match first + second {
        _ if position.is_over() => return format!("{diagram}\nThe game is over.\n{forecast}"),
        0 => String::new(),
        _ => format!(" The first player (A) has {first}, the second (B) {second}."),
    };
    let value = format!("Value: {} for {}, over the open boxes", value(bounds), the(mover));
    format!("{diagram}\n{mover} to move.{score}\n{forecast}\n{value}")
}

/// Whether a search has proven anything for its best line. Until then, that line is only a first try.
pub fn has_best_line(position: &Position, bounds: Bounds) -> bool {
    bounds.exact().is_some() || bounds.lower > Bounds::trivial(position).lower
}

/// The row for a search's best line, which is called so only if it is proven to be.
pub fn best_line(position: &Position, bounds: Bounds, best: Option<Line>) -> Option<String> {
    let label = if bounds.exact().is_some() { "Best line" } else { "Best line so far" };
    best.filter(|_| has_best_line(position, bounds)).map(|best| format!("{label}: {best}"))
}

/// Lines in the order played, with a comma wherever the turn passes.
pub fn turns(position: &Position, lines: &[Line]) -> String {
    let (mut position, mut text) = (*position, String::new());
    for &line in lines {
        let mover = position.to_move();
        position.play_unchecked(line);
        text += &format!("{line}{}", if position.to_move() == mover { " " } else { ", " });
    }
    text.trim_end_matches([',', ' ']).into()
}

/// A chance as a whole percentage.
pub fn percent(chance: f64) -> String {
    format!("{:.0}%", 100.0 * chance)
}

/// Pads text on its right to a number of a terminal's columns.
pub(crate) fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Lines with spaces between them.
pub(crate) fn listed(lines: &[Line]) -> String {
    lines.iter().map(Line::to_string).collect::<Vec<_>>().join(" ")
}
