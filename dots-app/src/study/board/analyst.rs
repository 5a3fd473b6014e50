//! The search behind the analysis board, which deepens one job at a time.

use std::time::Duration;

use dots_engine::{Line, Position};
use dots_solver::{Limits, Options, Solver, estimate_nodes};
use serde::{Deserialize, Serialize};

use crate::study::job::{LONGEST_JOB, at_most};
use crate::study::prover::{Prover, SolvedPosition};
use crate::study::{AnalysisReport, Ranking};

/// The milliseconds for proofs and for the estimate in the first jobs. Later ones are all for proofs.
const FIRST_ROUNDS: [[u64; 2]; 3] = [[50, 20], [250, 250], [0, 1000]];
/// How many jobs a position gets if a proof may be within reach.
const ROUNDS: usize = 60;
/// A forecast of more nodes than this is beyond those jobs, even if it is thirty times too high.
const MOST_NODES: f64 = 1e10;

/// What has been found about one position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Analyst {
    pub position: Position,
    pub rounds: usize,
    pub report: Option<AnalysisReport>,
    /// Best play to the end, once the value is known.
    pub best_play: Option<Vec<Line>>,
    ranking: Option<Ranking>,
}

impl Analyst {
    pub fn new(position: Position) -> Self {
        Self { position, rounds: 0, report: None, best_play: None, ranking: None }
    }

    pub fn is_finished(&self) -> bool {
        let is_exact =
            self.best_play.is_some() && self.report.as_ref().is_some_and(AnalysisReport::is_complete);
        is_exact
            || self.rounds
                >= if estimate_nodes(&self.position) > MOST_NODES { FIRST_ROUNDS.len() } else { ROUNDS }
    }

    pub fn deepen(&mut self, solver: &mut Solver, limits: &Limits, options: Options) {
        let first = FIRST_ROUNDS.get(self.rounds).map(|times| times.map(Duration::from_millis));
        let [for_proofs, for_estimate] = first.unwrap_or([LONGEST_JOB, Duration::ZERO]);
        let for_proofs = at_most(limits, for_proofs);
        self.rounds += 1;

        let mut analysis = solver.analyze(&self.position, &for_proofs);
        // A job that is cut short may prove less than the one before it did.
        if let Some(AnalysisReport { solution, moves, .. }) = &self.report {
            let now = &mut analysis.solution;
            now.best = if solution.value.lower > now.bounds.lower { solution.best } else { now.best };
            now.nodes += solution.nodes;
            now.bounds = now.bounds.meet(solution.value.bounds());
            for now in &mut analysis.lines {
                let earlier = moves.iter().find(|earlier| earlier.line == now.line);
                now.bounds = earlier.map_or(now.bounds, |earlier| now.bounds.meet(earlier.value.bounds()));
            }
        }
        if let Some(value) = analysis.solution.value().filter(|_| self.best_play.is_none()) {
            let play = Prover::new(solver, &for_proofs)
                .best_play(SolvedPosition { position: self.position, value }, |_| true);
            self.best_play = play.ok().map(|(lines, _)| lines);
        }
        if !analysis.is_complete() && !for_estimate.is_zero() {
            self.ranking = Ranking::search(&self.position, &at_most(limits, for_estimate), options);
        }
        self.report = Some(AnalysisReport::new(&self.position.into(), &analysis, self.ranking.as_ref()));
    }
}
