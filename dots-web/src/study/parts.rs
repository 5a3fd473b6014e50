//! Small parts that several screens use.

use dots_app::text::printable;
use dots_web::fragment::Fragment;
use dots_web::ui::controls::{Icon, heading, icon};
use dots_web::ui::host;
use dots_web::ui::prelude::*;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sycamore::web::tags::{HtmlA, HtmlSection};

/// Text that follows a value.
pub fn words(text: impl FnMut() -> String + 'static) -> View {
    showing(text, |text| sentence(&text))
}

/// Text in which no score is broken at its dash.
pub fn sentence(text: &str) -> View {
    let (mut parts, mut plain) = (Vec::<View>::new(), String::new());
    for word in text.split_inclusive(' ') {
        if word.contains('–') {
            parts.push(
                (std::mem::take(&mut plain), span().class("score").children(word.trim_end().to_owned()))
                    .into(),
            );
            plain += &word[word.trim_end().len()..];
        } else {
            plain += word;
        }
    }
    (parts, plain).into()
}

/// A card with a heading.
pub fn card(title: &'static str, contents: impl Into<View>) -> HtmlSection {
    section().class("card stack").children((h2().children(title), contents.into()))
}

/// A link that looks like a button.
pub fn link(picture: Icon, name: &'static str, target: impl Fn() -> String + 'static) -> HtmlA {
    a().class("button").attr("href", target).children((icon(picture), span().children(name)))
}

/// Text as an address that holds it, for a download or a picture.
pub fn data_address(media_type: &str, text: &str) -> String {
    format!("data:{media_type};charset=utf-8,{}", utf8_percent_encode(text, NON_ALPHANUMERIC))
}

/// Goes to another screen, as a link does.
pub fn go_to(target: &Fragment) {
    let _ = window().location().set_hash(&target.to_string());
}

/// Keeps the address at what the screen shows.
pub fn keep_address(address: impl FnMut() -> Fragment + 'static) {
    let address = create_selector(address);
    create_effect(move || address.with(host::replace_fragment));
}

/// A sentence on what could not be opened. The cause may quote the user's text.
pub fn refusal(what: &str, cause: &str) -> String {
    format!("{what}: {}.", printable(cause).trim_end_matches('.'))
}

/// A screen with nothing to show but why, and where to go on.
pub fn empty_screen(title: &'static str, picture: Icon, why: String, way_on: impl Into<View>) -> View {
    div().class("screen").children((heading(title), empty_card(picture, why, way_on))).into()
}

pub fn empty_card(picture: Icon, why: String, way_on: impl Into<View>) -> View {
    div().class("card empty").children((icon(picture), p().children(why), way_on.into())).into()
}

/// What each mark on the board means: its class, its text, and its meaning.
pub fn key_to_marks(entries: &[(&'static str, &'static str, &'static str)]) -> View {
    let entry = |&(class, sample, meaning): &(&'static str, &'static str, &'static str)| {
        let sample = span().class(format!("mark {class}")).attr("aria-hidden", "true").children(sample);
        li().children((sample, meaning))
    };
    ul().class("marks").children(each(entries, entry)).into()
}

/// How many of some things are done, as a bar for the eye alone.
pub fn meter(share: impl Fn() -> f64 + 'static) -> View {
    let style = move || format!("--share: {}%", (100.0 * share()).round() as u32);
    span().class("meter").attr("style", style).into()
}

/// One of our own names, such as a level's, with a capital.
pub fn capitalised(name: &str) -> String {
    name[..1].to_ascii_uppercase() + &name[1..]
}
