//! The program of the web worker, which does all the searching so that the page never waits.

use std::cell::RefCell;
use std::num::NonZeroUsize;

use dots_app::play::Worker;
use dots_app::study::StudyWorker;
use dots_solver::{Limits, Options, Solver};
use dots_web::protocol::{Answer, Question, Reply, Request};
use js_sys::Function;
use wasm_bindgen::prelude::*;

thread_local! {
    static SEARCHES: RefCell<Option<Searches>> = const { RefCell::new(None) };
}

/// What is kept from one question to the next, for the sake of its tables.
struct Searches {
    options: Options,
    levels: Worker,
    study: Option<StudyWorker>,
}

impl Searches {
    fn new(memory: u64) -> Self {
        let options = Options { threads: NonZeroUsize::MIN, memory };
        Self { options, levels: Worker::new(options), study: None }
    }

    /// A long search may report whenever it has found something.
    fn answer(&mut self, question: Question, _report: impl Fn(Answer)) -> Answer {
        match question {
            Question::Play(job) => Answer::Play(self.levels.run(job, &Limits::none())),
            Question::Study(job) => {
                let job = serde_json::from_str(&job).expect("the page sends jobs");
                let result = self
                    .study
                    .get_or_insert_with(|| StudyWorker::new(self.options))
                    .run(job, &Limits::none());
                Answer::Study(serde_json::to_string(&result).expect("results have only text for keys"))
            }
            Question::Solve(game) => {
                let solution = Solver::with_options(self.options).solve(game.position(), &Limits::none());
                Answer::Solve { value: solution.value(), nodes: solution.nodes }
            }
        }
    }
}

/// Takes a [`Request`], and calls `send` with each [`Reply`] to it.
#[wasm_bindgen]
pub fn answer(request: &str, send: &Function) {
    let Request { question, memory } = serde_json::from_str(request).expect("the page sends requests");
    let send = |reply| {
        let text = serde_json::to_string(&reply).expect("replies have only text for keys");
        send.call1(&JsValue::NULL, &text.into()).expect("text can be sent");
    };
    SEARCHES.with_borrow_mut(|searches| {
        let searches = searches.get_or_insert_with(|| Searches::new(memory));
        send(Reply::Answer(searches.answer(question, |found| send(Reply::Report(found)))));
    });
}

fn main() {
    dots_web::ui::host::log_panics();
}
