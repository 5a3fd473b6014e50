//! Plans a round: splits the open tests until they are small enough, and deals them out to jobs.

use std::num::NonZeroUsize;

use dots_engine::Position;

use super::minimax::Ahead;
use super::proof_tree::{ProofPart, ProofTree};
use super::{Aim, Combiner, MAX_POSITIONS, MarginTest, SplitError};
use crate::estimate_nodes;

/// The guide thinks about a test for this share of its forecast.
const THOUGHT: f64 = 0.01;
/// It takes no more nodes than this, a second or two, for a whole proof's test, and less for a smaller one.
const MOST_THOUGHT: f64 = 4e6;
/// A part is split if it would fill more jobs than this. Its own parts repeat so much of each other's work that fewer
/// jobs would gain nothing.
const LARGEST_PART: f64 = 3.0;
/// The last rounds have little left to do. They count as this share of the proof, or they would be split without end.
const LEAST_ROUND: f64 = 0.125;

/// What a round is for, and how it is shared out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoundOptions {
    /// What is to be proven.
    pub aim: Aim,
    /// The most jobs.
    pub jobs: NonZeroUsize,
    /// The tests lie at least this many lines ahead, even if fewer would keep the jobs busy.
    pub depth: usize,
}

impl RoundOptions {
    /// Options that split no deeper than the jobs need.
    pub fn new(aim: Aim, jobs: NonZeroUsize) -> Self {
        Self { aim, jobs, depth: 1 }
    }
}

/// The tests that a proof needs next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoundPlan {
    /// The tests of each job, which are related and so are best given to one solver. No job is empty.
    pub jobs: Vec<Vec<MarginTest>>,
    /// The work of the planning, counted in nodes of the solver that take about as long.
    pub nodes: u64,
}

impl Combiner {
    /// The tests that would finish the proof if the guesses behind them are right. There are none once it is finished.
    ///
    /// A round has at most [`MAX_POSITIONS`] tests, and leaves the rest to later ones.
    ///
    /// # Errors
    /// If the results contradict each other.
    pub fn next_round(&self, options: RoundOptions) -> Result<RoundPlan, SplitError> {
        let start = &self.position;
        let thought =
            |share: f64| (estimate_nodes(start) * share * THOUGHT).min(MOST_THOUGHT * share.sqrt()) as u64;
        self.with_minimax(|minimax| {
            let proven = self.solution_by(minimax)?.bounds;
            let mut tree = ProofTree::new(minimax, &thought);
            let parts = tree.first_parts(start, options.aim, proven, Ahead::new(start, &self.unfinished))?;
            let parts = split_large(&mut tree, parts, start, options)?;
            Ok(RoundPlan { jobs: deal(&parts, options.jobs), nodes: tree.guide.nodes })
        })
    }
}

/// Splits every part that is too large, or has proven too hard. The parts of a part take its place in the order.
fn split_large(
    tree: &mut ProofTree,
    mut parts: Vec<ProofPart>,
    start: &Position,
    options: RoundOptions,
) -> Result<Vec<ProofPart>, SplitError> {
    loop {
        let largest = LARGEST_PART * total_share(&parts).max(LEAST_ROUND) / options.jobs.get() as f64;
        let (mut smaller, mut is_changed) = (Vec::new(), false);
        for part in parts {
            let is_near = part.test.position.free_lines().len() + options.depth > start.free_lines().len();
            let is_large = is_near || part.share > largest || part.is_too_hard();
            match if is_large { tree.split(&part, false)? } else { None } {
                Some(found) => {
                    smaller.extend(found);
                    is_changed = true;
                }
                None => smaller.push(part),
            }
            if smaller.len() >= MAX_POSITIONS {
                smaller.truncate(MAX_POSITIONS);
                break;
            }
        }
        if !is_changed {
            return Ok(smaller);
        }
        parts = smaller;
    }
}

fn total_share(parts: &[ProofPart]) -> f64 {
    parts.iter().map(|part| part.share).sum()
}

/// Cuts the list into runs of equal work. Neighbours share most of their search, which a job then does only once.
fn deal(parts: &[ProofPart], count: NonZeroUsize) -> Vec<Vec<MarginTest>> {
    let (mut jobs, mut left) = (Vec::new(), total_share(parts));
    let mut parts = parts.iter().peekable();
    for jobs_left in (1..=count.get()).rev() {
        let (mut job, mut room) = (Vec::new(), left / jobs_left as f64);
        while let Some(part) =
            parts.next_if(|part| job.is_empty() || jobs_left == 1 || part.share / 2.0 <= room)
        {
            job.push(part.test.normalized());
            (room, left) = (room - part.share, left - part.share);
        }
        if job.is_empty() {
            break;
        }
        jobs.push(job);
    }
    jobs
}
