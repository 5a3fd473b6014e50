//! The page. `shell.rs` lists its screens, and `session.rs` runs the game.

mod play;
mod screens;
mod session;
mod settings;
mod shell;

use dots_web::ui::host;
use dots_web::ui::prelude::document;

fn main() {
    host::log_panics();
    sycamore::render(shell::view);
    if let Some(splash) = document().get_element_by_id("splash") {
        splash.remove();
    }
}
