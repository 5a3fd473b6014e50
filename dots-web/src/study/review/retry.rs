//! A second try at one's own mistakes. Nothing of the review is shown meanwhile, as it would give the answer away.

use dots_app::study::{Exercise, ReviewSession};
use dots_web::ui::controls::{Icon, action};
use dots_web::ui::prelude::*;
use dots_web::ui::{board, host};

use super::ReviewScreen;
use crate::exercise;
use crate::parts::words;

pub fn view(ReviewScreen { session, seats }: ReviewScreen) -> View {
    let has_more = move || session.with(|it| it.retries().last().is_some_and(|&last| last > it.shown()));
    let place = move |it: &ReviewSession| {
        let (retries, number) = (it.retries(), it.shown());
        let Some((entry, index)) = it.entry().zip(retries.iter().position(|&other| other == number)) else {
            return String::new();
        };
        let player = seats.with(|seats| seats.voice.subject(entry.player));
        format!("Mistake {} of {}. {player} drew {} here.", index + 1, retries.len(), entry.line)
    };
    let place = p().class("faint").children(words(move || session.with(place)));
    let message = |it: &ReviewSession| it.retry().map(Exercise::message).unwrap_or_default();
    let leave = move || {
        session.change(ReviewSession::end_retry);
        host::focus(".remarks button");
    };
    let go_on = move || {
        if has_more() && session.change(ReviewSession::try_again) { board::focus() } else { leave() }
    };
    (
        exercise::feedback(session, message, place.into()),
        exercise::buttons(session, move || if has_more() { "Next" } else { "Finish" }, go_on),
        action(Icon::GRAPH, "Back to the review", leave),
    )
        .into()
}
