//! The controls that choose a game. The game's screen, the help and the sheets each show some of them.

use std::rc::Rc;

use dots_app::help::{self, Switch};
use dots_app::play::{Controller, Opponent, Refusal, Settings, Side, Starter};
use dots_engine::{DiceKind, Size};
use dots_solver::bots::Level;
use dots_web::link::Link;

use crate::session::Session;
use dots_web::ui::board::side_name;
use dots_web::ui::controls::{Icon, choices, icon, stepper, tick, typed};
use dots_web::ui::prelude::*;

/// Settings to show, and where a change to them goes.
#[derive(Clone, Copy)]
pub struct Chooser {
    settings: ReadSignal<Settings>,
    store: Signal<Rc<dyn Fn(Settings)>>,
    explains: bool,
}

impl Chooser {
    pub fn new(settings: ReadSignal<Settings>, store: impl Fn(Settings) + 'static) -> Self {
        Self { settings, store: create_signal(Rc::new(store)), explains: false }
    }

    /// For the settings of the game.
    pub fn of(session: Session) -> Self {
        let settings = create_selector(move || session.link().settings);
        Self::new(settings, move |settings| session.open(Link { settings, ..session.link() }))
    }

    /// With each variant's explanation under it.
    pub fn explaining(self) -> Self {
        Self { explains: true, ..self }
    }

    fn change(self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.settings.get();
        change(&mut settings);
        self.store.get_clone()(settings);
    }

    pub fn size(self) -> View {
        let size = move || self.settings.get().size;
        let resize = move |cols, rows| self.change(|it| it.size = Size::new(cols, rows).unwrap_or(it.size));
        let columns =
            stepper("Columns", Settings::SIDES, move || size().cols(), move |n| resize(n, size().rows()));
        let rows = stepper("Rows", Settings::SIDES, move || size().rows(), move |n| resize(size().cols(), n));
        div().class("pair").children((columns, rows)).into()
    }

    pub fn variants(self) -> View {
        let rules = move || self.settings.get().rules;
        let extra_turn = move |on| self.change(|it| it.rules.extra_turn = on);
        let frame = move |on| self.change(|it| it.rules.frame = on);
        let kinds = [(None, "None"), (Some(DiceKind::Add), "Add"), (Some(DiceKind::Multiply), "Multiply")];
        let dice = choices(
            help::DICE.label,
            kinds.map(|(kind, name)| (kind, name.into())),
            move || self.settings.get().dice,
            move |dice| self.change(|it| it.dice = dice),
        );
        let ticks = (
            tick(self.words(help::EXTRA_TURN), move || rules().extra_turn, extra_turn),
            tick(self.words(help::OUTER_EDGE), move || rules().frame, frame),
        );
        (
            div().class("field-set").children((dice, self.note(help::DICE))),
            div().class("field-set").children(ticks),
        )
            .into()
    }

    /// The marks are no setting of the game, so they are never locked.
    pub fn marks(self, session: Session) -> View {
        tick(
            self.words(help::MARKS),
            move || session.link().marks,
            move |on| session.change(|game| game.marks = on),
        )
    }

    fn words(self, switch: Switch) -> View {
        (span().children(switch.label), self.note(switch)).into()
    }

    fn note(self, switch: Switch) -> View {
        each(self.explains.then_some(switch.note), |note| span().class("faint").children(note))
    }

    pub fn opponent(self) -> View {
        let opponent = move || self.settings.get().opponent;
        let level = move || match opponent() {
            Opponent::Computer(level) => Some(level),
            Opponent::Person => None,
        };
        // The level comes back after a game for two.
        let last_level =
            create_signal(untrack(level).map_or(Settings::default().opponent, Opponent::Computer));
        let kinds = [(false, "Computer".into()), (true, "A friend".into())];
        let kind = choices(
            "Play against",
            kinds,
            move || level().is_none(),
            move |is_person| {
                let next = if is_person {
                    last_level.set(opponent());
                    Opponent::Person
                } else {
                    last_level.get()
                };
                self.change(|it| it.opponent = next);
            },
        );
        let levels = move || {
            let options = Opponent::choices().filter_map(|choice| match choice {
                Opponent::Computer(level) => Some((choice, level_name(level))),
                Opponent::Person => None,
            });
            let chosen =
                choices("Level", options, opponent, move |next| self.change(|it| it.opponent = next));
            let note = span()
                .class("faint level-note")
                .children(move || level().map_or("", help::level_note).to_owned());
            div().class("field-set").children((chosen, note))
        };
        (kind, when(move || level().is_some(), levels)).into()
    }

    pub fn starter(self, session: Session) -> View {
        let names = move || session.with(|game| Side::BOTH.map(|side| game.name(side).to_owned()));
        showing(names, move |[blue, orange]| {
            let options = Starter::ALL.into_iter().zip([blue, orange, "In turn".into()]);
            let chosen = move || self.settings.get().starter;
            choices("Who starts", options, chosen, move |starter| self.change(|it| it.starter = starter))
        })
    }
}

/// A level's name with a capital.
pub fn level_name(level: Level) -> String {
    let (first, rest) = level.name().split_at(1);
    first.to_ascii_uppercase() + rest
}

/// Controls that are locked during a game.
pub fn lockable(session: Session, controls: impl Into<View>) -> View {
    fieldset()
        .class("stack")
        .bool_attr("disabled", move || session.with(Controller::is_started))
        .children(controls)
        .into()
}

/// Says so while the settings are locked, with the button that unlocks them.
pub fn lock_notice(session: Session) -> View {
    let notice = move || {
        let unlock = move |_| {
            session.act(dots_app::play::Action::NewGame);
            dots_web::ui::host::focus(
                "dialog[open] input, main > :not(.play) input, .play .board [tabindex='0']",
            );
        };
        let unlock = button().r#type("button").class("button").children("New game").on(events::click, unlock);
        div().class("notice locked").children((
            icon(Icon::LOCK),
            p().children(Refusal::Locked.to_string()),
            unlock,
        ))
    };
    when(move || session.with(Controller::is_started), notice)
}

/// The fields for two players' names, which may change during a game.
pub fn names(session: Session) -> View {
    let field = move |side: Side| {
        let field = input()
            .class("field")
            .attr("autocomplete", "off")
            // Some browsers send what they check to a server.
            .attr("spellcheck", "false")
            .attr("dir", "auto")
            .placeholder("Name")
            .prop("value", {
                let name = create_selector(move || session.with(|game| game.typed_name(side).to_owned()));
                move || name.get_clone()
            })
            .on(events::input, move |event| {
                typed(&event, |name| {
                    session.change(|game| game.rename(side, name));
                    session.with(|game| game.typed_name(side).to_owned())
                });
            });
        let caption = span().class("caption").children(format!("Player {}", side.index() + 1));
        label().attr("data-side", side_name(side)).children((caption, field))
    };
    when(
        move || session.with(|game| game.is_person(Side::Orange)),
        move || div().class("pair").children(each(Side::BOTH, field)),
    )
}
