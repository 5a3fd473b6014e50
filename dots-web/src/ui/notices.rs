//! What the page says outside its screens: notices of what has gone wrong, and words for screen readers.

use std::rc::Rc;

use crate::ui::controls::{Icon, icon};
use crate::ui::prelude::*;

/// A button's label, and what it does.
type Remedy = (&'static str, Rc<dyn Fn()>);

#[derive(Clone)]
struct Notice {
    text: String,
    remedy: Option<Remedy>,
    closed: bool,
}

/// The notices of the page. One that has been closed does not come again, unless it was withdrawn in between.
#[derive(Clone, Copy)]
pub struct Notices(Signal<Vec<Notice>>);

/// The game and the study screens each have notices of their own, and may come upon the same fault.
fn is_on_the_page(text: &str) -> bool {
    let Ok(shown) = document().query_selector_all(".notices p") else { return false };
    (0..shown.length()).any(|at| shown.get(at).and_then(|it| it.text_content()).as_deref() == Some(text))
}

impl Notices {
    pub fn provide() {
        provide_context(Self(create_signal(Vec::new())));
    }

    pub fn get() -> Self {
        use_context()
    }

    pub fn post(self, text: impl Into<String>) {
        self.add(Notice { text: text.into(), remedy: None, closed: false });
    }

    /// Posts a notice with a button that sets the matter right.
    pub fn post_with_remedy(self, text: String, button: &'static str, act: impl Fn() + 'static) {
        self.add(Notice { text, remedy: Some((button, Rc::new(act))), closed: false });
    }

    pub fn withdraw(self, text: &str) {
        if self.has(text) {
            self.0.update(|notices| notices.retain(|notice| notice.text != text));
        }
    }

    fn add(self, notice: Notice) {
        if !self.has(&notice.text) && !is_on_the_page(&notice.text) {
            self.0.update(|notices| notices.push(notice));
        }
    }

    fn has(self, text: &str) -> bool {
        self.0.with_untracked(|notices| notices.iter().any(|notice| notice.text == text))
    }

    fn close(self, text: &str) {
        self.0.update(|notices| notices.iter_mut().for_each(|notice| notice.closed |= notice.text == text));
    }

    pub fn view(self) -> View {
        let open = move || each(self.0.get_clone().into_iter().filter(|it| !it.closed), |it| self.row(it));
        div().class("notices").attr("role", "alert").children(open).into()
    }

    fn row(self, Notice { text, remedy, .. }: Notice) -> View {
        let remedy = each(remedy, |(name, act)| {
            let text = text.clone();
            button().class("button").children(name).on(events::click, move |_| {
                let (text, act) = (text.clone(), act.clone());
                self.withdraw(&text);
                use_global_scope().run_in(|| act());
            })
        });
        let sentence = p().children(text.clone());
        let close = button().class("button round").attr("aria-label", "Close").children(icon(Icon::CLOSE));
        let close = close.on(events::click, move |_| self.close(&text));
        div().class("notice").children((sentence, remedy, close)).into()
    }
}

/// Where [`announce`] writes. The page has one.
pub fn log() -> View {
    div().id("log").class("spoken").attr("role", "log").attr("aria-live", "polite").into()
}

/// Has a screen reader say something, after whatever it is still saying.
pub fn announce(words: &str) {
    const KEPT: u32 = 12;
    let (Some(log), Ok(row)) = (document().get_element_by_id("log"), document().create_element("p")) else {
        return;
    };
    row.set_text_content(Some(words));
    let _ = log.append_child(&row);
    if let Some(oldest) = log.first_element_child().filter(|_| log.child_element_count() > KEPT) {
        oldest.remove();
    }
}
