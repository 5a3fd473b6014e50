//! Canvases as the pages of a PDF file.

use encoding_rs::WINDOWS_1252;
use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str, TextStr};

use super::canvas::{Align, Canvas, Shape, Spot, text_width};

const FONT: Name = Name(b"F1");

/// How far the handles of a Bézier quarter circle reach, as a share of the radius.
const ARC_HANDLE: f32 = 0.552_284_8;

/// PDF has no circles.
fn outline_circle(content: &mut Content, [x, y]: Spot, radius: f32) {
    content.move_to(x + radius, y);
    for [dx, dy] in [[radius, 0.0], [0.0, radius], [-radius, 0.0], [0.0, -radius]] {
        let (hx, hy) = (dx * ARC_HANDLE, dy * ARC_HANDLE);
        content.cubic_to(x + dx - hy, y + dy + hx, x - dy + hx, y + dx + hy, x - dy, y + dx);
    }
}

/// A document with each picture as a page of its own size, under the title of the first.
///
/// It uses the reader's own Helvetica, so text keeps to the characters of Windows-1252.
pub fn pdf(canvases: impl IntoIterator<Item = Canvas>) -> Vec<u8> {
    let mut next = Ref::new(1);
    let [catalog, tree, font, info] = [(); 4].map(|()| next.bump());
    let (mut pdf, mut pages, mut title) = (Pdf::new(), Vec::new(), None);
    for canvas in canvases {
        let ([page, contents], [width, height]) = ([(); 2].map(|()| next.bump()), canvas.extent);
        pdf.page(page)
            .parent(tree)
            .media_box(Rect::new(0.0, 0.0, width, height))
            .contents(contents)
            .resources()
            .fonts()
            .pair(FONT, font);
        pdf.stream(contents, &canvas.pdf_content().finish());
        pages.push(page);
        title.get_or_insert(canvas.title);
    }
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).count(pages.len() as i32).kids(pages);
    pdf.type1_font(font).base_font(Name(b"Helvetica")).encoding_predefined(Name(b"WinAnsiEncoding"));
    pdf.document_info(info).title(TextStr(&title.unwrap_or_default())).creator(TextStr("dots"));
    pdf.finish()
}

impl Canvas {
    fn pdf_content(&self) -> Content {
        let mut content = Content::new();
        // PDF counts upwards. The page is flipped to match the canvas, and each text is flipped back.
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, self.extent[1]]).set_line_cap(LineCapStyle::RoundCap);
        for (shape, colour) in &self.shapes {
            let [red, green, blue] = colour.map(|level| f32::from(level) / 255.0);
            content.set_fill_rgb(red, green, blue).set_stroke_rgb(red, green, blue);
            match *shape {
                Shape::Stroke { from, to, width } => {
                    content.set_line_width(width).move_to(from[0], from[1]).line_to(to[0], to[1]).stroke();
                }
                Shape::Disc { centre, radius } => {
                    outline_circle(&mut content, centre, radius);
                    content.fill_nonzero();
                }
                Shape::Square { corner: [x, y], side } => {
                    content.rect(x, y, side, side).fill_nonzero();
                }
                Shape::Text { baseline: [x, y], size, align, ref text } => {
                    let left = if align == Align::Centre { x - text_width(text, size) / 2.0 } else { x };
                    content.begin_text().set_font(FONT, size).set_text_matrix([1.0, 0.0, 0.0, -1.0, left, y]);
                    content.show(Str(&WINDOWS_1252.encode(text).0)).end_text();
                }
            }
        }
        content
    }
}
