//! A search for the game without the extra turn, where the exact one does not reach.
//!
//! There the players take the boxes of an opened chain by turns, so an even chain costs its opener nothing and
//! an odd one a box. The search takes such runs of captures for granted, which leaves one move for each safe line
//! and one for each chain. It deepens step by step, and values its leaves by playing them out by habit.
//! The result is an estimate, never a proof.

use ahash::AHashMap;
use dots_engine::{Line, LineSet, Position};

use super::deepen::Worths;
use crate::bots::simple::double_crosses;
use crate::{Budget, Stopped};

/// Beyond any margin.
const UNBOUNDED: i32 = 100;

/// What `lines` are worth, at every depth that the budget allows.
pub(super) fn worths(position: &Position, lines: &[Line], budget: &mut Budget) -> Worths {
    let mut search = AlternateSearch { budget, known: AHashMap::new() };
    let depths = 0..position.free_lines().len() as u8;
    depths.map_while(|depth| search.worths(position, lines, depth).ok()).collect()
}

/// Puts the lines that cost least at once first, and safe lines before other free ones.
///
/// The side that will run out of free moves often loses no more by giving up its odd chains straight away.
/// But then the opponent never has to choose, and so can never go wrong.
pub(super) fn put_losses_last(position: &Position, lines: &mut [Line]) {
    lines.sort_by_cached_key(|&line| {
        let lead = after_captures(position.after(line)).lead(position.to_move());
        (-lead, position.handover_lines().contains(line))
    });
}

/// What a search to some depth found out about a position.
#[derive(Clone, Copy)]
struct Remembered {
    depth: u8,
    lower: i32,
    upper: i32,
    best: Option<Line>,
}

struct AlternateSearch<'s, 'a> {
    budget: &'s mut Budget<'a>,
    known: AHashMap<LineSet, Remembered>,
}

impl AlternateSearch<'_, '_> {
    fn worths(&mut self, position: &Position, lines: &[Line], depth: u8) -> Result<Vec<f32>, Stopped> {
        let mut most = -UNBOUNDED;
        let worth = |&line| {
            let worth = self.worth(position, line, depth, [most, UNBOUNDED])?;
            most = most.max(worth);
            Ok(worth as f32)
        };
        lines.iter().map(worth).collect()
    }

    /// The margin for the player who draws a line: exact within the window, and else a bound beyond it.
    fn worth(
        &mut self,
        position: &Position,
        line: Line,
        depth: u8,
        window: [i32; 2],
    ) -> Result<i32, Stopped> {
        let (mover, next) = (position.to_move(), after_captures(position.after(line)));
        let gain = next.lead(mover) - position.lead(mover);
        let [low, high] = window.map(|edge| edge - gain);
        if next.to_move() == mover {
            Ok(gain + self.value(&next, depth, [low, high])?)
        } else {
            Ok(gain - self.value(&next, depth, [-high, -low])?)
        }
    }

    fn value(&mut self, position: &Position, depth: u8, [low, high]: [i32; 2]) -> Result<i32, Stopped> {
        let known = self.known.get(&position.free_lines()).copied();
        match known.filter(|entry| entry.depth >= depth) {
            Some(entry) if entry.lower >= high || entry.lower == entry.upper => return Ok(entry.lower),
            Some(entry) if entry.upper <= low => return Ok(entry.upper),
            _ => self.budget.count_node()?,
        }
        if depth == 0 || position.is_over() {
            let value = playout(position);
            self.known
                .insert(position.free_lines(), Remembered { depth, lower: value, upper: value, best: None });
            return Ok(value);
        }
        let (mut most, mut best) = (-UNBOUNDED, known.and_then(|entry| entry.best));
        let first = best;
        for line in first.into_iter().chain(moves(position).filter(|&line| Some(line) != first)) {
            let worth = self.worth(position, line, depth - 1, [low.max(most), high])?;
            if worth > most {
                (most, best) = (worth, Some(line));
            }
            if most >= high {
                break;
            }
        }
        let lower = if most > low { most } else { -UNBOUNDED };
        let upper = if most < high { most } else { UNBOUNDED };
        self.known.insert(position.free_lines(), Remembered { depth, lower, upper, best });
        Ok(most)
    }
}

/// The safe lines, and one line of each chain.
fn moves(position: &Position) -> impl Iterator<Item = Line> + use<> {
    position.safe_lines().iter().chain(position.chains().filter_map(|chain| chain.lines.first()))
}

/// Both players close boxes while they can, but not one box at the price of two.
fn after_captures(mut position: Position) -> Position {
    loop {
        let costs_nothing = |&line: &Line| double_crosses(&position.after(line)).is_empty();
        match double_crosses(&position)
            .first()
            .or_else(|| position.capturing_lines().iter().find(costs_nothing))
        {
            Some(line) => position.play_unchecked(line),
            None => return position,
        };
    }
}

/// The mover's margin if both draw safe lines first, then open even chains, then whatever is left.
fn playout(start: &Position) -> i32 {
    let mut position = *start;
    loop {
        let even_chain = || {
            position
                .chains()
                .find(|chain| !chain.is_loop() && chain.length().is_multiple_of(2))?
                .lines
                .first()
        };
        match position.safe_lines().first().or_else(even_chain).or(position.free_lines().first()) {
            Some(line) => position = after_captures(position.after(line)),
            None => return position.lead(start.to_move()) - start.lead(start.to_move()),
        }
    }
}
