//! Positions that are laid out rather than played.

use crate::{BoxId, BoxSet, ByPlayer, Line, LineSet, Player, Position, Rules, Size};

/// The parts of a position, not yet checked. [`Setup::build`] turns them into a [`Position`].
///
/// A closed box that is given to neither player belongs to nobody and counts for nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    /// The size of the board.
    pub size: Size,
    /// The variants in force.
    pub rules: Rules,
    /// The lines on the board. The frame of the outer-edge variant need not be listed.
    pub drawn: LineSet,
    /// The boxes that each player has won.
    pub owned: ByPlayer<BoxSet>,
    /// The player who draws the next line.
    pub to_move: Player,
}

/// Why a [`Setup`] is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A drawn line lies outside the board.
    #[error("{0} is off the {1} board")]
    LineOffBoard(Line, Size),
    /// A box has an owner but is not a closed box of the board.
    #[error("box {0} has an owner but is not closed")]
    OwnedButOpen(BoxId),
    /// A box belongs to both players.
    #[error("box {0} belongs to both players")]
    OwnedTwice(BoxId),
}

impl Setup {
    /// An empty board with the first player to move.
    pub fn new(size: Size, rules: Rules) -> Self {
        Self { size, rules, drawn: LineSet::EMPTY, owned: ByPlayer::default(), to_move: Player::First }
    }

    /// Checks the parts and joins them.
    ///
    /// # Errors
    /// If a line is off the board, or an owned box is open or has two owners.
    pub fn build(self) -> Result<Position, SetupError> {
        let position = Position::from_legal(self);
        if let Some(line) = (self.drawn - self.size.lines()).first() {
            return Err(SetupError::LineOffBoard(line, self.size));
        }
        if let Some(id) = ((self.owned.first | self.owned.second) - position.closed_boxes()).first() {
            return Err(SetupError::OwnedButOpen(id));
        }
        if let Some(id) = (self.owned.first & self.owned.second).first() {
            return Err(SetupError::OwnedTwice(id));
        }
        Ok(position)
    }
}

impl From<Position> for Setup {
    fn from(position: Position) -> Self {
        let (size, rules) = (position.size(), position.rules());
        Self {
            size,
            rules,
            drawn: Position::new(size, rules).free_lines() - position.free_lines(),
            owned: ByPlayer::from_fn(|player| position.boxes_of(player)),
            to_move: position.to_move(),
        }
    }
}
