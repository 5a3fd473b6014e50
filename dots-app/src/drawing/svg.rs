//! A canvas as an SVG file.

use svg::node::element::{Circle, Element, Line, Rectangle, Text, Title};
use svg::{Document, Node};

use super::canvas::{Align, Canvas, Colour, Shape};

/// Hundredths of a point are finer than any printer, and keep the file short.
fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

fn with_lengths<const N: usize>(element: impl Into<Element>, lengths: [(&str, f32); N]) -> Element {
    let mut element = element.into();
    for (name, length) in lengths {
        element.assign(name, rounded(length));
    }
    element
}

fn element(shape: &Shape, [red, green, blue]: Colour) -> Element {
    let colour = format!("#{red:02x}{green:02x}{blue:02x}");
    match *shape {
        Shape::Stroke { from: [x1, y1], to: [x2, y2], width } => with_lengths(
            Line::new().set("stroke", colour),
            [("x1", x1), ("y1", y1), ("x2", x2), ("y2", y2), ("stroke-width", width)],
        ),
        Shape::Disc { centre: [x, y], radius } => {
            with_lengths(Circle::new().set("fill", colour), [("cx", x), ("cy", y), ("r", radius)])
        }
        Shape::Square { corner: [x, y], side } => with_lengths(
            Rectangle::new().set("fill", colour),
            [("x", x), ("y", y), ("width", side), ("height", side)],
        ),
        Shape::Text { baseline: [x, y], size, align, ref text } => {
            let anchor = if align == Align::Centre { "middle" } else { "start" };
            let text = Text::new(text).set("fill", colour).set("text-anchor", anchor);
            with_lengths(text, [("x", x), ("y", y), ("font-size", size)])
        }
    }
}

impl Canvas {
    /// The picture at its true size, on white so that it also reads on a dark page.
    pub fn to_svg(&self) -> String {
        self.to_svg_with_pieces(&[])
    }

    /// As [`Self::to_svg`]. `pieces` goes with the shapes, and gives each one's `data-piece` attribute.
    pub(super) fn to_svg_with_pieces(&self, pieces: &[Option<String>]) -> String {
        let [width, height] = self.extent.map(rounded);
        let blank = Document::new()
            .set("width", format!("{width}pt"))
            .set("height", format!("{height}pt"))
            .set("viewBox", (0, 0, width, height))
            .set("font-family", "Helvetica, Arial, sans-serif")
            .set("stroke-linecap", "round")
            .add(Title::new(&self.title))
            .add(Rectangle::new().set("width", width).set("height", height).set("fill", "#ffffff"));
        let drawn = self.shapes.iter().enumerate().fold(blank, |page, (index, (shape, colour))| {
            let mut element = element(shape, *colour);
            if let Some(Some(piece)) = pieces.get(index) {
                element.assign("data-piece", piece.as_str());
            }
            page.add(element)
        });
        format!("{drawn}\n")
    }
}
