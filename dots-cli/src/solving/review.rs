//! A game's review, for people and as JSON.

use std::fmt;
use std::io::Write;
use std::time::Duration;

use dots_engine::notation::Diagram;
use dots_engine::{ByPlayer, Game, Line, Outcome, Player};
use dots_solver::{Review, ReviewedMove, Tactic};
use serde::Serialize;

use super::wording::{self, score_for, the};
use super::{estimate, json};
use crate::message::counted;

/// How long a review takes unless a time is given.
pub const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// The characters on each side of the chart's axis.
const BAR_WIDTH: usize = 8;
const ESTIMATES_PER_ROW: usize = 5;

/// The result, the chart, the mistakes and the line that decided the game.
pub struct Page<'a> {
    pub game: &'a Game,
    pub review: &'a Review,
    /// The expert's line after each number of lines, as far as the positions are unsolved.
    pub estimates: &'a [Option<Line>],
}

impl fmt::Display for Page<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.game.position();
        match position.is_over() {
            true => writeln!(f, "{}.", wording::result(position.score()))?,
            false => {
                writeln!(f, "The game is unfinished. {}.", wording::forecast(position, self.review.end))?;
            }
        }
        self.estimate(self.review.moves.len())
            .map_or(Ok(()), |line| writeln!(f, "{}", estimate::sentence(line)))?;
        if self.review.unsolved() == self.review.moves.len() {
            let reason = if self.review.moves.is_empty() { "has been played" } else { "was solved in time" };
            writeln!(f, "No line {reason}.")?;
            return self.write_estimates(f);
        }
        self.write_chart(f)?;
        self.write_estimates(f)?;
        self.write_mistakes(f)?;
        writeln!(f, "\n{}", self.conclusion())
    }
}

