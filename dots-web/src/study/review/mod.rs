//! The review of a game.

mod graph;
mod notes;
mod replay;
mod retry;

use std::cell::RefCell;

use dots_app::study::{
    AnalysisBoard, BoardAction, GameInfo, Judgement, MoveReport, ReviewSession, ReviewStep,
};
use dots_engine::{Line, LineSet};
use dots_web::fragment::Fragment;
use dots_web::on_board::OnBoard;
use dots_web::study_links::{Seats, Studied, analysis_link};
use dots_web::ui::board::{Label, Mark, Scene};
use dots_web::ui::controls::{Icon, heading};
use dots_web::ui::notices::announce;
use dots_web::ui::prelude::*;

use crate::desk::{self, Desk, last_line};
use crate::driver::Driver;
use crate::exercise::{self, MISTAKE, REPLY, tag};
use crate::parts::{empty_screen, go_to, link, refusal};
use crate::stepping::{self, StepButton};

const BETTER: Mark = Mark { class: "better", spoken: "the better line" };
const DOUBTFUL: Mark = Mark { class: "mistake", spoken: "likely a mistake" };

thread_local! {
    /// The last review, so that the way to the analysis board and back loses neither its work nor the names.
    static LAST: RefCell<Option<(ReviewSession, Seats)>> = const { RefCell::new(None) };
}

/// What the parts of the screen share.
#[derive(Clone, Copy)]
struct ReviewScreen {
    session: Driver<ReviewSession>,
    seats: Signal<Seats>,
}

/// Leaves a review for the screen to take up, unless that has one of the same game.
pub fn offer(session: ReviewSession, seats: Seats) {
    LAST.with_borrow_mut(|last| {
        let is_same = |(known, known_seats): &(ReviewSession, Seats)| {
            known.report().position == session.report().position && *known_seats == seats
        };
        *last = last.take().filter(is_same).or(Some((session, seats)));
    });
}

/// The players of the last review, if its game is the one on this board.
pub fn remembered_seats(board: &AnalysisBoard) -> Option<Seats> {
    let mut board = board.clone();
    board.show_line(usize::MAX);
    let game = board.game();
    LAST.with_borrow(|last| last.as_ref().filter(|it| it.0.report().position == game).map(|it| it.1.clone()))
}

/// Without a game of its own, the link means the one on the play screen.
pub fn view(fragment: &Fragment, on_board: OnBoard) -> View {
    let is_linked = fragment.get("review") != Some("");
    let studied = if is_linked { Studied::read(fragment, "review") } else { Ok(on_board.into()) };
    let why = match studied {
        Ok(studied) if studied.game.dice().is_some() => return replay::view(studied),
        Ok(studied) if studied.game.history().is_empty() => {
            "There is nothing to review, as no line has been played.".into()
        }
        Ok(studied) => return open(studied, is_linked).view(),
        Err(cause) => refusal("The link cannot be opened", &cause),
    };
    empty_screen("Review", Icon::GRAPH, why, link(Icon::LIST, "Your games", || "#games".into()))
}

fn open(studied: Studied, is_linked: bool) -> ReviewScreen {
    let seats = studied.seats();
    // A link holds no names, so it stands for the same game with any.
    let fits = |(session, known): &(ReviewSession, Seats)| {
        let is_by_the_same = if is_linked { known.voice.you() == seats.voice.you() } else { *known == seats };
        is_by_the_same && session.report().position == studied.game
    };
    let (session, seats) = LAST.take().filter(fits).unwrap_or_else(|| {
        (ReviewSession::new(studied.game, studied.info).expect("the game has no dice"), seats)
    });
    ReviewScreen::new(session, seats)
}

impl ReviewScreen {
    fn new(mut session: ReviewSession, seats: Seats) -> Self {
        session.end_retry();
        let kept_seats = seats.clone();
        let keep = move |session: &mut ReviewSession| LAST.set(Some((session.clone(), kept_seats.clone())));
        Self { session: Driver::new(session, keep), seats: create_signal(seats) }
    }

    fn view(self) -> View {
        let scene =
            create_selector(move || self.session.with(|it| self.seats.with(|seats| scene(it, seats))));
        let is_retrying = move || self.session.stage().is_some();
        let pick = move |line| match self.session.with(|it| it.game().legal_lines().contains(line)) {
            _ if is_retrying() => exercise::pick(self.session, line),
            true => go_to(&self.analysis_link(Some(line))),
            false => self.show_line(line),
        };
        let main = showing(is_retrying, move |is_retrying| match is_retrying {
            true => retry::view(self),
            false => (graph::view(self), self.steps(), notes::remarks(self)).into(),
        });
        Desk {
            class: "review",
            head: (heading("Review"), notes::summary(self)).into(),
            players: desk::players(scene, |_| String::new()),
            stage: desk::stage(scene, pick, View::new()),
            main,
            more: when(move || !is_retrying(), move || (notes::mistakes(self), notes::lines(self))),
        }
        .into()
    }

