//! A learned evaluation: the chance and the expected margin of every line, from the first move of a game.
//!
//! A **chance** is the expected result with best play, from 0 to 1, where a draw counts ½. Everything here is an
//! estimate. The solver asks it only which margin to test next, so it cannot change a proof.
//!
//! ```
//! use dots_solver::{Limits, Options, evaluation};
//!
//! // Problem 12.15 of Berlekamp's book, with 40 lines to go.
//! let position = "5x5 b11 f11 c10 g10 k10 d9 j9 c8 h7 g6 b5 d5 j5 g4 b3 f3 h3 j3 i2 f1".parse()?;
//! let glance = evaluation::evaluate(&position).unwrap();
//! assert_eq!(glance.lines.len(), 40);
//!
//! let searched = evaluation::search(&position, &Limits::none().with_nodes(50_000), Options::default()).unwrap();
//! let best = searched.best().unwrap();
//! println!("{} wins {:.0}% of the time", best.line, 100.0 * best.chance);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod belief;
mod distribution;
mod evaluator;
mod grow;
mod input;
mod matrix;
mod network;
mod odds;
mod stakes;
mod tree;
mod weights;

use dots_engine::{Line, Position};

pub(crate) use self::belief::Belief;
pub(crate) use self::evaluator::Evaluator;
pub(crate) use self::stakes::Stakes;
pub(crate) use self::tree::{Tree, TreeGoal};
use crate::{Bounds, Budget, Limits, Options};

/// The parts that `cargo xtask train` shares with this library. They may change in any release.
#[doc(hidden)]
pub mod training {
    pub use super::distribution::{Distribution, THRESHOLDS, logistic, threshold};
    pub use super::evaluator::Outlook;
    pub use super::input::{Edge, NetworkInput};
    pub use super::matrix::{Matrix, Vector, WIDTH, add_outer_products, add_products};
    pub use super::network::{Activations, BLOCKS, EdgeBiases, Network, POOLING, ROUNDS, fill, message};
}

/// What is believed about one line, for the player who draws it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LineEstimate {
    /// The line.
    pub line: Line,
    /// The expected result. It is 0, ½ or 1 exactly if the outcome is proven, and otherwise never 0 or 1.
    pub chance: f32,
    /// The expected margin still to come, the boxes that the line closes included.
    pub margin: f32,
    /// Whether a search proved the line's outcome. The margin is an estimate even then.
    pub is_proven: bool,
}

/// What is believed about a position and each of its lines, for the player to move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// The expected result, which is that of the best line.
    pub chance: f32,
    /// The expected margin still to come with that line.
    pub margin: f32,
    /// Every free line, the best first.
    pub lines: Vec<LineEstimate>,
    /// The work done, counted in nodes of the solver that take about as long.
    pub nodes: u64,
}

impl Evaluation {
    /// The line that looks best, or `None` if the game is over.
    pub fn best(&self) -> Option<&LineEstimate> {
        self.lines.first()
    }

    /// The estimate of one line, if it is free.
    pub fn line(&self, line: Line) -> Option<&LineEstimate> {
        self.lines.iter().find(|estimate| estimate.line == line)
    }
}

/// The network's first impression of a position, which takes some microseconds. `None` without the extra turn.
pub fn evaluate(position: &Position) -> Option<Evaluation> {
    estimate(position, |_| 0)
}

/// Improves on [`evaluate`] by a best-first search, until a limit is reached, the outcome of every line is proven,
/// or the tree has filled its share of the memory.
///
/// A node limit without a time limit keeps it to one thread, and then it gives the same answer on every run.
pub fn search(position: &Position, limits: &Limits, options: Options) -> Option<Evaluation> {
    let mut budget = Budget::new(limits);
    estimate(position, |tree| {
        tree.grow(options, &mut budget);
        budget.nodes()
    })
}

/// The lines that may get a margin, as [`search_margin`] ranks them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MarginChances {
    /// Each of [`Position::lines_worth_searching`] with the chance that it gets the margin, the most promising first.
    pub lines: Vec<(Line, f32)>,
    /// The work done, counted in nodes of the solver that take about as long.
    pub nodes: u64,
}

/// Looks for a line that gets at least `margin` from here on. `None` without the extra turn.
///
/// It searches as [`search`] does, but ends once one line is proven to get the margin. With a limit of no nodes it
/// takes one run of the network.
pub fn search_margin(
    position: &Position,
    margin: i32,
    limits: &Limits,
    options: Options,
) -> Option<MarginChances> {
    position.offer()?;
    let (mut evaluator, mut budget, mut priors) = (Evaluator::new(), Budget::new(limits), Vec::new());
    let stakes = Stakes::of_margin(position, margin);
    evaluator.visit_lines(position, position.lines_worth_searching(), |line, worth| {
        priors.push((line, Belief::of_move(worth, stakes.lead(position))));
    });
    budget.add(evaluator.nodes);
    let mut tree = Tree::new(position, &priors, stakes, TreeGoal::BestLine);
    tree.grow(options, &mut budget);
    let mut lines: Vec<_> = tree.lines().collect();
    lines.sort_by(|one, other| other.1.merit(other.2).total_cmp(&one.1.merit(one.2)));
    let lines = lines.into_iter().map(|(line, belief, _)| (line, belief.chance())).collect();
    Some(MarginChances { lines, nodes: budget.nodes() })
}

/// `grow` may improve the tree of the position's lines, and returns the nodes that it took.
fn estimate(position: &Position, grow: impl FnOnce(&mut Tree) -> u64) -> Option<Evaluation> {
    position.offer()?;
    let (mut evaluator, lead) = (Evaluator::new(), position.lead(position.to_move()));
    let (mut priors, mut margins) = (Vec::new(), Vec::new());
    evaluator.visit_lines(position, position.free_lines(), |line, worth| {
        priors.push((line, Belief::of_move(worth, lead)));
        margins.push(worth.margins(lead));
    });
    let mut tree = Tree::new(position, &priors, Stakes::EVEN, TreeGoal::EveryLine);
    let nodes = evaluator.nodes + grow(&mut tree);

    let moves = position.lines_worth_searching().len();
    let line_estimate = |((line, belief, _), [loss, win]): ((Line, Belief, u32), [f32; 2])| {
        let next = position.after(line);
        let counted = Bounds::trivial(&next).through(position, line).chance(position);
        let proven = counted.or(belief.is_proven.then_some(belief.chance()));
        let chance = proven.unwrap_or_else(|| belief.calibrated(moves));
        LineEstimate { line, chance, margin: loss + chance * (win - loss), is_proven: proven.is_some() }
    };
    let mut lines: Vec<_> = tree.lines().zip(margins).map(line_estimate).collect();
    lines.sort_by(|one, other| other.chance.total_cmp(&one.chance).then(other.margin.total_cmp(&one.margin)));
    let over = (Bounds::trivial(position).chance(position).unwrap_or(0.5), 0.0);
    let (chance, margin) = lines.first().map_or(over, |best| (best.chance, best.margin));
    Some(Evaluation { chance, margin, lines, nodes })
}
