//! Samples the tests of a proof that is too large to list.

use ahash::AHashMap;
use dots_engine::Position;
use rand::Rng;
use rand::seq::SliceRandom;

use super::minimax::{Ahead, PartialMinimax};
use super::proof_tree::ProofTree;
use super::{Aim, MarginTest, SplitError};
use crate::{Bounds, estimate_nodes};

/// The guide's nodes for each line that it picks, which take about a hundredth of a second.
const THOUGHT: f64 = 30_000.0;

/// Some of the tests of a proof, each as likely to be picked as any other.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TestSample {
    /// The tests. Each one passes if the guide's lines on the way to it were right.
    pub tests: Vec<MarginTest>,
    /// An estimate of the number of tests in the proof. Once a turn has more than were asked for, a test that
    /// different orders of the lines reach may count several times.
    pub total: f64,
}

/// Up to `count` of the tests that lie `depth` lines ahead, or just beyond, in the proof that the guide expects.
///
/// This is Rubinstein's stochastic enumeration. It splits the tests of one turn, keeps `count` of their parts at random,
/// and multiplies the total by the share that it has dropped.
pub fn sample(position: &Position, aim: Aim, depth: usize, count: usize, rng: &mut impl Rng) -> TestSample {
    let (results, thought) = (AHashMap::new(), |_| THOUGHT.min(estimate_nodes(position) / 100.0) as u64);
    let mut minimax = PartialMinimax::new(position, &results, 0, 0);
    let mut tree = ProofTree::new(&mut minimax, &thought);
    let mut walk = || -> Result<_, SplitError> {
        let mut parts = tree.first_parts(position, aim, Bounds::trivial(position), Ahead::default())?;
        let mut stands_for = 1.0;
        loop {
            stands_for *= (parts.len() as f64 / count as f64).max(1.0);
            parts.shuffle(rng);
            parts.truncate(count);
            let (mut deeper, mut is_changed) = (Vec::new(), false);
            for part in parts {
                let is_near = part.test.position.free_lines().len() + depth > position.free_lines().len();
                let found = if is_near { tree.split(&part, true)? } else { None };
                is_changed |= found.is_some();
                deeper.extend(found.unwrap_or_else(|| vec![part]));
            }
            if !is_changed {
                let tests = deeper.iter().map(|part| part.test.normalized()).collect();
                return Ok(TestSample { tests, total: stands_for * deeper.len() as f64 });
            }
            parts = deeper;
        }
    };
    walk().expect("no results can be at odds or too many")
}
