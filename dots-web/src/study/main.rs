//! The study screens. They are a program of their own, which `static/assets/study.js` loads when one is opened.

mod analysis;
mod chains;
mod course;
mod desk;
mod driver;
mod exercise;
mod games;
mod parts;
mod puzzles;
mod review;
mod stepping;

use dots_web::fragment::Fragment;
use dots_web::on_board::OnBoard;
use dots_web::ui::host;
use dots_web::ui::notices::Notices;
use dots_web::ui::prelude::*;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::Element;

thread_local! {
    /// Holds the screen that is shown, with its listeners, timers and workers.
    static ROOT: RootHandle = create_root(|| {});
}

/// The screen that the fragment names.
fn screen(fragment: &Fragment, on_board: OnBoard) -> View {
    match ["course", "puzzles", "position", "review"].into_iter().find(|key| fragment.get(key).is_some()) {
        Some("course") => course::view(fragment),
        Some("puzzles") => puzzles::view(fragment),
        Some("position") => analysis::view(fragment),
        Some("review") => review::view(fragment, on_board),
        _ => games::view(),
    }
}

/// Shows a screen in an empty element. `on_board` is an [`OnBoard`] as JSON.
#[wasm_bindgen]
pub fn show(place: &Element, fragment: &str, on_board: &str) {
    let on_board = serde_json::from_str(on_board).expect("the page is of the same build");
    let view = || {
        Notices::provide();
        (Notices::get().view(), screen(&Fragment::parse(fragment), on_board)).into()
    };
    ROOT.with(|root| root.run_in(|| sycamore::web::render_in_scope(view, place)));
    host::focus("main h1");
}

/// Ends all that the screen has begun.
#[wasm_bindgen]
pub fn hide() {
    ROOT.with(RootHandle::dispose);
}

fn main() {
    host::log_panics();
}
