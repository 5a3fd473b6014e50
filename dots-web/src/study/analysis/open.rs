//! Opening a game that is typed, pasted, picked as a file or dropped on the page.

use dots_engine::notation::{self, Format, Hints, ReadErrorKind};
use dots_web::ui::controls::{Icon, action, icon, modal, panel};
use dots_web::ui::host::listen;
use dots_web::ui::prelude::*;
use gloo_events::{EventListener, EventListenerOptions};
use sycamore::web::tags::{details, option, select, summary, textarea};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DragEvent, Event, File, FileReader, HtmlInputElement};

use super::AnalysisScreen;
use crate::parts::{refusal, words};
use crate::stepping::is_for_a_field;

/// More than the file of a match with ten thousand games.
const MOST_MIB: usize = 16;
/// Longer text is read, but not put in the field, which would be slow to show it.
const LONGEST_SHOWN: usize = 100_000;
const FORMATS: &str = "Position text, a diagram, a link to this site or to trmph, or a file of Little Golem, \
    KSquares, Dabble, Wilson's program, OpenSpiel or a match.";

/// The dialog, with the text and what the person has said about it.
#[derive(Clone, Copy)]
pub struct Opener {
    analysis: AnalysisScreen,
    is_shown: Signal<bool>,
    text: Signal<String>,
    file_name: Signal<Option<String>>,
    format: Signal<String>,
    size: Signal<String>,
    number: Signal<String>,
    complaint: Signal<String>,
    /// Whether the text can be read only with a format, a size or a game's number.
    needs_hints: Signal<bool>,
    scope: NodeHandle,
}

impl Opener {
    pub fn new(analysis: AnalysisScreen) -> Self {
        let blank = || create_signal(String::new());
        Self {
            analysis,
            is_shown: create_signal(false),
            text: blank(),
            file_name: create_signal(None),
            format: blank(),
            size: blank(),
            number: blank(),
            complaint: blank(),
            needs_hints: create_signal(false),
            scope: use_current_scope(),
        }
    }

    /// Shows the dialog afresh.
    pub fn show(self) {
        self.offer("", String::new());
    }

    /// Shows the dialog with text that is still to be mended.
    pub fn offer(self, text: &str, complaint: String) {
        self.take(text.into(), None);
        self.complaint.set(complaint);
        self.is_shown.set(true);
    }

    /// What was said about the last text does not hold for another.
    fn take(self, text: String, file_name: Option<String>) {
        self.text.set(text);
        self.file_name.set(file_name);
        self.needs_hints.set(false);
        [self.format, self.size, self.number].iter().for_each(|field| field.set(String::new()));
    }

    fn open(self) {
        self.conclude(self.read());
    }

    fn conclude(self, outcome: Result<(), String>) {
        let what = self.file_name.get_clone().unwrap_or("This".into());
        self.is_shown.set(outcome.is_err());
        self.complaint.set(
            outcome
                .err()
                .map(|cause| refusal(&format!("{what} cannot be opened"), &cause))
                .unwrap_or_default(),
        );
    }

    fn read(self) -> Result<(), String> {
        let (text, file_name) = (self.text.get_clone(), self.file_name.get_clone());
        check_length(text.len())?;
        if let Some(link) = own_link(&text) {
            let _ = window().location().set_hash(link);
            return Ok(());
        }
        let filled =
            |field: Signal<String>| Some(field.get_clone().trim().to_owned()).filter(|it| !it.is_empty());
        let hints = Hints {
            format: Format::ALL.iter().copied().find(|format| self.format.with(|name| name == format.name())),
            size: filled(self.size)
                .map(|size| size.parse())
                .transpose()
                .map_err(|_| "a size is like 5x5, up to 8x8")?,
            game: filled(self.number)
                .map(|it| it.parse())
                .transpose()
                .map_err(|_| "a game's number is 1 or more")?,
            file_name: file_name.as_deref(),
        };
        let reading = notation::read(&text, hints).map_err(|error| {
            let remedy = match error.kind {
                ReadErrorKind::NoSize(_) => "Give the size below",
                ReadErrorKind::ManyGames(_) => "Give a game's number below",
                ReadErrorKind::Ambiguous(..) => "Choose the format below",
                _ => return error.to_string(),
            };
            self.needs_hints.set(true);
            format!("{error}. {remedy}")
        })?;
        self.analysis.replace(&reading.into())
    }

