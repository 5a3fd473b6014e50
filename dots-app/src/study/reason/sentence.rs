//! One plain sentence for each reason.

use std::fmt;

use dots_engine::Player;

use super::{Explanation, Gift, Reason};
use crate::study::Voice;
use crate::study::wording::listed;
use crate::text::{counted, signed};

impl fmt::Display for Gift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.boxes {
            1 => write!(f, "a single box"),
            2 => write!(f, "a pair"),
            count => write!(f, "a {} of {count}", if self.is_loop { "loop" } else { "chain" }),
        }
    }
}

fn boxes(count: u8) -> String {
    if count == 1 { "a box".into() } else { format!("{count} boxes") }
}

impl Explanation {
    /// Why the line that `mover` drew was a mistake, if a reason holds.
    pub fn why(&self, mover: Player, voice: &Voice) -> Option<String> {
        Some(format!("{} {}.", voice.subject(mover), self.deed(self.reason?, mover, voice)))
    }

    /// The opponent's answer to the line that `mover` drew, unless the game ends first.
    pub fn punishment(&self, mover: Player, voice: &Voice) -> Option<String> {
        let opponent = mover.opponent();
        let answer = format!("{} {}", voice.verb(opponent, "answer"), listed(&self.reply));
        match (&self.reply[..], &self.rest_of_turn[..]) {
            ([], _) => None,
            (_, []) => Some(format!("{} {answer}.", voice.subject(opponent))),
            (_, own) => Some(format!("After {}, {} {answer}.", listed(own), voice.name(opponent))),
        }
    }

    fn deed(&self, reason: Reason, mover: Player, voice: &Voice) -> String {
        let (better, own, other) = (self.better, voice.name(mover), voice.name(mover.opponent()));
        // The player in control pays for each loop and chain, so too many hurt them and too few their opponent.
        let price_of_control = |played: u8, best: u8, one, many| {
            let change = if played > best { "dearer".into() } else { format!("cheaper for {other}") };
            let count = counted(played.into(), one, many);
            format!("made control {change}: best play now makes {count}, against {best} after {better}")
        };
        match reason {
            Reason::LeftBoxes(count) => format!("left {} for {other} to take", boxes(count)),
            Reason::TookAll(count) => {
                format!(
                    "took everything and lost control, where {better} declines the last {count} boxes and keeps it"
                )
            }
            Reason::WrongOrder(count) => format!(
                "took the boxes in the wrong order: starting with {better} saves {count} of them to decline at the end"
            ),
            Reason::MissedDoubleDeal(count) => {
                format!(
                    "missed the double-deal: {better} leads to declining {count} boxes, which keeps control"
                )
            }
            Reason::NeedlessDoubleDeal(count) => {
                format!("declined {count} boxes when control was not worth them; {better} takes them")
            }
            Reason::OpenedEarly(gift) => format!("opened {gift} while there was a safe line, {better}"),
            Reason::NeedlessSacrifice(count) => {
                format!("gave away {} while the safe line {better} was better", boxes(count))
            }
            Reason::HalfHeartedHandout => format!(
                "handed over a pair by its end, so {other} can decline it; after the middle line {better} it must be taken"
            ),
            Reason::WrongChain(given, best) => {
                format!("gave away {given}, where giving {best} with {better} was better")
            }
            Reason::MissedSacrifice(gift) => {
                format!("missed a sacrifice: giving away {gift} with {better} is better than any safe line")
            }
            Reason::AllowedSacrifice(gift) => {
                format!("allowed {other} to sacrifice {gift}, which does more harm than any safe reply could")
            }
            Reason::ChainCount(played, best) => format!(
                "let the number of long chains go wrong: {own} needed it {}, and best play now makes {played}, \
                 against {best} after {better}",
                if best.is_multiple_of(2) { "even" } else { "odd" }
            ),
            Reason::LostControl => format!(
                "lost control: with best play {own} now {} the first long chain or loop, and after {better} {other} would",
                voice.verb(mover, "open")
            ),
            Reason::Loops(played, best) => price_of_control(played, best, "loop", "loops"),
            Reason::ChainSplit(played, best) => price_of_control(played, best, "long chain", "long chains"),
            Reason::ChainLength(played, best) => format!(
                "let the long chains {}: with best play they now hold {played} boxes, against {best} after {better}",
                if played > best { format!("grow for {other}") } else { "stay too small".into() }
            ),
            Reason::ShortChains(played, best) => format!(
                "came off worse in the single boxes and pairs: best play now makes {} margin on them {}, \
                 against {} after {better}",
                voice.possessive(mover),
                signed(played.into()),
                signed(best.into())
            ),
        }
    }
}
