//! The search: answers "can the mover get at least this margin?" with alpha-beta on a null window.
//!
//! This module runs a test on the solver's threads, within its limits, and grows the table on the way.
//! A [`worker`] sends each position to the search over [`strings`] or over [`lines`], and both leave the loop
//! over a node's moves to [`turns`].

mod crew;
mod line_keys;
mod lines;
mod moves;
mod order;
mod path;
mod resources;
mod root;
mod strings;
#[cfg(test)]
mod tests;
mod turns;
mod watch;
mod worker;

use dots_engine::{Line, Position};

use self::crew::Crew;
use self::order::Habits;
pub(crate) use self::resources::Resources;
use self::root::Root;
use self::watch::{Proven, Watch};
use self::worker::{Halted, Worker};
use crate::{Bounds, Limits, Solution};

/// A test runs alone for this many nodes, about as long as it takes to start the other threads.
const SOLO_NODES: u64 = 1000;
/// Each thread adds this many entries to the table between two looks at the limits: one huge page.
const GROWTH_STEP: u64 = 1 << 17;

/// A limit was reached.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopped;

/// The question "can the player to move get at least `target`?".
#[derive(Clone, Copy, Debug)]
pub(crate) struct Test {
    pub(crate) position: Position,
    /// Has the parity of the open boxes, as every value does.
    pub(crate) target: i32,
}

impl Test {
    pub(crate) fn new(position: Position, margin: i32) -> Self {
        let open = position.open_boxes().len() as i32;
        let margin = margin.clamp(-open, open + 1);
        Self { position, target: margin + ((margin + open) & 1) }
    }

    /// The test after a line, and the answer to it that makes the line pass this one.
    fn after(mut self, line: Line) -> (Self, bool) {
        let mover = self.position.to_move();
        let needed = self.target - self.position.play_unchecked(line).len() as i32;
        let moves_again = self.position.to_move() == mover;
        (Self { target: if moves_again { needed } else { 2 - needed }, ..self }, moves_again)
    }
}

/// The tests of one question, which share its limits.
pub(crate) struct Search<'a> {
    resources: &'a mut Resources,
    root: Root<'a>,
    watch: Watch<'a>,
    /// Kept between runs, so that a search that starts again takes up the moves that it was on.
    habits: Habits,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        resources: &'a mut Resources,
        position: &'a Position,
        limits: &'a Limits,
        best: Option<Line>,
    ) -> Self {
        resources.start_question();
        Self {
            resources,
            root: Root::new(position),
            habits: Habits::new(),
            watch: Watch::new(limits, Proven { bounds: Bounds::trivial(position), best, lines_done: 0 }),
        }
    }

    /// What progress reports and the final answer say.
    pub(crate) fn proven(&mut self) -> &mut Proven {
        &mut self.watch.proven
    }

    pub(crate) fn solution(&self) -> Solution {
        self.watch.solution()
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

    /// Runs a task to its end. To add threads or table space it unwinds and starts again, which loses almost
    /// nothing, as the table remembers every finished branch.
    fn run<T: Send>(&mut self, task: impl Fn(&mut Worker) -> Result<T, Halted> + Sync) -> Result<T, Stopped> {
        self.watch.start_test();
        let solo_until = self.watch.nodes + SOLO_NODES;
        loop {
            self.grow_table()?;
            let threads = self.resources.threads;
            let solo = threads > 1 && self.watch.nodes < solo_until;
            let full_at = self.resources.full_at(self.watch.nodes);
            let pause_at = if solo { solo_until.min(full_at) } else { full_at };

            let nodes_before = self.watch.nodes;
            let crew = Crew::new(self.resources, &self.root, pause_at.min(self.watch.node_limit()));
            let answer = crew.run(if solo { 1 } else { threads }, &mut self.watch, &mut self.habits, &task);
            self.resources.total_nodes += self.watch.nodes - nodes_before;
            if let Some(answer) = answer {
                return Ok(answer);
            }
            self.watch.check()?;
        }
    }

    fn grow_table(&mut self) -> Result<(), Stopped> {
        while self.watch.nodes >= self.resources.full_at(self.watch.nodes)
            || self.resources.table.is_half_grown()
        {
            self.watch.check()?;
            let Resources { table, threads, .. } = self.resources;
            table.grow(GROWTH_STEP * *threads as u64, *threads);
        }
        Ok(())
    }
}
