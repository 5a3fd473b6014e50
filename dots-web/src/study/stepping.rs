//! Stepping through a game: the buttons, the keys and the list of lines.

use dots_app::play::Side;
use dots_engine::Line;
use dots_web::ui::board::side_name;
use dots_web::ui::controls::{Icon, icon, unless};
use dots_web::ui::host::listen;
use dots_web::ui::prelude::*;
use sycamore::web::tags::HtmlButton;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent};

/// A button, with the keys that do the same.
#[derive(Clone, Copy)]
pub struct StepButton<T> {
    pub action: T,
    pub icon: Icon,
    pub name: &'static str,
    pub keys: &'static [&'static str],
}

impl<T> StepButton<T> {
    /// The steps to the start, one back, one on and to the end. The letters also work while the board has the keys.
    pub fn usual([start, back, forward, end]: [T; 4]) -> [Self; 4] {
        [
            Self { action: start, icon: Icon::FIRST, name: "To the start", keys: &["Home"] },
            Self { action: back, icon: Icon::BACK, name: "One line back", keys: &["ArrowLeft", "j"] },
            Self { action: forward, icon: Icon::FORWARD, name: "One line on", keys: &["ArrowRight", "k"] },
            Self { action: end, icon: Icon::LAST, name: "To the end", keys: &["End"] },
        ]
    }
}

/// A row of buttons, whose keys work for as long as it is shown.
pub fn buttons<T: Copy + 'static>(
    steps: Vec<StepButton<T>>,
    can: impl Fn(T) -> bool + Copy + 'static,
    act: impl Fn(T) + Copy + 'static,
) -> View {
    let row = each(steps.clone(), |StepButton { action, icon: picture, name, keys }| {
        button()
            .class("button")
            .attr("aria-label", name)
            .attr("title", name)
            .attr("aria-keyshortcuts", keys.join(" "))
            .attr("aria-disabled", unless(move || can(action)))
            .on(events::click, move |_| act(action))
            .children(icon(picture))
    });
    listen(&document(), "keydown", move |event| {
        let event: &KeyboardEvent = event.unchecked_ref();
        let is_plain = !(event.alt_key() || event.ctrl_key() || event.meta_key() || is_for_a_field(event));
        if let Some(step) = steps.iter().find(|step| is_plain && step.keys.contains(&&*event.key())) {
            act(step.action);
        }
    });
    div().class("steps-row").attr("role", "group").attr("aria-label", "Steps").children(row).into()
}

/// Whether an event happened in a dialog, or in a field that has its own use for keys.
pub fn is_for_a_field(event: &Event) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|it| matches!(it.closest("dialog, input:not([type=checkbox])"), Ok(Some(_))))
}

/// A line in the list of a game. Only the one that is shown is a stop for Tab, as the keys step through the others.
pub fn listed_line(
    (number, line, side): (usize, Line, Side),
    is_shown: impl Fn() -> bool + 'static,
    show: impl Fn() + 'static,
) -> HtmlButton {
    let is_shown = create_selector(is_shown);
    button()
        .class("move")
        .attr("data-side", side_name(side))
        .attr("aria-current", move || is_shown.get().then_some("step"))
        .attr("tabindex", move || if is_shown.get() { "0" } else { "-1" })
        .on(events::click, move |_| show())
        .children((span().class("number").children(format!("{number} ")), line.to_string()))
}
