//! Icons, buttons, choices and dialogs. `styles/controls.css` gives them their looks.

use std::ops::RangeInclusive;

use sycamore::web::tags::{HtmlButton, HtmlH1};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlDialogElement, HtmlInputElement, MouseEvent};

use crate::ui::prelude::*;

/// The path of a line drawing, 24 by 24.
#[derive(Clone, Copy, PartialEq)]
pub struct Icon(pub &'static str);

impl Icon {
    pub const BACK: Self = Self("M15 5l-7 7 7 7");
    pub const BIN: Self = Self("M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13");
    pub const BOARD: Self = Self("M6 6h12v12H6zM5 5h2v2H5zM17 5h2v2h-2zM5 17h2v2H5zM17 17h2v2h-2z");
    pub const BOOK: Self = Self("M12 7c-2-2-5-2-9-2v13c4 0 7 0 9 2 2-2 5-2 9-2V5c-4 0-7 0-9 2v13");
    pub const CLOSE: Self = Self("M6 6l12 12M18 6L6 18");
    pub const COPY: Self = Self("M9 9h11v11H9zM5 15H4V4h11v1");
    pub const DOWNLOAD: Self = Self("M12 4v11M7 11l5 5 5-5M5 20h14");
    pub const FIRST: Self = Self("M18 5l-7 7 7 7M6 5v14");
    pub const FOLDER: Self = Self("M3 5h6l2 3h10v11H3z");
    pub const FORWARD: Self = Self("M9 5l7 7-7 7");
    pub const GRAPH: Self = Self("M4 4v16h16M8 14l4-5 3 3 5-6");
    pub const HELP: Self =
        Self("M12 3a9 9 0 100 18 9 9 0 000-18M9.4 9.5a2.6 2.6 0 114 2.2c-.9.6-1.4 1-1.4 1.8m0 3.2v.1");
    pub const HINT: Self = Self("M9 17v-2.3a6 6 0 116 0V17zM10 21h4");
    pub const LAST: Self = Self("M6 5l7 7-7 7M18 5v14");
    pub const LINK: Self = Self("M9 15l6-6M11 6l1-1a5 5 0 017 7l-1 1M13 18l-1 1a5 5 0 01-7-7l1-1");
    pub const LIST: Self = Self("M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5");
    pub const LOCK: Self = Self("M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 017 0v3");
    pub const MENU: Self = Self("M4 7h16M4 12h16M4 17h16");
    pub const MINUS: Self = Self("M5 12h14");
    pub const MISTAKE_BEFORE: Self =
        Self("M9 7l-5 5 5 5M13.5 9a3.2 3.2 0 115 2.7c-1.1.7-1.7 1.2-1.7 2.3m0 3.5v.1");
    pub const NEW: Self = Self("M20 12a8 8 0 11-2.6-5.9L20 8.5M20 3.5v5h-5");
    pub const NEXT_MISTAKE: Self =
        Self("M15 7l5 5-5 5M4 9a3.2 3.2 0 115 2.7c-1.1.7-1.7 1.2-1.7 2.3m0 3.5v.1");
    pub const PENCIL: Self = Self("M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4");
    pub const PLUS: Self = Self("M5 12h14M12 5v14");
    pub const PRINT: Self = Self("M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z");
    pub const SEARCH: Self = Self("M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13m5 11.5l5 5");
    pub const SLIDERS: Self = Self(
        "M4 7h8m5 0h3M4 17h3m5 0h8M14.5 4.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5m-5 10a2.5 2.5 0 100 5 2.5 2.5 0 000-5",
    );
    pub const STAR: Self = Self("M12 3l2.7 6 6.3.6-4.8 4.3 1.5 6.4L12 17l-5.7 3.3 1.5-6.4L3 9.6 9.3 9z");
    pub const START: Self = Self("M7 4.5v15L19.5 12z");
    pub const TARGET: Self = Self("M12 3a9 9 0 100 18 9 9 0 000-18m0 5.5a3.5 3.5 0 100 7 3.5 3.5 0 000-7");
    pub const TICK: Self = Self("M5 12.5l4.5 5L19 7");
    pub const TROPHY: Self =
        Self("M7 4h10v6a5 5 0 01-10 0zM7 6H3.5c0 3.5 1 5.5 4 6M17 6h3.5c0 3.5-1 5.5-4 6M12 15v5M8 20h8");
    pub const UNDO: Self = Self("M9 4L4 9l5 5M4 9h10.5a5.5 5.5 0 010 11H10");
}

pub fn icon(Icon(outline): Icon) -> View {
    svg().class("icon").viewBox("0 0 24 24").attr("aria-hidden", "true").children(path().d(outline)).into()
}

/// A screen's heading, which gets the keys when the screen opens.
pub fn heading(title: &'static str) -> HtmlH1 {
    h1().attr("tabindex", "-1").children(title)
}

/// A button with an icon and a name.
pub fn action(picture: Icon, name: &'static str, act: impl Fn() + 'static) -> HtmlButton {
    let contents = (icon(picture), span().children(name));
    button().r#type("button").class("button").children(contents).on(events::click, move |_| act())
}

/// The value of `aria-disabled`. Unlike a disabled button, one so marked keeps the keys and can say why it refuses.
pub fn unless(enabled: impl Fn() -> bool + 'static) -> impl Fn() -> Option<&'static str> {
    move || (!enabled()).then_some("true")
}

/// One of a few values, each with its name.
pub fn choices<T: Copy + PartialEq + 'static>(
    title: &'static str,
    options: impl IntoIterator<Item = (T, String)>,
    chosen: impl Fn() -> T + Copy + 'static,
    choose: impl Fn(T) + Copy + 'static,
) -> View {
    let options = each(options, |(value, name)| {
        let radio = input().r#type("radio").name(title).prop("checked", move || chosen() == value);
        label().children((radio.on(events::change, move |_| choose(value)), name))
    });
    fieldset().children((legend().children(title), div().class("choices").children(options))).into()
}

/// A number between a minus and a plus.
pub fn stepper(
    title: &'static str,
    range: RangeInclusive<u8>,
    number: impl Fn() -> u8 + Copy + 'static,
    set: impl Fn(u8) + Copy + 'static,
) -> View {
    let step = |word, picture, by: i8| {
        let range = range.clone();
        let next = create_memo(move || number().checked_add_signed(by).filter(|next| range.contains(next)));
        button()
            .r#type("button")
            .attr("aria-label", format!("{word} {}", title.to_lowercase()))
            .attr("aria-disabled", unless(move || next.get().is_some()))
            .on(events::click, move |_| next.get().into_iter().for_each(set))
            .children(icon(picture))
    };
    let shown = span().attr("aria-live", "polite").children(showing(number, |number| number));
    let row = (step("Fewer", Icon::MINUS, -1), shown, step("More", Icon::PLUS, 1));
    fieldset().children((legend().children(title), div().class("stepper").children(row))).into()
}

/// A box to tick, with what stands beside it.
pub fn tick(
    name: impl Into<View>,
    ticked: impl Fn() -> bool + Copy + 'static,
    set: impl Fn(bool) + 'static,
) -> View {
    let field =
        input().r#type("checkbox").prop("checked", ticked).on(events::change, move |_| set(!ticked()));
    label().class("tick").children((field, name.into())).into()
}

/// A group of controls. It is a form so that its radio buttons stay apart from those of another.
pub fn panel(contents: impl Into<View>) -> View {
    let group = form().class("stack").attr("autocomplete", "off").children(contents);
    group.on(events::submit, |event: web_sys::SubmitEvent| event.prevent_default()).into()
}

/// A dialog that is shown while `open` holds. Escape, its button and a tap beside it close it.
pub fn modal(title: &'static str, open: Signal<bool>, contents: impl Fn() -> View + 'static) -> View {
    let node = create_node_ref();
    let close = button().class("button round").attr("aria-label", "Close").children(icon(Icon::CLOSE));
    let head = (h2().children(title), close.on(events::click, move |_| open.set(false)));
    let body = (div().class("dialog-head").children(head), when(move || open.get(), contents));
    let view = dialog()
        .r#ref(node)
        .attr("aria-label", title)
        .on(events::close, move |_: Event| open.set(false))
        .on(events::click, move |event: MouseEvent| {
            if event.target() == event.current_target() {
                open.set(false);
            }
        })
        .children(div().class("stack").children(body));
    create_effect(move || {
        let element: HtmlDialogElement = node.get().unchecked_into();
        if open.get() { drop(element.show_modal()) } else { element.close() }
    });
    view.into()
}

/// Passes on what has been typed into a field, and leaves in the field what `keep` makes of it.
pub fn typed(event: &Event, keep: impl FnOnce(&str) -> String) {
    let Some(field) = event.target().map(JsCast::unchecked_into::<HtmlInputElement>) else { return };
    let kept = keep(&field.value());
    if kept != field.value() {
        field.set_value(&kept);
    }
}
