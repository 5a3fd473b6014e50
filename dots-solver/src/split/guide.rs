//! Guesses which lines pass a test. The guesses steer a proof, and are no part of it.

use std::num::NonZeroUsize;

use dots_engine::{Line, Position};

use super::{MarginTest, normal_form};
use crate::{Limits, Options, evaluation};

/// It is fixed, so that the guesses do not depend on the machine.
const MEMORY: u64 = 128 << 20;

/// The guesses are the same on every run and for every reflection, so a later round keeps to an earlier one's lines.
#[derive(Default)]
pub(super) struct Guide {
    /// The work done, counted in nodes of the solver that take about as long.
    pub(super) nodes: u64,
}

impl Guide {
    /// Each line worth searching with its chance to pass the test, the likeliest first, after about `nodes` of thought.
    pub(super) fn chances(&mut self, test: MarginTest, nodes: u64) -> Vec<(Line, f32)> {
        let (position, symmetry) = normal_form(&test.position);
        let (limits, options) =
            (Limits::none().with_nodes(nodes), Options { threads: NonZeroUsize::MIN, memory: MEMORY });
        let mut chances = match evaluation::search_margin(&position, test.margin, &limits, options) {
            Some(found) => {
                self.nodes += found.nodes;
                found.lines
            }
            None => by_counting(&position, test.margin),
        };
        // A line that the search put later may have a higher chance only for want of a closer look.
        let mut most = 1.0_f32;
        for (line, chance) in &mut chances {
            *line = symmetry.inverse().line(*line, position.size()).expect("the symmetry is the board's");
            most = most.min(*chance);
            *chance = most;
        }
        chances
    }
}

/// The network knows no game without the extra turn. There, the rest of the game is taken to be about even.
fn by_counting(position: &Position, margin: i32) -> Vec<(Line, f32)> {
    let chance = |line| {
        let gain = position.captures(line).len() as i32 - i32::from(position.giveaway(line));
        let surplus = (gain - margin) as f32 + 0.5;
        (line, 0.5 + 0.5 * surplus / (2.0 + surplus.abs()))
    };
    let mut chances: Vec<_> = position.lines_worth_searching().iter().map(chance).collect();
    chances.sort_by(|one, other| other.1.total_cmp(&one.1));
    chances
}
