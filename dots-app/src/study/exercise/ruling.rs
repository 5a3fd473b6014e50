//! The solver's part in an exercise: it checks a line, replies to it, or finds a right one.

use dots_engine::{Line, Position};
use dots_solver::Stopped;
use serde::{Deserialize, Serialize};

use crate::study::Explanation;
use crate::study::prover::Prover;
use crate::study::reason::Mistake;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LineCheck {
    pub position: Position,
    /// The line to check, or `None` to ask for a right one.
    pub line: Option<Line>,
    /// The least value of a right line.
    pub margin: i32,
    pub wants_reply: bool,
    /// How often the time has run out on this question. It makes the next try another job.
    pub tries: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ruling {
    /// The line is right. If it passed the turn and a reply was wanted, this is the opponent's best turn.
    Right(Vec<Line>),
    /// The line is wrong, and best play after it ends with this score.
    Wrong(Explanation, [u8; 2]),
    /// A best line.
    Answer(Line),
}

impl LineCheck {
    pub(crate) fn rule(&self, prover: &mut Prover) -> Result<Ruling, Stopped> {
        let position = &self.position;
        let Some(line) = self.line else {
            let solved = prover.solved(position)?;
            return prover.best_line(solved).map(Ruling::Answer);
        };
        if prover.first_reaching(position, [line], self.margin)?.is_none() {
            let mistake =
                Mistake { before: prover.solved(position)?, line, played: prover.value_of(position, line)? };
            return Ok(Ruling::Wrong(mistake.explain(prover)?, position.final_score(mistake.played).into()));
        }
        let next = position.after(line);
        if !self.wants_reply || next.to_move() == position.to_move() {
            return Ok(Ruling::Right(Vec::new()));
        }
        let solved = prover.solved(&next)?;
        Ok(Ruling::Right(prover.best_turn(solved)?.0))
    }
}
