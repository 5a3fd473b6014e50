//! A board, its owners and the player to move.

use std::fmt;

use crate::{BoxId, BoxSet, ByPlayer, Line, LineSet, Outcome, Player, Rules, Setup, Size};

/// Everything that decides how a game goes on, and nothing of how it got here.
///
/// A position is always legal. Get one from [`Position::new`], from text, or from a [`Setup`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    free: LineSet,
    owned: ByPlayer<BoxSet>,
    size: Size,
    rules: Rules,
    to_move: Player,
}

/// Why a move was refused. The position or game is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The line lies outside this board.
    #[error("{0} is off the {1} board")]
    OffBoard(Line, Size),
    /// The line is not free.
    #[error("{0} is already drawn")]
    AlreadyDrawn(Line),
    /// In a dice game, no throw is waiting to be used.
    #[error("the dice must be thrown before {0} is drawn")]
    NotThrown(Line),
    /// In a dice game, neither box beside the line shows the result thrown.
    #[error("{0} is not a side of a box that shows {1}")]
    WrongNumber(Line, u8),
}

impl Position {
    /// The position before the first move.
    #[inline]
    pub fn new(size: Size, rules: Rules) -> Self {
        let free = if rules.frame { size.boxes().inner_lines() } else { size.lines() };
        Self { free, owned: ByPlayer::default(), size, rules, to_move: Player::First }
    }

    /// The caller has checked the set-up.
    pub(crate) fn from_legal(setup: Setup) -> Self {
        let Setup { size, rules, drawn, owned, to_move } = setup;
        Self { free: Self::new(size, rules).free - drawn, owned, size, rules, to_move }
    }

    /// The size of the board.
    #[inline]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The variants in force.
    #[inline]
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The player who draws the next line.
    #[inline]
    pub const fn to_move(&self) -> Player {
        self.to_move
    }

    /// The lines not yet drawn. Without dice, every one is a legal move.
    #[inline]
    pub const fn free_lines(&self) -> LineSet {
        self.free
    }

    /// The lines on the board, the frame of the outer-edge variant included.
    #[inline]
    pub fn drawn_lines(&self) -> LineSet {
        self.size.lines() - self.free
    }

    /// The boxes still to be won.
    #[inline]
    pub fn open_boxes(&self) -> BoxSet {
        self.free.touched_boxes(self.size)
    }

    /// The boxes with all four sides drawn. In a set-up position some may belong to nobody.
    #[inline]
    pub fn closed_boxes(&self) -> BoxSet {
        self.size.boxes() - self.open_boxes()
    }

    /// The boxes that a player has won.
    #[inline]
    pub fn boxes_of(&self, player: Player) -> BoxSet {
        self.owned[player]
    }

    /// Who has won a box, if anybody.
    pub fn owner(&self, id: BoxId) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.owned[player].contains(id))
    }

    /// How many boxes each player has won.
    #[inline]
    pub fn score(&self) -> ByPlayer<u8> {
        self.owned.map(|boxes| boxes.len() as u8)
    }

    /// A player's boxes so far, minus the opponent's.
    #[inline]
    pub fn lead(&self, player: Player) -> i32 {
        self.owned[player].len() as i32 - self.owned[player.opponent()].len() as i32
    }

    /// The score at the end, if the player to move takes `margin` more of the open boxes than the opponent.
    ///
    /// A margin beyond the open boxes counts as all of them.
    pub fn final_score(&self, margin: i32) -> ByPlayer<u8> {
        let open = self.open_boxes().len() as i32;
        let movers_share = (open + margin.clamp(-open, open)) / 2;
        let mut score = self.score();
        score[self.to_move] += movers_share as u8;
        score[self.to_move.opponent()] += (open - movers_share) as u8;
        score
    }

    /// The boxes that have exactly `count` free sides.
    #[inline]
    pub fn boxes_with_free_sides(&self, count: u8) -> BoxSet {
        // Adds the four sides of every box at once, one binary digit to a set.
        let [bottom, top, left, right] = self.free.by_side();
        let ones = bottom ^ top ^ left ^ right;
        let twos = (bottom & top) ^ (left & right) ^ ((bottom ^ top) & (left ^ right));
        self.size.boxes()
            & match count {
                0 => self.closed_boxes(),
                1 => ones - twos,
                2 => twos - ones,
                3 => ones & twos,
                4 => bottom & top & left & right,
                _ => BoxSet::EMPTY,
            }
    }

    /// The free lines that close a box.
    #[inline]
    pub fn capturing_lines(&self) -> LineSet {
        self.free & self.boxes_with_free_sides(1).sides()
    }

    /// The free lines that give a box its third side. Some may also close the box on their other side.
    #[inline]
    pub fn handover_lines(&self) -> LineSet {
        self.free & self.boxes_with_free_sides(2).sides()
    }

    /// The free lines that give no box its third or fourth side.
    #[inline]
    pub fn safe_lines(&self) -> LineSet {
        self.free - self.handover_lines() - self.capturing_lines()
    }

    /// The boxes that a line would close.
    #[inline]
    pub fn captures(&self, line: Line) -> BoxSet {
        self.open_boxes() - (self.free - line).touched_boxes(self.size)
    }

    /// Checks that a line is on the board and free.
    ///
    /// # Errors
    /// Says which of the two it is not.
    #[inline]
    pub fn check(&self, line: Line) -> Result<(), PlayError> {
        if self.free.contains(line) {
            Ok(())
        } else if self.size.contains(line.point()) {
            Err(PlayError::AlreadyDrawn(line))
        } else {
            Err(PlayError::OffBoard(line, self.size))
        }
    }

    /// Draws a line and returns the boxes that it closes.
    ///
    /// # Errors
    /// If the line is off the board or already drawn.
    #[inline]
    pub fn play(&mut self, line: Line) -> Result<BoxSet, PlayError> {
        self.check(line)?;
        Ok(self.play_unchecked(line))
    }

    /// [`Position::play`] for a line known to be free. Any other line only passes the turn.
    #[inline]
    pub fn play_unchecked(&mut self, line: Line) -> BoxSet {
        let captured = self.captures(line);
        self.free -= line;
        self.owned[self.to_move] |= captured;
        self.to_move = self.rules.next_mover(self.to_move, !captured.is_empty());
        captured
    }

    /// The position after a line known to be free, as by [`Position::play_unchecked`].
    #[inline]
    #[must_use]
    pub fn after(mut self, line: Line) -> Self {
        self.play_unchecked(line);
        self
    }

    /// Gives the move to the opponent, as an unusable throw of the dice does.
    #[inline]
    pub(crate) fn pass(&mut self) {
        self.to_move = self.to_move.opponent();
    }

    /// Whether every line is drawn.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.free.is_empty()
    }

    /// The result, once every line is drawn.
    pub fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| Outcome::of_score(self.score()))
    }

    /// The player who can no longer be caught, because they hold more than half of the boxes in play.
    pub fn decided(&self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.lead(player) > self.open_boxes().len() as i32)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
