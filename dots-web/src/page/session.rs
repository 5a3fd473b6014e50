//! The game that is being played: the controller, with the worker, the clock and the storage that it asks for.

use std::time::Duration;

use dots_app::play::{Action, Controller, GameEvent, Job, Opponent, Pace, Settings, Side, Snapshot};
use dots_engine::Game;
use dots_web::link::Link;
use dots_web::protocol::{Answer, Question};
use gloo_timers::callback::Timeout;

use dots_web::ui::host::searcher::Searcher;
use dots_web::ui::host::storage::{GAMES, RECORD};
use dots_web::ui::host::{self, after, listen};
use dots_web::ui::notices::announce;
use dots_web::ui::prelude::*;

/// How long the computer's turn is left to another tab that has just moved.
const OTHER_TABS_TURN: Duration = Duration::from_secs(4);

/// The last thing worth showing in words.
#[derive(Clone, PartialEq)]
pub enum Message {
    News(String),
    Refusal(String),
}

/// The game. It outlives every screen.
#[derive(Clone, Copy)]
pub struct Session {
    controller: Signal<Controller>,
    pub message: Signal<Option<Message>>,
    /// Whether the game ended before the player's eyes, and not on an earlier visit.
    pub has_just_ended: Signal<bool>,
    /// Whether the board is on the screen. The computer draws only then, so that no line is missed.
    is_watched: Signal<bool>,
    /// The game as it was last stored or read. Anything else in its place comes from another tab.
    stored: Signal<Option<Snapshot>>,
    searcher: Searcher,
    running: Signal<Option<Job>>,
    pace: Signal<Pace>,
    /// Until when another tab is in charge.
    resting_until: Signal<Duration>,
    timer: Signal<Option<Timeout>>,
}

impl Session {
    /// Opens the game of a link, or else the last one played.
    pub fn provide(link: Option<Link>) {
        let session = Self {
            controller: create_signal(Controller::new(Settings::default(), host::seed())),
            message: create_signal(None),
            has_just_ended: create_signal(false),
            is_watched: create_signal(false),
            stored: create_signal(None),
            searcher: Searcher::new(),
            running: create_signal(None),
            pace: create_signal(Pace::new(Pace::PAUSE)),
            resting_until: create_signal(Duration::ZERO),
            timer: create_signal(None),
        };
        provide_context(session);
        match (link, GAMES.read().ok().and_then(|shelf| shelf.games().next())) {
            (Some(link), _) => session.open(link),
            (None, Some(last)) => session.adopt(last),
            (None, None) => {}
        }
        session.settle();
        listen(&window(), "storage", move |_| session.catch_up());
        listen(&window(), "pageshow", move |_| session.catch_up());
        listen(&document(), "visibilitychange", move |_| session.catch_up());
    }

    pub fn get() -> Self {
        use_context()
    }

    /// Asks the controller. A view that does so follows the game. Like any `with`, `ask` must set or make no signal.
    pub fn with<T>(self, ask: impl FnOnce(&Controller) -> T) -> T {
        self.controller.with(ask)
    }

    pub fn can(self, action: Action) -> bool {
        self.with(|game| game.check(action).is_ok())
    }

    pub fn link(self) -> Link {
        self.with(|game| Link { settings: game.settings(), marks: game.marks })
    }

    /// Does what a person asks for, or says why not.
    pub fn act(self, action: Action) {
        if let Err(refusal) = self.change(|game| game.act(action)) {
            announce(&refusal.to_string());
            self.message.set(Some(Message::Refusal(refusal.to_string())));
        }
    }

    /// Changes the controller on a person's behalf, and sees to all that follows. Never call it from an effect.
    pub fn change<T>(self, change: impl FnOnce(&mut Controller) -> T) -> T {
        self.catch_up();
        self.resting_until.set(Duration::ZERO);
        let result = self.controller.update_silent(change);
        self.settle();
        result
    }

    /// Changes the settings, or goes to the unfinished game that has them. The game that was on the board stays stored.
    pub fn open(self, link: Link) {
        if link.settings != self.link().settings || self.stored.with(Option::is_none) {
            match GAMES.read().ok().and_then(|shelf| shelf.find(link.settings)) {
                Some(stored) => self.adopt(stored),
                None if link.settings == self.link().settings => {}
                None => self.controller.update_silent(|game| {
                    game.act(Action::NewGame)
                        .and_then(|()| game.configure(link.settings))
                        .expect("it is unlocked");
                }),
            }
        }
        self.controller.update_silent(|game| game.marks = link.marks);
        self.settle();
    }