    fn step(self, step: ReviewStep) {
        self.session.change(|session| session.step(step));
        announce(&self.session.with(|session| notes::about(session).join(" ")));
    }

    /// Goes to where a line was drawn.
    fn show_line(self, line: Line) {
        let index = self.session.with(|it| it.report().moves.iter().position(|entry| entry.line == line));
        index.into_iter().for_each(|index| self.step(ReviewStep::Line(index + 1)));
    }

    fn steps(self) -> View {
        use ReviewStep::{Back, End, Forward, NextMistake, PreviousMistake, Start};
        let mut steps = Vec::from(StepButton::usual([Start, Back, Forward, End]));
        steps.insert(
            1,
            StepButton {
                action: PreviousMistake,
                icon: Icon::MISTAKE_BEFORE,
                name: "The mistake before",
                keys: &["p"],
            },
        );
        steps.insert(
            4,
            StepButton {
                action: NextMistake,
                icon: Icon::NEXT_MISTAKE,
                name: "The next mistake",
                keys: &["n"],
            },
        );
        let can = move |step| self.session.with(|session| session.target(step).is_some());
        stepping::buttons(steps, can, move |step| self.step(step))
    }

    /// The link to the whole game on the analysis board, at the position that is shown or with a line drawn there.
    fn analysis_link(self, line: Option<Line>) -> Fragment {
        self.session.with(|session| {
            let board = AnalysisBoard::new(&session.report().position, GameInfo::default());
            let mut board = board.expect("a reviewed game has no dice");
            // A mistake is studied from before it, where its rivals have their values.
            let is_marked = session.entry().is_some_and(MoveReport::is_marked);
            let is_instead = line.is_none_or(|line| session.entry().and_then(better_line) == Some(line));
            board.show_line(session.shown() - usize::from(is_marked && is_instead));
            line.map(|line| board.act(BoardAction::Draw(line)));
            self.seats.with(|seats| analysis_link(&board, seats))
        })
    }
}

/// The line that was better than a mistake, or that looks so.
fn better_line(entry: &MoveReport) -> Option<Line> {
    entry.better.or(entry.estimate).filter(|_| entry.is_marked())
}

/// The class and the sign of a mistake, by how grave and how certain it is.
fn gravity(entry: &MoveReport) -> Option<(&'static str, &'static str)> {
    match entry.judgement {
        Judgement::Mistake if entry.changed_result => Some(("blunder", "??")),
        Judgement::Mistake => Some(("mistake", "?")),
        Judgement::LikelyMistake => Some(("doubtful", "?!")),
        _ => None,
    }
}

fn scene(session: &ReviewSession, seats: &Seats) -> Scene {
    if let Some(exercise) = session.retry() {
        return exercise::scene(exercise, seats);
    }
    let game = session.game();
    let mut scene = Scene { marks: vec![(last_line(&game), Mark::FRESH)], ..desk::scene(&game, seats) };
    let Some((entry, (class, sign))) = session.entry().and_then(|entry| Some((entry, gravity(entry)?)))
    else {
        return scene;
    };
    let (better, is_proven) = (better_line(entry), entry.judgement == Judgement::Mistake);
    let sequel = || entry.rest_of_turn.iter().chain(&entry.reply).copied();
    let rivals: LineSet = better.into_iter().collect();
    scene.marks = vec![
        (entry.line.into(), if is_proven { MISTAKE } else { DOUBTFUL }),
        (rivals, BETTER),
        (sequel().collect::<LineSet>() - rivals, REPLY),
    ];
    let numbered = (1..).zip(sequel()).filter(|&(_, line)| Some(line) != better).map(|(number, line)| {
        Label { spoken: format!("number {number}"), ..tag(line, &number.to_string(), "reply") }
    });
    let better = better.map(|line| {
        if is_proven {
            tag(line, "Best", "value proof best")
        } else {
            tag(line, "Best?", "value estimate best")
        }
    });
    scene.labels = numbered.chain(better).chain([tag(entry.line, sign, class)]).collect();
    scene
}
