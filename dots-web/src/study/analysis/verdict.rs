//! What the search says about the position, and the switches for what the board shows.

use dots_app::study::{AnalysisBoard, BoardAction, LineMark};
use dots_web::ui::controls::{tick, unless};
use dots_web::ui::notices::announce;
use dots_web::ui::prelude::*;

use super::{AnalysisScreen, value_class};
use crate::chains;
use crate::parts::{key_to_marks, meter, words};

/// How many of the best lines are listed.
const CANDIDATES: usize = 3;

pub fn view(analysis: AnalysisScreen) -> View {
    let board = analysis.board;
    let is_deepening = create_selector(move || board.with(AnalysisBoard::is_deepening));
    let last_word =
        create_selector(move || (!is_deepening.get()).then(|| board.with(AnalysisBoard::verdict)));
    create_effect(move || last_word.with(|verdict| verdict.iter().for_each(|verdict| announce(verdict))));

    let chance = create_selector(move || board.with(|board| board.report().map(|report| report.chance)));
    let basis = move || match chance.get() {
        Some(chance) if chance.proven => "Proven",
        Some(chance) if chance.chance.is_some() => "Estimate",
        _ => "Not proven",
    };
    let blue_share = move || {
        let blue_moves = board.with(|it| it.position().to_move()) == analysis.seats.with(|seats| seats.blue);
        let share = chance.get().and_then(|it| it.chance).unwrap_or(0.5);
        if blue_moves { share } else { 1.0 - share }
    };
    let state = (
        span().class("basis").children(words(move || basis().into())),
        meter(blue_share),
        span().class("spinner").attr("title", "Still searching"),
    );
    section()
        .class("card stack verdict")
        .attr("aria-label", "Verdict")
        .attr("data-basis", basis)
        .bool_attr("data-deepening", is_deepening)
        .children(div().class("state").children(state))
        .children(p().class("said").children(words(move || board.with(AnalysisBoard::verdict))))
        .children((candidates(analysis), best_play(analysis)))
        .into()
}

/// The buttons stay while their lines change, so that one that has the keys keeps them.
fn candidates(analysis: AnalysisScreen) -> View {
    let marks = create_selector(move || analysis.board.with(AnalysisBoard::marks));
    let candidate = move |rank: usize| {
        let mark = create_selector(move || marks.with(|marks| marks.get(rank).cloned()));
        let contents = |mark: LineMark| {
            (
                mark.line.to_string(),
                " ",
                span().class(format!("mark {}", value_class(&mark))).children(mark.label),
            )
        };
        let draw =
            move |_| mark.get_clone().into_iter().for_each(|it| analysis.act(BoardAction::Draw(it.line)));
        button()
            .class("button")
            .bool_attr("hidden", move || mark.with(Option::is_none))
            .on(events::click, draw)
            .children(showing(move || mark.get_clone(), move |mark| each(mark, contents)))
    };
    let row = each(0..CANDIDATES, candidate);
    div().class("candidates").attr("role", "group").attr("aria-label", "The best lines").children(row).into()
}

fn best_play(analysis: AnalysisScreen) -> View {
    let text = create_selector(move || analysis.board.with(AnalysisBoard::best_play_text));
    let follow = button()
        .class("link")
        .attr("aria-disabled", unless(move || analysis.can(BoardAction::FollowBestPlay)))
        .on(events::click, move |_| analysis.act(BoardAction::FollowBestPlay))
        .children("Step through it");
    let lines = span().class("lines").children(words(move || text.get_clone().unwrap_or_default()));
    p().class("best-play")
        .bool_attr("hidden", move || text.with(Option::is_none))
        .children((span().class("caption").children("Best play to the end"), lines, " ", follow))
        .into()
}

/// The two layers over the board, each with its key.
pub fn layers(AnalysisScreen { board, shows_values, shows_chains, .. }: AnalysisScreen) -> View {
    let switch =
        |name: &'static str, is_on: Signal<bool>| tick(name, move || is_on.get(), move |on| is_on.set(on));
    let values = move || {
        let key = key_to_marks(&[
            ("value proof best", "5–4", "Best"),
            ("value proof", "4–5", "Proven"),
            ("value estimate", "62%", "Estimate"),
        ]);
        (key, p().class("faint").children(words(move || board.with(AnalysisBoard::legend))))
    };
    let sentences = move || board.with(|board| board.overlay().sentences.join(" "));
    let chains = move || (chains::key(), p().class("overlay").children(words(sentences)));
    section()
        .class("card stack layers")
        .attr("aria-label", "On the board")
        .children((switch("Chains and control", shows_chains), when(move || shows_chains.get(), chains)))
        .children((switch("Values of the lines", shows_values), when(move || shows_values.get(), values)))
        .into()
}