    /// Plays on from a game. One that was under way on such a board can be brought back.
    pub fn play_from(self, game: Game) {
        let link = self.link();
        self.open(Link { settings: link.settings.on_board_of(&game), ..link });
        self.change(|controller| controller.play_from(game));
    }

    pub fn watch(self, is_watched: bool) {
        self.is_watched.set(is_watched);
        self.drive();
    }

    /// Loads the worker before it is needed.
    pub fn prepare(self) {
        if self.link().settings.opponent != Opponent::Person {
            self.searcher.prepare();
        }
    }

    /// Takes over what another tab has made of this game.
    fn catch_up(self) {
        let theirs = GAMES.read().ok().and_then(|shelf| shelf.find(self.link().settings));
        if let Some(theirs) = theirs.filter(|theirs| self.stored.with(|ours| ours.as_ref() != Some(theirs))) {
            self.resting_until.set(host::now() + OTHER_TABS_TURN);
            self.adopt(theirs);
            self.settle();
        }
        self.drive();
    }

    fn adopt(self, snapshot: Snapshot) {
        self.stored.set(Some(snapshot.clone()));
        self.controller.update_silent(|game| game.restore(snapshot));
    }

    /// After any change: stores what there is to store, tells what happened, and lets the views follow.
    fn settle(self) {
        while let Some(finished) = self.controller.update_silent(Controller::take_finished) {
            let outcome = RECORD.change(|record| record.add(finished));
            self.controller.update_silent(|game| game.recorded(outcome));
        }
        if let Some(snapshot) = self.controller.update_silent(Controller::take_snapshot)
            && GAMES.change(|shelf| shelf.put(&snapshot)).is_ok()
        {
            self.stored.set(Some(snapshot));
        }
        batch(|| self.tell(&self.controller.update(Controller::take_events)));
        self.drive();
    }

    fn tell(self, events: &[GameEvent]) {
        let mut pace = self.pace.get();
        for event in events {
            self.with(|game| pace.hear(event, game, host::now()));
            let is_shown = matches!(
                event,
                GameEvent::Threw { .. }
                    | GameEvent::Hinted(_)
                    | GameEvent::Recorded(_)
                    | GameEvent::NotRecorded(_)
            );
            self.message.set(is_shown.then(|| Message::News(self.with(|game| game.describe(event)))));
        }
        self.pace.set(pace);
        if !events.is_empty() {
            self.has_just_ended.set(events.contains(&GameEvent::Ended));
            announce(&self.with(|game| spoken(events, game)));
        }
    }

    /// Keeps the worker on the controller's job, and sets the timer for the next step.
    fn drive(self) {
        let rest = self.resting_until.get().saturating_sub(host::now());
        let job = self.with(|game| game.job().cloned()).filter(|_| rest.is_zero());
        if self.running.replace(job.clone()) != job {
            match job {
                Some(job) => self.searcher.ask(Question::Play(job), move |answer| self.submit(answer)),
                None => self.searcher.stop(),
            }
        }
        let may_step = self.with(Controller::is_ready) && self.is_watched.get() && !document().hidden();
        self.timer.set(if rest.is_zero() {
            may_step.then(|| after(self.pace.get().wait(host::now()), move || self.advance()))
        } else {
            Some(after(rest, move || self.drive()))
        });
    }

    fn submit(self, answer: Answer) {
        let Answer::Play(result) = answer else { return };
        self.controller.update(|game| game.submit(result));
        self.drive();
    }

    fn advance(self) {
        self.catch_up();
        if self.resting_until.get() <= host::now() {
            self.controller.update_silent(Controller::advance);
            self.settle();
        }
    }
}

/// The events for a screen reader, with the score when it has changed and whose turn it now is.
fn spoken(events: &[GameEvent], game: &Controller) -> String {
    let mut sentences: Vec<_> = events.iter().map(|event| game.describe(event)).collect();
    if !game.is_over() {
        if events.iter().any(|event| matches!(event, GameEvent::Drew { boxes: 1.., .. })) {
            sentences.extend(Side::BOTH.map(|side| format!("{} {}.", game.name(side), game.score(side))));
        }
        sentences.extend((!game.is_busy()).then(|| game.headline()));
    }
    sentences.join(" ")
}
