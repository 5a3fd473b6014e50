//! The graph of the whole game. A slider lies unseen over it, so that a finger, a mouse and keys all move along it.

use dots_app::study::{GraphPoint, ReviewSession, ReviewStep};
use dots_web::ui::board::side_name;
use dots_web::ui::controls::typed;
use dots_web::ui::prelude::*;

use super::{ReviewScreen, gravity};

/// The drawing is this high on either side of its axis, and one wide for each line.
const REACH: f64 = 100.0;
/// The room above the highest point, for the mark of a mistake there.
const HEADROOM: f64 = 1.15;

pub fn view(review: ReviewScreen) -> View {
    let session = review.session;
    let count = session.with(|it| it.report().moves.len());
    let viewpoint = review.seats.with(|seats| seats.voice.viewpoint());
    let points = create_selector(move || session.with(|it| it.report().graph()));
    let half = |player, sign: f64| {
        let area = move |proven| move || points.with(|points| area(points, proven, sign));
        g().attr("data-side", side_name(review.seats.with(|seats| seats.side_of(player)))).children((
            path().class("estimated").attr("d", area(false)),
            path().class("proven").attr("d", area(true)),
        ))
    };
    let curve = |class: &'static str, proven| {
        path().class(class).attr("d", move || points.with(|it| curve(it, proven)))
    };
    let drawing = svg()
        .viewBox(format!("0 -{REACH} {count} {}", 2.0 * REACH))
        .attr("preserveAspectRatio", "none")
        .children((half(viewpoint, 1.0), half(viewpoint.opponent(), -1.0)))
        .children((
            path().class("axis").d(format!("M0 0H{count}")),
            curve("curve guess", false),
            curve("curve", true),
        ));
    let ahead =
        |player| span().class("ahead").children(review.seats.with(|seats| seats.voice.subject(player)));
    let cursor =
        span().class("cursor").attr("style", move || format!("--at: {}", session.with(ReviewSession::shown)));
    let picture = div().class("plot").attr("aria-hidden", "true").children((
        drawing,
        ahead(viewpoint),
        ahead(viewpoint.opponent()),
        cursor,
        mistakes(review, points),
    ));
    div()
        .class("card graph")
        .attr("style", format!("--lines: {count}"))
        .children((picture, slider(review, count)))
        .into()
}

fn slider(review: ReviewScreen, count: usize) -> View {
    let session = review.session;
    let spoken = move |it: &ReviewSession| {
        let outlook = it.entry().and_then(|entry| entry.outlook(&it.report().voice));
        format!("Line {} of {count}. {}", it.shown(), outlook.unwrap_or_default())
    };
    let slide = move |number: &str| {
        number.parse().into_iter().for_each(|number| review.step(ReviewStep::Line(number)));
        number.to_owned()
    };
    input()
        .r#type("range")
        .attr("max", count.to_string())
        .attr("aria-label", "Graph of the game")
        .attr("aria-valuetext", move || session.with(spoken))
        .prop("value", move || session.with(ReviewSession::shown).to_string())
        .on(events::input, move |event| typed(&event, slide))
        .into()
}

fn mistakes(review: ReviewScreen, points: ReadSignal<Vec<GraphPoint>>) -> View {
    let marked = move || -> Vec<_> {
        let classes: Vec<_> = review.session.with(|it| it.report().moves.iter().map(gravity).collect());
        let placed = points.get_clone().into_iter().skip(1).zip(classes);
        placed.filter_map(|(point, gravity)| Some((point.lines, y(point.height?), gravity?.0))).collect()
    };
    showing(marked, |marked| {
        each(marked, |(at, y, class)| {
            span().class(format!("spot {class}")).attr("style", format!("--at: {at}; --y: {y}"))
        })
    })
}

fn y(height: f64) -> i32 {
    (-REACH * height / HEADROOM).round() as i32
}

/// The steps from one known point to the next that are proven at both ends, or else those that are not.
fn steps(points: &[GraphPoint], proven: bool) -> impl Iterator<Item = (usize, f64, f64)> {
    let wanted = points.windows(2).filter(move |pair| pair.iter().all(|point| point.chance.proven) == proven);
    wanted.filter_map(|pair| Some((pair[0].lines, pair[0].height?, pair[1].height?)))
}

fn curve(points: &[GraphPoint], proven: bool) -> String {
    let mut end = None;
    let step = |(x, from, to): (usize, f64, f64)| {
        let start = if end.replace(x + 1) == Some(x) { String::new() } else { format!("M{x} {}", y(from)) };
        format!("{start}L{} {}", x + 1, y(to))
    };
    steps(points, proven).map(step).collect()
}

/// What lies between the curve and the axis, above it for a `sign` of 1 and below it for −1.
fn area(points: &[GraphPoint], proven: bool, sign: f64) -> String {
    let step = |(x, from, to): (usize, f64, f64)| {
        let [left, right] = [from, to].map(|height| if height * sign > 0.0 { y(height) } else { 0 });
        // Where the curve crosses the axis, the area ends at the crossing.
        let crossing =
            if from * to < 0.0 { format!("L{:.2} 0", x as f64 + from / (from - to)) } else { String::new() };
        format!("M{x} 0V{left}{crossing}L{} {right}V0z", x + 1)
    };
    steps(points, proven).map(step).collect()
}
