//! The game's sentences.

use std::cmp::Ordering;

use dots_engine::{DiceKind, Throw};

use super::{Controller, GameEvent, Opponent, Side};
use crate::text::printable;

impl Controller {
    /// "You win" or "Ann wins".
    pub fn does(&self, side: Side, verb: &str) -> String {
        format!("{} {verb}{}", self.name(side), if self.is_you(side) { "" } else { "s" })
    }

    fn is_you(&self, side: Side) -> bool {
        side == Side::Blue && !self.is_person(Side::Orange)
    }

    /// Whose turn it is, or how the game ended.
    pub fn headline(&self) -> String {
        let (mover, turn) = (self.mover(), if self.awaits_throw() { "throw" } else { "turn" });
        if self.is_over() {
            self.result(Side::BOTH.map(|side| self.score(side)))
        } else if self.needs_start() {
            format!("{} first.", self.does(mover, "play"))
        } else if self.is_you(mover) {
            format!("Your {turn}.")
        } else if self.is_person(mover) {
            format!("{}'s {turn}.", self.name(mover))
        } else {
            "Computer is thinking…".into()
        }
    }

    /// The end of a game in which the sides have these boxes.
    pub fn result(&self, [blue, orange]: [u8; 2]) -> String {
        match blue.cmp(&orange) {
            Ordering::Greater => format!("{} {blue}–{orange}!", self.does(Side::Blue, "win")),
            Ordering::Less => format!("{} {orange}–{blue}!", self.does(Side::Orange, "win")),
            Ordering::Equal => format!("A draw, {blue}–{orange}."),
        }
    }

    /// "Decided: Ann wins.", from when the result is certain until the game ends.
    pub fn decided_notice(&self) -> Option<String> {
        let side = self.decided().filter(|_| !self.is_over())?;
        Some(format!("Decided: {}.", self.does(side, "win")))
    }

    /// The size, the level and the variants.
    pub fn summary(&self) -> String {
        let settings = self.settings();
        let opponent = match settings.opponent {
            Opponent::Computer(level) => format!("against {level}"),
            Opponent::Person => "for two players".into(),
        };
        let variants = settings.variants().into_iter().map(|variant| variant.to_string());
        let extras = variants.chain(self.is_given().then(|| "from a given position".into()));
        extras.fold(format!("{} {opponent}", settings.size), |text, extra| format!("{text}, {extra}"))
    }

    /// The [`Self::last_throw`] as "3 + 4 = 7", or as "3 + 4 = ?" while it is a person's to work out.
    pub fn sum(&self) -> Option<String> {
        self.last_throw().map(|(_, throw)| self.equation(throw, self.hides_result()))
    }

    fn equation(&self, throw: Throw, is_open: bool) -> String {
        equation(self.settings().dice.unwrap_or(DiceKind::Add), throw, is_open)
    }

    /// An event in a sentence or two.
    pub fn describe(&self, event: &GameEvent) -> String {
        match *event {
            GameEvent::Cleared => format!("New game: {}.", self.summary()),
            GameEvent::Resumed => format!("The game is back: {}.", self.summary()),
            GameEvent::Started => "The game has begun.".into(),
            GameEvent::Threw { side, throw, passed } => {
                let (who, [one, other]) = (self.does(side, "throw"), throw.faces());
                let equation = self.equation(throw, false);
                match self.settings().dice {
                    _ if passed => format!("{who} {equation}. No open box shows that, so the turn passes."),
                    _ if self.marks || !self.is_person(side) => format!("{who} {equation}."),
                    Some(DiceKind::Multiply) => {
                        format!("{who} {one} and {other}. Multiply them, and find a box.")
                    }
                    _ => format!("{who} {one} and {other}. Add them, and find a box."),
                }
            }
            GameEvent::Drew { side, line, boxes } => {
                let closes = if self.is_you(side) { "close" } else { "closes" };
                let gain = match boxes {
                    0 => String::new(),
                    1 => format!(" and {closes} a box"),
                    _ => format!(" and {closes} two boxes"),
                };
                format!("{} {line}{gain}.", self.does(side, "draw"))
            }
            GameEvent::Undone(ref lines) => {
                format!("Took back {}.", lines.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
            }
            GameEvent::Hinted(hint) => format!("Hint: try {}. {}", hint.line, hint.certainty.sentence()),
            GameEvent::Decided(side) => {
                format!("The result is decided: {} more than half the boxes.", self.does(side, "hold"))
            }
            GameEvent::Ended => format!("Game over. {}", self.headline()),
            GameEvent::Recorded(ref tally) => tally.sentence(),
            GameEvent::NotRecorded(ref cause) => {
                format!("This game is not in the record: {}", printable(cause))
            }
        }
    }
}

/// As in "3 + 4 = 7", or "3 + 4 = ?" while it is open.
pub(super) fn equation(kind: DiceKind, throw: Throw, is_open: bool) -> String {
    let ([one, other], sign) = (throw.faces(), if kind == DiceKind::Add { '+' } else { '×' });
    let result = if is_open { "?".into() } else { kind.result(throw).to_string() };
    format!("{one} {sign} {other} = {result}")
}
