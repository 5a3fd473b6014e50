//! What the browser offers: events, timers, chance, storage, the worker and the offline copy.

pub mod offline;
pub mod searcher;
pub mod storage;

use std::time::Duration;

use crate::fragment::Fragment;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use web_sys::{Event, EventTarget, HtmlElement};

use crate::ui::prelude::*;

/// Has a panic's message shown in the browser's console.
pub fn log_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}

/// Handles an event of something that is not in a view, for as long as the present scope lives.
pub fn listen(target: &EventTarget, event: &'static str, handle: impl Fn(&Event) + 'static) {
    let scope = use_current_scope();
    let listener = EventListener::new(target, event, move |event| scope.run_in(|| handle(event)));
    on_cleanup(move || drop(listener));
}

/// Calls `act` after a while, unless the timeout has been dropped by then.
pub fn after(wait: Duration, act: impl FnOnce() + 'static) -> Timeout {
    let scope = use_global_scope();
    Timeout::new(wait.as_millis() as u32, move || scope.run_in(act))
}

/// The time since the page was opened.
pub fn now() -> Duration {
    Duration::from_millis(window().performance().map_or(0.0, |clock| clock.now()) as u64)
}

/// What follows the `#` of the address.
pub fn fragment() -> Fragment {
    Fragment::parse(&window().location().hash().unwrap_or_default())
}

/// Changes the address in place, with no step for Back and no change of screen.
pub fn replace_fragment(fragment: &Fragment) {
    // Safari refuses after a hundred changes in a few seconds. The next change then sets it right.
    let _ = window()
        .history()
        .and_then(|it| it.replace_state_with_url(&JsValue::NULL, "", Some(&fragment.to_string())));
}

/// A seed from the browser's cryptographic generator.
pub fn seed() -> [u8; 32] {
    let mut seed = [0; 32];
    let filled = window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut seed));
    filled.expect("every browser with WebAssembly has a generator");
    seed
}

/// Whether a media query holds.
pub fn media(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|answer| answer.matches())
}

/// Gives the keys to the first element that a selector finds.
pub fn focus(selector: &str) {
    if let Ok(Some(element)) = document().query_selector(selector) {
        // The elements of a drawing have the same method.
        let _ = element.unchecked_into::<HtmlElement>().focus();
    }
}

/// Puts text on the clipboard, and tells `done` whether that was allowed.
pub fn copy(text: &str, done: Signal<Option<bool>>) {
    let clipboard = window().navigator().clipboard();
    if clipboard.is_undefined() {
        return done.set(Some(false));
    }
    let tell = |worked| {
        Closure::once(move |_: JsValue| {
            if done.is_alive() {
                done.set(Some(worked));
            }
        })
    };
    let (copied, refused) = (tell(true), tell(false));
    let _ = clipboard.write_text(text).then2(&copied, &refused);
    copied.forget();
    refused.forget();
}
