//! The course of a game between people and the computer, with no terminal code.
//!
//! A front passes on what people ask for with [`Controller::act`]. What happens by itself (a throw, a line of
//! the computer's, the arrival of a hint) waits for [`Controller::advance`], one step a call, so that the
//! front sets the pace. Both leave [`Event`]s for the front to tell.

mod message;
#[cfg(test)]
pub mod tests;
mod view;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use dots_engine::{Dice, Game, Line, Throw};
use dots_solver::bots::{Basis, Bot, Choice, Level};
use dots_solver::{Options, Review, Solver};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

pub use self::message::{Action, Event, Refusal};
use super::task::Task;
use super::{Opponent, Settings, Side, Starter, names};
use crate::record::{Played, Store};

/// Shared with the thread that thinks, and kept from move to move for the sake of its table.
type SharedBot = Arc<Mutex<Box<dyn Bot>>>;

/// What a [`Task`] comes back with.
enum Thought {
    Move(Choice),
    Hint(Choice),
    Review(Review),
}

pub struct Controller {
    /// Whether the lines that hand over a box are marked. Unlike the settings, this may change at any time.
    pub marks: bool,
    settings: Settings,
    typed_names: [String; 2],
    /// A game that was brought along, which every new game goes on from.
    given: Option<Game>,
    game: Game,
    /// The last game with lines in it that New game cleared away.
    cleared: Option<Game>,
    started: bool,
    /// Who starts when they take it in turns.
    next_in_turn: Side,
    hint: Option<Choice>,
    review: Option<Review>,
    lines_reviewed: Arc<AtomicUsize>,
    bots: Vec<(Level, SharedBot)>,
    task: Option<Task<Thought>>,
    rng: ChaCha20Rng,
    store: Store,
    events: Vec<Event>,
}

impl Controller {
    /// All chance comes from a cryptographic generator, which the system seeds unless a seed is given.
    pub fn new(settings: Settings, store: Store, seed: Option<u64>) -> Self {
        Self {
            marks: false,
            settings,
            typed_names: Default::default(),
            given: None,
            game: Game::new(settings.size, settings.rules),
            cleared: None,
            started: false,
            next_in_turn: Side::Blue,
            hint: None,
            review: None,
            lines_reviewed: Arc::default(),
            bots: Vec::new(),
            task: None,
            rng: seed.map_or_else(|| ChaCha20Rng::from_rng(&mut rand::rng()), ChaCha20Rng::seed_from_u64),
            store,
            events: vec![Event::Cleared],
        }
    }

    /// Plays on from this game until another size or variant is chosen.
    pub fn play_from(&mut self, game: Game) {
        let (size, rules) = (game.position().size(), game.position().rules());
        self.settings = Settings { size, rules, dice: game.dice().map(Dice::kind), ..self.settings };
        self.given = Some(game);
        self.clear();
    }

    pub fn rename(&mut self, side: Side, name: &str) {
        self.typed_names[side.index()] = names::clean(name);
    }

    pub fn configure(&mut self, settings: Settings) -> Result<(), Refusal> {
        if self.started {
            return Err(Refusal::Locked);
        }
        let board = |settings: Settings| (settings.size, settings.rules, settings.dice);
        if board(settings) != board(self.settings) {
            self.given = None;
        }
        self.settings = settings;
        self.clear();
        Ok(())
    }

    /// Whether [`Self::act`] would do this now.
    pub fn check(&self, action: Action) -> Result<(), Refusal> {
        let over = self.is_over();
        match action {
            Action::NewGame => Ok(()),
            Action::Review if self.settings.dice.is_some() => Err(Refusal::Luck),
            Action::Review => over.then_some(()).ok_or(Refusal::NotOver),
            _ if over => Err(Refusal::Over),
            Action::Start => (!self.started).then_some(()).ok_or(Refusal::Started),
            Action::Undo => {
                let mut lines = self.moves_made_here().iter().filter(|entry| entry.line.is_some());
                let any = lines.any(|entry| self.is_person(self.side_of(entry.player)));
                any.then_some(()).ok_or(Refusal::NothingToUndo)
            }
            Action::Draw(_) | Action::Hint if self.needs_start() => Err(Refusal::NotStarted),
            Action::Draw(_) | Action::Hint => self.awaits_line().then_some(()).ok_or(Refusal::NotYourTurn),
        }
    }

    pub fn act(&mut self, action: Action) -> Result<(), Refusal> {
        self.check(action)?;
        match action {
            Action::Start => self.start(),
            Action::Draw(line) => self.draw(line, false)?,
            Action::Undo => self.undo(),
            Action::Hint => match self.hint {
                Some(choice) => self.events.push(Event::Hinted(choice)),
                None => self.think(Level::Hard, Thought::Hint),
            },
            Action::NewGame => {
                if self.started {
                    self.next_in_turn = self.starter().other();
                }
                if self.has_lines() {
                    self.cleared = Some(self.game.clone());
                }
                self.clear();
            }
            Action::Review if self.review.is_some() => self.events.push(Event::Reviewed),
            Action::Review if self.task.is_some() => {}
            Action::Review => self.start_review(),
        }
        Ok(())
    }