    /// The browser decodes the file, as UTF-16 if a byte-order mark says so.
    fn open_file(self, file: &File) {
        self.take(String::new(), Some(file.name()));
        let reader = check_length(file.size() as usize).and_then(|()| {
            let reader = FileReader::new().and_then(|reader| reader.read_as_text(file).map(|()| reader));
            reader.map_err(|_| "the browser cannot read it".into())
        });
        let Ok(reader) = reader else { return self.conclude(reader.map(drop)) };
        let done = reader.clone();
        let loaded = move |_: &Event| match done.result().ok().and_then(|text| text.as_string()) {
            Some(text) => {
                self.text.set(text);
                self.open();
            }
            None => self.conclude(Err("the browser cannot read it".into())),
        };
        self.scope.run_in(|| listen(&reader, "loadend", loaded));
    }

    /// The dialog. While it exists, text that is pasted and a file that is dropped anywhere on the page are opened.
    pub fn view(self) -> View {
        listen(&document(), "paste", move |event| {
            let pasted = event.unchecked_ref::<ClipboardEvent>().clipboard_data();
            let text = pasted.and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
            if !is_for_a_field(event) && !text.trim().is_empty() {
                self.take(text, None);
                self.open();
            }
        });
        // By default the browser would leave the page to show the file.
        let listeners = ["dragover", "drop"].map(|name| {
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&document(), name, options, move |event| {
                event.prevent_default();
                let files = event.unchecked_ref::<DragEvent>().data_transfer().and_then(|data| data.files());
                if let Some(file) = files.and_then(|files| files.get(0)).filter(|_| name == "drop") {
                    self.scope.run_in(|| self.open_file(&file));
                }
            })
        });
        on_cleanup(move || drop(listeners));
        modal("Open a game", self.is_shown, move || self.form())
    }

    fn form(self) -> View {
        let text = textarea()
            .class("field")
            .attr("rows", "5")
            .attr("spellcheck", "false")
            .attr("autocapitalize", "off")
            .attr("placeholder", "5x5 f5 g6")
            .prop("value", move || {
                self.text.with(|it| if it.len() > LONGEST_SHOWN { String::new() } else { it.clone() })
            })
            .on(events::input, move |event| {
                self.file_name.set(None);
                self.text.set_silent(value_of(&event));
            });
        let picked = move |event: Event| {
            let Some(field) = event.target().map(JsCast::unchecked_into::<HtmlInputElement>) else { return };
            let file = field.files().and_then(|files| files.get(0));
            // Otherwise the same file, once mended, could not be picked again.
            field.set_value("");
            file.iter().for_each(|file| self.open_file(file));
        };
        let file = (input().r#type("file").on(events::change, picked), icon(Icon::FOLDER), "Pick a file");
        let buttons = (
            label().class("button picker").children(file),
            action(Icon::TICK, "Open", move || self.open()).class("button main"),
        );
        panel((
            captioned("Paste or type a game or a position", text),
            p().class("complaint").attr("role", "alert").children(words(move || self.complaint.get_clone())),
            self.hints(),
            div().class("pair").children(buttons),
            p().class("faint").children(FORMATS),
        ))
    }

    fn hints(self) -> View {
        let field = |kept: Signal<String>, example: &'static str| {
            let field = input().class("field").placeholder(example).prop("value", move || kept.get_clone());
            field.on(events::input, move |event| kept.set_silent(value_of(&event)))
        };
        let names = ["any"].into_iter().chain(Format::ALL.iter().map(|format| format.name()));
        let format = select()
            .class("field")
            .children(each(names, |name| option().children(name)))
            .prop("value", move || {
                Some(self.format.get_clone()).filter(|it| !it.is_empty()).unwrap_or("any".into())
            })
            .on(events::change, move |event| self.format.set_silent(value_of(&event)));
        let fields = (
            captioned("Format", format),
            captioned("Size", field(self.size, "5x5")),
            captioned("Game", field(self.number, "1").attr("inputmode", "numeric")),
        );
        details()
            .prop("open", move || self.needs_hints.get())
            .children((summary().children("Format, size and game"), div().class("hints").children(fields)))
            .into()
    }
}

fn captioned(caption: &'static str, field: impl Into<View>) -> View {
    label().children((span().class("caption").children(caption), field.into())).into()
}

/// What a field holds. Fields of every kind have the same getter.
fn value_of(event: &Event) -> String {
    event.target().map(|field| field.unchecked_into::<HtmlInputElement>().value()).unwrap_or_default()
}

fn check_length(bytes: usize) -> Result<(), String> {
    if bytes > MOST_MIB << 20 {
        Err(format!("it is longer than the limit of {MOST_MIB} MiB"))
    } else {
        Ok(())
    }
}

/// The fragment of a link to an analysis board or a review, on whichever host.
fn own_link(text: &str) -> Option<&str> {
    let (_, fragment) = text.trim().split_once('#').filter(|_| !text.trim().contains('\n'))?;
    ["position=", "review="].iter().any(|key| fragment.starts_with(key)).then_some(fragment)
}
