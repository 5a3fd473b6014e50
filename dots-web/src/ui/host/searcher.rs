//! The page's end of a worker, which answers one question at a time.
//!
//! A worker that searches hears nothing, so the only way to stop it is to end it and start another.

use std::rc::Rc;
use std::time::Duration;

use crate::protocol::{Answer, Question, Reply, Request};
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};

use super::{after, listen, media};
use crate::ui::notices::Notices;
use crate::ui::prelude::*;

/// How long a search that nobody waits for may go on. If it ends by then, the worker and its table are kept.
const GRACE: Duration = Duration::from_millis(250);
/// The wait before a failed worker is replaced, for each failure in a row.
const RETRY: Duration = Duration::from_millis(200);
const FAILURES_BEFORE_NOTICE: u32 = 4;
const NOTICE: &str = "The computer cannot think just now: its program did not load, or memory is short. \
    The page keeps trying.";

/// The most bytes for the table. Phones end a page that takes much more, without warning.
const TOUCH_MEMORY: u64 = 32 << 20;
const DESKTOP_MEMORY: u64 = 256 << 20;
const LEAST_MEMORY: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Absent,
    Loading,
    Idle,
    Searching,
    /// It searches for a question that is no longer asked.
    Abandoned,
}

#[derive(Clone)]
struct Asked {
    question: Question,
    hear: Rc<dyn Fn(Answer)>,
}

/// A worker, which lives as long as the scope in which it was made.
#[derive(Clone, Copy)]
pub struct Searcher {
    scope: NodeHandle,
    /// Disposing of it ends the worker.
    worker_scope: Signal<Option<NodeHandle>>,
    worker: Signal<Option<Worker>>,
    phase: Signal<Phase>,
    asked: Signal<Option<Asked>>,
    timer: Signal<Option<Timeout>>,
    memory: Signal<u64>,
    failures: Signal<u32>,
}

impl Searcher {
    #[expect(clippy::new_without_default, reason = "it needs a scope")]
    pub fn new() -> Self {
        Self {
            scope: use_current_scope(),
            worker_scope: create_signal(None),
            worker: create_signal(None),
            phase: create_signal(Phase::Absent),
            asked: create_signal(None),
            timer: create_signal(None),
            memory: create_signal(if media("(pointer: coarse)") { TOUCH_MEMORY } else { DESKTOP_MEMORY }),
            failures: create_signal(0),
        }
    }

    /// Asks in place of any earlier question. `hear` gets each report of the search, and then its answer.
    pub fn ask(self, question: Question, hear: impl Fn(Answer) + 'static) {
        self.stop();
        self.asked.set(Some(Asked { question, hear: Rc::new(hear) }));
        self.prepare();
    }

    /// Withdraws the question. Nothing more is heard of it.
    pub fn stop(self) {
        self.asked.set(None);
        if self.phase.get_untracked() == Phase::Searching {
            self.phase.set(Phase::Abandoned);
            self.replace_after(GRACE);
        }
    }

    /// Loads the worker if need be, and passes on the question if the worker is free for it.
    pub fn prepare(self) {
        untrack(|| match (self.phase.get(), self.asked.get_clone(), self.worker.get_clone()) {
            (Phase::Absent, ..) => self.start(),
            (Phase::Idle, Some(Asked { question, .. }), Some(worker)) => {
                self.phase.set(Phase::Searching);
                let request = Request { question, memory: self.memory.get() };
                let text = serde_json::to_string(&request).expect("requests have only text for keys");
                worker.post_message(&text.into()).expect("text can be sent");
            }
            _ => {}
        });
    }

    fn start(self) {
        if let Some(old) = self.worker_scope.take() {
            old.dispose();
        }
        self.phase.set(Phase::Loading);
        let script = document().body().and_then(|body| body.get_attribute("data-worker")).unwrap_or_default();
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let Ok(worker) = Worker::new_with_options(&script, &options) else { return self.fail() };
        self.worker.set(Some(worker.clone()));
        let attach = move || {
            listen(&worker, "error", move |_| self.fail());
            listen(&worker, "message", move |event| {
                let text = event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default();
                serde_json::from_str(&text).map_or_else(|_| self.fail(), |reply| self.receive(reply));
            });
            on_cleanup(move || worker.terminate());
        };
        self.worker_scope.set(Some(self.scope.run_in(|| create_child_scope(attach))));
    }

    fn receive(self, reply: Reply) {
        let asked = self.asked.get_clone().filter(|_| self.phase.get() == Phase::Searching);
        if !matches!(reply, Reply::Report(_)) {
            self.phase.set(Phase::Idle);
            self.timer.set(None);
        }
        match (reply, asked) {
            (Reply::Report(report), Some(asked)) => (asked.hear)(report),
            (Reply::Answer(answer), Some(asked)) => {
                self.asked.set(None);
                self.failures.set(0);
                Notices::get().withdraw(NOTICE);
                (asked.hear)(answer);
            }
            _ => self.prepare(),
        }
    }

    /// The likeliest cause is a lack of memory, so the next worker is asked the same with a smaller table.
    fn fail(self) {
        if self.phase.replace(Phase::Loading) != Phase::Loading {
            self.memory.set(LEAST_MEMORY.max(self.memory.get() / 4));
        }
        let failures = self.failures.get() + 1;
        self.failures.set(failures);
        if failures == FAILURES_BEFORE_NOTICE {
            Notices::get().post(NOTICE);
        }
        self.replace_after(RETRY * failures.min(25));
    }

    fn replace_after(self, wait: Duration) {
        self.timer.set(Some(after(wait, move || self.start())));
    }
}
