//! The scores, and what the game says.

use dots_app::play::{Action, Controller, Opponent, Side};

use super::{INITIAL_COLUMNS, dice};
use crate::session::{Message, Session};
use crate::settings::level_name;
use dots_web::ui::board::{self, side_name, token};
use dots_web::ui::controls::{Icon, icon};
use dots_web::ui::host;
use dots_web::ui::prelude::*;

pub fn scores(session: Session) -> View {
    let share = move |side| {
        let width =
            move || session.with(|it| 1000 * usize::from(it.score(side)) / it.settings().size.boxes().len());
        span().attr("data-side", side_name(side)).attr("style", move || format!("--share: {}", width()))
    };
    let race = div().class("race").children(each(Side::BOTH, share));
    let cards = each(Side::BOTH, |side| card(session, side));
    section().class("scores").attr("aria-label", "Score").children((cards, race)).into()
}

fn card(session: Session, side: Side) -> View {
    let initial = move || session.with(|game| game.initials(INITIAL_COLUMNS)[side.index()].clone());
    let mark = svg().class("token").viewBox("-28 -28 56 56").attr("aria-hidden", "true");
    let name = showing(move || session.with(|game| game.name(side).to_owned()), |name| name);
    let level = move || match session.link().settings.opponent {
        Opponent::Computer(level) if side == Side::Orange => Some(level_name(level)),
        _ => None,
    };
    let level = showing(level, |level| each(level, |level| span().class("level").children(level)));
    let boxes =
        showing(move || session.with(|game| game.score(side)), |boxes| span().class("boxes").children(boxes));
    let cup = when(
        move || session.with(Controller::decided) == Some(side),
        || span().class("cup").children(icon(Icon::TROPHY)),
    );
    let is_up = move || {
        session.with(|game| if game.is_over() { game.decided() == Some(side) } else { game.mover() == side })
    };
    div()
        .class(move || if is_up() { "player up" } else { "player" })
        .attr("data-side", side_name(side))
        .children(mark.children(showing(initial, move |initial| token(side, initial))))
        .children(
            span().class("who").children((span().class("name").attr("dir", "auto").children(name), level)),
        )
        .children((boxes, cup))
        .into()
}

pub fn words(session: Session) -> View {
    let side = move || session.with(|game| if game.is_over() { game.decided() } else { Some(game.mover()) });
    let headline = p().class("headline").attr("data-side", move || side().map(side_name));
    let headline = headline.children(showing(move || session.with(Controller::headline), |words| words));
    let message = move || session.message.get_clone().or_else(|| session.with(tip).map(Message::News));
    let message = showing(message, |message| {
        each(message, |message| match message {
            Message::News(words) => span().children(words),
            Message::Refusal(words) => span().class("refusal").children(words),
        })
    });
    let text = div().class("words").children((
        headline,
        p().class("message").children((message, " ", bring_back(session), leave_given(session))),
    ));
    let tray = when(move || session.link().settings.dice.is_some(), move || dice::tray(session));
    let class = move || if session.with(Controller::is_over) { "status over" } else { "status" };
    div().class(class).children((tray, text)).into()
}

/// What a child who has read nothing needs to know next.
fn tip(game: &Controller) -> Option<String> {
    let last = game.game().history().last();
    let goes_again =
        last.is_some_and(|last| !last.captured.is_empty() && game.side_of(last.player) == game.mover());
    let press = if host::media("(pointer: coarse)") { "Tap" } else { "Click" };
    let has_offer = game.check(Action::BringBack).is_ok() || game.is_given();
    let tip = if game.is_over() || game.is_busy() || has_offer && !game.is_started() {
        None
    } else if game.needs_start() {
        Some(format!("{press} Start to begin."))
    } else if goes_again {
        Some("A box! Go again.".into())
    } else if game.awaits_throw() {
        Some(format!("{press} the dice."))
    } else if !game.has_lines() {
        Some(format!("{press} between two dots to draw a line."))
    } else {
        game.position().closed_boxes().is_empty().then(|| "Draw the fourth side of a box to win it.".into())
    };
    game.decided_notice().or(tip)
}

/// New game asks no question, so a slip must be easy to take back.
fn bring_back(session: Session) -> View {
    let back = move |_| {
        session.act(Action::BringBack);
        board::focus();
    };
    let is_offered = move || session.can(Action::BringBack) && !session.with(Controller::is_started);
    when(is_offered, move || {
        button().class("link").children("Bring back the last game").on(events::click, back)
    })
}

/// New game goes back to a position that was brought along, so the empty board needs a way of its own.
fn leave_given(session: Session) -> View {
    let leave = move |_| {
        session.change(Controller::leave_given);
        board::focus();
    };
    let is_offered = move || session.with(|game| game.is_given() && !game.is_started());
    when(is_offered, move || {
        button().class("link").children("Play on an empty board").on(events::click, leave)
    })
}
