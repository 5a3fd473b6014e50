//! The course of a game between people and the computer.

mod host;
mod view;

use std::mem;

use dots_engine::{Game, Line, PlayError, Throw};
use dots_solver::bots::Level;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;

use super::snapshot::GameRound;
use super::{Action, GameEvent, Job, Opponent, Refusal, Settings, Side, Snapshot, Suggestion, names};
use crate::record::KeptGame;

/// Runs one game after another. See the [module](super) for how a host drives it.
///
/// What people ask for goes to [`Self::act`]. What happens by itself (the computer's throw or line, the arrival of a
/// hint) waits for [`Self::advance`], one step a call, so that the host sets the pace. Both leave [`GameEvent`]s.
#[derive(Debug)]
pub struct Controller {
    /// Whether the lines that hand over a box, and those that the dice allow, are marked. It may change at any time.
    pub marks: bool,
    typed_names: [String; 2],
    round: GameRound,
    /// The last game with lines in it that was cleared away.
    cleared: Option<GameRound>,
    /// Whether the mover has tried a line that this throw does not allow.
    has_missed: bool,
    hint: Option<Suggestion>,
    thought: Option<Thought>,
    rng: ChaCha20Rng,
    events: Vec<GameEvent>,
    /// The games that have ended since the host last asked.
    finished: Vec<KeptGame>,
    /// What the host holds, or for a fresh controller need not hold.
    stored: Option<Snapshot>,
}

/// The search for the mover's line: a move if the computer is to move, and else a hint.
#[derive(Debug)]
enum Thought {
    Asked(Box<Job>),
    Answered(Suggestion),
}

impl Controller {
    /// All chance comes from a cryptographic generator. For a live game, its seed must come from the system.
    pub fn new(settings: Settings, seed: [u8; 32]) -> Self {
        let mut controller = Self {
            marks: false,
            typed_names: Default::default(),
            round: GameRound::new(settings, Side::Blue, None),
            cleared: None,
            has_missed: false,
            hint: None,
            thought: None,
            rng: ChaCha20Rng::from_seed(seed),
            events: vec![GameEvent::Cleared],
            finished: Vec::new(),
            stored: None,
        };
        controller.stored = Some(controller.snapshot());
        controller
    }

    /// Plays on from this game until another size or variant is chosen. A game under way can be brought back.
    pub fn play_from(&mut self, game: Game) {
        let round = GameRound::new(self.settings().on_board_of(&game), self.round.in_turn, Some(game));
        self.replace(round, GameEvent::Cleared);
    }

    /// Goes from a game that was brought along to an empty board.
    pub fn leave_given(&mut self) {
        self.replace(GameRound::new(self.settings(), self.round.in_turn, None), GameEvent::Cleared);
    }

    /// Names one of two players. [`names::clean`] says what is kept of the text.
    pub fn rename(&mut self, side: Side, name: &str) {
        self.typed_names[side.index()] = names::clean(name);
    }

    /// Changes the settings.
    ///
    /// # Errors
    /// From the start of a game until New game.
    pub fn configure(&mut self, settings: Settings) -> Result<(), Refusal> {
        if self.is_started() {
            return Err(Refusal::Locked);
        }
        let given = self.round.given.take().filter(|game| settings.on_board_of(game) == settings);
        self.replace(GameRound::new(settings, self.round.in_turn, given), GameEvent::Cleared);
        Ok(())
    }

    /// Whether [`Self::act`] would do this now. It does not look at which line is to be drawn.
    ///
    /// # Errors
    /// With the reason why not.
    pub fn check(&self, action: Action) -> Result<(), Refusal> {
        let unless = |is_wrong: bool, refusal| if is_wrong { Err(refusal) } else { Ok(()) };
        match action {
            Action::NewGame => Ok(()),
            Action::BringBack => {
                let is_waiting = self.cleared.as_ref().is_some_and(|round| !round.game.position().is_over());
                unless(!is_waiting, Refusal::NothingToBringBack)
            }
            _ if self.is_over() => Err(Refusal::Over),
            Action::Start => unless(self.is_started(), Refusal::Started),
            Action::Undo => {
                let mut lines = self.round.own_moves().iter().filter(|entry| entry.line.is_some());
                unless(!lines.any(|entry| self.is_person(self.side_of(entry.player))), Refusal::NothingToUndo)
            }
            Action::Throw if self.settings().dice.is_none() => Err(Refusal::NoDice),
            _ if self.needs_start() => Err(Refusal::NotStarted),
            _ if !self.is_person(self.mover()) => Err(Refusal::NotYourTurn),
            Action::Throw => unless(!self.game().needs_throw(), Refusal::Thrown),
            Action::Draw(_) | Action::Hint => unless(self.game().needs_throw(), Refusal::NotThrown),
        }
    }

