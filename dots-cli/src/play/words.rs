//! The sentences that both fronts use.

use std::cmp::Ordering;

use dots_app::study::{GameInfo, Reviewer};
use dots_engine::{DiceKind, Player, Throw};
use dots_solver::bots::Basis;

use super::controller::Event;
use super::{Controller, Opponent, Side};
use crate::message::printable;

impl Controller {
    /// "You win" or "Ann wins".
    pub(super) fn does(&self, side: Side, verb: &str) -> String {
        format!("{} {verb}{}", self.name(side), if self.is_you(side) { "" } else { "s" })
    }

    fn is_you(&self, side: Side) -> bool {
        side == Side::Blue && !self.is_person(Side::Orange)
    }

    /// Whose turn it is, or how the game ended.
    pub(super) fn headline(&self) -> String {
        let mover = self.mover();
        if self.is_over() {
            self.result(Side::BOTH.map(|side| self.score(side)))
        } else if self.needs_start() {
            format!("{} first.", self.does(mover, "play"))
        } else if self.is_you(mover) {
            "Your turn.".into()
        } else if self.is_person(mover) {
            format!("{}'s turn.", self.name(mover))
        } else {
            "Computer is thinking…".into()
        }
    }

    /// The end of a game in which the sides have these boxes.
    pub(super) fn result(&self, [blue, orange]: [u8; 2]) -> String {
        match blue.cmp(&orange) {
            Ordering::Greater => format!("{} {blue}–{orange}!", self.does(Side::Blue, "win")),
            Ordering::Less => format!("{} {orange}–{blue}!", self.does(Side::Orange, "win")),
            Ordering::Equal => format!("A draw, {blue}–{orange}."),
        }
    }

    /// The review as `dots review` words it, and who its first and second player are.
    pub(super) fn review_text(&self) -> Option<String> {
        let [first, second] = Player::BOTH.map(|player| self.name(self.side_of(player)));
        self.review()?;
        let mut reviewer = Reviewer::new(self.game().clone(), GameInfo::default())?;
        reviewer.prove(&mut dots_solver::Solver::new(), &dots_solver::Limits::none().with_nodes(100_000));
        let page = reviewer.report();
        Some(format!("First player: {first}. Second player: {second}.\n{page}"))
    }

    /// The size, the level and the variants.
    pub(super) fn summary(&self) -> String {
        let settings = self.settings();
        let opponent = match settings.opponent {
            Opponent::Computer(level) => format!("against {level}"),
            Opponent::Person => "for two players".into(),
        };
        let extras =
            settings.variants().into_iter().chain(self.is_given().then_some("from a given position"));
        extras.fold(format!("{} {opponent}", settings.size), |text, extra| format!("{text}, {extra}"))
    }

    /// "3 + 4 = 7".
    pub(super) fn sum(&self, throw: Throw) -> String {
        let ([one, other], kind) = (throw.faces(), self.settings().dice.unwrap_or(DiceKind::Add));
        format!("{one} {} {other} = {}", if kind == DiceKind::Add { '+' } else { '×' }, kind.result(throw))
    }

    pub(super) fn describe(&self, event: &Event) -> String {
        match *event {
            Event::Cleared => format!("New game: {}.", self.summary()),
            Event::Started => "The game has begun.".into(),
            Event::Threw { side, throw, passed } => {
                let pass = if passed { " No open box shows that, so the turn passes." } else { "" };
                format!("{} {}.{pass}", self.does(side, "throw"), self.sum(throw))
            }
            Event::Drew { side, line, boxes, unproven } => {
                let closes = if self.is_you(side) { "close" } else { "closes" };
                let gain = match boxes {
                    0 => String::new(),
                    1 => format!(" and {closes} a box"),
                    _ => format!(" and {closes} two boxes"),
                };
                format!("{} {line}{gain}{}.", self.does(side, "draw"), doubt(unproven))
            }
            Event::Undone(ref lines) => {
                format!("Took back {}.", lines.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
            }
            Event::Hinted(choice) => {
                format!("Hint: try {}{}.", choice.line, doubt(matches!(choice.basis, Basis::Unproven(_))))
            }
            Event::Decided(side) => {
                format!("The result is decided: {} more than half the boxes.", self.does(side, "hold"))
            }
            Event::Ended => format!("Game over. {}", self.headline()),
            Event::Recorded(ref tally) => format!(
                "Your record against {} on {}: {} won, {} drawn, {} lost.",
                tally.level, tally.size, tally.wins, tally.draws, tally.losses
            ),
            Event::NotRecorded(ref cause) => format!("This game is not in the record: {}", printable(cause)),
            Event::Reviewed => "The review is ready.".into(),
        }
    }
}

fn doubt(unproven: bool) -> &'static str {
    if unproven { " (unproven: time ran out)" } else { "" }
}
