//! The strongest player.

mod candidates;
mod proof;

use std::time::Duration;

use dots_engine::{Game, Position};
use rand::Rng;

use self::candidates::Candidates;
use self::proof::ProofSearch;
use super::endgame::{self, Horizon, is_chain_endgame};
use super::game_solver::GameSolver;
use super::{Basis, Bot, Choice, book};
use crate::steps::forced;
use crate::{Budget, Limits, Options, estimate_nodes, nimstring};

/// The time for a move when no limit is given.
const THINKING_TIME: Duration = Duration::from_secs(1);
/// A first exact search of this many nodes settles easy positions, and finds what an earlier move proved.
const GLANCE_NODES: u64 = 20_000;
/// Forecasts are rough and a good first move saves much, so a proof is tried up to this many times out of reach.
const PROOF_HOPE: f64 = 10.0;
/// The tree's share of a move in which a proof is tried.
const RANKING_SHARE: f64 = 0.25;
/// With this many boxes open, chains are long enough that whoever wins control nearly always wins the game.
const NIMSTRING_BOXES: usize = 30;
/// There, finding who wins control takes about this many times less work than a proof.
const NIMSTRING_SAVING: f64 = 100.0;
/// One of its nodes takes as long as this many of the solver's.
const NIMSTRING_NODE_COST: u64 = 10;
/// More would take too long to free when the time is up.
const NIMSTRING_BYTES: u64 = 32 << 20;
/// With more safe lines than this, a search can hardly tell the moves apart, and gets only a share of the time.
const OPENING_SAFE_LINES: usize = 40;
const OPENING_SHARE: f64 = 0.125;
/// Otherwise a search gets this share, which leaves a slow device the time to free its tree.
const SEARCH_SHARE: f64 = 0.98;
/// The tree and Nimstring get one part in this many of the memory.
const TREE_MEMORY_PARTS: u64 = 4;

/// Plays as well as it can in the time given, which is one second a move if the [`Limits`] set none.
///
/// It ranks its moves by a search with the learned [`evaluation`](crate::evaluation), and then tries to prove them, the best first. Once a win is
/// proven it widens the margin, and when it cannot win it leaves the opponent the fewest ways to go right.
/// With dice, or without the extra turn, it runs the searches of [`Hard`](super::Hard), earlier and further.
///
/// A node limit without a time limit keeps it to one thread, and then a seed repeats a game.
#[derive(Debug)]
pub struct Expert {
    solver: GameSolver,
    tree_options: Options,
}

impl Expert {
    /// A player that searches with these options.
    pub fn new(options: Options) -> Self {
        let memory = options.memory / TREE_MEMORY_PARTS;
        let solver = GameSolver::new(Options { memory: options.memory - memory, ..options });
        Self { solver, tree_options: Options { memory, ..options } }
    }

    fn search(&mut self, game: &Game, mut budget: Budget, rng: &mut dyn Rng) -> Option<Choice> {
        let position = game.position();
        let mut candidates = Candidates::new(position, &mut budget, rng);
        let proof_nodes = estimate_nodes(position);
        let hope = PROOF_HOPE * self.solver.affordable_nodes(&budget);
        if proof_nodes > hope * NIMSTRING_SAVING {
            candidates.search(self.tree_options, &mut budget);
            return candidates.choice(*candidates.ranking().first()?, budget.nodes());
        }

        let mut glance = budget.part(0.1);
        glance.cap(GLANCE_NODES);
        let known = self.solver.for_game(game, &budget).solve_outcome(position, &glance.left());
        budget.add(known.nodes);
        budget.set_best(known.bounds, known.best);

        let tries_proof = proof_nodes < hope;
        let tries_nimstring =
            position.open_boxes().len() >= NIMSTRING_BOXES && proof_nodes < hope * NIMSTRING_SAVING;
        if known.bounds.outcome(position).is_none() {
            let mut part = budget.part(if tries_proof || tries_nimstring { RANKING_SHARE } else { 1.0 });
            part.cap(proof_nodes as u64 / 4);
            candidates.search(self.tree_options, &mut part);
            budget.add(part.nodes());
        }
        let mut ranking = candidates.ranking();
        if known.bounds.outcome(position).is_none() && tries_nimstring {
            let mut limits = budget.part(if tries_proof { 0.5 } else { 1.0 }).left();
            limits.nodes = limits.nodes.map(|nodes| nodes / NIMSTRING_NODE_COST);
            let memory = self.tree_options.memory.min(NIMSTRING_BYTES);
            let nodes = nimstring::put_winners_first(position, &mut ranking, &limits, memory);
            budget.add(nodes * NIMSTRING_NODE_COST);
        }
        let solver = self.solver.for_game(game, &budget);
        let (line, basis) = ProofSearch { solver, budget: &mut budget }.choose(position, &ranking, known);
        let nodes = budget.nodes();
        basis.map(|basis| Choice::new(line, basis, nodes)).or_else(|| candidates.choice(line, nodes))
    }
}

impl Default for Expert {
    fn default() -> Self {
        Self::new(Options::default())
    }
}

impl Bot for Expert {
    fn choose(&mut self, game: &Game, limits: &Limits, rng: &mut dyn Rng) -> Option<Choice> {
        let (position, mut limits) = (game.position(), limits.clone());
        if limits.time.is_none() && limits.nodes.is_none() {
            limits.time = Some(THINKING_TIME);
        }
        let budget = Budget::new(&limits);
        if game.dice().is_some() || !position.rules().extra_turn || is_chain_endgame(position) {
            let horizon = horizon(position, self.solver.affordable_nodes(&budget));
            return endgame::choose(game, &horizon, &mut self.solver, budget, rng);
        }
        if position.is_over() {
            return None;
        }
        if let Some(line) = forced(position) {
            return Some(line.into());
        }
        if let Some(line) = book::line(position, rng) {
            return Some(Choice::new(line, Basis::Book, 0));
        }
        let share =
            if position.safe_lines().len() > OPENING_SAFE_LINES { OPENING_SHARE } else { SEARCH_SHARE };
        self.search(game, budget.part(share), rng)
    }
}

/// For the variants where chains mean nothing. The estimates stay small enough to grow their tables in time.
fn horizon(position: &Position, affordable_nodes: f64) -> Horizon {
    let exact_lines = if estimate_nodes(position) < affordable_nodes { usize::MAX } else { 0 };
    Horizon {
        safe_lines: 24,
        exact_lines,
        exact_nodes: u64::MAX,
        shares_estimates: true,
        alternate_nodes: 100_000,
        dice_nodes: 400_000,
    }
}
