//! Runs the network on a position, and works out from its outputs what each line is worth.

use dots_engine::{Line, LineSet, Position};

use super::distribution::{Distribution, Worth};
use super::input::NetworkInput;
use super::network::{Activations, Network};

/// A quiet position, and what is believed about the quiet position after each of its moves.
#[derive(Clone, Debug)]
pub struct Outlook {
    /// The position.
    pub position: Position,
    /// What the network was given. Its edges are the moves.
    pub input: NetworkInput,
    /// The value of the position after each edge.
    pub children: Vec<Distribution>,
}

impl Outlook {
    /// One run of the network.
    pub fn new(position: Position, network: &Network, activations: &mut Activations) -> Self {
        let (input, boxes) = (NetworkInput::new(&position), position.open_boxes().len() as i32);
        let mut children = Vec::with_capacity(input.edges.len());
        let level = activations.level;
        let logits = network.run(&input, activations);
        fearless_simd::dispatch!(level, _simd => for (logits, edge) in logits.iter().zip(&input.edges) {
            children.push(Distribution::from_logits(logits, boxes - i32::from(edge.gift)));
        });
        Self { position, input, children }
    }

    /// The quiet position after an edge, once the opponent has taken what it hands over.
    pub fn after(&self, edge: usize) -> Position {
        quiet(&self.position.after(self.input.edges[edge].line))
    }

    /// What an edge is worth to the mover.
    #[inline]
    pub fn worth(&self, edge: usize) -> Worth<'_> {
        let string = &self.input.edges[edge];
        let (offered, declinable) = (string.gift.into(), string.declinable.into());
        Worth { rest: &self.children[edge], taken: 0, offered, declinable, keeps_turn: false }
    }

    /// The position's own value.
    pub fn value(&self) -> Distribution {
        let worths = (0..self.children.len()).map(|edge| self.worth(edge));
        Distribution::of_best(worths, self.position.open_boxes().len() as i32)
    }
}

/// The position once every box on offer is taken.
fn quiet(position: &Position) -> Position {
    position.offer().map_or(*position, |offer| offer.rest)
}

/// The embedded network, with the room that one thread needs to run it.
pub(crate) struct Evaluator {
    network: &'static Network,
    activations: Activations,
    /// The work done, counted in nodes of the solver that take about as long.
    pub(crate) nodes: u64,
}

impl Evaluator {
    pub(crate) fn new() -> Self {
        Self { network: Network::embedded(), activations: Activations::new(), nodes: 0 }
    }

    fn outlook(&mut self, position: Position) -> Outlook {
        let outlook = Outlook::new(position, self.network, &mut self.activations);
        self.nodes += 20 + 5 * outlook.input.joints as u64;
        outlook
    }

    /// Visits each line that is worth searching, in a position with the extra turn. It takes one run.
    pub(crate) fn visit_choices(&mut self, position: &Position, mut visit: impl FnMut(Line, Worth)) {
        if !position.capturing_lines().is_empty() {
            return self.visit_lines(position, position.lines_worth_searching(), visit);
        }
        let outlook = self.outlook(*position);
        (0..).zip(&outlook.input.edges).for_each(|(edge, string)| visit(string.line, outlook.worth(edge)));
    }

    /// Visits any free lines. One run serves them all, unless a line adds to boxes that are on offer already.
    pub(crate) fn visit_lines(
        &mut self,
        position: &Position,
        lines: LineSet,
        mut visit: impl FnMut(Line, Worth),
    ) {
        let outlook = self.outlook(quiet(position));
        let children =
            (0..).zip(&outlook.children).map(|(edge, value)| (outlook.after(edge).free_lines(), *value));
        let mut known: Vec<_> = children.chain([(outlook.position.free_lines(), outlook.value())]).collect();
        for line in lines {
            let next = position.after(line);
            let Some(offer) = next.offer() else { return };
            let place =
                known.iter().position(|&(free, _)| free == offer.rest.free_lines()).unwrap_or_else(|| {
                    known.push((offer.rest.free_lines(), self.outlook(offer.rest).value()));
                    known.len() - 1
                });
            let worth = Worth {
                rest: &known[place].1,
                taken: position.captures(line).len() as i32,
                offered: offer.boxes.len() as i32,
                declinable: offer.double_deal.map_or(0, |deal| deal.boxes.len() as i32),
                keeps_turn: next.to_move() == position.to_move(),
            };
            visit(line, worth);
        }
    }
}
