//! Steps through the game with the extra turn, from one real choice to the next.

use dots_engine::{Line, Position};

/// The position after a line, once the boxes that nobody would decline are taken.
pub(crate) fn advance(position: &Position, line: Line) -> Position {
    let mut next = position.after(line);
    while !next.capturing_lines().is_empty()
        && let Some(capture) = forced(&next)
    {
        next.play_unchecked(capture);
    }
    next
}

/// The line to draw if there is no real choice.
pub(crate) fn forced(position: &Position) -> Option<Line> {
    let lines = position.lines_worth_searching();
    lines.first().filter(|_| lines.len() == 1)
}
