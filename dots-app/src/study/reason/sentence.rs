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
        let reason = self.reason?;
        Some(format!("{} {}{}.", voice.subject(mover), deed(reason, mover, voice), self.contrast(reason)))
    }

    /// As [`Self::why`], for someone who is still looking for the better line.
    pub fn why_without_answer(&self, mover: Player, voice: &Voice) -> Option<String> {
        Some(format!("{} {}.", voice.subject(mover), deed(self.reason?, mover, voice)))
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

    /// The end of the sentence, which names the better line.
    fn contrast(&self, reason: Reason) -> String {
        let better = self.better;
        match reason {
            Reason::LeftBoxes(_) | Reason::NeedlessDoubleDeal(_) => format!(", where {better} was right"),
            Reason::TookAll(count) => {
                format!(", where {better} declines the last {count} boxes and keeps it")
            }
            Reason::WrongOrder(count) => {
                format!(": starting with {better} saves {count} of them to decline at the end")
            }
            Reason::MissedDoubleDeal(count) => format!(": {better} declines {count} boxes and keeps control"),
            Reason::OpenedEarly(_) | Reason::NeedlessSacrifice(_) => format!(", {better}"),
            Reason::HalfHeartedHandout => format!("; after the middle line {better} it must be taken"),
            Reason::WrongChain(_, gift) => format!(", where giving {gift} with {better} was better"),
            Reason::MissedSacrifice(gift) => {
                format!(": giving away {gift} with {better} is better than any safe line")
            }
            Reason::AllowedSacrifice(_) => format!(", where {better} was better"),
            Reason::LostControl => format!(", which {better} avoids"),
            Reason::ChainCount(_, count)
            | Reason::Loops(_, count)
            | Reason::ChainSplit(_, count)
            | Reason::ChainLength(_, count) => format!(", against {count} after {better}"),
            Reason::ShortChains(_, lead) => format!(", against {} after {better}", signed(lead.into())),
        }
    }
}

/// What the mover did, in words that follow their name.
fn deed(reason: Reason, mover: Player, voice: &Voice) -> String {
    let (own, other) = (voice.name(mover), voice.name(mover.opponent()));
    // The player in control pays for each loop and chain, so too many hurt them and too few their opponent.
    let price_of_control = |played: u8, best: u8, one, many| {
        let change = if played > best { "dearer to keep".into() } else { format!("cheaper for {other}") };
        format!("made control {change}: best play now makes {}", counted(played.into(), one, many))
    };
    match reason {
        Reason::LeftBoxes(count) => format!("left {} for {other} to take", boxes(count)),
        Reason::TookAll(_) => "took everything and lost control".into(),
        Reason::WrongOrder(_) => "took the boxes in the wrong order".into(),
        Reason::MissedDoubleDeal(_) => "missed the double-deal".into(),
        Reason::NeedlessDoubleDeal(count) => {
            format!("declined {count} boxes when control was not worth them")
        }
        Reason::OpenedEarly(gift) => format!("opened {gift} while there was a safe line"),
        Reason::NeedlessSacrifice(count) => {
            format!("gave away {} while there was a better safe line", boxes(count))
        }
        Reason::HalfHeartedHandout => format!("handed over a pair by its end, so {other} can decline it"),
        Reason::WrongChain(gift, _) => format!("chose to give away {gift}"),
        Reason::MissedSacrifice(_) => "missed a sacrifice".into(),
        Reason::AllowedSacrifice(gift) => format!("allowed {other} a strong sacrifice of {gift}"),
        Reason::ChainCount(played, best) => format!(
            "let the number of long chains go wrong: {own} needed it {}, and best play now makes {played}",
            if best.is_multiple_of(2) { "even" } else { "odd" }
        ),
        Reason::LostControl => {
            format!(
                "lost control: with best play {own} now {} the first long chain or loop",
                voice.verb(mover, "open")
            )
        }
        Reason::Loops(played, best) => price_of_control(played, best, "loop", "loops"),
        Reason::ChainSplit(played, best) => price_of_control(played, best, "long chain", "long chains"),
        Reason::ChainLength(played, best) => format!(
            "let the long chains {}: with best play they now hold {played} boxes",
            if played > best { format!("grow for {other}") } else { "stay too small".into() }
        ),
        Reason::ShortChains(played, _) => format!(
            "came off worse in the single boxes and pairs: best play now makes {} margin on them {}",
            voice.possessive(mover),
            signed(played.into())
        ),
    }
}