impl Page<'_> {
    fn write_chart(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Review { moves, .. } = self.review;
        let widest = moves.iter().filter_map(ReviewedMove::score_after).map(|score| lead(score).abs()).max();
        writeln!(f, "\nThe final score with best play after each line, first player's boxes first:\n")?;
        writeln!(f, "{:>7}  Player  Line     Score  {:>BAR_WIDTH$}│ first", "No.", "second ")?;
        let mut done = 0;
        for run in moves.chunk_by(share_a_row) {
            if done > 0 && done == self.review.unsolved() {
                let free = counted(run[0].position.free_lines().len(), "free line", "free lines");
                writeln!(f, "{:─^72}", format!(" The unsolved opening ends here, with {free} "))?;
            }
            writeln!(f, "{}", row(done + 1, run, widest.unwrap_or(0)).trim_end())?;
            done += run.len();
        }
        Ok(())
    }

    fn estimate(&self, lines_drawn: usize) -> Option<Line> {
        *self.estimates.get(lines_drawn)?
    }

    fn write_estimates(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = |(index, entry): (usize, &ReviewedMove)| {
            let estimate = self.estimate(index).filter(|_| entry.better.is_none())?;
            Some(format!("{:>4}. {:<10}", index + 1, format!("{} ({estimate})", entry.line)))
        };
        let cells: Vec<_> = self.review.moves.iter().enumerate().filter_map(cell).collect();
        if !cells.is_empty() {
            writeln!(
                f,
                "\nEstimates, not proven: each unsolved line, and what the expert level would draw:"
            )?;
        }
        cells.chunks(ESTIMATES_PER_ROW).try_for_each(|row| writeln!(f, "{}", row.concat().trim_end()))
    }

    fn write_mistakes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mistakes: Vec<_> = (0..self.review.moves.len()).filter_map(|index| self.mistake(index)).collect();
        match (mistakes.is_empty(), self.review.unsolved()) {
            (true, 0) => writeln!(f, "\nNeither player made a mistake."),
            (true, _) => writeln!(f, "\nNeither player made a mistake after the unsolved opening."),
            (false, _) => writeln!(f, "\nMistakes:\n{}", mistakes.join("\n")),
        }
    }

    fn mistake(&self, index: usize) -> Option<String> {
        let entry = &self.review.moves[index];
        let (ReviewedMove { position, line, bounds, .. }, better, played) =
            (entry, entry.better?, entry.played?);
        let mover = position.to_move();
        let ending = |value| {
            let score = position.final_score(value);
            let verb = match Outcome::of_score(score).winner() {
                None => "draws",
                Some(winner) if winner == mover => "wins",
                Some(_) => "loses",
            };
            format!("{verb} {}", score_for(mover, score))
        };
        let cost = counted((bounds.lower - played) as usize / 2, "box", "boxes");
        let (at_least, or_better) =
            if entry.loss().is_some() { ("", "") } else { ("at least ", " or better") };
        let (played, best) = (ending(played), ending(bounds.lower));
        Some(format!(
            "{:>4}. {line}{} cost {} {at_least}{cost}: it {played}; {better} {best}{or_better}.",
            index + 1,
            self.turn_aside(index),
            the(mover)
        ))
    }

    /// Game sites number whole turns, which fall behind the lines once a box is taken.
    fn turn(&self, index: usize) -> usize {
        let moves = &self.review.moves[..=index];
        moves.chunk_by(|one, next| one.position.to_move() == next.position.to_move()).count()
    }

    fn turn_aside(&self, index: usize) -> String {
        let turn = self.turn(index);
        if turn == index + 1 { String::new() } else { format!(" (turn {turn})") }
    }

    /// The mistake that decided the game, or else the costliest: the loser's, if they made one.
    fn key_mistake(&self) -> Option<usize> {
        let mistakes = self.review.moves.iter().enumerate().rev().filter(|(_, entry)| entry.better.is_some());
        let weight = |entry: &ReviewedMove| {
            (
                Some(entry.position.to_move()) != self.winner(),
                entry.played.map(|played| entry.bounds.lower - played),
            )
        };
        self.review.decisive().or(mistakes.max_by_key(|(_, entry)| weight(entry)).map(|(index, _)| index))
    }

    /// The board at the key mistake, and the command that analyses it.
    pub fn closer_look(&self) -> Option<String> {
        let index = self.key_mistake()?;
        let ReviewedMove { position, line, better, .. } = self.review.moves[index];
        let (better, number, turn) = (better?, index + 1, self.turn_aside(index));
        let board =
            Diagram::new(&position).with_labels([(line.point(), "?".into()), (better.point(), "!".into())]);
        // With other dots and no caption, it is passed over when the whole page is pasted back.
        let board = board.to_string().replace('+', "·");
        let width = board.lines().next()?.chars().count();
        let board: String = board.lines().map(|row| format!("{row:.width$}\n")).collect();
        let lines: String = self.game.lines().take(index).map(|line| format!(" {line}")).collect();
        Some(format!(
            "Before line {number}{turn}, with ? on {line} and ! on {better}:\n\n{board}\n\
             For the value of every line there: dots analyze {}{lines}",
            self.game.start()
        ))
    }

    fn winner(&self) -> Option<Player> {
        self.review.end.outcome(self.game.position()).and_then(Outcome::winner)
    }

    fn conclusion(&self) -> String {
        let winner = self.winner();
        if let Some(index) = self.review.decisive() {
            let ReviewedMove { position, line, .. } = self.review.moves[index];
            let deed = if winner.is_some() { "lost the game" } else { "let the win go" };
            return format!("{} {deed} with line {}, {line}.", position.to_move(), index + 1);
        }
        let when = match self.review.unsolved() {
            0 => "from the start".into(),
            count => format!("by the end of the unsolved opening, after line {count}"),
        };
        match winner {
            Some(winner) => format!("The game was lost for {} {when}.", the(winner.opponent())),
            None => format!("The game was a draw {when}."),
        }
    }
}

/// The first player's margin.
fn lead(score: ByPlayer<u8>) -> i32 {
    i32::from(score.first) - i32::from(score.second)
}

