//! Sheets to print, drawn by the same code as those of `dots sheet`.

use dots_app::drawing::{Paper, Sheet};
use dots_app::play::Settings;
use sycamore::web::tags;

use crate::session::Session;
use crate::settings::Chooser;
use dots_web::ui::controls::heading;
use dots_web::ui::controls::{Icon, action, choices, panel, tick, typed};
use dots_web::ui::host::{self, listen};
use dots_web::ui::prelude::*;

pub fn view() -> View {
    // The board begins as the game's. A change here leaves the game alone.
    let board = create_signal(Session::get().link().settings);
    let (grids, pages, paper) = (create_signal(4), create_signal(1), create_signal(local_paper()));
    let bare = create_signal(false);
    let sheet = create_selector(move || {
        let Settings { size, rules, dice, .. } = board.get();
        Sheet {
            paper: paper.get(),
            size,
            rules,
            dice,
            grids: grids.get(),
            pages: pages.get(),
            bare: bare.get(),
        }
    });

    let chooser = Chooser::new(*board, move |settings| board.set(settings));
    let counts = Sheet::GRIDS.map(|count| (count, count.to_string()));
    let papers = [(Paper::A4, "A4".into()), (Paper::Letter, "Letter".into())];
    let options = panel((
        choices("Grids on a page", counts, move || grids.get(), move |count| grids.set(count)),
        div().class("pair").children((
            page_count(pages),
            choices("Paper", papers, move || paper.get(), move |it| paper.set(it)),
        )),
        action(Icon::PRINT, "Print", || drop(window().print())).class("button main"),
        chooser.size(),
        chooser.variants(),
        tick("Rules, and places for names and scores", move || !bare.get(), move |on| bare.set(!on)),
    ));
    let both = (div().class("card").children(options), paper_pages(sheet));
    div()
        .class("screen print")
        .children((heading("Print sheets"), div().class("cards").children(both)))
        .into()
}

fn local_paper() -> Paper {
    let language = window().navigator().language().unwrap_or_default();
    if ["-US", "-CA", "-MX"].iter().any(|country| language.ends_with(country)) {
        Paper::Letter
    } else {
        Paper::A4
    }
}

fn page_count(pages: Signal<u16>) -> View {
    let keep = move |text: &str| {
        let count = text.parse::<f64>().map_or(1, |count| (count as u16).clamp(1, Sheet::MAX_PAGES));
        pages.set(count);
        // An empty field is on its way to another number.
        if text.is_empty() { String::new() } else { count.to_string() }
    };
    let field = input().class("field").r#type("number").attr("inputmode", "numeric").attr("value", "1");
    let field = field.attr("min", "1").attr("max", Sheet::MAX_PAGES.to_string());
    let field = field.on(events::input, move |event| typed(&event, keep));
    label().children((span().class("caption").children("Pages"), field)).into()
}

/// The first page as a preview. The others are drawn only when the browser is about to print.
fn paper_pages(sheet: ReadSignal<Sheet>) -> View {
    let (seed, printed) = (create_signal(host::seed()), create_signal(None));
    listen(&window(), "beforeprint", move |_| {
        batch(|| {
            // A second print gets fresh numbers.
            if printed.replace(Some(sheet.get())).is_some() {
                seed.set(host::seed());
            }
        });
    });
    let wanted = move || (sheet.get(), seed.get(), printed.get() == Some(sheet.get()));
    let pages = showing(wanted, |(sheet, seed, is_printing)| -> View {
        let canvases: Vec<_> = sheet.draw(seed).take(if is_printing { usize::MAX } else { 1 }).collect();
        let [width, height] = canvases[0].extent.map(|points| points.round() as u32);
        let size = tags::style().children(format!("@page {{ size: {width}pt {height}pt; margin: 0 }}"));
        // The drawing holds no text of the user's.
        (size, each(canvases, |canvas| div().class("paper").dangerously_set_inner_html(canvas.to_svg())))
            .into()
    });
    div().class("papers").attr("role", "img").attr("aria-label", "The first page").children(pages).into()
}
