//! The record against the computer.

use dots_app::play::Variant;
use dots_app::record::{FinalScore, Record, Tally};
use dots_engine::Size;
use dots_solver::bots::Level;

use crate::settings::level_name;
use dots_web::ui::controls::heading;
use dots_web::ui::controls::{Icon, icon, modal};
use dots_web::ui::host::storage::RECORD;
use dots_web::ui::host::{self, listen};
use dots_web::ui::prelude::*;

pub fn view() -> View {
    let (record, is_asking) = (create_signal(RECORD.read()), create_signal(false));
    listen(&window(), "storage", move |_| record.set(RECORD.read()));
    let contents = showing(
        move || record.get_clone(),
        move |record| match record {
            Ok(record) if record.is_empty() => nothing(Record::NO_GAMES.into()),
            Ok(record) => results(&record, is_asking),
            Err(cause) => nothing(cause),
        },
    );
    let clear = move |_| {
        is_asking.set(false);
        record.set(RECORD.change(|record| *record = Record::default()).and_then(|()| RECORD.read()));
        host::focus("main h1");
    };
    let question = modal("Clear the record?", is_asking, move || {
        let keep =
            button().class("button").children("Keep it").on(events::click, move |_| is_asking.set(false));
        let clear = button().class("button main").children("Clear it").on(events::click, clear);
        let warning = p().children("All results and kept games in this browser will be gone for good.");
        (warning, div().class("pair").children((keep, clear))).into()
    });
    div().class("screen").children((heading("Record"), contents, question)).into()
}

fn nothing(why: String) -> View {
    div().class("card empty").children((icon(Icon::TROPHY), p().children(why))).into()
}

fn results(record: &Record, is_asking: Signal<bool>) -> View {
    let total = |name, count: fn(&Tally) -> u32| {
        let sum = record.results().iter().map(count).fold(0, u32::saturating_add);
        p().class("card").children((span().children(sum), name))
    };
    let totals =
        (total(" won", |it| it.wins), total(" drawn", |it| it.draws), total(" lost", |it| it.losses));
    let head =
        each(["Game", "Won", "Drawn", "Lost", "Widest win"], |name| th().attr("scope", "col").children(name));
    let rows = (thead().children(tr().children(head)), tbody().children(each(record.results(), tally)));
    let by_kind = section().class("card stack").children((h2().children("Results"), table().children(rows)));
    let last = ul().class("games").children(each(record.recent(), game));
    let last = section().class("card stack").children((h2().children("Last games"), last));
    let clear =
        button().class("button").children("Clear the record").on(events::click, move |_| is_asking.set(true));
    let note = p().class("faint").children("It is kept in this browser alone.");
    (
        div().class("totals").children(totals),
        div().class("cards").children((by_kind, last)),
        div().class("row").children((clear, note)),
    )
        .into()
}

fn kind(level: Level, size: Size, variants: &[Variant]) -> View {
    (format!("{} {size} ", level_name(level)), span().class("faint").children(Variant::list(variants))).into()
}

fn tally(tally: &Tally) -> View {
    let name = th().attr("scope", "row").children(kind(tally.level, tally.size, &tally.variants));
    let counts = each([tally.wins, tally.draws, tally.losses], |count| td().children(count));
    tr().children((name, counts, td().children(tally.widest()))).into()
}

fn game(score: &FinalScore) -> View {
    let outcome = span().class(format!("outcome {}", score.verb())).children(score.verb());
    let name = span().class("kind").children(kind(score.level, score.size, &score.variants));
    li().children((outcome, name, format!("{}–{}", score.you, score.computer))).into()
}
