//! Pages of empty grids to print.

use dots_engine::{DiceKind, Game, Position, Rules, Size};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use super::board::{Board, INK};
use super::canvas::{Align, Canvas, Colour, Spot, text_width};

/// A canvas measures in points.
pub const POINTS_PER_MM: f32 = 72.0 / 25.4;
/// The space all round each grid. Printers cannot reach the last 6 mm or so of a page.
const MARGIN: f32 = 10.0 * POINTS_PER_MM;
/// The space above a grid and below its scores, where text takes some of the page's height.
const NARROW_MARGIN: f32 = 7.0 * POINTS_PER_MM;
/// The height of the rules, from the top of the page.
const HEADER: f32 = 18.0 * POINTS_PER_MM;
/// The height of the row in which one player writes a name and a score.
const SCORE_ROW: f32 = 8.0 * POINTS_PER_MM;
const WIDEST_SCORE_ROW: f32 = 110.0 * POINTS_PER_MM;
const TEXT_SIZE: f32 = 10.0;
const CUT_LINE: Colour = [0xb0, 0xb0, 0xb0];

/// A size of paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    /// 210 by 297 mm.
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    /// Both sizes.
    pub const ALL: [Self; 2] = [Self::A4, Self::Letter];

    /// `a4` or `letter`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::A4 => "a4",
            Self::Letter => "letter",
        }
    }

    /// The width and height of an upright page.
    pub fn upright(self) -> Spot {
        match self {
            Self::A4 => [210.0, 297.0],
            Self::Letter => [215.9, 279.4],
        }
        .map(|length| length * POINTS_PER_MM)
    }
}

/// What to print.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sheet {
    /// The size of each page.
    pub paper: Paper,
    /// The board of each grid.
    pub size: Size,
    /// Whether the frame is drawn, and what the rules say of the extra turn.
    pub rules: Rules,
    /// With dice, every grid gets fresh numbers.
    pub dice: Option<DiceKind>,
    /// The grids on each page: one of [`Self::GRIDS`].
    pub grids: u8,
    /// How many pages there are, up to [`Self::MAX_PAGES`].
    pub pages: u16,
    /// Leaves out the rules and the places for names and scores.
    pub bare: bool,
}

/// A page cut into equal panels under its header, with one grid in each.
#[derive(Clone, Copy, Debug)]
struct PageLayout {
    sheet: Sheet,
    page: Spot,
    /// Panels across and down.
    panels: [u8; 2],
}

impl Sheet {
    /// How many grids a page may hold.
    pub const GRIDS: [u8; 4] = [1, 2, 4, 6];
    /// A ream of paper.
    pub const MAX_PAGES: u16 = 500;

    /// The side of a box in millimetres.
    pub fn box_millimetres(&self) -> f32 {
        self.layout().side() / POINTS_PER_MM
    }

    /// Draws the pages one by one. Any numbers are dealt from the seed.
    pub fn draw(&self, seed: [u8; 32]) -> impl Iterator<Item = Canvas> + use<> {
        let (layout, dice, mut rng) = (self.layout(), self.dice, ChaCha20Rng::from_seed(seed));
        let start = Position::new(self.size, self.rules);
        (0..self.pages.min(Self::MAX_PAGES)).map(move |_| {
            layout.draw(|| dice.map_or_else(|| start.into(), |kind| Game::deal(start, kind, &mut rng)))
        })
    }

    /// The layout with the largest boxes. The page lies on its side only if that makes them larger.
    fn layout(self) -> PageLayout {
        let ([width, height], grids) = (self.paper.upright(), self.grids.max(1));
        let layouts = [[width, height], [height, width]].into_iter().flat_map(|page| {
            let divisors = (1..=grids).filter(move |&across| grids.is_multiple_of(across));
            divisors.map(move |across| PageLayout { sheet: self, page, panels: [across, grids / across] })
        });
        let column = PageLayout { sheet: self, page: [width, height], panels: [1, grids] };
        layouts.fold(column, |best, other| if other.side() > best.side() { other } else { best })
    }

    /// The rules in one row, and those of the dice in another.
    fn rule_rows(&self) -> impl Iterator<Item = String> {
        let next = if self.rules.extra_turn { " and go again" } else { ", with no extra turn" };
        let usual = format!(
            "Take turns to join two neighbouring dots. Close a box to write your initial in it{next}. Most boxes wins."
        );
        let dice = self.dice.map(|kind| {
            format!(
                "Before each line, throw two dice and {kind} them. Draw a side of a box with that number, or pass if \
                you cannot."
            )
        });
        [usual].into_iter().chain(dice)
    }
}

