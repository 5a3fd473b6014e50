//! Boxes on offer: what can be taken in one turn, and how to decline the last of it.

use crate::{BoxSet, Line, LineSet, Position};

/// Everything that the player to move can take before the turn has to pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offer {
    /// The boxes that can be taken one after another.
    pub boxes: BoxSet,
    /// The position once they are all taken. It has the same player to move and no box on offer.
    pub rest: Position,
    /// The cheapest way to make the opponent move in `rest` instead, if there is one.
    pub double_deal: Option<DoubleDeal>,
}

/// Declining the last two boxes of a chain, or the last four of a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DoubleDeal {
    /// The line that hands the boxes over, drawn once all the others on offer are taken.
    pub line: Line,
    /// The two or four boxes handed over.
    pub boxes: BoxSet,
}

impl Position {
    /// What the player to move can take in this turn, or `None` without the extra turn.
    ///
    /// ```
    /// # use dots_engine::Position;
    /// let opened_chain: Position = "3x1 b3 d3 f3 b1 d1 f1 a2".parse()?;
    /// let offer = opened_chain.offer().unwrap();
    /// assert_eq!(offer.boxes.len(), 3);
    /// assert_eq!(offer.double_deal.unwrap().line.to_string(), "g2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn offer(&self) -> Option<Offer> {
        if !self.rules().extra_turn {
            return None;
        }
        let mut rest = *self;
        while let Some(line) = rest.capturing_lines().first() {
            rest.play_unchecked(line);
        }
        let boxes = self.open_boxes() - rest.open_boxes();
        Some(Offer { boxes, rest, double_deal: self.double_deal(boxes) })
    }

    /// The free lines of the boxes on offer form trees, which can be eaten from their leaves in any order.
    /// So any such line that closes nothing yet can be kept for last, with a pair of boxes on each side of it
    /// that is on offer. A line that leads out of the offer has one such side, and is the cheaper.
    #[inline]
    fn double_deal(&self, offered: BoxSet) -> Option<DoubleDeal> {
        let spare = self.free_lines() - self.capturing_lines();
        let line = (spare & offered.outline()).first().or((spare & offered.inner_lines()).first())?;
        let beside = line.boxes(self.size()) & offered;
        let pair_lines: LineSet =
            beside.iter().filter_map(|id| ((id.sides() & self.free_lines()) - line).first()).collect();
        Some(DoubleDeal { line, boxes: pair_lines.touched_boxes(self.size()) })
    }

    /// How many boxes the opponent can take at once after a free line: 0 if the line keeps the turn.
    pub fn giveaway(&self, line: Line) -> u8 {
        let next = self.after(line);
        let boxes = match next.offer() {
            _ if next.to_move() == self.to_move() => 0,
            Some(offer) => offer.boxes.len(),
            None => next.capturing_lines().iter().map(|reply| next.captures(reply).len()).max().unwrap_or(0),
        };
        boxes as u8
    }

    /// Whether a free line is loony: it lets the opponent choose between taking all and double-dealing.
    pub fn is_loony(&self, line: Line) -> bool {
        let next = self.after(line);
        next.to_move() != self.to_move() && next.offer().is_some_and(|offer| offer.double_deal.is_some())
    }

    /// Every loony line.
    pub fn loony_lines(&self) -> LineSet {
        self.free_lines().iter().filter(|&line| self.is_loony(line)).collect()
    }
}

impl DoubleDeal {
    /// The next line towards this double-deal in `position`: a capture of some other box, else the deal itself.
    pub fn next_line(&self, position: &Position) -> Line {
        let kept = self.boxes.inner_lines() | self.line;
        (position.capturing_lines() - kept).first().unwrap_or(self.line)
    }
}
