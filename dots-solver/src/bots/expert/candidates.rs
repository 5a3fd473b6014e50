//! Ranks the expert's lines by the network and its search.

use dots_engine::{Line, Position};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::bots::{Basis, Choice, Estimate};
use crate::evaluation::{Belief, Evaluator, Stakes, Tree, TreeGoal};
use crate::{Budget, Options};

/// What a box of margin is worth in chance. It decides between lines that all look won, or all lost.
const BOX_WORTH: f32 = 0.002;
/// Chances this close count as equal, so that games differ.
const NOISE: f32 = 0.002;

/// The lines worth searching in a position.
pub(super) struct Candidates {
    tree: Tree,
    /// For each of the tree's lines, its margin if it loses and if it wins, and its share of the noise.
    extras: Vec<([f32; 2], f32)>,
}

impl Candidates {
    pub(super) fn new(position: &Position, budget: &mut Budget, rng: &mut dyn Rng) -> Self {
        let (mut evaluator, lead) = (Evaluator::new(), position.lead(position.to_move()));
        let mut lines = Vec::new();
        evaluator.visit_choices(position, |line, worth| {
            lines.push((
                (line, Belief::of_move(worth, lead)),
                (worth.margins(lead), NOISE * rng.random::<f32>()),
            ));
        });
        budget.add(evaluator.nodes);
        lines.shuffle(rng);
        let (priors, extras): (Vec<_>, _) = lines.into_iter().unzip();
        Self { tree: Tree::new(position, &priors, Stakes::EVEN, TreeGoal::BestLine), extras }
    }

    pub(super) fn search(&mut self, options: Options, budget: &mut Budget) {
        self.tree.grow(options, budget);
    }

    /// Each line with its estimate and its merit.
    fn judged(&self) -> impl Iterator<Item = (Line, Estimate, f32)> {
        self.tree.lines().zip(&self.extras).map(|((line, belief, visits), &([loss, win], noise))| {
            let margin = loss + belief.chance() * (win - loss);
            (
                line,
                Estimate::new(belief.calibrated(self.extras.len()), margin),
                belief.merit(visits) + BOX_WORTH * margin + noise,
            )
        })
    }

    /// The lines, the most promising first.
    pub(super) fn ranking(&self) -> Vec<Line> {
        let mut lines: Vec<_> = self.judged().collect();
        lines.sort_by(|one, other| other.2.total_cmp(&one.2));
        lines.into_iter().map(|(line, ..)| line).collect()
    }

    /// The choice of a line on the strength of its estimate.
    pub(super) fn choice(&self, line: Line, nodes: u64) -> Option<Choice> {
        let estimate = self.judged().find(|judged| judged.0 == line).map(|(_, estimate, _)| estimate);
        Some(Choice::new(line, estimate.map_or(Basis::Habit, Basis::Estimate), nodes))
    }
}