    /// Does what a person asks for.
    ///
    /// # Errors
    /// With the reason why not. After a line that the dice do not allow, [`Self::allowed_lines`] shows those that they do.
    pub fn act(&mut self, action: Action) -> Result<(), Refusal> {
        self.check(action)?;
        match action {
            Action::Start => self.start(),
            Action::Throw => self.throw(),
            Action::Draw(line) => self.draw(line).map_err(|error| {
                self.has_missed |= matches!(error, PlayError::WrongNumber(..));
                Refusal::Illegal(error)
            })?,
            Action::Undo => self.undo(),
            Action::Hint => match self.hint {
                Some(hint) => self.events.push(GameEvent::Hinted(hint)),
                None if self.thought.is_none() => self.ask(self.hint_level()),
                None => {}
            },
            Action::NewGame => {
                // A game that never began uses up nobody's turn.
                let in_turn = if self.is_started() { self.starter().other() } else { self.round.in_turn };
                self.replace(
                    GameRound::new(self.settings(), in_turn, self.round.given.clone()),
                    GameEvent::Cleared,
                );
            }
            Action::BringBack => {
                let round = self.cleared.take().expect("the check found a game");
                self.replace(round, GameEvent::Resumed);
            }
        }
        Ok(())
    }

    /// Takes the next step that happens by itself, if [`Self::is_ready`].
    pub fn advance(&mut self) {
        match self.thought {
            Some(Thought::Answered(hint)) if self.is_person(self.mover()) => {
                (self.hint, self.thought) = (Some(hint), None);
                self.events.push(GameEvent::Hinted(hint));
            }
            Some(Thought::Answered(Suggestion { line, .. })) => {
                self.draw(line).expect("it was legal when it came");
            }
            None if self.is_busy() => self.throw(),
            _ => {}
        }
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<GameEvent> {
        mem::take(&mut self.events)
    }

    /// Hard's hints would be no match for the expert, or for a problem.
    fn hint_level(&self) -> Level {
        let is_expert = self.settings().opponent == Opponent::Computer(Level::Expert);
        if is_expert || self.is_given() { Level::Expert } else { Level::Hard }
    }

    /// Puts another game on the board, and keeps the one that was there if it has lines.
    fn replace(&mut self, round: GameRound, event: GameEvent) {
        let old = mem::replace(&mut self.round, round);
        if old.has_lines() {
            self.cleared = Some(old);
        }
        self.events = vec![event];
        self.settle();
    }

    fn start(&mut self) {
        if let (Some(kind), None) = (self.settings().dice, self.game().dice()) {
            self.round.game = Game::deal(*self.position(), kind, &mut self.rng);
        }
        self.round.started = true;
        self.events.push(GameEvent::Started);
        self.settle();
    }

    fn throw(&mut self) {
        let (side, throw) = (self.mover(), Throw::random(&mut self.rng));
        let allowed = self.round.game.throw(throw).expect("a throw is needed");
        self.events.push(GameEvent::Threw { side, throw, passed: allowed.is_empty() });
        self.settle();
    }

    fn draw(&mut self, line: Line) -> Result<(), PlayError> {
        let (side, was_decided) = (self.mover(), self.decided().is_some());
        let boxes = self.round.game.play(line)?.len();
        self.round.started = true;
        self.events.push(GameEvent::Drew { side, line, boxes });
        if self.is_over() {
            self.events.push(GameEvent::Ended);
            self.finished.extend(self.to_keep());
        } else if !was_decided {
            self.events.extend(self.decided().map(GameEvent::Decided));
        }
        self.settle();
        Ok(())
    }

    fn undo(&mut self) {
        let mut lines = Vec::new();
        while let Some(undone) = self.round.game.undo() {
            lines.extend(undone.line);
            if self.is_person(self.side_of(undone.player)) {
                break;
            }
        }
        self.events.push(GameEvent::Undone(lines));
        self.settle();
    }

    /// After any change to the game: drops thoughts about the old one, and lets the computer think if it may move.
    fn settle(&mut self) {
        (self.thought, self.hint, self.has_missed) = (None, None, false);
        if let Opponent::Computer(level) = self.settings().opponent
            && self.is_started()
            && self.mover() == Side::Orange
            && !self.game().legal_lines().is_empty()
        {
            self.ask(level);
        }
    }

    fn ask(&mut self, level: Level) {
        let job = Job { game: self.game().clone(), level, seed: self.rng.random() };
        self.thought = Some(Thought::Asked(job.into()));
    }
}
