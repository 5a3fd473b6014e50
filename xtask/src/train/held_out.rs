//! Solved positions that training never sees, and the network's error on them.

use std::fmt::Write;
use std::path::Path;

use dots_engine::Position;
use dots_solver::evaluation::training::{Activations, Edge, Network, NetworkInput, Outlook};
use dots_solver::{Limits, Solver};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::self_play::breadth;

/// Each set's board and breadth. All are broader than any position that the solver labels.
const SETS: [(&str, f32); 4] = [("5x5", 16.0), ("5x5", 22.0), ("5x5", 27.0), ("7x7", 25.0)];
const POSITIONS: usize = 200;

/// Positions reached by random safe lines, each with the true chance of every move.
pub struct HeldOut(Vec<(Position, Vec<f32>)>);

impl HeldOut {
    /// Solves the positions, unless an earlier run has left their chances at `cache`.
    pub fn new(cache: &Path) -> anyhow::Result<Self> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(u64::MAX);
        let mut positions = Vec::new();
        for (board, most) in SETS.into_iter().flat_map(|set| [set; POSITIONS]) {
            let mut position: Position = board.parse()?;
            while breadth(&position) > most
                && let Some(line) = position.safe_lines().choose(&mut rng)
            {
                position.play_unchecked(line);
            }
            positions.push(position);
        }
        if !cache.exists() {
            let mut solver = Solver::new();
            let chances: Vec<_> =
                positions.iter().map(|position| true_chances(&mut solver, position)).collect();
            std::fs::write(cache, serde_json::to_string(&chances)?)?;
        }
        let chances: Vec<Vec<f32>> = serde_json::from_slice(&std::fs::read(cache)?)?;
        Ok(Self(positions.into_iter().zip(chances).collect()))
    }

    /// For each set, the squared error of a move's chance, and how often the top move is right where that matters.
    pub fn report(&self, network: &Network) -> String {
        let (mut report, mut activations) = (String::new(), Activations::new());
        for ((board, breadth), set) in SETS.into_iter().zip(self.0.chunks(POSITIONS)) {
            let (mut squares, mut moves, mut right, mut choices) = (0.0, 0.0, 0.0, 0.0);
            for (position, truths) in set {
                let outlook = Outlook::new(*position, network, &mut activations);
                let chances = (0..truths.len()).map(|edge| outlook.worth(edge).chance(0));
                let pairs: Vec<_> = chances.zip(truths.iter().copied()).collect();
                squares += pairs.iter().map(|(chance, truth)| (chance - truth).powi(2)).sum::<f32>();
                moves += pairs.len() as f32;
                let best = truths.iter().copied().fold(0.0, f32::max);
                let top = pairs.iter().max_by(|one, other| one.0.total_cmp(&other.0));
                right += f32::from(best > 0.0 && top.is_some_and(|&(_, truth)| truth == best));
                choices += f32::from(best > 0.0);
            }
            let (error, right) = (squares / moves, 100.0 * right / choices);
            write!(report, "  {board} at {breadth}: error {error:.4}, {right:.0}% right").ok();
        }
        report
    }
}

fn true_chances(solver: &mut Solver, position: &Position) -> Vec<f32> {
    let chance = |edge: &Edge| {
        let next = position.after(edge.line);
        let outcome = solver.solve_outcome(&next, &Limits::none()).bounds.outcome(&next);
        outcome
            .and_then(|outcome| outcome.winner())
            .map_or(0.5, |winner| f32::from(winner == position.to_move()))
    };
    NetworkInput::new(position).edges.iter().map(chance).collect()
}
