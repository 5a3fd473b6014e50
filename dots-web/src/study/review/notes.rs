//! What the review says: about the game, about the line that is shown, and as lists of the mistakes and of all lines.

use dots_app::study::{MoveReport, ReviewSession, ReviewStep};
use dots_app::text::counted;
use dots_web::ui::board::{self, side_name};
use dots_web::ui::controls::{Icon, action, unless};
use dots_web::ui::prelude::*;

use super::{ReviewScreen, gravity};
use crate::parts::{card, key_to_marks, link, sentence, words};
use crate::stepping::listed_line;

/// How the game ended, and where it was decided.
pub fn summary(ReviewScreen { session, .. }: ReviewScreen) -> View {
    let result = |it: &ReviewSession| it.retry().map_or(it.report().result.clone(), |_| "Try again.".into());
    let result = words(move || session.with(result));
    let conclusion = |it: &ReviewSession| match it.has_result() {
        _ if it.retry().is_some() => "The review is hidden while you look for a better line.".into(),
        true => it.report().conclusion.clone(),
        false => "Looking for the turning point…".into(),
    };
    let conclusion = span().class("conclusion").children(words(move || session.with(conclusion)));
    p().class("summary")
        .attr("role", "status")
        .children((span().class("result").children(result), " ", conclusion))
        .into()
}

/// All that is known about the line that is shown, a sentence at a time.
pub fn about(session: &ReviewSession) -> Vec<String> {
    let voice = &session.report().voice;
    let Some(entry) = session.entry() else { return vec!["No line is drawn yet.".into()] };
    let mut sentences = entry.remarks(voice);
    // The reason is what a person came for, so it stands before the figures.
    if entry.reason.is_some() {
        sentences.swap(0, 1);
    }
    sentences.extend(entry.outlook(voice).filter(|_| !entry.is_marked()));
    sentences
}

fn sign(entry: &MoveReport) -> Option<View> {
    let (class, sign) = gravity(entry)?;
    Some(span().class(format!("mark {class}")).children(sign).into())
}

pub fn remarks(review: ReviewScreen) -> View {
    let session = review.session;
    let title = move || {
        session.with(|it| (it.shown(), it.entry().cloned(), it.report().turning_point == Some(it.shown())))
    };
    let title = showing(title, move |(number, entry, is_turning_point)| {
        let Some(entry) = entry else { return View::from("The start") };
        let player = review.seats.with(|seats| seats.voice.subject(entry.player));
        let badge = is_turning_point.then(|| span().class("basis").children("Turning point"));
        (
            format!("{number}. {player}: {} ", entry.line),
            each(sign(&entry), |it| it),
            " ",
            each(badge, |it| it),
        )
            .into()
    });
    let sentences =
        showing(move || session.with(about), |all| each(all, |text| p().children(sentence(&text))));
    let try_again = move || {
        if session.change(ReviewSession::try_again) {
            board::focus();
        }
    };
    let buttons = (
        action(Icon::TARGET, "Try again", try_again)
            .class("button main")
            .attr("aria-disabled", unless(move || session.with(|it| !it.retries().is_empty()))),
        link(Icon::SEARCH, "Analyse", move || review.analysis_link(None).to_string()),
    );
    section()
        .class("card stack remarks")
        .children((h2().children(title), div().class("sentences").children(sentences)))
        .children(div().class("pair").children(buttons))
        .into()
}

pub fn mistakes(review: ReviewScreen) -> View {
    let session = review.session;
    let marked = move |it: &ReviewSession| -> Vec<_> {
        (1..)
            .zip(&it.report().moves)
            .filter(|(_, entry)| entry.is_marked())
            .map(|(number, _)| number)
            .collect()
    };
    let rows = showing(
        move || session.with(marked),
        move |numbers| match numbers.is_empty() {
            true => View::from(p().children("None found.")),
            false => {
                ul().class("mistakes").children(each(numbers, |it| li().children(mistake(review, it)))).into()
            }
        },
    );
    let deeper = button()
        .class("link")
        .bool_attr("hidden", move || !session.with(ReviewSession::can_go_deeper))
        .on(events::click, move |_| session.change(ReviewSession::go_deeper))
        .children("Go deeper");
    let progress = p()
        .class("faint progress")
        .bool_attr("data-deepening", move || session.with(ReviewSession::is_deepening))
        .children((
            span().class("spinner"),
            words(move || session.with(ReviewSession::progress)),
            " ",
            deeper,
        ));
    let key = key_to_marks(&[
        ("blunder", "??", "Changed the result"),
        ("mistake", "?", "Cost boxes"),
        ("doubtful", "?!", "Likely a mistake"),
        ("reply", "1", "The reply"),
        ("guess", "", "Estimate, in the graph"),
    ]);
    card("Mistakes", (rows, progress, key)).into()
}

fn mistake(review: ReviewScreen, number: usize) -> View {
    let entry = move || review.session.with(|it| it.report().moves[number - 1].clone());
    let contents = showing(entry, move |entry| {
        let cost = match entry.boxes_lost() {
            0 => "estimate".into(),
            boxes => format!("−{}", counted(boxes.into(), "box", "boxes")),
        };
        let (name, side) = review.seats.with(|it| (it.voice.subject(entry.player), it.side_of(entry.player)));
        let who = span().class("who").attr("data-side", side_name(side)).children(name);
        (
            each(sign(&entry), |it| it),
            format!(" {number}. {} ", entry.line),
            who,
            span().class("faint").children(format!(" {cost}")),
        )
    });
    button()
        .attr("aria-current", move || (review.session.with(ReviewSession::shown) == number).then_some("step"))
        .on(events::click, move |_| {
            review.step(ReviewStep::Line(number));
            crate::desk::bring_board_into_view();
        })
        .children(contents)
        .into()
}

pub fn lines(review: ReviewScreen) -> View {
    let (session, seats) = (review.session, review.seats.get_clone());
    let entries = session.with(|it| it.report().moves.clone());
    let list = each((1..).zip(entries), |(number, entry): (usize, MoveReport)| {
        let grave = create_selector(move || session.with(|it| gravity(&it.report().moves[number - 1])));
        listed_line(
            (number, entry.line, seats.side_of(entry.player)),
            move || session.with(ReviewSession::shown) == number,
            move || review.step(ReviewStep::Line(number)),
        )
        .attr("data-gravity", move || grave.get().map(|(class, _)| class))
        .children(words(move || grave.get().map_or("", |(_, sign)| sign).into()))
    });
    card("Lines", div().class("moves").children(list)).into()
}
