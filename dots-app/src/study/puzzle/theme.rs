//! What a puzzle is about, and how hard it is.

use dots_engine::{Chain, LineSet, Position};
use serde::{Deserialize, Serialize};

use crate::study::Reason;

/// The idea that a puzzle turns on. It follows from the reason why the obvious line fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Theme {
    /// Taking boxes in the order that leaves some to decline.
    RightBoxes,
    /// Declining the last two boxes of a chain.
    DoubleDeal,
    /// Declining the last four boxes of a loop, or opening a loop before a smaller chain.
    Loop,
    /// Giving a pair by its middle line.
    Handout,
    /// Giving away a chain that is not the smallest.
    RightChain,
    /// Giving boxes away while there are safe lines.
    Sacrifice,
    /// A safe line that settles the number of long chains.
    ChainCount,
}

impl Theme {
    /// Every theme, the most basic first.
    pub const ALL: [Self; 7] = [
        Self::RightBoxes,
        Self::DoubleDeal,
        Self::Loop,
        Self::Handout,
        Self::RightChain,
        Self::Sacrifice,
        Self::ChainCount,
    ];

    /// The name in JSON and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::RightBoxes => "right-boxes",
            Self::DoubleDeal => "double-deal",
            Self::Loop => "loop",
            Self::Handout => "handout",
            Self::RightChain => "right-chain",
            Self::Sacrifice => "sacrifice",
            Self::ChainCount => "chain-count",
        }
    }

    /// The name for people.
    pub const fn title(self) -> &'static str {
        match self {
            Self::RightBoxes => "Taking the right boxes",
            Self::DoubleDeal => "Double-dealing",
            Self::Loop => "Loops",
            Self::Handout => "The hard-hearted handout",
            Self::RightChain => "Giving the right chain",
            Self::Sacrifice => "Sacrifices",
            Self::ChainCount => "The chain count",
        }
    }

    /// The difficulties that its puzzles can have. Those that come after the safe lines are all easy.
    pub fn difficulties(self) -> &'static [Difficulty] {
        match self {
            Self::Handout | Self::RightChain => &[Difficulty::Easy],
            Self::Loop => &[Difficulty::Easy, Difficulty::Medium],
            Self::ChainCount => &[Difficulty::Medium, Difficulty::Hard],
            Self::RightBoxes | Self::DoubleDeal | Self::Sacrifice => &Difficulty::ALL,
        }
    }

    pub(super) fn of(reason: Reason) -> Option<Self> {
        match reason {
            Reason::WrongOrder(_) => Some(Self::RightBoxes),
            Reason::TookAll(2) => Some(Self::DoubleDeal),
            Reason::TookAll(_) => Some(Self::Loop),
            Reason::HalfHeartedHandout => Some(Self::Handout),
            Reason::WrongChain(_, better) => Some(if better.is_loop { Self::Loop } else { Self::RightChain }),
            Reason::MissedSacrifice(_) => Some(Self::Sacrifice),
            Reason::ChainCount(..) => Some(Self::ChainCount),
            _ => None,
        }
    }

    /// The lines that put boxes on offer as the theme needs them.
    pub(super) fn inviting_lines(self, position: &Position) -> LineSet {
        match self {
            Self::RightBoxes | Self::DoubleDeal => position.loony_lines(),
            Self::Loop => position.chains().filter(Chain::is_loop).flat_map(|chain| chain.lines).collect(),
            _ => LineSet::EMPTY,
        }
    }

    /// Whether the board alone allows the theme, which saves searching most positions.
    pub(super) fn may_arise(self, position: &Position) -> bool {
        let Some(offer) = position.offer() else { return false };
        let to_decline = offer.double_deal.map(|deal| (deal.boxes.len(), deal.boxes == offer.boxes));
        let (is_quiet, has_safe_lines) = (offer.boxes.is_empty(), !position.safe_lines().is_empty());
        match self {
            Self::RightBoxes => matches!(to_decline, Some((_, false))),
            Self::DoubleDeal => to_decline == Some((2, true)),
            Self::Loop => to_decline == Some((4, true)) || is_quiet && !has_safe_lines,
            Self::Handout | Self::RightChain => is_quiet && !has_safe_lines,
            Self::Sacrifice | Self::ChainCount => is_quiet && has_safe_lines,
        }
    }
}

/// How hard a puzzle is. It goes by the safe lines that are left, as each adds to what must be foreseen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    /// Up to 3 safe lines.
    Easy,
    /// From 4 to 12.
    Medium,
    /// From 13 to 18, which is before the hard level starts to look ahead.
    Hard,
}

impl Difficulty {
    /// Every difficulty, the easiest first.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    pub(super) fn of(position: &Position) -> Option<Self> {
        match position.safe_lines().len() {
            0..=3 => Some(Self::Easy),
            4..=12 => Some(Self::Medium),
            13..=18 => Some(Self::Hard),
            _ => None,
        }
    }
}
