//! Sharing the position as a link, as text or as a picture.

use dots_app::study::AnalysisBoard;
use dots_web::ui::controls::{Icon, action, modal, tick};
use dots_web::ui::host;
use dots_web::ui::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, Event, HtmlCanvasElement, HtmlImageElement};

use super::AnalysisScreen;
use crate::parts::{data_address, link, words};

/// How many pixels of a PNG stand for one of the drawing, so that it is sharp on a phone.
const SHARPNESS: u32 = 3;

pub fn view(analysis: AnalysisScreen, is_shown: Signal<bool>) -> View {
    modal("Share", is_shown, move || {
        let address = window().location().href().unwrap_or_default();
        let page = address.split('#').next().unwrap_or_default();
        let link = copyable("Link", "Copy the link", format!("{page}{}", analysis.link()));
        let text =
            copyable("Position text", "Copy the text", analysis.board.with(AnalysisBoard::game).to_string());
        (link, text, picture(analysis)).into()
    })
}

fn copyable(caption: &'static str, button: &'static str, text: String) -> View {
    let copied = create_signal(None);
    let field = input().class("field").bool_attr("readonly", true).attr("value", text.clone());
    let copy = action(Icon::COPY, "Copy", move || host::copy(&text, copied)).attr("aria-label", button);
    let outcome = move || match copied.get() {
        Some(true) => "Copied.".into(),
        Some(false) => "The browser does not allow that. Copy it from the field.".into(),
        None => String::new(),
    };
    div()
        .class("copyable")
        .children((label().children((span().class("caption").children(caption), field)), copy))
        .children(p().class("faint").attr("role", "status").children(words(outcome)))
        .into()
}

fn picture(analysis: AnalysisScreen) -> View {
    let (with_values, png) = (create_signal(analysis.shows_values.get()), create_signal(String::new()));
    let drawing = create_selector(move || analysis.board.with(|board| board.picture(with_values.get())));
    let svg = move || drawing.with(|drawing| data_address("image/svg+xml", drawing));
    let loaded = move |event: Event| {
        png.set(event.target().and_then(|image| as_png(image.unchecked_ref())).unwrap_or_default());
    };
    let saving = (
        link(Icon::DOWNLOAD, "Save PNG", move || png.get_clone()).attr("download", "dots.png"),
        link(Icon::DOWNLOAD, "Save SVG", svg).attr("download", "dots.svg"),
    );
    (
        img().class("preview").alt("A picture of the position").attr("src", svg).on(events::load, loaded),
        tick("With values and chains", move || with_values.get(), move |on| with_values.set(on)),
        div().class("pair").children(saving),
    )
        .into()
}

fn as_png(image: &HtmlImageElement) -> Option<String> {
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    let [width, height] = [image.natural_width(), image.natural_height()].map(|pixels| pixels * SHARPNESS);
    canvas.set_width(width);
    canvas.set_height(height);
    let pen: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    pen.draw_image_with_html_image_element_and_dw_and_dh(image, 0.0, 0.0, width.into(), height.into())
        .ok()?;
    canvas.to_data_url().ok()
}
