//! The analysis board.

mod editor;
mod moves;
mod open;
mod share;
mod verdict;

use dots_app::study::{AnalysisBoard, BoardAction, GameInfo, LineMark, MarkKind};
use dots_engine::{Game, Player, Rules, Size};
use dots_web::fragment::Fragment;
use dots_web::study_links::{Seats, Studied, analysis_link, read_analysis, review_link};
use dots_web::ui::board::{Label, Mark, Scene};
use dots_web::ui::controls::{Icon, action, heading, icon};
use dots_web::ui::host;
use dots_web::ui::notices::{Notices, announce};
use dots_web::ui::prelude::*;
use wasm_bindgen::JsValue;

use self::open::Opener;
use crate::desk::{self, Desk, last_line};
use crate::driver::Driver;
use crate::parts::{go_to, keep_address, link, refusal};
use crate::stepping::{self, StepButton};
use crate::{chains, review};

/// A phone, either way up. `marks.css` has the same query.
const SMALL_SCREEN: &str = "(max-width: 600px), (max-height: 500px)";

/// What the parts of the screen share.
#[derive(Clone, Copy)]
struct AnalysisScreen {
    board: Driver<AnalysisBoard>,
    seats: Signal<Seats>,
    shows_values: Signal<bool>,
    shows_chains: Signal<bool>,
    is_editing: Signal<bool>,
    /// The notices about the game that was opened last.
    warnings: Signal<Vec<String>>,
}

pub fn view(fragment: &Fragment) -> View {
    let text = fragment.get("position").unwrap_or_default();
    let linked = Studied::read(fragment, "position").and_then(|it| Ok((read_analysis(&it, fragment)?, it)));
    let (board, seats) = match &linked {
        Ok((board, studied)) => {
            (board.clone(), review::remembered_seats(board).unwrap_or_else(|| studied.seats()))
        }
        Err(_) => {
            let empty = AnalysisBoard::new(&Game::new(Size::default(), Rules::STANDARD), GameInfo::default());
            (empty.expect("it has no dice"), Seats { voice: Default::default(), blue: Player::First })
        }
    };
    let analysis = AnalysisScreen {
        board: Driver::new(board, |_| ()),
        seats: create_signal(seats),
        shows_values: create_signal(true),
        shows_chains: create_signal(false),
        is_editing: create_signal(false),
        warnings: create_signal(Vec::new()),
    };
    if let Ok((_, studied)) = &linked {
        analysis.post_warnings(studied);
    }
    let opener = Opener::new(analysis);
    if let Some(cause) = linked.err().filter(|_| !text.is_empty()) {
        // A dialog can be shown only once it is in the page.
        let text = text.to_owned();
        on_mount(move || opener.offer(&text, refusal("The link cannot be opened", &cause)));
    }
    keep_address(move || analysis.link());
    let screen = showing(
        move || analysis.is_editing.get(),
        move |is_editing| if is_editing { editor::view(analysis) } else { analysis.desk(opener) },
    );
    (screen, opener.view()).into()
}

impl AnalysisScreen {
    fn link(self) -> Fragment {
        self.board.with(|board| self.seats.with(|seats| analysis_link(board, seats)))
    }

    fn can(self, action: BoardAction) -> bool {
        self.board.with(|board| board.can(action))
    }

    fn act(self, action: BoardAction) {
        if self.board.change(|board| board.act(action)) {
            let game = self.board.with(AnalysisBoard::game);
            announce(
                &game
                    .history()
                    .last()
                    .and_then(|last| Some((last.player, last.line?)))
                    .map_or("The start.".into(), |(player, line)| {
                        format!("Line {}: {player} draws {line}.", game.history().len())
                    }),
            );
        }
    }

    /// Puts another game on the board. Back returns to the one that was there.
    fn replace(self, studied: &Studied) -> Result<(), String> {
        let board = AnalysisBoard::new(&studied.game, studied.info.clone()).map_err(|it| it.to_string())?;
        let _ = window().history().and_then(|history| history.push_state(&JsValue::NULL, ""));
        self.seats.set(studied.seats());
        self.board.change(|old| *old = board);
        self.edit(false);
        self.post_warnings(studied);
        Ok(())
    }

