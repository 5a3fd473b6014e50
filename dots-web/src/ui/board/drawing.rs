//! The parts of a board as SVG. Each is built once for a size, and then only its attributes change.

use crate::geometry::{MARGIN, extent, place};
use dots_app::play::Side;
use dots_engine::{BoxId, Line, Point, Size};
use sycamore::web::tags::{SvgG, SvgSvg};

use super::{Label, Scene, Strand};
use crate::ui::prelude::*;

/// The value of `data-side`, by which the style sheet gives an element a side's colours.
pub const fn side_name(side: Side) -> &'static str {
    ["blue", "orange"][side.index()]
}

/// A group whose origin is a dot, or the middle of a line or a box.
pub fn at(point: Point, size: Size) -> SvgG {
    let [x, y] = place(point, size);
    g().transform(format!("translate({x} {y})"))
}

/// A side's initial on its shape, 56 wide around the origin.
pub fn token(side: Side, initial: String) -> View {
    let shape = square(28).rx(if side == Side::Blue { "28" } else { "12" });
    let long = (initial.chars().count() > 1).then_some("long");
    (shape, text().class(long).children(initial)).into()
}

fn square(half: i32) -> sycamore::web::tags::SvgRect {
    let (corner, side) = ((-half).to_string(), (2 * half).to_string());
    rect().x(corner.clone()).y(corner).width(side.clone()).height(side)
}

/// A whole board, with `lines` from [`line`].
pub fn board(scene: ReadSignal<Scene>, size: Size, lines: View) -> SvgSvg {
    let [across, down] = extent(size);
    let shades = showing(layer(scene, size, |scene| &scene.shades), move |shades| {
        each(shades, |(boxes, class)| {
            each(boxes, |id| at(id.point(), size).children(square(50).class(format!("shade {class}"))))
        })
    });
    let strands = showing(layer(scene, size, |scene| &scene.strands), move |strands| {
        each(strands, |strand| band(strand, size))
    });
    let labels = showing(layer(scene, size, |scene| &scene.labels), move |labels| {
        each(labels, |label| labelled(label, size))
    });
    let boxes = each(size.boxes(), |id| a_box(scene, id, size));
    let unspoken = |parts: View| g().attr("aria-hidden", "true").children(parts);
    svg()
        .class("board")
        .viewBox(format!("0 0 {across} {down}"))
        .attr("style", format!("--across: {across}; --down: {down}"))
        .children(unspoken((shades, strands, boxes, coordinates(scene, size)).into()))
        .children(lines)
        .children(unspoken((dots(size), labels).into()))
}

/// Some of a scene's parts. A board may see a scene of another size before it is replaced, and then has none.
fn layer<T: Clone>(scene: ReadSignal<Scene>, size: Size, parts: fn(&Scene) -> &[T]) -> impl Fn() -> Vec<T> {
    move || scene.with(|it| if it.position.size() == size { parts(it).to_vec() } else { Vec::new() })
}

/// A line, drawn or free. `pointed` tells whether it is under the pointer.
pub fn line(scene: ReadSignal<Scene>, line: Line, size: Size, pointed: impl Fn() -> bool + 'static) -> SvgG {
    let classes = create_selector(move || {
        let marks: Vec<_> = scene.with(|scene| scene.marks_on(line).map(|mark| mark.class).collect());
        format!("line {}{}", marks.join(" "), if pointed() { " pointed" } else { "" })
    });
    let stroke = |class| path().class(class).d("M-50 0H50");
    let parts = (
        path().class("target").d("M-50 0L0-38L50 0L0 38z"),
        stroke("halo"),
        stroke("track"),
        stroke("ink"),
        rect().class("ring").x("-38").y("-16").width("76").height("32").rx("16"),
    );
    at(line.point(), size)
        .class(move || classes.get_clone())
        .attr("data-line", line.to_string())
        .bool_attr("data-drawn", create_selector(move || scene.with(|scene| scene.is_drawn(line))))
        .attr("data-side", side_attribute(move || scene.with(|scene| scene.drawer(line))))
        .children(g().transform(line.is_vertical().then_some("rotate(90)")).children(parts))
}

fn side_attribute(side: impl FnMut() -> Option<Side> + 'static) -> impl Fn() -> Option<&'static str> {
    let side = create_selector(side);
    move || side.get().map(side_name)
}

fn a_box(scene: ReadSignal<Scene>, id: BoxId, size: Size) -> SvgG {
    let owner = move || scene.with(|scene| scene.owner(id));
    let initial =
        move || owner().map(|side| (side, scene.with(|scene| scene.initials[side.index()].clone())));
    let number = showing(
        move || scene.with(|scene| scene.number(id)),
        |number| each(number, |number| text().class("number").children(number)),
    );
    let mark = g().class("token").children(showing(initial, |it| it.map(|(side, name)| token(side, name))));
    at(id.point(), size)
        .class("box")
        .attr("data-box", id.to_string())
        .attr("data-side", side_attribute(owner))
        .children((square(50).class("tile"), number, mark))
}

fn dots(size: Size) -> View {
    let points = (0..=size.rows()).flat_map(|y| (0..=size.cols()).map(move |x| Point { x: 2 * x, y: 2 * y }));
    let strokes = points.map(|point| place(point, size)).map(|[x, y]| format!("M{x} {y}h0"));
    path().class("dots").d(strokes.collect::<String>()).into()
}

fn coordinates(scene: ReadSignal<Scene>, size: Size) -> View {
    let word = |[x, y]: [i32; 2], word: String| text().x(x.to_string()).y(y.to_string()).children(word);
    let outside = MARGIN * 5 / 8;
    let letters = each((0..=2 * size.cols()).map(|x| Point { x, y: 0 }), |point| {
        let [x, y] = place(point, size);
        word([x, y + outside], point.letter().into())
    });
    let numbers = each(0..=2 * size.rows(), |row| {
        let [x, y] = place(Point { x: 0, y: row }, size);
        word([x - outside, y], (row + 1).to_string())
    });
    let class =
        move || if scene.with(|scene| scene.coordinates) { "coordinates shown" } else { "coordinates" };
    g().class(class).children((letters, numbers)).into()
}

fn band(Strand { links, class }: Strand, size: Size) -> View {
    let ends = links.into_iter().map(|link| link.map(|end| place(end, size)));
    let strokes = ends.map(|[[x, y], [to_x, to_y]]| format!("M{x} {y}L{to_x} {to_y}"));
    path().class(format!("strand {class}")).d(strokes.collect::<String>()).into()
}

fn labelled(Label { at: point, text: words, class, .. }: Label, size: Size) -> SvgG {
    let width = (10 + 11 * words.chars().count()).max(28);
    let plate = rect().x(format!("-{}", width / 2)).y("-14").width(width.to_string()).height("28").rx("14");
    at(point, size).class(format!("label {class}")).children((plate, text().children(words)))
}
