//! Draws a board. Every kind of line has a shape of its own as well as a colour.

use dots_app::play::Side;
use dots_engine::{BoxId, Game, Line, LineSet, Player, Point};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::geometry::Geometry;
use super::palette::Palette;

/// The characters that repeat along a level and along an upright line.
type Stroke = [&'static str; 2];

const DRAWN: Stroke = ["━", "┃"];
const FRESH: Stroke = ["■", "█"];
/// Unlike a drawn line, so that a board copied from the screen reads rightly.
const PREVIEW: Stroke = ["═", "║"];
const HINT: Stroke = ["━ ", "╏"];
const HANDOVER: Stroke = ["─ ", "╎"];
const ALLOWED: Stroke = ["·", "·"];
/// In the middle of each line that the dice allow, so that it shows on a marked line too.
const TARGET: &str = "○";
const DOT: &str = "●";

/// What a board shows: the game, a review's or a picture of the help.
pub struct BoardScene {
    pub game: Game,
    pub blue: Player,
    pub initials: [String; 2],
    pub fresh: LineSet,
    pub hint: Option<Line>,
    pub handovers: LineSet,
    /// The lines that the throw allows, if they are to be shown.
    pub allowed: LineSet,
    pub pointed: Option<Line>,
    /// Whether the pointed line shows as it will look once drawn.
    pub previews: bool,
}

impl BoardScene {
    /// A game with no marks on it.
    pub fn new(game: Game, blue: Player, initials: [String; 2]) -> Self {
        let [fresh, handovers, allowed] = [LineSet::EMPTY; 3];
        Self { game, blue, initials, fresh, hint: None, handovers, allowed, pointed: None, previews: false }
    }

    /// The game that is being played.
    pub fn of_game(app: &App<'_>, geometry: Geometry) -> Self {
        let (controller, pointed) = (app.controller(), app.pointed_line());
        let (hint, handovers) = (controller.hint().map(|hint| hint.line), controller.marked_lines());
        // While the throw is the player's to work out, the look of a line must not tell whether it is allowed.
        let likely = if controller.hides_result() {
            controller.position().free_lines()
        } else {
            controller.game().legal_lines()
        };
        let is_plain = |line| likely.contains(line) && !handovers.contains(line) && hint != Some(line);
        Self {
            game: controller.game().clone(),
            blue: controller.player_of(Side::Blue),
            initials: controller.initials(geometry.box_width().into()),
            fresh: controller.fresh_lines(),
            hint,
            handovers,
            allowed: controller.allowed_lines(),
            pointed,
            previews: controller.awaits_line() && pointed.is_some_and(is_plain),
        }
    }

    pub fn draw(&self, palette: &Palette, geometry: Geometry, buffer: &mut Buffer) {
        let mut brush = Brush { scene: self, palette, geometry, buffer };
        brush.dots_and_coordinates();
        brush.boxes();
        brush.lines();
    }

    fn side_of(&self, player: Player) -> Side {
        Side::of(player, self.blue)
    }
}

struct Brush<'a> {
    scene: &'a BoardScene,
    palette: &'a Palette,
    geometry: Geometry,
    buffer: &'a mut Buffer,
}

impl Brush<'_> {
    fn dots_and_coordinates(&mut self) {
        let (size, faint) = (self.scene.game.position().size(), self.palette.faint);
        let pointed = self.scene.pointed.map(Line::point);
        let style = |is_pointed| if is_pointed { Style::new().bold() } else { faint };
        for x in 0..=2 * size.cols() {
            let column = Point { x, y: 0 };
            let (foot, letter) = (self.geometry.cell(column), column.letter().to_string());
            self.buffer.set_string(foot.x, foot.y + 1, letter, style(pointed.is_some_and(|at| at.x == x)));
        }
        for y in 0..=2 * size.rows() {
            let (edge, number) = (self.geometry.cell(Point { x: 0, y }), format!("{:2}", y + 1));
            self.buffer.set_string(edge.x - 3, edge.y, number, style(pointed.is_some_and(|at| at.y == y)));
        }
        for dot in size.lines().iter().flat_map(Line::ends) {
            self.buffer[self.geometry.cell(dot)].set_symbol(DOT);
        }
    }

    fn boxes(&mut self) {
        let (scene, palette) = (self.scene, self.palette);
        let (game, position) = (&scene.game, scene.game.position());
        for player in Player::BOTH {
            let side = scene.side_of(player);
            let look = palette.side(side);
            for id in position.boxes_of(player) {
                self.fill(self.geometry.box_area(id), look.fill, look.tile);
                self.label(id, &scene.initials[side.index()], look.tile.bold());
            }
        }
        let Some(dice) = game.dice() else { return };
        let throw = game.pending_throw().filter(|_| !scene.allowed.is_empty());
        for id in position.open_boxes() {
            let number = dice.number(id);
            let is_thrown = throw.is_some_and(|throw| dice.kind().result(throw) == number);
            self.label(
                id,
                &number.to_string(),
                if is_thrown { palette.allowed.bold().reversed() } else { Style::new() },
            );
        }
    }

    /// From the least telling look to the most, each over the one before.
    fn lines(&mut self) {
        let (scene, palette) = (self.scene, self.palette);
        self.stroke(scene.game.position().drawn_lines(), DRAWN, palette.faint);
        for entry in scene.game.history() {
            let look = palette.side(scene.side_of(entry.player));
            let is_fresh = entry.line.is_some_and(|line| scene.fresh.contains(line));
            let (stroke, style) = if is_fresh { (FRESH, look.fresh) } else { (DRAWN, look.line) };
            self.stroke(entry.line, stroke, style);
        }
        self.stroke(scene.allowed, ALLOWED, palette.allowed);
        self.stroke(scene.handovers, HANDOVER, palette.danger);
        for line in scene.allowed {
            self.buffer[self.geometry.cell(line.point())].set_symbol(TARGET);
        }
        self.stroke(scene.hint, HINT, palette.side(Side::Blue).fresh);
        if let Some(line) = scene.pointed {
            let mover = scene.side_of(scene.game.position().to_move());
            self.stroke(scene.previews.then_some(line), PREVIEW, palette.side(mover).fresh);
            self.buffer.set_style(self.geometry.line_area(line), palette.pointed);
        }
    }

    fn stroke(&mut self, lines: impl IntoIterator<Item = Line>, stroke: Stroke, style: Style) {
        for line in lines {
            self.fill(self.geometry.line_area(line), stroke[usize::from(line.is_vertical())], style);
        }
    }

    fn fill(&mut self, area: Rect, pattern: &str, style: Style) {
        for (cell, symbol) in area.positions().zip(pattern.chars().cycle()) {
            self.buffer[cell].reset();
            self.buffer[cell].set_char(symbol).set_style(style);
        }
    }

    /// Writes in the middle of a box, with a space on each side if there is room.
    fn label(&mut self, id: BoxId, text: &str, style: Style) {
        let has_room = text.width() + 2 <= self.geometry.box_width().into();
        let text = if has_room { format!(" {text} ") } else { text.into() };
        let Position { x, y } = self.geometry.cell(id.point());
        self.buffer.set_string(x - text.width() as u16 / 2, y, text, style);
    }
}
