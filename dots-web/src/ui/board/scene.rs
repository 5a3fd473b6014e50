//! What a board shows. It holds no rules: the screen that owns the board fills it in.

use dots_app::play::Side;
use dots_engine::{BoxId, BoxSet, Dice, Game, Line, LineSet, Player, Point, Position};

/// A way to set off lines: a class of `styles/board.css`, and what a screen reader says of it.
#[derive(Clone, Copy, PartialEq)]
pub struct Mark {
    pub class: &'static str,
    pub spoken: &'static str,
}

impl Mark {
    pub const FRESH: Self = Self { class: "fresh", spoken: "just drawn" };
    pub const HINT: Self = Self { class: "hint", spoken: "suggested" };
    pub const HANDOVER: Self = Self { class: "handover", spoken: "hands over a box" };
    pub const ALLOWED: Self = Self { class: "allowed", spoken: "allowed by the throw" };
}

/// A few characters on a line or in a box.
#[derive(Clone, PartialEq)]
pub struct Label {
    pub at: Point,
    pub text: String,
    pub class: &'static str,
    /// What a screen reader adds to the name of the line.
    pub spoken: String,
}

/// A band through boxes, such as a chain.
#[derive(Clone, PartialEq)]
pub struct Strand {
    /// Its straight pieces.
    pub links: Vec<[Point; 2]>,
    pub class: String,
}

/// Arrays of two hold blue's part and then orange's.
#[derive(Clone, PartialEq)]
pub struct Scene {
    pub position: Position,
    /// The player who is blue.
    pub blue: Player,
    pub names: [String; 2],
    pub initials: [String; 2],
    /// Lines that are in neither set, such as those of the outer edge, are drawn in ink.
    pub drawn_by: [LineSet; 2],
    pub dice: Option<Dice>,
    /// The side that may draw a line now, in whose colour the line under the pointer is shown.
    pub mover: Option<Side>,
    pub marks: Vec<(LineSet, Mark)>,
    /// Boxes to tint, with a class for the colour.
    pub shades: Vec<(BoxSet, &'static str)>,
    pub strands: Vec<Strand>,
    pub labels: Vec<Label>,
    /// Whether the letters and numbers that name the lines are shown. With the keyboard they always are.
    pub coordinates: bool,
}

impl Scene {
    /// A game as it stands, between players A and B, with nothing marked.
    pub fn of(game: &Game, blue: Player) -> Self {
        let seats = [blue, blue.opponent()];
        let lines_of = |player| {
            game.history().iter().filter(|made| made.player == player).filter_map(|made| made.line).collect()
        };
        Self {
            position: *game.position(),
            blue,
            names: seats.map(|player| player.to_string()),
            initials: seats.map(|player| player.letter().into()),
            drawn_by: seats.map(lines_of),
            dice: game.dice().cloned(),
            mover: None,
            marks: Vec::new(),
            shades: Vec::new(),
            strands: Vec::new(),
            labels: Vec::new(),
            coordinates: false,
        }
    }

    pub(super) fn owner(&self, id: BoxId) -> Option<Side> {
        self.position.owner(id).map(|player| if player == self.blue { Side::Blue } else { Side::Orange })
    }

    pub(super) fn drawer(&self, line: Line) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.drawn_by[side.index()].contains(line))
    }

    pub(super) fn is_drawn(&self, line: Line) -> bool {
        !self.position.free_lines().contains(line)
    }

    pub(super) fn marks_on(&self, line: Line) -> impl Iterator<Item = Mark> {
        self.marks.iter().filter(move |(lines, _)| lines.contains(line)).map(|&(_, mark)| mark)
    }

    /// The number that a box shows in a dice game, until it is closed.
    pub(super) fn number(&self, id: BoxId) -> Option<u8> {
        self.dice.as_ref().filter(|_| self.owner(id).is_none()).map(|dice| dice.number(id))
    }

    /// All that the eye would tell of a line: "f5, free. Box above: 2 sides. Box below: 1 side."
    pub(super) fn spoken(&self, line: Line) -> String {
        let mut words = format!("{line}, {}", if self.is_drawn(line) { "drawn" } else { "free" });
        let labels = self.labels.iter().filter(|label| label.at == line.point()).map(|label| &*label.spoken);
        for extra in self.marks_on(line).map(|mark| mark.spoken).chain(labels).filter(|it| !it.is_empty()) {
            words += &format!(", {extra}");
        }
        for id in line.boxes(self.position.size()).in_reading_order() {
            let sides = [(id.bottom(), "above"), (id.top(), "below"), (id.right(), "on the left")];
            let place = sides.iter().find(|&&(side, _)| side == line).map_or("on the right", |&(_, at)| at);
            words += &format!(". Box {place}: {}", self.spoken_box(id));
        }
        words
    }

    fn spoken_box(&self, id: BoxId) -> String {
        let sides = (id.sides() & self.position.drawn_lines()).len();
        match (self.owner(id), self.number(id)) {
            (Some(side), _) => format!("won by {}", self.names[side.index()]),
            (None, Some(number)) => format!("number {number}, {sides} of 4 sides"),
            (None, None) => format!("{sides} of 4 sides"),
        }
    }
}
