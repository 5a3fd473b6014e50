//! The lines that a search has to try.

use crate::{LineSet, Position};

impl Position {
    /// One line for each real choice. A best line is always among them, in a game without dice.
    ///
    /// With boxes on offer, the only choice is whether to decline the last of them. Otherwise any line of a chain
    /// gives away the same boxes, and an inner one is never worse than an end (Berlekamp, The Dots-and-Boxes Game).
    /// Neither holds without the extra turn, so there every free line is worth searching.
    ///
    /// ```
    /// # use dots_engine::Position;
    /// let last_two_of_a_chain: Position = "3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4".parse()?;
    /// assert_eq!(last_two_of_a_chain.lines_worth_searching().to_string(), "e4 g4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn lines_worth_searching(&self) -> LineSet {
        if !self.rules().extra_turn {
            return self.free_lines();
        }
        let Some(capture) = self.capturing_lines().first() else {
            let openings: LineSet = self.chains().filter_map(|chain| chain.opening_line()).collect();
            return self.safe_lines() | openings;
        };
        match self.offer().and_then(|offer| offer.double_deal) {
            None => capture.into(),
            Some(deal) if deal.next_line(self) == deal.line => LineSet::from(capture) | deal.line,
            Some(deal) => deal.next_line(self).into(),
        }
    }
}
