//! Rules and help: the rules, the variants, and the ideas of the game on small boards.

use dots_app::help::{self, Topic};
use dots_engine::{Game, Line, LineSet, Player};

use crate::session::Session;
use crate::settings::{self, Chooser};
use dots_web::ui::board::{Mark, Scene, diagram};
use dots_web::ui::controls::heading;
use dots_web::ui::controls::panel;
use dots_web::ui::prelude::*;

/// The rules in three pictures, each with its game and its caption.
const STEPS: [(&str, &str); 3] = [
    ("2x2 b5", "Join two dots."),
    ("2x2 b5 a4 e2 c4 b3", "Close a box."),
    ("2x2 b5 a4 e2 c4 b3 d1 b1 d5 e4 d3 c2 a2", "Most boxes wins."),
];

const KEYS: [(&str, &str); 3] = [
    (
        "Touch or mouse",
        "Tap between two dots, or drag from one dot to the next. A finger can slide to another line before it lets go.",
    ),
    (
        "Keyboard",
        "Tab leads to the board. The arrow keys choose a line, and Enter draws it or throws the dice.",
    ),
    (
        "Offline",
        "After one visit the game needs no connection, and the browser's menu can add it to the home screen. It sends nothing anywhere.",
    ),
];

pub fn view() -> View {
    let session = Session::get();
    let steps = div().class("steps").children(each(STEPS, |(game, caption)| step(game, caption)));
    let chooser = Chooser::of(session).explaining();
    let variants = panel((
        settings::lock_notice(session),
        settings::lockable(session, chooser.variants()),
        chooser.marks(session),
    ));
    let keys = each(KEYS, |(way, words)| p().children((span().class("caption").children(way), words)));
    div()
        .class("screen")
        .children(heading("Rules and help"))
        .children(
            div().class("cards").children((
                card("How to play", (steps, p().children(help::RULES))),
                card("Variants", variants),
            )),
        )
        .children(div().class("cards topics").children(each(help::topics(), topic)))
        .children(
            div().class("cards").children((card("On the board", key_to_marks()), card("Good to know", keys))),
        )
        .into()
}

fn card(title: &'static str, contents: impl Into<View>) -> View {
    section().class("card stack").children((h2().children(title), contents.into())).into()
}

fn scene(game: &Game, reader: Player) -> Scene {
    let initials = dots_app::play::names::YOU_AND_COMPUTER.map(|name| name[..1].into());
    Scene { initials, ..Scene::of(game, reader) }
}

fn step(game: &str, caption: &'static str) -> View {
    let game: Game = game.parse().expect("the games are legal");
    let last = game.lines().next_back().filter(|_| !game.position().is_over());
    let marks = vec![(last.into_iter().collect(), Mark::FRESH)];
    let picture = diagram(Scene { marks, ..scene(&game, Player::First) }, format!("The board after {game}"));
    figure().children((picture, p().children(caption))).into()
}

fn topic(Topic { title, text, game, good, risky }: Topic) -> View {
    let position = game.position();
    let scene = Scene {
        marks: vec![(risky, Mark::HANDOVER), (good.into_iter().collect(), Mark::HINT)],
        shades: position
            .chains()
            .filter(|chain| chain.length() > 1)
            .map(|chain| (chain.boxes, "taught"))
            .collect(),
        // Who drew which line is beside the point here.
        drawn_by: [LineSet::EMPTY; 2],
        ..scene(&game, position.to_move())
    };
    let picture = div().class("picture").children(diagram(scene, format!("The board after {game}")));
    card(title, (picture, p().children(text)))
}

fn key_to_marks() -> View {
    let entries = [
        (Mark::FRESH, "The last lines that your opponent drew"),
        (Mark::HINT, "The hint"),
        (Mark::HANDOVER, "A line that would hand over a box"),
        (Mark::ALLOWED, "A line that the throw allows"),
    ];
    let line: Line = "b3".parse().expect("it is a line");
    let rows = each(entries, |(mark, meaning)| {
        let game = if mark == Mark::FRESH { "1x1 b3" } else { "1x1" }.parse().expect("the games are legal");
        let sample = diagram(
            Scene { marks: vec![(line.into(), mark)], ..scene(&game, Player::Second) },
            mark.spoken.into(),
        );
        li().children((span().class("sample").children(sample), meaning))
    });
    ul().class("key").children(rows).into()
}
