//! The search: answers "can the mover get at least this margin?" with alpha-beta on a null window.
//!
//! This module runs a test within its limits, and grows the table on the way. Each of its [`threads`] has a
//! [`worker`], which sends a [`position`] to the search over [`strings`] or over [`lines`]. Both leave the moves of
//! a node to the [`move_loop`]. The search over strings also looks at their [`replies`].

mod line_keys;
mod lines;
mod migrate;
mod monitor;
mod move_loop;
mod moves;
mod order;
mod path;
mod position;
mod proof;
mod replies;
mod resources;
mod root;
mod stop;
mod strings;
#[cfg(test)]
mod tests;
mod threads;
mod worker;

use dots_engine::{Line, Position};

use self::monitor::{Monitor, Proven};
use self::order::History;
use self::path::Branch;
pub(crate) use self::proof::Test;
pub(crate) use self::resources::Resources;
use self::root::Root;
use self::stop::StopSignal;
use self::threads::ThreadGroup;
use self::worker::{Halted, SearchWorker};
use crate::{Bounds, Checkpoint, Limits, Solution, Stopped};

/// A test runs alone for this many nodes, about as long as it takes to start the other threads.
const SOLO_NODES: u64 = 1000;
/// Each thread adds this many entries to the table between two checks of the limits: one huge page.
const GROWTH_STEP: u64 = 1 << 17;

/// The tests of one question, which share its limits.
pub(crate) struct Search<'a> {
    resources: &'a mut Resources,
    root: Root<'a>,
    monitor: Monitor<'a>,
    /// It is kept between runs, so that a search that starts again takes up the moves that it was on.
    history: History,
}

impl<'a> Search<'a> {
    pub(crate) fn new(resources: &'a mut Resources, position: &'a Position, limits: &'a Limits) -> Self {
        let Solution { bounds, best, .. } = Solution::unsearched(position);
        resources.start_question();
        Self {
            resources,
            root: Root::new(position),
            history: History::new(),
            monitor: Monitor::new(limits, Proven { bounds, best, lines_done: 0 }),
        }
    }

    /// What progress reports and the final answer say.
    pub(crate) fn proven(&mut self) -> &mut Proven {
        &mut self.monitor.proven
    }

    pub(crate) fn solution(&self) -> Solution {
        self.monitor.solution()
    }

    /// What the test proves, and a line that gets the lower bound if it passes.
    pub(crate) fn prove(&mut self, test: Test) -> Result<(Bounds, Option<Line>), Stopped> {
        let proof = self.run(|worker| worker.prove_with_line(test))?;
        Ok((Bounds::from_test(test.target, proof.bound), proof.winner))
    }

    /// Whether a free line passes the test.
    pub(crate) fn line_passes(&mut self, test: Test, line: Line) -> Result<bool, Stopped> {
        self.run(|worker| worker.line_passes(test, line))
    }

    /// What the test proves about a free line's value, which may be more than whether it passes.
    pub(crate) fn line_bounds(&mut self, test: Test, line: Line) -> Result<Bounds, Stopped> {
        let (next, _) = test.after(line);
        let bound = self.run(|worker| Ok(worker.prove(next)?.bound))?;
        Ok(Bounds::from_test(next.target, bound).through(&test.position, line))
    }

    fn nodes(&self) -> u64 {
        self.monitor.budget.nodes()
    }

    /// Runs a task as one test, and measures its speed.
    fn run<T: Send>(
        &mut self,
        task: impl Fn(&mut SearchWorker) -> Result<T, Halted> + Sync,
    ) -> Result<T, Stopped> {
        self.monitor.start_test();
        let nodes_before = self.nodes();
        let answer = self.run_to_end(task);
        self.resources.speed.add(self.nodes() - nodes_before, || self.monitor.test_elapsed());
        answer
    }

    /// To add threads or table space, the task unwinds and starts again. That loses almost nothing, as the table
    /// remembers every finished branch.
    fn run_to_end<T: Send>(
        &mut self,
        task: impl Fn(&mut SearchWorker) -> Result<T, Halted> + Sync,
    ) -> Result<T, Stopped> {
        let solo_until = self.nodes() + SOLO_NODES;
        loop {
            self.grow_table()?;
            let (nodes, threads) = (self.nodes(), self.resources.threads.get());
            let (count, until) =
                if threads > 1 && nodes < solo_until { (1, solo_until) } else { (threads, u64::MAX) };
            let node_limit = nodes.saturating_add(self.monitor.budget.nodes_left());
            let stop = StopSignal::new(nodes, until.min(self.resources.full_at(nodes)).min(node_limit));

            let checkpoint = Checkpoint { table: &self.resources.table, position: self.root.position };
            let mut observer = |nodes, path: &Branch| self.monitor.observe(nodes, path, checkpoint);
            let group = ThreadGroup { count, resources: self.resources, root: &self.root, stop: &stop };
            let answer = group.run(&mut self.history, &mut observer, &task);

            self.monitor.set_nodes(stop.into_nodes());
            self.resources.total_nodes += self.nodes() - nodes;
            if let Some(answer) = answer {
                return Ok(answer);
            }
            self.monitor.check(None)?;
        }
    }

    fn grow_table(&mut self) -> Result<(), Stopped> {
        while self.resources.must_grow(self.nodes()) {
            self.monitor.check(None)?;
            self.resources.grow(GROWTH_STEP);
        }
        Ok(())
    }
}
