//! What is believed about a quiet position's value, and what follows for the moves that lead to it.

use super::matrix::Vector;
use super::odds::AnyMove;

/// The margins that the network tells apart: from -31 to 31, in steps of 2.
pub const THRESHOLDS: usize = 32;

/// For each [`threshold`], the chance that the value is at least that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Distribution {
    /// They fall from 1 to 0.
    pub chances: [f32; THRESHOLDS],
    /// The open boxes. They limit the value and fix its parity.
    pub boxes: i32,
}

/// The margin that an output of the network is about.
pub const fn threshold(index: usize) -> i32 {
    2 * index as i32 + 1 - THRESHOLDS as i32
}

/// The logistic function, by repeated squaring, so that it runs in vectors and is the same on every system.
#[inline(always)]
pub fn logistic(logit: f32) -> f32 {
    let mut power = 1.0 - logit.clamp(-12.0, 12.0) / 1024.0;
    for _ in 0..10 {
        power *= power;
    }
    1.0 / (1.0 + power)
}

impl Distribution {
    /// What the network's logits say about a position with this many open boxes.
    #[inline(always)]
    pub fn from_logits(logits: &Vector, boxes: i32) -> Self {
        let mut chances = [0.0; THRESHOLDS];
        for (chance, &logit) in chances.iter_mut().zip(&logits.0) {
            *chance = logistic(logit);
        }
        Self { chances, boxes }
    }

    /// A value that is known.
    pub fn certain(value: i32, boxes: i32) -> Self {
        Self { chances: std::array::from_fn(|index| f32::from(value >= threshold(index))), boxes }
    }

    /// For each margin, the chance that one of the moves gets it.
    pub(super) fn of_best<'a>(moves: impl Iterator<Item = Worth<'a>>, boxes: i32) -> Self {
        let mut any = [AnyMove::default(); THRESHOLDS];
        for worth in moves {
            for (index, any) in any.iter_mut().enumerate() {
                any.add(worth.at_least(threshold(index)));
            }
        }
        let chance = |index| if threshold(index) <= -boxes { 1.0 } else { any[index].chance() };
        Self { chances: std::array::from_fn(chance), boxes }
    }

    /// The chance that the value is at least `margin`.
    #[inline(always)]
    pub fn at_least(&self, margin: i32) -> f32 {
        let possible = margin + ((margin + self.boxes) & 1);
        if possible.abs() > self.boxes || possible == -self.boxes {
            return f32::from(possible <= -self.boxes);
        }
        self.chances[((possible + THRESHOLDS as i32 - 1) >> 1).clamp(0, THRESHOLDS as i32 - 1) as usize]
    }
}

/// A move's margin, given the value of the quiet position that is left once the boxes on offer are gone.
#[derive(Clone, Copy)]
pub struct Worth<'a> {
    /// The value of that position.
    pub rest: &'a Distribution,
    /// The boxes that the move itself closes.
    pub taken: i32,
    /// The boxes on offer after it.
    pub offered: i32,
    /// How many of those can be declined.
    pub declinable: i32,
    /// Whether they are on offer to the same player.
    pub keeps_turn: bool,
}

impl Worth<'_> {
    /// The chance that the move gets at least `margin`.
    #[inline(always)]
    pub fn at_least(&self, margin: i32) -> f32 {
        match self.keeps_turn {
            true => self.offer_gets(margin - self.taken),
            false => 1.0 - self.offer_gets(1 + self.taken - margin),
        }
    }

    /// The chance that whoever has the offer gets at least `margin`, by taking all or else by declining.
    #[inline(always)]
    fn offer_gets(&self, margin: i32) -> f32 {
        let taking = self.rest.at_least(margin - self.offered);
        if self.declinable == 0 {
            return taking;
        }
        let declining = 1.0 - self.rest.at_least(1 + self.offered - 2 * self.declinable - margin);
        if margin <= self.offered - self.declinable { 1.0 } else { (taking + declining).min(1.0) }
    }

    /// The expected result for a player who is ahead by `lead`, with a draw counting half.
    #[inline(always)]
    pub fn chance(&self, lead: i32) -> f32 {
        (self.at_least(-lead) + self.at_least(1 - lead)) / 2.0
    }

    /// The expected margin of a player who is ahead by `lead`, if they lose and if they win.
    ///
    /// A search improves only the chance. With these two, the expected margin can follow it.
    pub fn margins(&self, lead: i32) -> [f32; 2] {
        /// Keeps a side that the network thinks impossible from having no margin at all.
        const DOUBT: f32 = 1e-3;

        let most = self.taken + self.offered + self.rest.boxes;
        // The weight and the weighted margin of the losses and of the wins. A draw is half of each.
        let mut sides = [-1 - lead, 1 - lead].map(|least| (DOUBT, DOUBT * least.clamp(-most, most) as f32));
        // Margins past the last threshold count as lying just beyond it.
        let reach = THRESHOLDS as i32 + self.taken + self.offered;
        let mut above = 1.0;
        for margin in (-most..=most).step_by(2) {
            let beyond = if margin == most { 0.0 } else { self.at_least(margin + 2).min(above) };
            let won = 0.5 + 0.5 * (margin + lead).signum() as f32;
            for (side, share) in sides.iter_mut().zip([1.0 - won, won]) {
                side.0 += share * (above - beyond);
                side.1 += share * (above - beyond) * margin.clamp(-reach, reach) as f32;
            }
            above = beyond;
        }
        sides.map(|(weight, sum)| sum / weight)
    }
}
