//! Steps through the game with the extra turn, from one real choice to the next.

use dots_engine::{Line, Position};

/// The position after a line, once the boxes that nobody would decline are taken.
pub(super) fn advance(position: &Position, line: Line) -> Position {
    let mut next = position.after(line);
    while !next.capturing_lines().is_empty()
        && let Some(capture) = forced(&next)
    {
        next.play_unchecked(capture);
    }
    next
}

/// The line to draw if there is no real choice.
pub(super) fn forced(position: &Position) -> Option<Line> {
    let lines = position.lines_worth_searching();
    lines.first().filter(|_| lines.len() == 1)
}

/// The number of safe lines and chains, on which the cost of an exact search depends.
#[inline]
pub(super) fn strings(position: &Position) -> usize {
    // Each has two ends, at a box with three or four free sides or at the edge of the board.
    let [three, four] = [3, 4].map(|sides| position.boxes_with_free_sides(sides).len());
    (3 * three + 4 * four + (position.free_lines() & position.size().frame()).len()) / 2
}
