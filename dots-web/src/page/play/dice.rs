//! The dice as they lie, which are also the button that throws them.

use dots_app::play::{Action, Controller};

use crate::session::Session;
use dots_web::ui::board::side_name;
use dots_web::ui::controls::unless;
use dots_web::ui::prelude::*;

/// The pips of each face, on a grid of three by three that is numbered in reading order.
const PIPS: [&[u8]; 6] = [&[4], &[2, 6], &[2, 4, 6], &[0, 2, 6, 8], &[0, 2, 4, 6, 8], &[0, 2, 3, 5, 6, 8]];

pub fn tray(session: Session) -> View {
    // The count makes the dice roll even when they fall as they did before.
    let throws =
        |game: &Controller| game.game().history().len() + usize::from(game.game().pending_throw().is_some());
    let lying = move || session.with(|game| (game.last_throw(), throws(game)));
    let dice = showing(lying, |(throw, _)| {
        let faces = throw.map_or([None; 2], |(_, throw)| throw.faces().map(Some));
        span()
            .class("dice")
            .attr("data-side", throw.map(|(side, _)| side_name(side)))
            .children(each(faces, die))
    });
    let caption =
        move || session.with(|game| game.sum().filter(|_| !game.awaits_throw()).unwrap_or("Throw".into()));
    button()
        .class(move || if session.can(Action::Throw) { "button tray main" } else { "button tray" })
        .attr("aria-disabled", unless(move || session.can(Action::Throw)))
        .on(events::click, move |_| session.act(Action::Throw))
        .children((dice, span().children(caption)))
        .into()
}

/// A die, which is blank before the first throw.
fn die(face: Option<u8>) -> View {
    let pips = face.map_or(&[][..], |face| PIPS[usize::from(face) - 1]);
    let strokes: String =
        pips.iter().map(|pip| format!("M{} {}h0", 11 + pip % 3 * 9, 11 + pip / 3 * 9)).collect();
    let body = rect().x("1").y("1").width("38").height("38").rx("9");
    svg().viewBox("0 0 40 40").attr("aria-hidden", "true").children((body, path().d(strokes))).into()
}
