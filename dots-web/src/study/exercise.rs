//! A position to play against the computer, as a puzzle, a lesson and a second try all show it.

use dots_app::study::{Exercise, Stage};
use dots_engine::{Line, LineSet};
use dots_web::study_links::Seats;
use dots_web::ui::board::{Label, Mark, Scene};
use dots_web::ui::controls::{Icon, action, icon, unless};
use dots_web::ui::prelude::*;

use crate::desk::{self, last_line};
use crate::driver::{Driven, Driver};
use crate::parts::words;

pub const MISTAKE: Mark = Mark { class: "mistake", spoken: "a mistake" };
pub const REPLY: Mark = Mark { class: "reply", spoken: "part of the reply" };

/// A few characters on a line, for the eye alone: its mark says the same to a screen reader.
pub fn tag(line: Line, text: &str, class: &'static str) -> Label {
    Label { at: line.point(), text: text.into(), class, spoken: String::new() }
}

pub fn scene(exercise: &Exercise, seats: &Seats) -> Scene {
    let (game, stage) = (exercise.game(), exercise.stage());
    let plain = desk::scene(game, seats);
    let wrong = if stage == Stage::Wrong { last_line(game) } else { LineSet::EMPTY };
    Scene {
        mover: matches!(stage, Stage::YourTurn | Stage::Wrong).then(|| seats.side_of(exercise.player())),
        marks: vec![
            (last_line(game) - wrong, Mark::FRESH),
            (wrong, MISTAKE),
            (exercise.punishing_lines(), REPLY),
            (exercise.revealed().into_iter().collect(), Mark::HINT),
        ],
        labels: wrong.iter().map(|line| tag(line, "?", "mistake")).collect(),
        ..plain
    }
}

/// After a wrong line, a tap on it takes it back, and one on a free line is the next try.
pub fn pick<C: Driven>(driver: Driver<C>, line: Line) {
    driver.play(|exercise| {
        let is_last = last_line(exercise.game()).contains(line);
        if is_last || exercise.game().legal_lines().contains(line) {
            exercise.take_back();
        }
        if !is_last {
            exercise.draw(line);
        }
    });
}

/// What the exercise says, with anything `more` under it.
pub fn feedback<C: Driven>(driver: Driver<C>, message: fn(&C) -> String, more: View) -> View {
    let look = move || match driver.stage() {
        Some(Stage::Solved) => ("solved", Icon::TICK),
        Some(Stage::Wrong) => ("wrong", Icon::CLOSE),
        Some(Stage::Replying) => ("replying", Icon::TICK),
        Some(Stage::YourTurn) => ("your-turn", Icon::TARGET),
        Some(Stage::Checking) | None => ("waiting", Icon::TARGET),
    };
    let said = p().class("said").attr("role", "status").children(words(move || driver.with(message)));
    div()
        .class("card feedback")
        .attr("data-stage", move || look().0)
        .children(span().class("sign").children(showing(move || look().1, icon)))
        .children(div().children((said, more)))
        .into()
}

/// The buttons of an exercise. `next` names the way on, which stands out once the exercise is solved.
pub fn buttons<C: Driven>(
    driver: Driver<C>,
    next: impl Fn() -> &'static str + 'static,
    go_on: impl Fn() + 'static,
) -> View {
    let is_wrong = move || driver.stage() == Some(Stage::Wrong);
    let stands_out =
        move |stage| move || if driver.stage() == Some(stage) { "button main" } else { "button" };
    let back = button()
        .class(stands_out(Stage::Wrong))
        .attr(
            "aria-disabled",
            unless(move || driver.with(|it| it.exercise().is_some_and(|it| !it.is_at_start()))),
        )
        .on(events::click, move |_| {
            driver.play(if is_wrong() { Exercise::take_back } else { Exercise::restart });
        })
        .children((icon(Icon::UNDO), words(move || if is_wrong() { "Take back" } else { "Restart" }.into())));
    let answer = action(Icon::HINT, "Answer", move || driver.play(Exercise::reveal)).attr(
        "aria-disabled",
        unless(move || matches!(driver.stage(), Some(Stage::YourTurn | Stage::Wrong))),
    );
    let next = button()
        .class(stands_out(Stage::Solved))
        .on(events::click, move |_| go_on())
        .children((icon(Icon::FORWARD), words(move || next().into())));
    div().class("tools").children((back, answer, next)).into()
}
