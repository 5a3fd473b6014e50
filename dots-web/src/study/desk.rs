//! The layout of a screen with a board: the two players, the board, and cards beside or under it.

use dots_app::play::Side;
use dots_app::play::names::initials;
use dots_app::study::Voice;
use dots_engine::{Game, Line, LineSet, Player, Size};
use dots_web::geometry::extent;
use dots_web::study_links::Seats;
use dots_web::ui::board::{Scene, board, side_name, token};
use dots_web::ui::host;
use dots_web::ui::prelude::*;
use web_sys::MouseEvent;

use crate::parts::words;

/// Two wide letters fit on a box.
const INITIAL_COLUMNS: usize = 4;

/// The parts of the screen, in the order in which they are read.
pub struct Desk {
    pub class: &'static str,
    /// The heading, and whatever must be read before the board.
    pub head: View,
    pub players: View,
    pub stage: View,
    /// What belongs right beside the board.
    pub main: View,
    /// What a wide screen has on the board's other side.
    pub more: View,
}

impl From<Desk> for View {
    fn from(Desk { class, head, players, stage, main, more }: Desk) -> Self {
        let part = |class: &'static str, contents: View| div().class(class).children(contents);
        let parts =
            (part("desk-head", head), players, stage, part("desk-main", main), part("desk-more", more));
        div().class(format!("desk {class}")).children(parts).into()
    }
}

/// A game between these players, with the lines of the last turn set off.
pub fn scene(game: &Game, seats: &Seats) -> Scene {
    let plain = Scene::of(game, seats.blue);
    let names = seats.players().map(|player| seats.voice.subject(player));
    let is_named = seats.voice != Voice::default();
    Scene {
        initials: if is_named { initials([&names[0], &names[1]], INITIAL_COLUMNS) } else { plain.initials },
        names,
        mover: (!game.position().is_over()).then(|| seats.side_of(game.position().to_move())),
        // Every sentence of study names lines.
        coordinates: true,
        ..plain
    }
}

/// The last line of a game, if it has one.
pub fn last_line(game: &Game) -> LineSet {
    game.lines().next_back().into_iter().collect()
}

/// Whether a board has room only for short labels on a phone.
pub fn is_large(size: Size) -> bool {
    size.cols().max(size.rows()) > 6
}

/// The board, and anything that lies over it.
pub fn stage(scene: ReadSignal<Scene>, pick: impl Fn(Line) + 'static, over: View) -> View {
    let shape = create_selector(move || extent(scene.with(|scene| scene.position.size())));
    div()
        .class(
            move || if scene.with(|scene| is_large(scene.position.size())) { "stage large" } else { "stage" },
        )
        .attr("style", move || shape.with(|[across, down]| format!("--across: {across}; --down: {down}")))
        // A click must not hand the arrow keys to the board, since they step through the game.
        .on(events::mousedown, |event: MouseEvent| event.prevent_default())
        .children((board(scene, pick), over))
        .into()
}

/// Both players with their boxes, each with a note under the name.
pub fn players(scene: ReadSignal<Scene>, note: impl Fn(Player) -> String + Copy + 'static) -> View {
    let seat = |side: Side| {
        let player = move || scene.with(|it| if side == Side::Blue { it.blue } else { it.blue.opponent() });
        let is_up = create_selector(move || {
            scene.with(|it| !it.position.is_over() && it.position.to_move() == player())
        });
        let initial =
            showing(move || scene.with(|it| it.initials[side.index()].clone()), move |it| token(side, it));
        let name = words(move || scene.with(|it| it.names[side.index()].clone()));
        let who = (
            span().class("name").attr("dir", "auto").children(name),
            span().class("note").children(words(move || note(player()))),
        );
        let boxes = words(move || scene.with(|it| it.position.score()[player()].to_string()));
        div()
            .class(move || if is_up.get() { "seat up" } else { "seat" })
            .attr("data-side", side_name(side))
            .children(
                svg().class("token").viewBox("-28 -28 56 56").attr("aria-hidden", "true").children(initial),
            )
            .children((span().class("who").children(who), span().class("boxes").children(boxes)))
            .children(when(move || is_up.get(), || span().class("spoken").children("to move")))
    };
    section().class("seats").attr("aria-label", "Score").children(each(Side::BOTH, seat)).into()
}

/// On a phone the lists lie far under the board that they change.
pub fn bring_board_into_view() {
    if host::media("(max-aspect-ratio: 11/10)") {
        window().scroll_to_with_x_and_y(0.0, 0.0);
    }
}
