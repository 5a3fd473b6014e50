//! Many small searches within one set of limits, and best play as a person would draw it.

use dots_engine::{Line, LineSet, Position};
use dots_solver::{Budget, Limits, Solution, Solver, Stopped};

/// A position with its exact value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SolvedPosition {
    pub position: Position,
    pub value: i32,
}

impl SolvedPosition {
    /// The position after a line, whose value for the mover is `value`.
    pub fn after(position: &Position, line: Line, value: i32) -> Self {
        let (next, rest) = (position.after(line), value - position.captures(line).len() as i32);
        Self { position: next, value: if next.to_move() == position.to_move() { rest } else { -rest } }
    }
}

/// A solver, and the limits that its searches share.
pub(crate) struct Prover<'a> {
    pub solver: &'a mut Solver,
    pub budget: Budget<'a>,
}

impl<'a> Prover<'a> {
    pub fn new(solver: &'a mut Solver, limits: &Limits<'a>) -> Self {
        Self { solver, budget: Budget::new(limits) }
    }

    pub fn solve(&mut self, position: &Position) -> Solution {
        let solution = self.solver.solve(position, &self.budget.left());
        self.budget.add(solution.nodes);
        solution
    }

    pub fn solved(&mut self, position: &Position) -> Result<SolvedPosition, Stopped> {
        Ok(SolvedPosition { position: *position, value: self.solve(position).value().ok_or(Stopped)? })
    }

    /// Whether the mover can get the margin.
    pub fn reaches(&mut self, position: &Position, margin: i32) -> Result<bool, Stopped> {
        let Solution { bounds, nodes, .. } = self.solver.solve_margin(position, margin, &self.budget.left());
        self.budget.add(nodes);
        if bounds.lower >= margin || bounds.upper < margin {
            Ok(bounds.lower >= margin)
        } else {
            Err(Stopped)
        }
    }

    /// The exact value of a line for the player who draws it.
    pub fn value_of(&mut self, position: &Position, line: Line) -> Result<i32, Stopped> {
        let next = self.solve(&position.after(line));
        next.bounds.through(position, line).exact().ok_or(Stopped)
    }

    /// The first of the candidates that gets the margin, or `None` if it is proven that none does.
    pub fn first_reaching(
        &mut self,
        position: &Position,
        candidates: impl IntoIterator<Item = Line>,
        margin: i32,
    ) -> Result<Option<Line>, Stopped> {
        let found = self.solver.find_line(position, candidates, margin, &self.budget.left());
        self.budget.add(found.nodes);
        if found.best.is_none() && self.budget.is_spent() { Err(Stopped) } else { Ok(found.best) }
    }

    /// The most natural of the best lines. It depends on the position alone, and not on what the table holds.
    pub fn best_line(&mut self, solved: SolvedPosition) -> Result<Line, Stopped> {
        self.first_reaching(&solved.position, natural_order(&solved.position), solved.value)?.ok_or(Stopped)
    }

    /// Best play for as long as `goes_on` holds for the position, and the position that it leads to.
    pub fn best_play(
        &mut self,
        mut solved: SolvedPosition,
        goes_on: impl Fn(&Position) -> bool,
    ) -> Result<(Vec<Line>, SolvedPosition), Stopped> {
        let mut lines = Vec::new();
        while !solved.position.is_over() && goes_on(&solved.position) {
            let line = self.best_line(solved)?;
            solved = SolvedPosition::after(&solved.position, line, solved.value);
            lines.push(line);
        }
        Ok((lines, solved))
    }

    /// The rest of the mover's turn with best play.
    pub fn best_turn(&mut self, solved: SolvedPosition) -> Result<(Vec<Line>, SolvedPosition), Stopped> {
        self.best_play(solved, |position| position.to_move() == solved.position.to_move())
    }
}

/// Captures, then the double-deal, then safe lines, then gifts from the least, with the loony ones last.
fn natural_order(position: &Position) -> impl Iterator<Item = Line> {
    let deal: LineSet =
        position.offer().and_then(|offer| offer.double_deal).map(|deal| deal.line).into_iter().collect();
    let plain = [position.capturing_lines(), deal, position.safe_lines()];
    // The gifts are costly to sort, and are seldom reached.
    let gifts = std::iter::once_with(move || {
        let mut gifts =
            Vec::from_iter(plain.into_iter().fold(position.free_lines(), |rest, lines| rest - lines));
        gifts.sort_by_cached_key(|&line| (position.is_loony(line), position.giveaway(line)));
        gifts
    });
    plain.into_iter().flatten().chain(gifts.flatten())
}
