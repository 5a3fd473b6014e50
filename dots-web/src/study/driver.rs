//! Runs a controller of `dots_app::study`: its searches in a worker, and the computer's replies on a timer.

use std::rc::Rc;

use dots_app::play::Pace;
use dots_app::study::{
    AnalysisBoard, Course, Exercise, ReviewSession, Stage, StudyJob, StudyResult, Trainer,
};
use dots_web::protocol::{Answer, Question};
use dots_web::ui::host::after;
use dots_web::ui::host::searcher::Searcher;
use dots_web::ui::notices::announce;
use dots_web::ui::prelude::*;
use gloo_timers::callback::Timeout;

/// What the controllers have in common.
pub trait Driven: 'static {
    /// Whether a new job waits for the running one. Stopping that is quicker, but costs the worker's table.
    const IS_PATIENT: bool = false;

    fn job(&self) -> Option<StudyJob>;
    fn submit(&mut self, result: StudyResult);

    /// The position that is being played against the computer, if there is one.
    fn exercise(&self) -> Option<&Exercise> {
        None
    }

    fn exercise_mut(&mut self) -> Option<&mut Exercise> {
        None
    }
}

type Settle<C> = Rc<dyn Fn(&mut C)>;

/// A controller that views can follow. It works for as long as its screen is shown.
pub struct Driver<C: 'static> {
    controller: Signal<C>,
    /// Stores what a change has left to store.
    settle: Signal<Settle<C>>,
    searcher: Searcher,
    running: Signal<Option<StudyJob>>,
    next_reply: Signal<Option<Timeout>>,
}

impl<C> Clone for Driver<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C> Copy for Driver<C> {}

impl<C: Driven> Driver<C> {
    /// `settle` is called after every change.
    pub fn new(controller: C, settle: impl Fn(&mut C) + 'static) -> Self {
        let driver = Self {
            controller: create_signal(controller),
            settle: create_signal(Rc::new(settle)),
            searcher: Searcher::new(),
            running: create_signal(None),
            next_reply: create_signal(None),
        };
        driver.change(|_| ());
        driver
    }

    /// Asks the controller. A view that does so follows it.
    pub fn with<T>(self, ask: impl FnOnce(&C) -> T) -> T {
        self.controller.with(ask)
    }

    /// Changes the controller, and sees to all that follows. Never call it from an effect.
    pub fn change<T>(self, change: impl FnOnce(&mut C) -> T) -> T {
        let (result, settle) = (self.controller.update_silent(change), self.settle.get_clone());
        batch(|| self.controller.update(|controller| settle(controller)));
        self.search();
        self.pace_reply();
        result
    }

    pub fn stage(self) -> Option<Stage> {
        self.with(|it| it.exercise().map(Exercise::stage))
    }

    /// Changes the exercise, if there is one.
    pub fn play(self, change: impl FnOnce(&mut Exercise)) {
        self.change(|it| it.exercise_mut().map(change));
    }

    fn search(self) {
        let Some(job) = self.with(C::job) else { return };
        if self.running.with(|running| running.as_ref().is_some_and(|it| C::IS_PATIENT || *it == job)) {
            return;
        }
        let question = Question::Study(serde_json::to_string(&job).expect("jobs have only text for keys"));
        self.running.set(Some(job));
        self.searcher.ask(question, move |answer| {
            let Answer::Study(result) = answer else { return };
            self.running.set(None);
            self.change(|it| {
                it.submit(serde_json::from_str(&result).expect("the worker is of the same build"));
            });
        });
    }

    fn pace_reply(self) {
        let reply = move || {
            self.play(Exercise::advance);
            let line = self.with(|it| it.exercise()?.game().lines().next_back());
            line.into_iter().for_each(|line| announce(&format!("Computer draws {line}.")));
        };
        self.next_reply.set((self.stage() == Some(Stage::Replying)).then(|| after(Pace::PAUSE, reply)));
    }
}

impl Driven for AnalysisBoard {
    fn job(&self) -> Option<StudyJob> {
        self.job()
    }

    fn submit(&mut self, result: StudyResult) {
        self.submit(result);
    }
}

impl Driven for ReviewSession {
    // A second try is judged from what the review has left in the table.
    const IS_PATIENT: bool = true;

    fn job(&self) -> Option<StudyJob> {
        self.job()
    }

    fn submit(&mut self, result: StudyResult) {
        self.submit(result);
    }

    fn exercise(&self) -> Option<&Exercise> {
        self.retry()
    }

    fn exercise_mut(&mut self) -> Option<&mut Exercise> {
        self.retry_mut()
    }
}

impl Driven for Trainer {
    fn job(&self) -> Option<StudyJob> {
        self.job()
    }

    fn submit(&mut self, result: StudyResult) {
        self.submit(result);
    }

    fn exercise(&self) -> Option<&Exercise> {
        self.exercise()
    }

    fn exercise_mut(&mut self) -> Option<&mut Exercise> {
        self.exercise_mut()
    }
}

impl Driven for Course {
    fn job(&self) -> Option<StudyJob> {
        self.job()
    }

    fn submit(&mut self, result: StudyResult) {
        self.submit(result);
    }

    fn exercise(&self) -> Option<&Exercise> {
        Some(self.exercise())
    }

    fn exercise_mut(&mut self) -> Option<&mut Exercise> {
        Some(self.exercise_mut())
    }
}
