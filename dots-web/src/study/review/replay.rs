//! A dice game, which has no exact values, and so is only stepped through.

use dots_app::play::{Refusal, Replay};
use dots_app::study::ReviewStep::{Back, End, Forward, Start};
use dots_web::study_links::Studied;
use dots_web::ui::board::{Mark, Scene};
use dots_web::ui::controls::heading;
use dots_web::ui::prelude::*;

use crate::desk::{self, Desk, last_line};
use crate::parts::words;
use crate::stepping::{self, StepButton};

pub fn view(studied: Studied) -> View {
    let seats = studied.seats();
    let replay = create_signal(Replay::new(studied.game, studied.info));
    let scene = create_selector(move || {
        let game = replay.with(Replay::game);
        Scene { mover: None, marks: vec![(last_line(&game), Mark::FRESH)], ..desk::scene(&game, &seats) }
    });
    let steps = stepping::buttons(
        StepButton::usual([Start, Back, Forward, End]).into(),
        move |step| replay.with(|it| it.target(step).is_some()),
        move |step| replay.update(|it| it.step(step)),
    );
    let remarks = |it: &Replay| format!("Line {} of {}. {}", it.shown(), it.lines(), it.remarks().join(" "));
    let remarks = p().class("card said").attr("role", "status").children(words(move || replay.with(remarks)));
    Desk {
        class: "review",
        head: (heading("Replay"), p().class("summary").children(Refusal::Luck.to_string())).into(),
        players: desk::players(scene, |_| String::new()),
        stage: desk::stage(scene, |_| (), View::new()),
        main: (steps, remarks).into(),
        more: View::new(),
    }
    .into()
}
