//! An alpha-beta bot with a transposition table, which speaks UGI. `docs/protocols.md` shows how to run it.

use std::collections::HashMap;

use dots_engine::{Game, Line, Position, PositionKey, rand::Rng};
use dots_solver::bots::{Basis, Bot, Choice, Estimate};
use dots_solver::{Bounds, Budget, Limits, Stopped, ugi};

/// The table holds what is known about the value of a position that was searched to a depth.
#[derive(Default)]
pub struct AlphaBeta(HashMap<(PositionKey, usize), (Bounds, Option<Line>)>);

type Best = Result<(i32, Option<Line>), Stopped>;

impl AlphaBeta {
    /// The margin still to come for the mover, exact between `alpha` and `beta` and else a bound, and its line.
    fn search(&mut self, at: &Position, depth: usize, alpha: i32, beta: i32, budget: &mut Budget) -> Best {
        budget.count_node()?;
        if at.is_over() || (depth == 0 && at.capturing_lines().is_empty()) {
            return Ok((0, None)); // An evaluation belongs here.
        }
        let key = (at.key(), depth);
        let (known, line) = self.0.get(&key).copied().unwrap_or((Bounds::trivial(at), None));
        if known.lower >= beta || known.upper <= alpha || known.exact().is_some() {
            return Ok((if known.upper <= alpha { known.upper } else { known.lower }, line));
        }
        let (mut best, mut best_line) = (-100, None);
        for line in at.lines_worth_searching() {
            let (next, won, alpha) = (at.after(line), at.captures(line).len() as i32, alpha.max(best));
            // Turns do not alternate: whoever closes a box moves again.
            let value = match next.to_move() == at.to_move() {
                true => won + self.search(&next, depth, alpha - won, beta - won, budget)?.0,
                false => won - self.search(&next, depth.max(1) - 1, won - beta, won - alpha, budget)?.0,
            };
            (best, best_line) = if value > best { (value, Some(line)) } else { (best, best_line) };
            if best >= beta {
                break;
            }
        }
        let lower = if best > alpha { best } else { known.lower };
        let upper = if best < beta { best } else { known.upper };
        self.0.insert(key, (Bounds { lower, upper }, best_line));
        Ok((best, best_line))
    }
}

impl Bot for AlphaBeta {
    fn choose(&mut self, game: &Game, limits: &Limits, _: &mut dyn Rng) -> Option<Choice> {
        let (mut line, mut basis) = (game.legal_lines().first()?, Basis::Habit);
        let (mut budget, free) = (Budget::new(limits), game.position().free_lines().len());
        budget.cap(5_000_000); // This bounds the table, and ends a search that has no other limit.
        self.0.clear();
        for depth in 1..=free {
            let Ok((value, best)) = self.search(game.position(), depth, -99, 99, &mut budget) else { break };
            let estimate = Basis::Estimate(Estimate::of_margin(value as f32));
            (line, basis) = (best?, if depth == free { Basis::Proven(value) } else { estimate });
        }
        Some(Choice::new(line, basis, budget.nodes()))
    }
}

fn main() -> std::io::Result<()> {
    ugi::serve(AlphaBeta::default(), std::io::stdin(), std::io::stdout())
}
