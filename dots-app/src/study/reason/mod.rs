//! Why a line is a mistake. A reason is given only if the solver's best play bears it out.

mod endgame;
mod find;
mod sentence;

use dots_engine::{Line, Position};
use dots_solver::{Limits, Solver};
use serde::{Deserialize, Serialize};

pub(crate) use self::endgame::Endgame;
pub(crate) use self::find::Mistake;
use super::prover::Prover;

/// Boxes that a line hands to the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gift {
    /// How many can be taken at once.
    pub boxes: u8,
    /// Whether they form a loop, so that declining them costs four boxes.
    pub is_loop: bool,
}

impl Gift {
    pub(crate) fn of(position: &Position, line: Line) -> Self {
        let deal = position.after(line).offer().and_then(|offer| offer.double_deal);
        Self { boxes: position.giveaway(line), is_loop: deal.is_some_and(|deal| deal.boxes.len() == 4) }
    }
}

/// What was wrong with a line. A pair of numbers compares best play after it with best play after the better line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// It left this many boxes on offer, and the opponent takes from them.
    LeftBoxes(u8),
    /// It took from the last boxes on offer, where best play declines this many.
    TookAll(u8),
    /// It took from the boxes that best play declines, while there were others to take first.
    WrongOrder(u8),
    /// It neither took nor declined the boxes on offer, where best play declines this many.
    MissedDoubleDeal(u8),
    /// It declined this many boxes, where best play takes them all.
    NeedlessDoubleDeal(u8),
    /// It opened a long chain or a loop, where a safe line is best.
    OpenedEarly(Gift),
    /// It gave away this many boxes, where a safe line is best.
    NeedlessSacrifice(u8),
    /// It handed over a pair by an end, and the opponent declines it. The middle line is best.
    HalfHeartedHandout,
    /// It gave away the first of these, where best play gives the second.
    WrongChain(Gift, Gift),
    /// No safe line is as good as giving this away.
    MissedSacrifice(Gift),
    /// Only a sacrifice punishes it, and best play gives this away.
    AllowedSacrifice(Gift),
    /// The long chains come to a number that suits the opponent, and control follows.
    ChainCount(u8, u8),
    /// The mover is now the first to open a long chain or a loop, and the opponent would have been.
    LostControl,
    /// The same player has control, but the number of loops is worse for the mover.
    Loops(u8, u8),
    /// The same player has control, but the number of long chains to pay for is worse for the mover.
    ChainSplit(u8, u8),
    /// The number of boxes in long chains and loops is worse for the mover.
    ChainLength(u8, u8),
    /// The mover's lead in the boxes that fall before any long chain is opened is smaller.
    ShortChains(i8, i8),
}

impl Reason {
    /// The kind of mistake, in words that can head a row of a table.
    pub fn title(self) -> &'static str {
        match self {
            Self::LeftBoxes(_) => "left boxes",
            Self::TookAll(_) => "took all and lost control",
            Self::WrongOrder(_) => "took in the wrong order",
            Self::MissedDoubleDeal(_) => "missed a double-deal",
            Self::NeedlessDoubleDeal(_) => "declined needlessly",
            Self::OpenedEarly(_) => "opened a chain early",
            Self::NeedlessSacrifice(_) => "sacrificed needlessly",
            Self::HalfHeartedHandout => "let a pair be declined",
            Self::WrongChain(..) => "gave the wrong chain",
            Self::MissedSacrifice(_) => "missed a sacrifice",
            Self::AllowedSacrifice(_) => "allowed a sacrifice",
            Self::ChainCount(..) => "lost the chain count",
            Self::LostControl => "lost control",
            Self::Loops(..) => "misjudged the loops",
            Self::ChainSplit(..) => "misjudged a chain split",
            Self::ChainLength(..) => "misjudged chain lengths",
            Self::ShortChains(..) => "lost on the short chains",
        }
    }
}

/// A proven mistake: what was better, why, and what follows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// A best line.
    pub better: Line,
    /// What was wrong, or `None` if no reason holds.
    pub reason: Option<Reason>,
    /// The rest of the mover's own turn with best play, if the line closed a box.
    pub rest_of_turn: Vec<Line>,
    /// The opponent's next turn with best play.
    pub reply: Vec<Line>,
}

/// Explains a free line. `None` if no line is better, or if a limit came first.
pub fn explain(solver: &mut Solver, position: &Position, line: Line, limits: &Limits) -> Option<Explanation> {
    let mut prover = Prover::new(solver, limits);
    let (before, played) = (prover.solved(position).ok()?, prover.value_of(position, line).ok()?);
    (played < before.value).then(|| Mistake { before, line, played }.explain(&mut prover).ok())?
}
