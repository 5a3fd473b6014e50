//! Results in words. A value is the mover's, so every sentence names a player and a final score.

use std::io::{self, Write};
use std::time::Duration;

use dots_engine::notation::Diagram;
use dots_engine::{ByPlayer, Outcome, Player, Position};
use dots_solver::{Bounds, Solution};
use indicatif::HumanCount;

use crate::message::signed;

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
fn score_range(position: &Position, bounds: Bounds, player: Player) -> [ByPlayer<u8>; 2] {
    let mut scores = [bounds.lower, bounds.upper].map(|margin| position.final_score(margin));
    scores.sort_by_key(|score| score[player]);
    scores
}

/// The final scores that the bounds allow, with the first player's boxes first: "3–6", or "3–6 to 5–4".
pub fn final_scores(position: &Position, bounds: Bounds) -> String {
    let [worst, best] = score_range(position, bounds, Player::First).map(|s| score_for(Player::First, s));
    if worst == best { worst } else { format!("{worst} to {best}") }
}

/// What the bounds prove about the end of the game.
pub fn verdict(position: &Position, bounds: Bounds) -> String {
    if let Some(value) = bounds.exact() {
        return result(position.final_score(value));
    }
    let winner = bounds.outcome(position).and_then(Outcome::winner);
    let player = winner.unwrap_or(position.to_move());
    let [worst, best] = score_range(position, bounds, player).map(|score| score_for(player, score));
    match winner {
        Some(_) => format!("{player} wins, by between {worst} and {best}"),
        None => format!("Not solved: {} ends between {worst} and {best}", the(player)),
    }
}

/// The value, or the range that holds it.
pub fn value(bounds: Bounds) -> String {
    match bounds.exact() {
        Some(value) => signed(value),
        None => format!("{} to {}", signed(bounds.lower), signed(bounds.upper)),
    }
}

/// The board, the mover and the score so far.
pub fn write_board(out: &mut impl Write, position: &Position, diagram: &Diagram) -> io::Result<()> {
    writeln!(out, "{diagram}")?;
    let ByPlayer { first, second } = position.score();
    let mover = position.to_move();
    match (position.is_over(), first + second) {
        (true, _) => writeln!(out, "The game is over."),
        (false, 0) => writeln!(out, "{mover} to move."),
        (false, _) => {
            writeln!(out, "{mover} to move. The first player (A) has {first}, the second (B) {second}.")
        }
    }
}

/// The verdict on a game that is still to be played out.
pub fn forecast(position: &Position, bounds: Bounds) -> String {
    verdict(position, bounds) + " with best play"
}

/// The verdict and the value.
pub fn write_verdict(out: &mut impl Write, position: &Position, bounds: Bounds) -> io::Result<()> {
    if position.is_over() {
        return writeln!(out, "{}.", result(position.score()));
    }
    writeln!(out, "{}.", forecast(position, bounds))?;
    writeln!(out, "Value: {} for {}, over the open boxes", value(bounds), the(position.to_move()))
}

/// The best line, called so only if it is proven to be.
pub fn write_best_line(out: &mut impl Write, solution: &Solution) -> io::Result<()> {
    let label = if solution.value().is_some() { "Best line" } else { "Best line so far" };
    solution.best.map_or(Ok(()), |best| writeln!(out, "{label}: {best}"))
}

/// The nodes and the time, unless there was nothing to search.
pub fn write_effort(out: &mut impl Write, nodes: u64, elapsed: Duration) -> io::Result<()> {
    if nodes == 0 {
        return Ok(());
    }
    let unit = if nodes == 1 { "node" } else { "nodes" };
    writeln!(out, "Searched {} {unit} in {:.3} s", HumanCount(nodes), elapsed.as_secs_f64())
}

/// A count that is short enough for a progress bar, as in "12.3M".
pub fn rough_count(count: u64) -> String {
    match [(1e12, 'T'), (1e9, 'G'), (1e6, 'M'), (1e3, 'k')].into_iter().find(|unit| count as f64 >= unit.0) {
        Some((size, letter)) => format!("{:.1}{letter}", count as f64 / size),
        None => count.to_string(),
    }
}

/// A time in its largest unit, as in "3 hours".
pub fn rough_time(seconds: f64) -> String {
    const MILLENNIUM: f64 = 3.15e10;
    indicatif::HumanDuration(Duration::from_secs_f64(seconds.clamp(1.0, MILLENNIUM))).to_string()
}
