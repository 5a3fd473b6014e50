//! What a search counts as a win.

use dots_engine::{Player, Position};

use crate::{Bounds, Budget, Limits, Solver};

/// A head start for the first player, with which winning stands for getting some margin.
#[derive(Clone, Copy)]
pub(crate) struct Stakes {
    head_start: i32,
}

impl Stakes {
    /// The game as it is.
    pub(crate) const EVEN: Self = Self { head_start: 0 };

    /// The game that the mover wins with a margin of `margin` from here on, and otherwise loses.
    pub(super) fn of_margin(position: &Position, margin: i32) -> Self {
        // Values have the parity of the open boxes. The least one that will do wins by 1, so none draws.
        let least = margin + ((margin + position.open_boxes().len() as i32) & 1);
        let head_start = 1 - least - position.lead(position.to_move());
        Self { head_start: if position.to_move() == Player::First { head_start } else { -head_start } }
    }

    /// The mover's lead, the head start included.
    pub(super) fn lead(self, position: &Position) -> i32 {
        let mover = position.to_move();
        position.lead(mover) + if mover == Player::First { self.head_start } else { -self.head_start }
    }

    /// The mover's result, if bounds on the position's value settle it.
    pub(super) fn result(self, position: &Position, bounds: Bounds) -> Option<f32> {
        let [worst, best] = [bounds.lower, bounds.upper].map(|value| (value + self.lead(position)).signum());
        (worst == best).then_some(0.5 + 0.5 * worst as f32)
    }

    /// The mover's result if the solver finds it within the limits, and the nodes that it searched.
    pub(super) fn prove(
        self,
        solver: &mut Solver,
        position: &Position,
        limits: &Limits,
    ) -> (Option<f32>, u64) {
        let (mut budget, mut bounds) = (Budget::new(limits), Bounds::trivial(position));
        let to_draw = -self.lead(position);
        for margin in [to_draw, to_draw + 1] {
            if bounds.reaches(margin).is_none() {
                let solution = solver.solve_margin(position, margin, &budget.left());
                budget.add(solution.nodes);
                bounds = bounds.meet(solution.bounds);
            }
            if bounds.reaches(margin) != Some(true) {
                break;
            }
        }
        (self.result(position, bounds), budget.nodes())
    }
}
