//! Finds the reason for a mistake by comparing best play after it with best play in its place.

use dots_engine::{BoxSet, Line, Offer, Position};
use dots_solver::Stopped;

use super::endgame::Endgame;
use super::{Explanation, Gift, Reason};
use crate::study::prover::{Prover, SolvedPosition};

/// A line whose exact value falls short of the position's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mistake {
    pub before: SolvedPosition,
    pub line: Line,
    /// The value of the line for the player who drew it.
    pub played: i32,
}

/// A mistake with the best play that its reason must agree with.
struct Evidence<'a> {
    mistake: Mistake,
    position: &'a Position,
    /// The mover's best turn, which begins with the better line.
    best_turn: &'a [Line],
    /// The position that the opponent is given, and their best turn there.
    answered: SolvedPosition,
    reply: &'a [Line],
}

impl Mistake {
    pub(crate) fn explain(self, prover: &mut Prover) -> Result<Explanation, Stopped> {
        let position = &self.before.position;
        let (best_turn, _) = prover.best_turn(self.before)?;
        let (rest_of_turn, answered) =
            prover.best_play(self.after(), |next| next.to_move() == position.to_move())?;
        let (reply, _) = prover.best_turn(answered)?;
        let evidence = Evidence { mistake: self, position, best_turn: &best_turn, answered, reply: &reply };
        let (better, reason) = match evidence.handout(prover)? {
            Some(middle) => (middle, Some(Reason::HalfHeartedHandout)),
            None => (evidence.better(), evidence.reason(prover)?),
        };
        Ok(Explanation { better, reason, rest_of_turn, reply })
    }

    fn after(self) -> SolvedPosition {
        SolvedPosition::after(&self.before.position, self.line, self.played)
    }
}

/// The boxes that lines close when drawn one after another.
fn taken(position: &Position, lines: &[Line]) -> BoxSet {
    position.open_boxes() - lines.iter().fold(*position, |position, &line| position.after(line)).open_boxes()
}

impl Evidence<'_> {
    fn better(&self) -> Line {
        self.best_turn[0]
    }

    fn taken_by_reply(&self) -> BoxSet {
        taken(&self.answered.position, self.reply)
    }

    fn reason(&self, prover: &mut Prover) -> Result<Option<Reason>, Stopped> {
        let Some(offer) = self.position.offer() else { return Ok(self.without_extra_turn()) };
        if !offer.boxes.is_empty() {
            return Ok(self.with_boxes_on_offer(offer));
        }
        let [given, better] = [self.mistake.line, self.better()].map(|line| Gift::of(self.position, line));
        // Safe lines are tried first, so the better line is a gift only if no safe line is as good.
        Ok(match (given.boxes, better.boxes) {
            (0, 0) => match self.endgame_reason(prover)? {
                control @ Some(Reason::ChainCount(..) | Reason::LostControl) => control,
                other => self.allowed_sacrifice(prover)?.or(other),
            },
            (0, _) => Some(Reason::MissedSacrifice(better)),
            (1 | 2, 0) => Some(Reason::NeedlessSacrifice(given.boxes)),
            (_, 0) => Some(Reason::OpenedEarly(given)),
            _ if given != better => Some(Reason::WrongChain(given, better)),
            _ => self.endgame_reason(prover)?,
        })
    }

    /// The theory of chains does not hold here, so only boxes that change hands at once explain anything.
    fn without_extra_turn(&self) -> Option<Reason> {
        let (position, line, lost) = (self.position, self.mistake.line, self.taken_by_reply());
        let left = lost & position.captures(self.better());
        if !left.is_empty() {
            return Some(Reason::LeftBoxes(left.len() as u8));
        }
        let given = lost & line.boxes(position.size());
        let had_safe_line =
            position.safe_lines().contains(self.better()) && position.captures(line).is_empty();
        (had_safe_line && !given.is_empty()).then_some(Reason::NeedlessSacrifice(given.len() as u8))
    }

    fn with_boxes_on_offer(&self, offer: Offer) -> Option<Reason> {
        let (position, line) = (self.position, self.mistake.line);
        let declined = (offer.boxes - taken(position, self.best_turn)).len() as u8;
        if !position.captures(line).is_empty() {
            // A capture can cost nothing but the double-deal.
            let has_others = !position.captures(self.better()).is_empty();
            let reason = if has_others { Reason::WrongOrder(declined) } else { Reason::TookAll(declined) };
            return (declined > 0).then_some(reason);
        }
        let is_double_deal = offer.double_deal.is_some_and(|deal| deal.boxes == offer.boxes)
            && offer.boxes.sides().contains(line)
            && !position.is_loony(line);
        let count = offer.boxes.len() as u8;
        match (declined, (self.taken_by_reply() & offer.boxes).is_empty()) {
            (0, false) if is_double_deal => Some(Reason::NeedlessDoubleDeal(count)),
            (1.., _) if declined == count => Some(Reason::MissedDoubleDeal(declined)),
            (_, false) => Some(Reason::LeftBoxes(count)),
            (1.., true) => Some(Reason::MissedDoubleDeal(declined)),
            (0, true) => None,
        }
    }

    /// The middle line of a pair that was opened at its end, if that line is best and the opponent declines the pair.
    fn handout(&self, prover: &mut Prover) -> Result<Option<Line>, Stopped> {
        let (position, line) = (self.position, self.mistake.line);
        let is_declinable_pair =
            position.capturing_lines().is_empty() && position.giveaway(line) == 2 && position.is_loony(line);
        if !is_declinable_pair || !self.taken_by_reply().is_empty() {
            return Ok(None);
        }
        prover.first_reaching(position, self.answered.position.capturing_lines(), self.mistake.before.value)
    }

    /// Holds if the opponent's best reply is a gift, and no safe reply would have cost the mover anything.
    fn allowed_sacrifice(&self, prover: &mut Prover) -> Result<Option<Reason>, Stopped> {
        let next = &self.answered.position;
        let Some(gift) = self.reply.first().map(|&reply| Gift::of(next, reply)) else { return Ok(None) };
        if gift.boxes == 0 || next.safe_lines().is_empty() {
            return Ok(None);
        }
        let punishing = 2 - self.mistake.before.value;
        let safe_reply = prover.first_reaching(next, next.safe_lines(), punishing)?;
        Ok(safe_reply.is_none().then_some(Reason::AllowedSacrifice(gift)))
    }

    fn endgame_reason(&self, prover: &mut Prover) -> Result<Option<Reason>, Stopped> {
        let mut play_out = |line, value| {
            let (rest, _) = prover.best_play(SolvedPosition::after(self.position, line, value), |_| true)?;
            Ok(Endgame::of(self.position, std::iter::once(line).chain(rest)))
        };
        let played = play_out(self.mistake.line, self.mistake.played)?;
        let better = play_out(self.better(), self.mistake.before.value)?;
        Ok(played.falls_short_of(&better, self.position))
    }
}
