//! A list of shapes, in points from the top left corner, that knows no file format.

/// Across and down, in points of 1/72 inch.
pub type Spot = [f32; 2];

/// Red, green and blue.
pub type Colour = [u8; 3];

/// How far the baseline lies under the middle of a digit or a capital, for each point of Helvetica's size.
const HALF_CAP_HEIGHT: f32 = 0.355;

/// Which part of a row of text lies at its spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Its start.
    Left,
    /// Its middle.
    Centre,
}

/// One mark on a [`Canvas`].
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the names are those of geometry")]
pub enum Shape {
    /// A straight line with round ends.
    Stroke {
        from: Spot,
        to: Spot,
        width: f32,
    },
    Disc {
        centre: Spot,
        radius: f32,
    },
    Square {
        corner: Spot,
        side: f32,
    },
    Text {
        baseline: Spot,
        size: f32,
        align: Align,
        text: String,
    },
}

/// A picture. Later shapes cover earlier ones.
#[derive(Clone, Debug)]
pub struct Canvas {
    /// What a viewer calls it.
    pub title: String,
    /// Its width and height.
    pub extent: Spot,
    /// The shapes, in the order drawn.
    pub shapes: Vec<(Shape, Colour)>,
}

impl Canvas {
    /// An empty picture.
    pub fn new(title: String, extent: Spot) -> Self {
        Self { title, extent, shapes: Vec::new() }
    }

    /// Draws a straight line with round ends.
    pub fn stroke(&mut self, [from, to]: [Spot; 2], width: f32, colour: Colour) {
        self.shapes.push((Shape::Stroke { from, to, width }, colour));
    }

    /// Fills a circle.
    pub fn disc(&mut self, centre: Spot, radius: f32, colour: Colour) {
        self.shapes.push((Shape::Disc { centre, radius }, colour));
    }

    /// Fills a square.
    pub fn square(&mut self, centre: Spot, side: f32, colour: Colour) {
        self.shapes.push((Shape::Square { corner: centre.map(|middle| middle - side / 2.0), side }, colour));
    }

    /// Writes one row of text, halfway up which is `y`.
    pub fn text(&mut self, text: impl ToString, [x, y]: Spot, size: f32, align: Align, colour: Colour) {
        let baseline = [x, y + HALF_CAP_HEIGHT * size];
        self.shapes.push((Shape::Text { baseline, size, align, text: text.to_string() }, colour));
    }
}

/// The width of a row of Helvetica: exact for digits and spaces, and a little generous for prose.
pub fn text_width(text: &str, size: f32) -> f32 {
    size * text.chars().map(|c| if c == ' ' { 0.278 } else { 0.556 }).sum::<f32>()
}
