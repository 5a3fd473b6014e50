//! An analysis that shares its time between proofs and the estimate of what they leave open.

use std::time::Duration;

use dots_app::study::Ranking;
use dots_engine::Position;
use dots_solver::{Analysis, Limits, Options, Solver, estimate_nodes};

use super::progress;
use crate::interrupt::is_interrupted;

/// The time of an analysis that is not expected to prove everything. With the output, it stays under a second.
pub const QUICK_LOOK: Duration = Duration::from_millis(800);
/// The most time that an estimate takes from proofs that may succeed.
const ESTIMATE_TIME: Duration = Duration::from_millis(600);
/// The largest forecast that is worth waiting some seconds for without being asked to.
const SHORT_SEARCH_NODES: f64 = 1e7;
/// The forecast is seldom too high by more than this factor.
const FORECAST_ERROR: f64 = 30.0;

/// A search treats the reflections of a symmetric position as one.
fn forecast(position: &Position) -> f64 {
    estimate_nodes(position) / position.symmetries().count().max(1) as f64
}

/// Whether every value should be proven within seconds.
pub fn is_short_search(position: &Position) -> bool {
    forecast(position) <= SHORT_SEARCH_NODES
}

/// The searches of one position.
pub struct Analyser<'a> {
    pub position: &'a Position,
    pub solver: &'a mut Solver,
    pub options: Options,
    /// Whether the proofs get nearly all the time, however poor their prospects.
    pub prefers_proofs: bool,
}

/// What is proven, and an estimate unless that is everything.
pub struct Findings {
    pub analysis: Analysis,
    pub ranking: Option<Ranking>,
}

impl Analyser<'_> {
    /// Searches within the limits. `earlier` is what a shorter search with the same solver found.
    pub fn run(&mut self, limits: Limits, earlier: Option<Findings>) -> Findings {
        let spare = self.time_for_estimate(limits.time);
        let analyze = |limits: &_| self.solver.analyze(self.position, limits);
        let mut analysis =
            progress::with_bar(limits.after(spare, 0), progress::of_position(*self.position), analyze);
        let earlier = earlier.and_then(|earlier| {
            analysis.solution = analysis.solution.joined(earlier.analysis.solution);
            earlier.ranking
        });
        let ranking = match earlier {
            _ if analysis.is_complete() => None,
            Some(ranking) if is_interrupted() => Some(ranking),
            _ => self.estimate(spare),
        };
        Findings { analysis, ranking }
    }

    /// Only estimates, for a position that is out of reach.
    pub fn without_proofs(&self) -> Findings {
        Findings { analysis: Analysis::unsearched(self.position), ranking: self.estimate(ESTIMATE_TIME) }
    }

    fn estimate(&self, time: Duration) -> Option<Ranking> {
        let limits = Limits::none().with_cancel(crate::interrupt::on_ctrl_c()).with_time(time);
        Ranking::search(self.position, &limits, super::beside(self.solver, self.options))
    }

    /// The less likely the proofs are to finish, the more of the time is kept back.
    fn time_for_estimate(&self, limit: Option<Duration>) -> Duration {
        let Some(limit) = limit else { return ESTIMATE_TIME };
        let shortfall = match self.prefers_proofs || !self.position.rules().extra_turn {
            true => 0.0,
            false => forecast(self.position) / (limit.as_secs_f64() * self.solver.nodes_per_second()),
        };
        match shortfall {
            ..=1.0 => super::time_for_estimates(Some(limit), ESTIMATE_TIME),
            ..=FORECAST_ERROR => (limit / 4 * 3).min(ESTIMATE_TIME),
            _ => limit / 10 * 9,
        }
    }
}
