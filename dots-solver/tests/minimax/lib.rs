//! Slow, obviously right twins of the solver.

use std::collections::HashMap;

use dots_engine::{Line, LineSet, Position};

/// Plain minimax over every subset of a position's free lines. It knows no theory and prunes nothing.
pub struct Minimax {
    lines: Vec<Line>,
    /// For each open box, its free sides as a subset of `lines`.
    boxes: Vec<usize>,
    extra_turn: bool,
    values: Vec<i8>,
}

impl Minimax {
    /// Works out every position that can follow the root.
    pub fn new(root: &Position) -> Self {
        let lines = root.free_lines().iter().collect();
        let mut twin = Self { lines, boxes: vec![], extra_turn: root.rules().extra_turn, values: vec![] };
        twin.boxes = root.open_boxes().iter().map(|id| twin.subset(id.sides())).collect();
        for free in 0..1_usize << twin.lines.len() {
            let moves = (0..twin.lines.len()).map(|index| 1 << index).filter(|line| free & line != 0);
            let value = moves.map(|line| twin.worth(free, line)).max();
            twin.values.push(value.unwrap_or(0));
        }
        twin
    }

    /// The value of the root or of any position after it.
    pub fn value(&self, position: &Position) -> i32 {
        self.values[self.subset(position.free_lines())].into()
    }

    /// The margin still to come for the player who draws `line`.
    pub fn line_value(&self, position: &Position, line: Line) -> i32 {
        assert!(position.free_lines().contains(line), "{line} is not free in {position}");
        self.worth(self.subset(position.free_lines()), self.subset(line.into())).into()
    }

    fn subset(&self, set: LineSet) -> usize {
        self.lines.iter().enumerate().filter(|&(_, &line)| set.contains(line)).map(|(i, _)| 1 << i).sum()
    }

    fn worth(&self, free: usize, line: usize) -> i8 {
        let closed = self.boxes.iter().filter(|&sides| sides & free == line).count() as i8;
        let rest = self.values[free - line];
        if closed > 0 && self.extra_turn { closed + rest } else { closed - rest }
    }
}

/// Minimax with one piece of theory: take all that is on offer, or all but the double-deal.
///
/// A whole chain is then one step, so it reaches boards full of long chains. It is checked against [`Minimax`].
#[derive(Default)]
pub struct TurnMinimax(HashMap<LineSet, i32>);

impl TurnMinimax {
    /// Use one twin for one size only: the memo knows nothing but the free lines.
    pub fn value(&mut self, position: &Position) -> i32 {
        let offer = position.offer().expect("the theory needs the extra turn");
        let (offered, rest) = (offer.boxes.len() as i32, self.quiet_value(&offer.rest));
        let declined = offer.double_deal.map(|deal| offered - 2 * deal.boxes.len() as i32 - rest);
        declined.unwrap_or(i32::MIN).max(offered + rest)
    }

    /// The margin still to come for the player who draws `line`.
    pub fn line_value(&mut self, position: &Position, line: Line) -> i32 {
        let mut next = *position;
        match next.play(line).unwrap().len() as i32 {
            0 => -self.value(&next),
            closed => closed + self.value(&next),
        }
    }

    fn quiet_value(&mut self, position: &Position) -> i32 {
        let free = position.free_lines();
        if let Some(&known) = self.0.get(&free) {
            return known;
        }
        let value = free.iter().map(|line| self.line_value(position, line)).max().unwrap_or(0);
        self.0.insert(free, value);
        value
    }
}
