//! What all the tests and threads of one question have in common.

use std::sync::OnceLock;

use dots_engine::Position;

use super::line_keys::LineKeys;
use super::order::LineOrder;
use crate::effort::breadth;

pub(super) struct Root<'a> {
    /// The position that the question is about.
    pub(super) position: &'a Position,
    pub(super) order: LineOrder,
    /// How many moves from here are costly enough to share between threads.
    pub(super) shared_depth: usize,
    /// They are made on first use, as most questions never search over lines.
    line_keys: OnceLock<LineKeys>,
}

impl<'a> Root<'a> {
    pub(super) fn new(position: &'a Position) -> Self {
        Self {
            position,
            order: LineOrder::new(position),
            shared_depth: (0.35 * breadth(position)) as usize,
            line_keys: OnceLock::new(),
        }
    }

    #[inline]
    pub(super) fn line_keys(&self) -> &LineKeys {
        self.line_keys.get_or_init(|| LineKeys::new(self.position))
    }
}
