//! The game's screen: the board, with the scores, the buttons and the settings round it.

mod dice;
mod status;

use dots_app::play::{Action, Controller, Side};
use dots_engine::{Line, LineSet};

use crate::session::Session;
use crate::settings::{self, Chooser};
use dots_web::ui::board::{self, Mark, Scene, board, side_name};
use dots_web::ui::controls::heading;
use dots_web::ui::controls::{Icon, action, icon, modal, panel, unless};
use dots_web::ui::host;
use dots_web::ui::notices::announce;
use dots_web::ui::prelude::*;

/// Two wide letters fit on a box.
const INITIAL_COLUMNS: usize = 4;
const CONFETTI: u32 = 36;

pub fn view() -> View {
    let (session, is_choosing) = (Session::get(), create_signal(false));
    let scene = create_selector(move || session.with(scene));
    let stage = (board(scene, move |line| pick(session, line)), start_button(session), confetti(session));
    let beside = (h2().children("Settings"), choices(session));
    let done = move || {
        button().class("button main").children("Done").on(events::click, move |_| is_choosing.set(false))
    };
    div()
        .class("play")
        .children(heading("Play Dots and Boxes").class("spoken"))
        .children((status::scores(session), status::words(session)))
        .children(div().class("stage").children(stage))
        .children(buttons(session, is_choosing))
        .children(section().class("setup card stack").attr("aria-label", "Settings").children(beside))
        .children(modal("Settings", is_choosing, move || (choices(session), done()).into()))
        .into()
}

fn scene(game: &Controller) -> Scene {
    let hint = game.hint().map_or(LineSet::EMPTY, |hint| hint.line.into());
    let fresh = if game.is_over() { LineSet::EMPTY } else { game.fresh_lines() };
    Scene {
        names: Side::BOTH.map(|side| game.name(side).into()),
        initials: game.initials(INITIAL_COLUMNS),
        mover: game.awaits_line().then(|| game.mover()),
        marks: vec![
            (fresh, Mark::FRESH),
            (game.marked_lines(), Mark::HANDOVER),
            (game.allowed_lines(), Mark::ALLOWED),
            (hint, Mark::HINT),
        ],
        // The hint's sentence names its line.
        coordinates: !hint.is_empty(),
        ..Scene::of(game.game(), game.player_of(Side::Blue))
    }
}

/// By keyboard, Enter on the board also throws the dice, which saves leaving it at every turn.
fn pick(session: Session, line: Line) {
    let by_keys = document().query_selector(".board :focus-visible").is_ok_and(|found| found.is_some());
    session.act(if by_keys && session.can(Action::Throw) { Action::Throw } else { Action::Draw(line) });
}

fn start_button(session: Session) -> View {
    let start = move || {
        session.act(Action::Start);
        board::focus();
    };
    when(
        move || session.with(Controller::needs_start),
        move || action(Icon::START, "Start", start).class("button main start"),
    )
}

fn buttons(session: Session, is_choosing: Signal<bool>) -> View {
    let asking = move |picture, name, asked| {
        action(picture, name, move || session.act(asked))
            .attr("aria-disabled", unless(move || session.can(asked)))
    };
    let is_seeking_hint = move || session.with(|game| game.is_busy() && game.is_person(game.mover()));
    let new_game = move || if session.with(Controller::is_over) { "button main" } else { "button" };
    let hint_or_review = showing(
        move || session.with(|game| game.check_review().is_ok()),
        move |is_reviewable| -> View {
            if is_reviewable {
                return a()
                    .class("button")
                    .href("#review")
                    .children((icon(Icon::GRAPH), span().children("Review")))
                    .into();
            }
            let class = move || if is_seeking_hint() { "button busy" } else { "button" };
            asking(Icon::HINT, "Hint", Action::Hint).class(class).into()
        },
    );
    let row = (
        asking(Icon::UNDO, "Undo", Action::Undo),
        hint_or_review,
        asking(Icon::NEW, "New game", Action::NewGame).class(new_game),
        action(Icon::SLIDERS, "Settings", move || is_choosing.set(true)).class("button to-settings"),
    );
    div().class("actions").children(row).into()
}

fn choices(session: Session) -> View {
    let chooser = Chooser::of(session);
    panel((
        settings::lock_notice(session),
        settings::lockable(session, chooser.opponent()),
        settings::names(session),
        settings::lockable(session, (chooser.size(), chooser.starter(session), chooser.variants())),
        chooser.marks(session),
        copy_link(session),
    ))
}

fn copy_link(session: Session) -> View {
    let copied = create_signal(None);
    let link = create_selector(move || session.link());
    let copied_link = create_signal(link.get());
    let address = move || window().location().href().unwrap_or_default();
    let copy = move || {
        copied_link.set(link.get());
        host::copy(&address(), copied);
    };
    let outcome = move || copied.get().filter(|_| copied_link.get() == link.get());
    let outcome = showing(outcome, move |outcome| {
        each(outcome, |worked| {
            let words =
                if worked { "The link is copied.".into() } else { format!("Copy this link: {}", address()) };
            announce(&words);
            p().class("faint").children(words)
        })
    });
    div()
        .class("field-set")
        .children((action(Icon::LINK, "Copy a link to these settings", copy), outcome))
        .into()
}

/// For a person who has just won.
fn confetti(session: Session) -> View {
    let winner = move || {
        let winner =
            session.with(|game| game.decided().filter(|&side| game.is_over() && game.is_person(side)));
        winner.filter(|_| session.has_just_ended.get())
    };
    showing(winner, |winner| {
        each(winner, |side| {
            // Steps that share no factor with 100 scatter the pieces without any chance.
            let piece =
                |n: u32| span().attr("style", format!("--x: {}; --y: {}", n * 37 % 100, n * 61 % 100));
            div().class("confetti").attr("data-side", side_name(side)).children(each(0..CONFETTI, piece))
        })
    })
}
