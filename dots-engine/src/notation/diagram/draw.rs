//! The board drawn in plain characters.

use std::fmt;

use crate::{BoxId, Line, Player, Point, Position, Rules};

/// The characters from one lattice column to the next on a board with labels.
pub(super) const LABELLED_STEP: usize = 4;

/// A board with its coordinates, drawn by `Display`. `A` marks the first player's boxes and `B` the second's.
///
/// So that the drawing can be read back, a caption after the column letters says what the lines cannot: the
/// variants, and the player to move where counting the lines would not tell.
///
/// ```
/// use dots_engine::notation::Diagram;
///
/// let position = "1x1 b1 a2".parse()?;
/// let rows = ["3  +   +", "2  |", "1  +---+", "   a b c"];
/// assert!(Diagram::new(&position).to_string().lines().eq(rows));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagram {
    position: Position,
    labels: Vec<(Point, String)>,
}

impl Diagram {
    /// The diagram of a position.
    pub fn new(position: &Position) -> Self {
        Self { position: *position, labels: Vec::new() }
    }

    /// Writes up to three characters on free lines or in open boxes. Labels make the board twice as wide.
    #[must_use]
    pub fn with_labels(mut self, labels: impl IntoIterator<Item = (Point, String)>) -> Self {
        self.labels.extend(labels);
        self
    }

    /// The characters from one lattice column to the next.
    fn step(&self) -> usize {
        if self.labels.is_empty() { 2 } else { LABELLED_STEP }
    }

    /// What to write around a point.
    fn mark(&self, point: Point) -> String {
        let label = || self.labels.iter().find(|(place, _)| *place == point);
        match glyph(&self.position, point) {
            Some('-') => "-".repeat(2 * self.step() - 1),
            Some(glyph) => glyph.into(),
            None => label().map_or_else(String::new, |(_, label)| label.chars().take(3).collect()),
        }
    }

    fn row(&self, mark: impl Fn(u8) -> String) -> String {
        let mut row = String::new();
        for x in 0..=2 * self.position.size().cols() {
            let mark = mark(x);
            let start = 2 + usize::from(x) * self.step() - mark.chars().count() / 2;
            row = format!("{row:start$}{mark}").trim_end().into();
        }
        row
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = &self.position;
        let top = 2 * position.size().rows();
        let width = (top + 1).to_string().len();
        for y in (0..=top).rev() {
            writeln!(f, "{:width$}{}", y + 1, self.row(|x| self.mark(Point { x, y })))?;
        }
        write!(f, "{:width$}{}", "", self.row(|x| Point { x, y: 0 }.letter().into()))?;
        if position.rules() != Rules::STANDARD {
            write!(f, "   {}", position.rules())?;
        }
        if !position.is_over() && counted_mover(position) != Some(position.to_move()) {
            write!(f, "   {} to move", position.to_move().letter())?;
        }
        writeln!(f)
    }
}

/// The character for a dot, a drawn line or an owned box.
pub(super) fn glyph(position: &Position, point: Point) -> Option<char> {
    match (Line::at(point), BoxId::at(point)) {
        (Some(line), _) if position.free_lines().contains(line) => None,
        (Some(line), _) => Some(if line.is_vertical() { '|' } else { '-' }),
        (_, Some(id)) => position.owner(id).map(Player::letter),
        _ => Some('+'),
    }
}

/// Who is to move if the lines were played from an empty board, where that does not depend on their order.
///
/// Every line passes the turn unless it closes a box. Two boxes side by side with one owner may have taken one
/// line or two, which leaves the count open. A frame has an even number of lines, so it changes nothing.
pub(super) fn counted_mover(position: &Position) -> Option<Player> {
    let mut turns = position.drawn_lines().len();
    if position.rules().extra_turn {
        let closed = position.closed_boxes();
        let may_own = Player::BOTH.map(|player| closed - position.boxes_of(player.opponent()));
        if may_own.iter().any(|boxes| !boxes.inner_lines().is_empty()) {
            return None;
        }
        turns -= closed.len();
    }
    Some(Player::BOTH[turns % 2])
}
