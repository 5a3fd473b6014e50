//! A terminal's screen as SVG.

use svg::Document;
use svg::node::element::{Circle, Rectangle, Text};
use vt100::{Color, Screen};

const CELL: (f32, f32) = (10.0, 20.0);
const MARGIN: f32 = 10.0;
const GROUND: &str = "#17181c";
const INK: &str = "#e2e2e2";

/// Lines and dots are drawn as shapes, so that the picture does not depend on the reader's fonts.
pub fn svg(screen: &Screen) -> String {
    let (rows, cols) = screen.size();
    let (rows, cols) = (rows.get(), cols.get());
    let (width, height) = (f32::from(cols) * CELL.0 + 2.0 * MARGIN, f32::from(rows) * CELL.1 + 2.0 * MARGIN);
    let mut picture = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("font-family", "Menlo, Consolas, 'DejaVu Sans Mono', monospace")
        .set("font-size", 16)
        .set("text-anchor", "middle")
        .add(
            Rectangle::new().set("width", width).set("height", height).set("rx", MARGIN).set("fill", GROUND),
        );
    for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
        let cell = screen.cell(row, col).unwrap();
        let (x, y) = (MARGIN + (f32::from(col) + 0.5) * CELL.0, MARGIN + (f32::from(row) + 0.5) * CELL.1);
        let bar = |(width, height): (f32, f32), fill: &str| {
            let place = Rectangle::new().set("x", x - width / 2.0).set("y", y - height / 2.0);
            place
                .set("width", width)
                .set("height", height)
                .set("fill", fill)
                .set("shape-rendering", "crispEdges")
        };
        if let Some(ground) = colour(cell.bgcolor()) {
            picture = picture.add(bar(CELL, &ground));
        }
        let ink = colour(cell.fgcolor()).unwrap_or(INK.into());
        picture = match cell.contents() {
            "" | " " => picture,
            "●" => picture.add(Circle::new().set("cx", x).set("cy", y).set("r", 5).set("fill", ink)),
            "━" | "═" => picture.add(bar((CELL.0, 4.0), &ink)),
            "┃" | "║" => picture.add(bar((4.0, CELL.1), &ink)),
            "■" => picture.add(bar((CELL.0, CELL.0), &ink)),
            "█" => picture.add(bar(CELL, &ink)),
            "─" => picture.add(bar((CELL.0, 2.0), &ink)),
            "┼" => picture.add(bar((CELL.0, 2.0), &ink)).add(bar((2.0, CELL.1), &ink)),
            letter => {
                let text = Text::new(letter).set("x", x).set("y", y + 6.0).set("fill", ink);
                picture.add(if cell.bold() { text.set("font-weight", "bold") } else { text })
            }
        };
    }
    format!("{picture}\n")
}

/// One of xterm's colour cube or its greys, or `None` for the terminal's default.
fn colour(colour: Color) -> Option<String> {
    let [red, green, blue] = match colour {
        Color::Idx(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Idx(index @ 16..) => {
            [36, 6, 1].map(|unit| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / unit % 6)])
        }
        _ => return None,
    };
    Some(format!("#{red:02x}{green:02x}{blue:02x}"))
}
