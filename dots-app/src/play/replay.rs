//! Stepping through a game without judging it, which is all that a dice game allows.

use dots_engine::{Game, Player};

use super::words::equation;
use crate::study::{GameInfo, ReviewStep};
use crate::text::counted;

/// A game shown up to one of its lines. It begins before the first.
#[derive(Clone, Debug)]
pub struct Replay {
    game: Game,
    info: GameInfo,
    shown: usize,
}

impl Replay {
    /// A replay of a game in any variant.
    pub fn new(game: Game, info: GameInfo) -> Self {
        Self { game, info, shown: 0 }
    }

    /// How many lines the whole game has.
    pub fn lines(&self) -> usize {
        self.game.lines().count()
    }

    /// How many of them are shown.
    pub fn shown(&self) -> usize {
        self.shown
    }

    /// The game as far as it is shown.
    pub fn game(&self) -> Game {
        let mut game = self.game.clone();
        for _ in self.shown..self.lines() {
            game.undo();
        }
        game
    }

    /// How many lines a step would show, or `None` if it leads nowhere. A replay knows no mistakes.
    pub fn target(&self, step: ReviewStep) -> Option<usize> {
        let target = match step {
            ReviewStep::Start => 0,
            ReviewStep::Back => self.shown.checked_sub(1)?,
            ReviewStep::Forward => self.shown + 1,
            ReviewStep::End => self.lines(),
            ReviewStep::Line(number) => number,
            ReviewStep::PreviousMistake | ReviewStep::NextMistake | ReviewStep::TurningPoint => return None,
        };
        (target <= self.lines() && target != self.shown).then_some(target)
    }

    /// Takes a step if it leads anywhere.
    pub fn step(&mut self, step: ReviewStep) {
        self.shown = self.target(step).unwrap_or(self.shown);
    }

    /// A player's lead in boxes before the first line, and after each.
    pub fn leads(&self, player: Player) -> Vec<i32> {
        let before_lines = self.game.replay().filter(|(_, entry)| entry.line.is_some());
        let positions = before_lines.map(|(position, _)| position).chain([*self.game.position()]);
        positions.map(|position| position.lead(player)).collect()
    }

    /// What happened, a sentence at a time: any passes, the last line shown with its throw, and how the game ended.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        let mut runs = self.game.history().split_inclusive(|entry| entry.line.is_some());
        let run = self.shown.checked_sub(1).and_then(|index| runs.nth(index)?.split_last());
        if let Some((entry, passes)) = run {
            if !passes.is_empty() {
                remarks.push(format!("{} allowed no line.", counted(passes.len(), "throw", "throws")));
            }
            let sum =
                self.game.dice().zip(entry.throw).map(|(dice, throw)| equation(dice.kind(), throw, false));
            let threw = sum.map(|sum| format!("threw {sum} and ")).unwrap_or_default();
            let who = self.info.voice.subject(entry.player);
            remarks.extend(entry.line.map(|line| format!("{who} {threw}drew {line}.")));
        }
        if self.shown == self.lines() {
            remarks.push(self.info.ending(self.game.position()));
        }
        remarks
    }
}