    /// Whether something is still to happen by itself.
    pub fn is_busy(&self) -> bool {
        self.task.is_some() || (self.started && self.game.needs_throw())
    }

    /// Whether [`Self::advance`] has a step to take and need not wait for it.
    pub fn is_ready(&self) -> bool {
        self.is_busy() && self.task.as_ref().is_none_or(Task::is_finished)
    }

    /// Takes the next step that happens by itself, if there is one, and waits for it if need be.
    pub fn advance(&mut self) {
        match self.task.take().map(Task::wait) {
            Some(Thought::Move(choice)) => {
                let unproven = matches!(choice.basis, Basis::Unproven(_));
                self.draw(choice.line, unproven).expect("the levels choose legal lines");
            }
            Some(Thought::Hint(choice)) => {
                self.hint = Some(choice);
                self.events.push(Event::Hinted(choice));
            }
            Some(Thought::Review(review)) => {
                self.review = Some(review);
                self.events.push(Event::Reviewed);
            }
            None if self.is_busy() => self.throw(),
            None => {}
        }
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Who makes, or made, the first move of this game.
    fn starter(&self) -> Side {
        match self.settings.starter {
            Starter::You => Side::Blue,
            Starter::Computer => Side::Orange,
            Starter::InTurn => self.next_in_turn,
        }
    }

    fn clear(&mut self) {
        self.game = self.given.clone().unwrap_or_else(|| Game::new(self.settings.size, self.settings.rules));
        (self.started, self.review) = (false, None);
        self.events = vec![Event::Cleared];
        self.settle();
    }

    fn start(&mut self) {
        if let (Some(kind), None) = (self.settings.dice, self.game.dice()) {
            self.game = Game::deal(*self.game.position(), kind, &mut self.rng);
        }
        self.started = true;
        self.events.push(Event::Started);
        self.settle();
    }

    fn throw(&mut self) {
        let (side, throw) = (self.mover(), Throw::random(&mut self.rng));
        let allowed = self.game.throw(throw).expect("a throw is needed");
        self.events.push(Event::Threw { side, throw, passed: allowed.is_empty() });
        self.settle();
    }

    fn draw(&mut self, line: Line, unproven: bool) -> Result<(), Refusal> {
        let (side, was_decided) = (self.mover(), self.decided().is_some());
        let boxes = self.game.play(line)?.len();
        self.started = true;
        self.events.push(Event::Drew { side, line, boxes, unproven });
        if self.is_over() {
            self.events.push(Event::Ended);
            self.record();
        } else if !was_decided {
            self.events.extend(self.decided().map(Event::Decided));
        }
        self.settle();
        Ok(())
    }

    fn undo(&mut self) {
        let mut lines = Vec::new();
        while let Some(undone) = self.game.undo() {
            lines.extend(undone.line);
            if self.is_person(self.side_of(undone.player)) {
                break;
            }
        }
        self.events.push(Event::Undone(lines));
        self.settle();
    }

    fn record(&mut self) {
        let (Opponent::Computer(level), None) = (self.settings.opponent, &self.given) else { return };
        let [you, computer] = Side::BOTH.map(|side| self.score(side));
        let variants = self.settings.variants().into_iter().map(String::from).collect();
        let played = Played { level: level.name().into(), size: self.settings.size, variants, you, computer };
        self.events.push(match self.store.add(played) {
            Ok(tally) => Event::Recorded(tally),
            Err(error) => Event::NotRecorded(format!("{error:#}")),
        });
    }

    /// After any change to the game: drops thoughts about the old one, and lets the computer think if it may move.
    fn settle(&mut self) {
        (self.task, self.hint) = (None, None);
        if let Opponent::Computer(level) = self.settings.opponent
            && self.started
            && self.mover() == Side::Orange
            && !self.game.legal_lines().is_empty()
        {
            self.think(level, Thought::Move);
        }
    }

    fn think(&mut self, level: Level, thought: fn(Choice) -> Thought) {
        let (bot, game) = (self.bot(level), self.game.clone());
        let mut rng = ChaCha20Rng::from_rng(&mut self.rng);
        self.task = Some(Task::spawn(move |limits| {
            let choice = bot.lock().expect("no earlier search panicked").choose(&game, &limits, &mut rng);
            thought(choice.expect("there is a legal line"))
        }));
    }

    fn bot(&mut self, level: Level) -> SharedBot {
        if let Some((_, bot)) = self.bots.iter().find(|(known, _)| *known == level) {
            return bot.clone();
        }
        let bot = Arc::new(Mutex::new(level.bot(Options::default())));
        self.bots.push((level, bot.clone()));
        bot
    }

    fn start_review(&mut self) {
        let game = self.game.clone();
        self.lines_reviewed = Arc::default();
        let count = self.lines_reviewed.clone();
        self.task = Some(Task::spawn(move |limits| {
            let limits =
                limits.with_progress(move |progress| count.store(progress.lines_done, Ordering::Relaxed));
            Thought::Review(
                Solver::new().review(&game, &limits.with_time(dots_app::study::Reviewer::DEFAULT_TIME)),
            )
        }));
    }
}