    fn post_warnings(self, studied: &Studied) {
        let (notices, new) = (Notices::get(), studied.warnings.iter());
        let new: Vec<_> = new.map(|warning| refusal("Note", &warning.to_string())).collect();
        self.warnings.replace(new.clone()).iter().for_each(|old| notices.withdraw(old));
        new.into_iter().for_each(|warning| notices.post(warning));
    }

    fn edit(self, is_editing: bool) {
        self.is_editing.set(is_editing);
        host::focus("main h1");
    }

    fn desk(self, opener: Opener) -> View {
        let scene = create_selector(move || self.board.with(|board| self.scene(board)));
        let note = move |player: Player| match self.seats.with(|seats| seats.voice == Default::default()) {
            _ if self.shows_chains.get() => self.board.with(|board| chains::aim(&board.overlay(), player)),
            true => String::new(),
            false => player.to_string(),
        };
        Desk {
            class: "analysis",
            head: heading("Analysis").into(),
            players: desk::players(scene, note),
            stage: desk::stage(scene, move |line| self.act(BoardAction::Draw(line)), View::new()),
            main: (self.steps(), verdict::view(self), self.tools(opener), verdict::layers(self)).into(),
            more: moves::view(self),
        }
        .into()
    }

    fn scene(self, board: &AnalysisBoard) -> Scene {
        let (game, size) = (board.game(), board.position().size());
        let is_crowded = desk::is_large(size) && host::media(SMALL_SCREEN);
        let marks = if self.shows_values.get() { board.marks() } else { Vec::new() };
        Scene {
            marks: vec![(last_line(&game), Mark::FRESH)],
            labels: marks.into_iter().map(|mark| value_label(mark, is_crowded)).collect(),
            strands: if self.shows_chains.get() { chains::strands(&board.overlay()) } else { Vec::new() },
            ..self.seats.with(|seats| desk::scene(&game, seats))
        }
    }

    fn steps(self) -> View {
        use BoardAction::{Back, DrawBest, End, Forward, Start};
        let best =
            StepButton { action: DrawBest, icon: Icon::STAR, name: "Draw the best line", keys: &["b"] };
        let steps = StepButton::usual([Start, Back, Forward, End]).into_iter().chain([best]).collect();
        stepping::buttons(steps, move |action| self.can(action), move |action| self.act(action))
    }

    fn tools(self, opener: Opener) -> View {
        let is_sharing = create_signal(false);
        let review = move |_| {
            let (session, seats) = (self.board.with(AnalysisBoard::review), self.seats.get_clone());
            go_to(&review_link(&session.report().position, &seats, session.report().given));
            review::offer(session, seats);
        };
        let play_on =
            move || Fragment::default().with("from", self.board.with(AnalysisBoard::game)).to_string();
        let row = (
            action(Icon::PENCIL, "Set up", move || self.edit(true)),
            action(Icon::FOLDER, "Open", move || opener.show()),
            action(Icon::LINK, "Share", move || is_sharing.set(true)),
            button().class("button").on(events::click, review).children((icon(Icon::GRAPH), "Review")),
            link(Icon::START, "Play on", play_on),
        );
        (div().class("tools").children(row), share::view(self, is_sharing)).into()
    }
}

/// The class by which a mark says what it rests on, and whether it is good news.
fn value_class(mark: &LineMark) -> &'static str {
    match (mark.kind == MarkKind::Estimate, mark.is_best) {
        (true, true) => "value estimate best",
        (true, false) => "value estimate",
        (false, true) => "value proof best",
        (false, false) if mark.chance > 0.5 => "value proof win",
        (false, false) if mark.chance < 0.5 => "value proof loss",
        (false, false) => "value proof",
    }
}

fn value_label(mark: LineMark, is_crowded: bool) -> Label {
    let class = value_class(&mark);
    let said = mark.description.trim_start_matches(&format!("{} ", mark.line));
    let best = match (mark.is_best, mark.kind) {
        (false, _) => "",
        (true, MarkKind::Estimate) => ", looks best",
        (true, _) => ", best",
    };
    let text = if is_crowded { mark.short_label } else { mark.label };
    Label { at: mark.line.point(), text, class, spoken: format!("{said}{best}") }
}