impl PageLayout {
    /// The height of the header, the margin above and below a panel's contents, and the height of its scores.
    fn heights(&self) -> [f32; 3] {
        if self.sheet.bare { [0.0, MARGIN, 0.0] } else { [HEADER, NARROW_MARGIN, 2.0 * SCORE_ROW] }
    }

    fn panel(&self) -> Spot {
        let ([width, height], [header, ..]) = (self.page, self.heights());
        [width / f32::from(self.panels[0]), (height - header) / f32::from(self.panels[1])]
    }

    fn side(&self) -> f32 {
        let ([width, height], [_, margin, scores], size) = (self.panel(), self.heights(), self.sheet.size);
        ((width - 2.0 * MARGIN) / f32::from(size.cols()))
            .min((height - 2.0 * margin - scores) / f32::from(size.rows()))
    }

    /// Draws a page, asking `new_game` for each grid in turn.
    fn draw(&self, mut new_game: impl FnMut() -> Game) -> Canvas {
        let ([across, down], [header, _, scores]) = (self.panels, self.heights());
        let (size, panel, side) = (self.sheet.size, self.panel(), self.side());
        let mut canvas = Canvas::new(format!("Dots and Boxes, {size}"), self.page);
        if !self.sheet.bare {
            for (row, index) in self.sheet.rule_rows().zip(0u8..) {
                canvas.text(
                    row,
                    [MARGIN, MARGIN + 1.4 * TEXT_SIZE * f32::from(index)],
                    TEXT_SIZE,
                    Align::Left,
                    INK,
                );
            }
        }
        // Without a line between them, two grids could pass for one.
        for x in (1..across).map(|col| f32::from(col) * panel[0]) {
            canvas.stroke([[x, header + MARGIN], [x, self.page[1] - MARGIN]], 0.5, CUT_LINE);
        }
        for y in (1..down).map(|row| header + f32::from(row) * panel[1]) {
            canvas.stroke([[MARGIN, y], [self.page[0] - MARGIN, y]], 0.5, CUT_LINE);
        }
        let [width, height] = Board::extent(size, side);
        for (row, col) in (0..down).flat_map(|row| (0..across).map(move |col| (row, col))) {
            let middle = (f32::from(col) + 0.5) * panel[0];
            let top = header + (f32::from(row) + 0.5) * panel[1] - (height + scores) / 2.0;
            Board { size, corner: [middle - width / 2.0, top], side }.draw(&mut canvas, &new_game());
            if !self.sheet.bare {
                self.draw_scores(&mut canvas, [middle, top + height]);
            }
        }
        canvas
    }

    /// A row for each player under the middle of a grid's foot.
    fn draw_scores(&self, canvas: &mut Canvas, [middle, foot]: Spot) {
        let room = (self.panel()[0] - 2.0 * MARGIN).min(WIDEST_SCORE_ROW);
        let row = |blanks| format!("Name {}  Score _____", "_".repeat(blanks));
        let blanks = (room - text_width(&row(0), TEXT_SIZE)) / text_width("_", TEXT_SIZE);
        for rows in [1.1, 2.0] {
            canvas.text(
                row(blanks as usize),
                [middle, foot + rows * SCORE_ROW],
                TEXT_SIZE,
                Align::Centre,
                INK,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::drawing::Shape;

    #[test]
    fn every_layout_fills_its_page_within_the_margins() {
        for (size, grids) in Size::all().flat_map(|size| Sheet::GRIDS.map(|grids| (size, grids))) {
            for (paper, bare) in Paper::ALL.into_iter().flat_map(|paper| [(paper, true), (paper, false)]) {
                let sheet = Sheet { paper, size, rules: Rules::STANDARD, dice: None, grids, pages: 1, bare };
                let canvas = sheet.draw([0; 32]).next().unwrap();
                let room = canvas.shapes.iter().filter_map(|(shape, _)| match *shape {
                    Shape::Disc { centre: [x, y], .. } => {
                        Some(x.min(y).min(canvas.extent[0] - x).min(canvas.extent[1] - y))
                    }
                    _ => None,
                });
                assert_eq!(
                    room.clone().count(),
                    usize::from((size.cols() + 1) * (size.rows() + 1)) * usize::from(grids)
                );
                let spare = room.fold(f32::MAX, f32::min) - MARGIN;
                assert!(spare > -0.01 && (!bare || spare < 0.01), "{sheet:?}");
                let least = if bare { 9.0 } else { 7.0 };
                assert!(sheet.box_millimetres() > least, "no room for an initial: {sheet:?}");
            }
        }
    }
}
