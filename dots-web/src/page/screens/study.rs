//! The place of a study screen, which the program in `src/study` fills.

use dots_web::fragment::Fragment;
use dots_web::on_board::OnBoard;
use dots_web::ui::prelude::*;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::Node;

use crate::session::Session;

#[wasm_bindgen(raw_module = "./study.js")]
extern "C" {
    fn show(place: &Node, fragment: &str, on_board: &str);
    fn hide();
}

pub fn view(fragment: &Fragment) -> View {
    let on_board = Session::get().with(|game| OnBoard::from(game));
    let on_board = serde_json::to_string(&on_board).expect("it has only text for keys");
    let place = create_node_ref();
    let view = div().class("study").r#ref(place).into();
    show(&place.get(), &fragment.to_string(), &on_board);
    on_cleanup(hide);
    view
}
