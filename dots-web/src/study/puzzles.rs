//! Puzzles, one after another, with the choice of their kind and the progress so far.

use std::cell::Cell;

use dots_app::study::{Difficulty, PuzzleProgress, PuzzleRequest, Stage, Theme, Trainer};
use dots_engine::{Game, Player, Rules, Size};
use dots_web::fragment::Fragment;
use dots_web::study_links::{Seats, game_link, puzzle_link, read_puzzle};
use dots_web::ui::board::Scene;
use dots_web::ui::controls::{Icon, choices, heading, panel};
use dots_web::ui::host::storage::Slot;
use dots_web::ui::host::{self, listen};
use dots_web::ui::prelude::*;

use crate::desk::{self, Desk};
use crate::driver::Driver;
use crate::exercise;
use crate::parts::{capitalised, card, keep_address, link, meter, words};

const PROGRESS: Slot<PuzzleProgress> = Slot::new("dots.puzzles", "The progress in the puzzles");
/// Until a person has solved so many, the puzzles that they have not asked for are easy ones.
const EASY_START: u32 = 10;
const SIDES: [u8; 3] = [4, 5, 6];

thread_local! {
    /// A puzzle that comes back after a look at the analysis board does not count again.
    static LAST_COUNTED: Cell<Option<PuzzleRequest>> = const { Cell::new(None) };
}

pub fn view(fragment: &Fragment) -> View {
    let progress = create_signal(PROGRESS.read().unwrap_or_default());
    listen(&window(), "storage", move |_| PROGRESS.read().into_iter().for_each(|read| progress.set(read)));
    let count = move |trainer: &mut Trainer| {
        let Some(attempt) = trainer.take_attempt() else { return };
        if LAST_COUNTED.replace(Some(trainer.request())) == Some(trainer.request()) {
            return;
        }
        match PROGRESS.change(|kept| kept.add(attempt)).and_then(|()| PROGRESS.read()) {
            Ok(kept) => progress.set(kept),
            Err(_) => progress.update(|shown| shown.add(attempt)),
        }
    };
    let trainer = Driver::new(Trainer::new(read_puzzle(fragment, progress.with(usual_request))), count);
    keep_address(move || puzzle_link(&trainer.with(Trainer::request)));

    let scene = create_selector(move || trainer.with(scene));
    let next = move || if matches!(trainer.stage(), Some(Stage::Solved) | None) { "Next" } else { "Skip" };
    let summary = p().class("tally").children(words(move || progress.with(PuzzleProgress::summary)));
    let main = (
        exercise::feedback(trainer, Trainer::message, kind(trainer)),
        exercise::buttons(trainer, next, move || trainer.change(Trainer::next_puzzle)),
        analysis(trainer),
        summary,
    );
    Desk {
        class: "puzzles",
        head: heading("Puzzles").into(),
        players: desk::players(scene, |_| String::new()),
        stage: desk::stage(scene, move |line| exercise::pick(trainer, line), View::new()),
        main: main.into(),
        more: card("Which puzzles", chooser(trainer, *progress)).into(),
    }
    .into()
}

fn usual_request(progress: &PuzzleProgress) -> PuzzleRequest {
    let [a, b, c, d, ..] = host::seed();
    PuzzleRequest {
        size: Size::default(),
        frame: false,
        theme: None,
        difficulty: (progress.tally(None, None).solved < EASY_START).then_some(Difficulty::Easy),
        seed: u32::from_le_bytes([a, b, c, d]).into(),
    }
}

fn scene(trainer: &Trainer) -> Scene {
    let Some(exercise) = trainer.exercise() else {
        let empty = Game::new(trainer.request().size, Rules::STANDARD);
        return Scene { mover: None, ..desk::scene(&empty, &Seats::against_computer(Player::First)) };
    };
    exercise::scene(exercise, &Seats::against_computer(exercise.player()))
}

/// Whether the puzzle has been counted, after which nothing about it is a secret.
fn is_settled(trainer: &Trainer) -> bool {
    trainer.exercise().is_some_and(|it| it.stage() == Stage::Solved || it.needed_help())
}

/// The difficulty, and the theme unless that would be a hint.
fn kind(trainer: Driver<Trainer>) -> View {
    let kind = |trainer: &Trainer| {
        let puzzle = trainer.puzzle()?;
        let is_known = trainer.request().theme.is_some() || is_settled(trainer);
        let theme = if is_known { format!(" · {}", puzzle.theme.title()) } else { String::new() };
        Some(format!("{}{theme}", capitalised(puzzle.difficulty.name())))
    };
    p().class("faint kind").children(words(move || trainer.with(kind).unwrap_or_default())).into()
}

fn analysis(trainer: Driver<Trainer>) -> View {
    let target = |trainer: &Trainer| {
        let (puzzle, you) = (trainer.puzzle()?, trainer.exercise()?.player());
        is_settled(trainer)
            .then(|| game_link("position", &puzzle.position, &Seats::against_computer(you)).to_string())
    };
    showing(
        move || trainer.with(target),
        |target| each(target, |target| link(Icon::SEARCH, "Analyse this puzzle", move || target.clone())),
    )
}

fn chooser(trainer: Driver<Trainer>, progress: ReadSignal<PuzzleProgress>) -> View {
    let request = move || trainer.with(Trainer::request);
    let choose = move |size, theme, difficulty| trainer.change(|it| it.choose(size, theme, difficulty));
    // Not every theme has every difficulty. The later choice holds, and the other becomes "any".
    let go_together = |theme: Option<Theme>, difficulty: Option<Difficulty>| {
        theme.zip(difficulty).is_none_or(|(theme, difficulty)| theme.difficulties().contains(&difficulty))
    };
    let choose_difficulty = move |difficulty| {
        choose(request().size, request().theme.filter(|&it| go_together(Some(it), difficulty)), difficulty);
    };
    let choose_theme = move |theme| {
        choose(request().size, theme, request().difficulty.filter(|&it| go_together(theme, Some(it))));
    };
    let difficulties = Difficulty::ALL.map(|it| (Some(it), capitalised(it.name())));
    let sizes =
        SIDES.into_iter().filter_map(|side| Size::new(side, side).ok()).map(|size| (size, size.to_string()));

    let theme_row = |theme: Option<Theme>| {
        let tally = create_selector(move || progress.with(|it| it.tally(theme, request().difficulty)));
        let radio = input().r#type("radio").name("Theme").prop("checked", move || request().theme == theme);
        let count = move || {
            tally.with(
                |it| if it.tried == 0 { String::new() } else { format!("{} of {}", it.solved, it.tried) },
            )
        };
        label()
            .children((
                radio.on(events::change, move |_| choose_theme(theme)),
                span().children(theme.map_or("Any theme", Theme::title)),
            ))
            .children(span().class("faint").children(words(count)))
            .children(meter(move || tally.with(|it| f64::from(it.solved) / f64::from(it.tried.max(1)))))
    };
    let themes = each([None].into_iter().chain(Theme::ALL.map(Some)), theme_row);
    panel((
        choices(
            "Difficulty",
            [(None, "Any".into())].into_iter().chain(difficulties),
            move || request().difficulty,
            choose_difficulty,
        ),
        fieldset().class("themes").children((legend().children("Theme"), themes)),
        choices(
            "Board",
            sizes,
            move || request().size,
            move |size| choose(size, request().theme, request().difficulty),
        ),
    ))
}
