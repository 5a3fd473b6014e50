//! Setting up a position by tapping.

use dots_app::help;
use dots_app::study::Editor;
use dots_engine::notation::Reading;
use dots_engine::{BoxId, Game, Player, Rules, Size};
use dots_web::geometry::place;
use dots_web::study_links::Seats;
use dots_web::ui::board::Scene;
use dots_web::ui::controls::{Icon, action, choices, heading, panel, stepper, tick};
use dots_web::ui::prelude::*;

use super::AnalysisScreen;
use crate::desk::{self, Desk};

const HOW: &str =
    "Tap between two dots to draw a line or to rub it out. Tap a closed box to give it to the other player.";

pub fn view(analysis: AnalysisScreen) -> View {
    let editor = create_signal(Editor::new(analysis.board.with(|board| *board.position())));
    let game = move || Game::from(editor.with(|editor| *editor.position()));
    let seats = Seats { voice: Default::default(), blue: Player::First };
    let scene = create_selector(move || desk::scene(&game(), &seats));
    let done = move || analysis.replace(&Reading::from(game()).into()).expect("the position has no dice");
    let buttons = (
        action(Icon::CLOSE, "Cancel", move || analysis.edit(false)),
        action(Icon::BIN, "Clear", move || editor.update(Editor::clear)),
        action(Icon::TICK, "Analyse", done).class("button main"),
    );
    Desk {
        class: "editor",
        head: heading("Set up a position").into(),
        players: desk::players(scene, |_| String::new()),
        stage: desk::stage(scene, move |line| editor.update(|it| it.tap_line(line)), owners(editor, scene)),
        main: (div().class("tools").children(buttons), p().class("faint").children(HOW), settings(editor))
            .into(),
        more: View::new(),
    }
    .into()
}

/// A button over each closed box.
fn owners(editor: Signal<Editor>, scene: ReadSignal<Scene>) -> View {
    let over = move |id: BoxId, size| {
        let [x, y] = place(id.point(), size);
        let name = move || match scene.with(|scene| scene.position.owner(id)) {
            Some(owner) => format!("Box {id}: {owner}. Give it to the other player."),
            None => format!("Box {id}: nobody's. Give it to a player."),
        };
        button()
            .attr("style", format!("--x: {x}; --y: {y}"))
            .attr("aria-label", name)
            .on(events::click, move |_| editor.update(|it| it.tap_box(id)))
    };
    let closed = move || scene.with(|scene| (scene.position.closed_boxes(), scene.position.size()));
    let buttons = showing(closed, move |(boxes, size)| each(boxes.in_reading_order(), |id| over(id, size)));
    div().class("owners").children(buttons).into()
}

fn settings(editor: Signal<Editor>) -> View {
    let position = move || editor.with(|editor| *editor.position());
    let (size, rules) = (move || position().size(), move || position().rules());
    let resize = move |cols, rows| {
        Size::new(cols, rows).into_iter().for_each(|to| editor.update(|it| it.set_size(to)));
    };
    let set_rules = move |rules| editor.update(|it| it.set_rules(rules));
    let movers = Player::BOTH.map(|player| (player, player.to_string()));
    let sides = (
        stepper(
            "Columns",
            1..=Size::MAX_SIDE,
            move || size().cols(),
            move |cols| resize(cols, size().rows()),
        ),
        stepper("Rows", 1..=Size::MAX_SIDE, move || size().rows(), move |rows| resize(size().cols(), rows)),
    );
    let controls = panel((
        choices(
            "To move",
            movers,
            move || position().to_move(),
            move |to| editor.update(|it| it.set_mover(to)),
        ),
        div().class("pair").children(sides),
        tick(
            help::EXTRA_TURN.label,
            move || rules().extra_turn,
            move |extra_turn| set_rules(Rules { extra_turn, ..rules() }),
        ),
        tick(
            help::OUTER_EDGE.label,
            move || rules().frame,
            move |frame| set_rules(Rules { frame, ..rules() }),
        ),
    ));
    div().class("card").children(controls).into()
}
