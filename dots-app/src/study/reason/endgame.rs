//! The shape of a game that is played to its end, and what makes one such game worse than another.

use dots_engine::{Line, Player, Position};

use super::{Gift, Reason};

/// How a game goes from some position on. Leads are those of the player to move there.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Endgame {
    /// The player for whom the first long chain or loop is opened.
    pub controller: Option<Player>,
    long_chains: u8,
    loops: u8,
    /// The boxes in the long chains and loops.
    long_boxes: u8,
    /// The lead in the boxes that fall before the first of them is opened.
    early_lead: i8,
    /// The lead in all later boxes.
    late_lead: i8,
}

impl Endgame {
    pub(crate) fn of(start: &Position, lines: impl Iterator<Item = Line>) -> Self {
        let (mut endgame, mut position) = (Self::default(), *start);
        for line in lines {
            let (mover, gift) = (position.to_move(), Gift::of(&position, line));
            if gift.boxes > 2 && position.is_loony(line) {
                endgame.controller.get_or_insert(mover.opponent());
                endgame.long_boxes += gift.boxes;
                *if gift.is_loop { &mut endgame.loops } else { &mut endgame.long_chains } += 1;
            }
            let closed = position.play_unchecked(line).len() as i8;
            let lead =
                if endgame.controller.is_none() { &mut endgame.early_lead } else { &mut endgame.late_lead };
            *lead += if mover == start.to_move() { closed } else { -closed };
        }
        endgame
    }

    /// Splits the loss into what the short chains cost and what the long ones cost, and names the cause of the
    /// larger part. A change of control comes first whenever it costs anything, as the rest follows from it.
    pub(super) fn falls_short_of(&self, better: &Self, start: &Position) -> Option<Reason> {
        let (early_loss, late_loss) =
            (better.early_lead - self.early_lead, better.late_lead - self.late_lead);
        let control = self.change_of_control(better, start).filter(|_| late_loss > 0);
        control.or_else(|| match early_loss > late_loss {
            true => Some(Reason::ShortChains(self.early_lead, better.early_lead)),
            false => self.change_of_shape(better, start.to_move()),
        })
    }

    fn change_of_control(&self, better: &Self, start: &Position) -> Option<Reason> {
        let (mover, opponent) = (start.to_move(), start.to_move().opponent());
        let controllers = [self.controller, better.controller];
        if controllers[0] == Some(mover) || controllers[1] == Some(opponent) {
            return None;
        }
        let wanted_parity = u8::from(start.long_chain_rule()?.wants_even != mover);
        if [self, better].map(|end| end.long_chains % 2 == wanted_parity) == [false, true] {
            return Some(Reason::ChainCount(self.long_chains, better.long_chains));
        }
        (controllers == [Some(opponent), Some(mover)]).then_some(Reason::LostControl)
    }

    /// Whoever has control wants few loops and few chains to pay for, with many boxes in them.
    fn change_of_shape(&self, better: &Self, mover: Player) -> Option<Reason> {
        let controller = self.controller.or(better.controller)?;
        if better.controller.is_some_and(|other| other != controller) {
            return None;
        }
        // Whether the first count is too high for the mover, of something that the controller wants few of.
        let hurts =
            |played: u8, better: u8| if controller == mover { played > better } else { played < better };
        let is_held = self.controller == better.controller;
        if is_held && hurts(self.loops, better.loops) {
            Some(Reason::Loops(self.loops, better.loops))
        } else if is_held && self.loops == better.loops && hurts(self.long_chains, better.long_chains) {
            Some(Reason::ChainSplit(self.long_chains, better.long_chains))
        } else {
            hurts(better.long_boxes, self.long_boxes)
                .then_some(Reason::ChainLength(self.long_boxes, better.long_boxes))
        }
    }
}
