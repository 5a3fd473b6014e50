//! The one question that the search answers, and its answer.

use dots_engine::{Line, Position};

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
    pub(super) fn after(mut self, line: Line) -> (Self, bool) {
        let mover = self.position.to_move();
        let needed = self.target - self.position.play_unchecked(line).len() as i32;
        let moves_again = self.position.to_move() == mover;
        (Self { target: if moves_again { needed } else { 2 - needed }, ..self }, moves_again)
    }
}

/// What a node has proven: a lower bound at or above its target, or else an upper bound below it.
#[derive(Clone, Copy)]
pub(super) struct Proof<M> {
    pub(super) bound: i32,
    /// A move that reaches the target. It may be missing below the root, where only the bound is wanted.
    pub(super) winner: Option<M>,
}

impl<M> Proof<M> {
    #[inline(always)]
    pub(super) fn bound(bound: i32) -> Self {
        Self { bound, winner: None }
    }

    #[inline(always)]
    pub(super) fn and_then<N>(self, name: impl FnOnce(M) -> Option<N>) -> Proof<N> {
        Proof { bound: self.bound, winner: self.winner.and_then(name) }
    }
}

/// Values have the parity of the target, so an upper bound is rounded down to it. Otherwise the next test could
/// have the same target again.
#[inline(always)]
pub(super) fn round_down(ceiling: i32, target: i32) -> i32 {
    ceiling - ((ceiling ^ target) & 1)
}
