//! Grows a [`Tree`] on several threads. The network values a new position, unless the solver does it as fast.

use std::sync::Mutex;

use dots_engine::Position;

use super::belief::Belief;
use super::evaluator::Evaluator;
use super::stakes::Stakes;
use super::tree::{Leaf, Tree, TreePath};
use crate::platform::fan_out;
use crate::{Bounds, Budget, Options, Solver, estimate_nodes};

/// A larger tree would take too long to move in memory and to free.
const MOST_TREE_BYTES: u64 = 128 << 20;
/// The proofs at the leaves are small, and a table of this size stays in the processor's cache.
const MOST_TABLE_BYTES: u64 = 8 << 20;
/// A walk down the tree takes as long as this many of the solver's nodes.
const DESCENT_NODES: u64 = 4;
/// A new position with a smaller forecast than this goes to the solver first, which gets this many nodes for it.
const EASY_FORECAST: f64 = 300.0;
const EASY_PROOF_NODES: u64 = 500;

impl Tree {
    /// Grows until the budget is spent, the goal is reached or the memory is full.
    pub(crate) fn grow(&mut self, options: Options, budget: &mut Budget) {
        if self.is_done() || budget.is_spent() {
            return;
        }
        let options = budget.repeatable(options);
        let room = MOST_TREE_BYTES.min(options.memory / 2);
        let mut own = Options { memory: options.memory / 4, ..options }.shared_by(options.threads);
        own.memory = own.memory.min(MOST_TABLE_BYTES);
        let stakes = self.stakes;
        let shared = Mutex::new((self, budget));
        fan_out(0..options.threads.get(), |_| -> Option<()> {
            let (mut solver, mut evaluator) = (Solver::with_options(own), Evaluator::new());
            let (mut path, mut priors) = (TreePath::new(), Vec::new());
            let mut guard = shared.lock().ok()?;
            loop {
                let (tree, budget) = &mut *guard;
                if tree.is_done() || tree.bytes() >= room || budget.is_spent() {
                    return Some(());
                }
                let (leaf, limits) = (tree.descend(&mut path), budget.left());
                drop(guard);

                let mut prove = |position: &Position, most: u64| {
                    let most = limits.nodes.map_or(most, |left| left.min(most));
                    stakes.prove(&mut solver, position, &limits.clone().with_nodes(most))
                };
                let (proven, nodes) = match &leaf {
                    Leaf::New(position) if is_easy(position, stakes) => prove(position, EASY_PROOF_NODES),
                    Leaf::Proof(_, position, nodes) => prove(position, *nodes),
                    _ => (None, 0),
                };
                priors.clear();
                if let (Leaf::New(position), None) = (&leaf, proven) {
                    let lead = stakes.lead(position);
                    evaluator.visit_choices(position, |line, worth| {
                        priors.push((line, Belief::of_move(worth, lead)));
                    });
                }

                guard = shared.lock().ok()?;
                let (tree, budget) = &mut *guard;
                match (leaf, proven) {
                    (Leaf::New(position), _) => tree.attach(&path, &position, &priors, proven),
                    (Leaf::Proof(node, ..), Some(chance)) => tree.prove(node, chance),
                    _ => {}
                }
                tree.back_up(&path);
                budget.add(DESCENT_NODES + nodes + std::mem::take(&mut evaluator.nodes));
            }
        });
    }
}

fn is_easy(position: &Position, stakes: Stakes) -> bool {
    stakes.result(position, Bounds::trivial(position)).is_some() || estimate_nodes(position) < EASY_FORECAST
}
