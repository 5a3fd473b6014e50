//! Chains, loops and the long chain rule.

use std::fmt;

use crate::{BoxId, BoxSet, Line, LineSet, Player, Position};

/// A longest run of boxes with one or two free sides each, in which taking one box offers the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chain {
    /// The boxes of the run.
    pub boxes: BoxSet,
    /// Their free sides.
    pub lines: LineSet,
    /// Where the run stops on each side, or `None` for a loop.
    pub ends: Option<[ChainEnd; 2]>,
}

/// What stops a [`Chain`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChainEnd {
    /// The edge of the board.
    Ground,
    /// A box with three or four free sides, which is not part of the chain.
    Joint(BoxId),
    /// The chain's own last box, which is on offer.
    Open,
}

/// The three kinds of [`Chain`]. The text forms are `long chain`, `loop` and `short chain`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum ChainKind {
    /// Three or more boxes in a row.
    Long,
    /// A run that closes on itself.
    Loop,
    /// One or two boxes.
    Short,
}

impl fmt::Display for ChainKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Long => "long chain",
            Self::Loop => "loop",
            Self::Short => "short chain",
        })
    }
}

impl Chain {
    /// Whether it is long, short or a loop.
    pub fn kind(&self) -> ChainKind {
        match (self.is_loop(), self.is_long()) {
            (true, _) => ChainKind::Loop,
            (_, true) => ChainKind::Long,
            _ => ChainKind::Short,
        }
    }

    /// The number of boxes.
    #[inline]
    pub fn length(&self) -> usize {
        self.boxes.len()
    }

    /// Whether the run closes on itself.
    pub fn is_loop(&self) -> bool {
        self.ends.is_none()
    }

    /// Whether this is a chain of three or more boxes. Loops are not long chains.
    pub fn is_long(&self) -> bool {
        !self.is_loop() && self.length() >= 3
    }

    /// A best line to open it with: an inner one where there is one, so that a pair cannot be declined.
    #[inline]
    pub fn opening_line(&self) -> Option<Line> {
        (self.lines & self.boxes.inner_lines()).first().or(self.lines.first())
    }

    /// Whether a box of the chain is on offer.
    pub fn is_open(&self) -> bool {
        self.ends.is_some_and(|ends| ends.contains(&ChainEnd::Open))
    }
}

/// An iterator over the chains and loops of a position.
#[derive(Clone, Debug)]
pub struct Chains {
    position: Position,
    unvisited: BoxSet,
}

impl Chains {
    /// What lies behind a line that leads out of a chain's boxes.
    #[inline]
    fn end_behind(&self, exit: Option<Line>, boxes: BoxSet) -> ChainEnd {
        let Some(exit) = exit else { return ChainEnd::Open };
        (exit.boxes(self.position.size()) - boxes).first().map_or(ChainEnd::Ground, ChainEnd::Joint)
    }
}

impl Iterator for Chains {
    type Item = Chain;

    #[inline]
    fn next(&mut self) -> Option<Chain> {
        let mut boxes = BoxSet::from(self.unvisited.first()?);
        let lines = loop {
            let lines = boxes.sides() & self.position.free_lines();
            let reached = lines.touched_boxes(self.position.size()) & self.unvisited;
            if reached == boxes {
                break lines;
            }
            boxes = reached;
        };
        self.unvisited -= boxes;

        let mut exits = (lines & boxes.outline()).iter();
        let ends = [self.end_behind(exits.next(), boxes), self.end_behind(exits.next(), boxes)];
        let is_loop =
            ends[0] == ChainEnd::Open && (boxes & self.position.boxes_with_free_sides(1)).is_empty();
        Some(Chain { boxes, lines, ends: (!is_loop).then_some(ends) })
    }
}

/// What the long chain rule says about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LongChainRule {
    /// The long chains now on the board, not counting one on offer.
    pub long_chains: u8,
    /// The player who gets control if the game ends up with an even number of long chains.
    pub wants_even: Player,
}

impl LongChainRule {
    /// The player who gets control if no more long chains form. This is a guide, not a proof.
    pub fn favours(&self) -> Player {
        if self.long_chains.is_multiple_of(2) { self.wants_even } else { self.wants_even.opponent() }
    }
}

impl Position {
    /// Every chain and loop, single boxes included.
    #[inline]
    pub fn chains(&self) -> Chains {
        Chains { position: *self, unvisited: self.boxes_with_free_sides(1) | self.boxes_with_free_sides(2) }
    }

    /// The long chain rule once any boxes on offer are taken.
    ///
    /// `None` without the extra turn, where the rule does not hold, and when nothing is left to fight for.
    pub fn long_chain_rule(&self) -> Option<LongChainRule> {
        let rest = self.offer().map(|offer| offer.rest).filter(|rest| !rest.is_over())?;
        // The turn changes once for each free line, less once for each box, plus once for each double-cross.
        // Control brings one double-cross for every long chain but the last, and an even number for loops.
        // On an untouched board this is the usual count of dots plus long chains.
        let mover_wants_even = !(rest.free_lines().len() + rest.open_boxes().len()).is_multiple_of(2);
        Some(LongChainRule {
            long_chains: rest.chains().filter(Chain::is_long).count() as u8,
            wants_even: if mover_wants_even { rest.to_move() } else { rest.to_move().opponent() },
        })
    }
}
