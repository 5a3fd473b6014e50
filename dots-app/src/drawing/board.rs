//! The one routine that draws a board: owners, dice numbers, lines and dots.

use dots_engine::{BoxId, ByPlayer, Game, Line, Player, Point, Size};

use super::canvas::{Align, Canvas, Colour, Spot};

/// Dots, lines and text.
pub const INK: Colour = [0x1a, 0x1a, 0x1a];
/// Coordinates and other asides.
pub const GREY: Colour = [0x66, 0x66, 0x66];

/// A best line.
pub const BEST: Colour = [0x0b, 0x6e, 0x4f];
/// The ground of a box that shows a number.
const TILE: Colour = [0xee, 0xee, 0xee];

/// How a player's boxes look. Blue and orange stay apart for colour-blind readers, and the letters in greyscale.
struct Livery {
    ink: Colour,
    tint: Colour,
}

const LIVERIES: ByPlayer<Livery> = ByPlayer {
    first: Livery { ink: [0x00, 0x5f, 0xb0], tint: [0xd3, 0xe6, 0xf8] },
    second: Livery { ink: [0xc2, 0x55, 0x00], tint: [0xfd, 0xe3, 0xc8] },
};

/// Dots, lines and numbers grow with the box only up to this side, so that huge boxes keep fine marks.
const LARGEST_MARKS: f32 = 72.0;

/// Where a board lies on a canvas.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    /// Its columns and rows.
    pub size: Size,
    /// The top left dot.
    pub corner: Spot,
    /// The side of a box.
    pub side: f32,
}

impl Board {
    /// The width and height of a board whose boxes have this side.
    pub fn extent(size: Size, side: f32) -> Spot {
        [size.cols(), size.rows()].map(|boxes| f32::from(boxes) * side)
    }

    /// Where a dot, or the middle of a line or a box, lies.
    pub fn spot(&self, point: Point) -> Spot {
        let steps_down = 2 * self.size.rows() - point.y;
        let [left, top] = self.corner;
        [left + f32::from(point.x) * self.side / 2.0, top + f32::from(steps_down) * self.side / 2.0]
    }

    /// Draws the present position of a game, with its last line in the colour of whoever drew it.
    pub fn draw(&self, canvas: &mut Canvas, game: &Game) {
        let position = game.position();
        for player in Player::BOTH {
            for id in position.boxes_of(player) {
                self.draw_box(canvas, id, player, game.dice().is_some());
            }
        }
        if let Some(dice) = game.dice() {
            for id in self.size.boxes() {
                if position.open_boxes().contains(id) {
                    self.draw_tile(canvas, id);
                }
                self.draw_number(canvas, id, dice.number(id));
            }
        }
        let last = game.history().iter().rfind(|entry| entry.line.is_some());
        for line in position.drawn_lines() {
            let drawer = last.filter(|entry| entry.line == Some(line)).map(|entry| entry.player);
            self.draw_line(canvas, line, drawer);
        }
        self.draw_dots(canvas);
    }

    fn scale(&self) -> f32 {
        self.side.min(LARGEST_MARKS)
    }

    fn tile_side(&self) -> f32 {
        self.side - 0.2 * self.scale()
    }

    pub(super) fn draw_box(&self, canvas: &mut Canvas, id: BoxId, owner: Player, has_number: bool) {
        let (Livery { ink, tint }, [x, y]) = (&LIVERIES[owner], self.spot(id.point()));
        let below_number = if has_number { 0.14 * self.side } else { 0.0 };
        canvas.square([x, y], self.side, *tint);
        canvas.text(owner.letter(), [x, y + below_number], 0.42 * self.side, Align::Centre, *ink);
    }

    /// Before its sides are drawn, only a tile shows which box a number belongs to.
    pub(super) fn draw_tile(&self, canvas: &mut Canvas, id: BoxId) {
        canvas.square(self.spot(id.point()), self.tile_side(), TILE);
    }

    /// Near the top, the number leaves the rest of the box to the initial.
    pub(super) fn draw_number(&self, canvas: &mut Canvas, id: BoxId, number: u8) {
        let ([x, y], scale) = (self.spot(id.point()), self.scale());
        canvas.text(number, [x, y - self.tile_side() / 2.0 + 0.19 * scale], 0.3 * scale, Align::Centre, INK);
    }

    /// The last line of a game has the colour of its `drawer`.
    pub(super) fn draw_line(&self, canvas: &mut Canvas, line: Line, drawer: Option<Player>) {
        let (width, colour) = drawer.map_or((0.05, INK), |player| (0.08, LIVERIES[player].ink));
        canvas.stroke(line.ends().map(|end| self.spot(end)), width * self.scale(), colour);
    }

    pub(super) fn draw_dots(&self, canvas: &mut Canvas) {
        for y in 0..=self.size.rows() {
            for x in 0..=self.size.cols() {
                canvas.disc(self.spot(Point { x: 2 * x, y: 2 * y }), 0.065 * self.scale(), INK);
            }
        }
    }
}
