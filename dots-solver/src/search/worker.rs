//! One thread of a search: counts its nodes, and sends each position to the search that suits it.

use dots_engine::{Line, Offer, Position};
use fearless_simd::Level;

use super::Test;
use super::crew::Crew;
use super::moves::Moves;
use super::order::Habits;
use super::path::{Marks, Path};
use super::root::Root;
use super::turns::Proof;
use crate::Bounds;
use crate::graph::Contraction;
use crate::table::Table;

/// A thread looks up from its work after this many nodes. They are far slower in a debug build.
const POLL_NODES: u64 = if cfg!(debug_assertions) { 8 } else { 256 };

/// The thread must unwind: a limit was reached, the table must grow, or another thread has the answer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Halted;

/// Hears the nodes of all threads and the branch of one, and says whether to go on.
pub(super) type Observer<'a> = &'a mut dyn FnMut(u64, &Path) -> bool;

pub(super) struct Worker<'a> {
    pub(super) table: &'a Table,
    /// The vector instructions to use.
    pub(super) level: Level,
    /// The nodes that this thread has searched.
    pub(super) nodes: u64,
    pub(super) habits: Habits,
    /// Lists that finished nodes have handed back, so that a node neither allocates nor needs a large frame.
    pub(super) spare_lists: Vec<Moves<'a>>,
    pub(super) path: Path<'a>,
    pub(super) marks: &'a Marks,
    pub(super) root: &'a Root<'a>,
    crew: &'a Crew<'a>,
    observer: Observer<'a>,
    /// How many of `nodes` are in the crew's total.
    counted: u64,
    next_poll: u64,
}

impl<'a> Worker<'a> {
    pub(super) fn new(crew: &'a Crew<'a>, habits: Habits, observer: Observer<'a>) -> Self {
        Self {
            table: &crew.resources.table,
            level: crew.resources.level,
            nodes: 0,
            habits,
            spare_lists: Vec::new(),
            path: Path::new(crew.root.shared_depth),
            marks: &crew.resources.marks,
            root: crew.root,
            crew,
            observer,
            counted: 0,
            next_poll: 0,
        }
    }

    /// Counts a node, unless it is time to unwind. Returns the count before it.
    #[inline(always)]
    pub(super) fn count_node(&mut self) -> Result<u64, Halted> {
        if self.nodes == self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(self.nodes - 1)
    }

    /// Adds this thread's latest nodes to the crew's total, and returns that.
    pub(super) fn report_nodes(&mut self) -> u64 {
        self.crew.add_nodes(self.nodes - std::mem::replace(&mut self.counted, self.nodes))
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halted> {
        let total = self.report_nodes();
        let allowance = self.crew.allowance(total);
        if allowance == 0 || !(self.observer)(total, &self.path) {
            return Err(Halted);
        }
        self.next_poll = self.nodes + POLL_NODES.min(allowance);
        if self.path.is_settled() { Err(Halted) } else { Ok(()) }
    }

    /// The graph of a quiet position, if its joints fit.
    fn contract(&self, position: &Position) -> Option<Contraction> {
        Contraction::new(position, |line| self.root.order.rank(line))
    }

    /// Tests any position.
    pub(super) fn prove(&mut self, test: Test) -> Result<Proof<Line>, Halted> {
        let trivial = Bounds::trivial(&test.position);
        if let Some(reached) = trivial.reaches(test.target) {
            return Ok(Proof::bound(if reached { trivial.lower } else { trivial.upper }));
        }
        match test.position.offer() {
            None => self.search_lines(test),
            Some(offer) if !offer.boxes.is_empty() => self.weigh_offer(test, &offer),
            Some(_) => match self.contract(&test.position) {
                Some(contraction) => self.search_strings(&contraction, test),
                None => self.search_lines(test),
            },
        }
    }

    /// With boxes on offer only two plans need a look (Berlekamp, *The Dots-and-Boxes Game*): take everything
    /// and move in the rest, or decline the last boxes so that the opponent has to.
    fn weigh_offer(&mut self, test: Test, offer: &Offer) -> Result<Proof<Line>, Halted> {
        let offered = offer.boxes.len() as i32;
        let taking =
            offered + self.prove(Test { position: offer.rest, target: test.target - offered })?.bound;
        let Some(deal) = offer.double_deal.filter(|_| taking < test.target) else {
            return Ok(Proof {
                bound: taking,
                winner: test.position.capturing_lines().first().filter(|_| taking >= test.target),
            });
        };
        let kept = offered - 2 * deal.boxes.len() as i32;
        let declining =
            kept - self.prove(Test { position: offer.rest, target: 2 + kept - test.target })?.bound;
        Ok(Proof {
            bound: taking.max(declining),
            winner: (declining >= test.target).then(|| deal.next_line(&test.position)),
        })
    }

    /// Whether a line passes a test.
    pub(super) fn line_passes(&mut self, test: Test, line: Line) -> Result<bool, Halted> {
        let (next, wanted) = test.after(line);
        Ok((self.prove(next)?.bound >= next.target) == wanted)
    }

    /// Tests a position that the trivial bounds do not answer, and names the winner if there is one.
    pub(super) fn prove_with_line(&mut self, test: Test) -> Result<Proof<Line>, Halted> {
        let proof = self.prove(test)?;
        if proof.bound >= test.target && proof.winner.is_none() {
            // A graph has cancelled and merged the detached parts, so the real lines must be asked.
            for line in self.contract(&test.position).iter().flat_map(Contraction::lines) {
                if self.line_passes(test, line)? {
                    return Ok(Proof { bound: test.target, winner: Some(line) });
                }
            }
        }
        Ok(proof)
    }
}
