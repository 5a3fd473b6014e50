//! The last games against the computer, to review again, export or clear.

use dots_app::play::{Side, Variant};
use dots_app::record::{KeptGame, Record};
use dots_app::text::counted;
use dots_engine::Player;
use dots_web::study_links::Studied;
use dots_web::ui::board::side_name;
use dots_web::ui::controls::{Icon, action, heading, modal};
use dots_web::ui::host::storage::RECORD;
use dots_web::ui::host::{self, listen};
use dots_web::ui::prelude::*;

use crate::parts::{capitalised, data_address, empty_card, link};

pub fn view() -> View {
    let (record, is_asking) = (create_signal(RECORD.read()), create_signal(false));
    listen(&window(), "storage", move |_| record.set(RECORD.read()));
    let nothing = |why| empty_card(Icon::LIST, why, link(Icon::START, "Play a game", || "#play".into()));
    let contents = showing(
        move || record.get_clone(),
        move |record| match record {
            Ok(record) if record.games().is_empty() => nothing(Record::NONE_KEPT.into()),
            Ok(record) => list(&record, is_asking),
            Err(cause) => nothing(cause),
        },
    );
    let clear = move |_| {
        is_asking.set(false);
        record.set(RECORD.change(Record::clear_games).and_then(|()| RECORD.read()));
        host::focus("main h1");
    };
    let question = modal("Clear the games?", is_asking, move || {
        let keep =
            button().class("button").children("Keep them").on(events::click, move |_| is_asking.set(false));
        let clear = button().class("button main").children("Clear them").on(events::click, clear);
        let warning = p().children("The games will be gone for good. Your record of wins and losses stays.");
        (warning, div().class("pair").children((keep, clear))).into()
    });
    div().class("screen").children((heading("Your games"), contents, question)).into()
}

fn list(record: &Record, is_asking: Signal<bool>) -> View {
    let count = counted(record.games().len(), "game", "games");
    let note =
        p().children(format!("{count}, the newest first. This browser keeps the last {}.", Record::KEPT));
    let file = data_address("application/jsonl", &record.export());
    let buttons = (
        link(Icon::DOWNLOAD, "Export", move || file.clone()).attr("download", Record::EXPORT_NAME),
        action(Icon::BIN, "Clear", move || is_asking.set(true)),
    );
    let lead = div().class("lead").children((note, div().class("row").children(buttons)));
    (lead, ul().class("kept").children(each(record.games(), |kept| li().children(entry(kept))))).into()
}

fn entry(kept: &KeptGame) -> View {
    let score = kept.final_score();
    let facts = [
        format!("{} {}", capitalised(score.level.name()), score.size),
        Variant::list(&score.variants),
        if kept.given.is_some() {
            "from a position"
        } else if kept.you == Player::First {
            "you began"
        } else {
            ""
        }
        .into(),
    ];
    let facts: Vec<_> = facts.into_iter().filter(|fact| !fact.is_empty()).collect();
    let result = format!("{} {}–{} ", capitalised(score.verb()), score.you, score.computer);
    let text = (
        span().class(format!("result {}", score.verb())).children(result),
        span().class("faint").children(facts.join(" · ")),
    );
    let way = span().class("way").children(if kept.can_be_reviewed() { " Review" } else { " Replay" });
    a().class("card")
        .href(Studied::from(kept).review_link().to_string())
        .children((thumbnail(kept), span().class("about").children(text), way))
        .into()
}

/// Who won which box. Two hundred whole boards would be slow to build.
fn thumbnail(kept: &KeptGame) -> View {
    let position = kept.game.position();
    let size = position.size();
    let boxes_of = |side: Side| {
        let own =
            size.boxes().iter().filter(|&id| position.owner(id).map(|it| kept.side_of(it)) == Some(side));
        let spots = own.map(|id| format!("M{}.5 {}.5h0", id.col(), size.rows() - 1 - id.row()));
        path().attr("data-side", side_name(side)).d(spots.collect::<String>())
    };
    let drawing = svg().viewBox(format!("0 0 {} {}", size.cols(), size.rows())).attr("aria-hidden", "true");
    drawing.children(each(Side::BOTH, boxes_of)).into()
}
