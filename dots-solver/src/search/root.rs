//! What all the tests and threads of one question have in common.

use dots_engine::Position;

use super::order::LineOrder;
use crate::effort::breadth;

pub(super) struct Root<'a> {
    /// The position that the question is about.
    pub(super) position: &'a Position,
    pub(super) order: LineOrder,
    /// How many moves from here are costly enough to share between threads.
    pub(super) shared_depth: usize,
}

impl<'a> Root<'a> {
    pub(super) fn new(position: &'a Position) -> Self {
        Self { position, order: LineOrder::new(position), shared_depth: (0.35 * breadth(position)) as usize }
    }
}