/// Plain lines of one turn share a row, since their value is the same. So do those of the unsolved opening.
fn share_a_row(one: &ReviewedMove, next: &ReviewedMove) -> bool {
    let plain = [one, next].iter().all(|entry| entry.better.is_none() && entry.tactic().is_none());
    let same_turn = one.loss().is_some() && one.position.to_move() == next.position.to_move();
    plain && (same_turn || next.played.is_none())
}

/// A row of the chart, for a run of lines that starts with the one numbered `number`.
fn row(number: usize, run: &[ReviewedMove], widest: i32) -> String {
    let (first, last) = (&run[0], &run[run.len() - 1]);
    let (numbers, lines) = match run.len() {
        1 => (number.to_string(), first.line.to_string()),
        2 => (format!("{number}–{}", number + 1), format!("{} {}", first.line, last.line)),
        count => (format!("{number}–{}", number + count - 1), format!("{}…{}", first.line, last.line)),
    };
    let player = match first.position.to_move() {
        mover if run.iter().any(|entry| entry.position.to_move() != mover) => "both",
        Player::First => "first",
        Player::Second => "second",
    };
    let score = last.score_after().map_or("?".into(), |score| score_for(Player::First, score));
    let bar = bar(last.score_after().map_or(0, lead), widest);
    let tactic = first.tactic().map(|tactic| match tactic {
        Tactic::Sacrifice(boxes) => format!("sacrifice of {boxes}"),
        Tactic::DoubleDeal(boxes) => format!("double-deal of {boxes}"),
    });
    let notes: Vec<_> = first.better.map(|_| "mistake".into()).into_iter().chain(tactic).collect();
    format!("{numbers:>7}  {player:6}  {lines:7}  {score:^5}  {bar} {}", notes.join(", "))
}

/// A bar to the right of the axis for the first player's lead, and to the left for the second's.
fn bar(lead: i32, widest: i32) -> String {
    let scale = (widest as usize).max(BAR_WIDTH);
    let side = |lead: i32| "█".repeat((lead.max(0) as usize * BAR_WIDTH).div_ceil(scale));
    format!("{:>BAR_WIDTH$}│{:BAR_WIDTH$}", side(-lead), side(lead))
}

pub fn write_json(out: &mut impl Write, page @ &Page { game, review, .. }: &Page) -> anyhow::Result<()> {
    #[derive(Serialize)]
    struct Reviewed<'a> {
        position: &'a Game,
        score: [u8; 2],
        moves: Vec<Move>,
        unsolved: usize,
        decisive: Option<usize>,
        estimate: Option<Line>,
        nodes: u64,
        seconds: f64,
    }
    #[derive(Serialize)]
    struct Move {
        line: Line,
        turn: usize,
        player: Player,
        loss: Option<i32>,
        value: Option<i32>,
        final_score: Option<[u8; 2]>,
        better: Option<Line>,
        estimate: Option<Line>,
        tactic: Option<&'static str>,
    }
    let moves = review.moves.iter().enumerate().map(|(index, entry)| Move {
        line: entry.line,
        turn: page.turn(index),
        player: entry.position.to_move(),
        loss: entry.loss(),
        value: entry.played,
        final_score: entry.score_after().map(Into::into),
        better: entry.better,
        estimate: page.estimate(index),
        tactic: entry.tactic().map(|tactic| match tactic {
            Tactic::Sacrifice(_) => "sacrifice",
            Tactic::DoubleDeal(_) => "double-deal",
        }),
    });
    let reviewed = Reviewed {
        position: game,
        score: game.position().score().into(),
        moves: moves.collect(),
        unsolved: review.unsolved(),
        decisive: review.decisive().map(|index| index + 1),
        estimate: page.estimate(review.moves.len()),
        nodes: review.nodes,
        seconds: json::seconds(review.elapsed),
    };
    json::write_line(out, &reviewed)
}
