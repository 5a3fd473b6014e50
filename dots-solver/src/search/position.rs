//! Sends a position to the search that suits it, once any boxes on offer are dealt with.

use dots_engine::{Line, Offer, Position};

use super::proof::{Proof, Test};
use super::worker::{Halted, SearchWorker};
use crate::Bounds;
use crate::graph::Contraction;

impl SearchWorker<'_> {
    /// The graph of a position that is quiet or has no extra turn, if its joints fit.
    fn contract(&self, position: &Position) -> Option<Contraction> {
        Contraction::new(position, self.most_joints, |line| self.root.order.rank(line))
    }

    /// Tests any position.
    pub(super) fn prove(&mut self, test: Test) -> Result<Proof<Line>, Halted> {
        let trivial = Bounds::trivial(&test.position);
        if let Some(reached) = trivial.reaches(test.target) {
            return Ok(Proof::bound(if reached { trivial.lower } else { trivial.upper }));
        }
        match test.position.offer() {
            Some(offer) if !offer.boxes.is_empty() => self.weigh_offer(test, &offer),
            _ => match self.contract(&test.position) {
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
