//! The rules on a lattice of plain coordinates, written for reading and not for speed.

use std::collections::{BTreeMap, BTreeSet};

use dots_engine::{BoxSet, Line, LineSet, Player, Point, Rules, Size};

/// A column and a row of the lattice, as in [`Point`].
pub type Coordinates = (i32, i32);
pub type Places = BTreeSet<Coordinates>;

pub fn place(point: Point) -> Coordinates {
    (point.x.into(), point.y.into())
}

pub fn line_at((x, y): Coordinates) -> Line {
    Line::at(Point { x: x as u8, y: y as u8 }).unwrap()
}

pub fn line_places(lines: LineSet) -> Places {
    lines.iter().map(|line| place(line.point())).collect()
}

pub fn box_places(boxes: BoxSet) -> Places {
    boxes.iter().map(|id| place(id.point())).collect()
}

fn around((x, y): Coordinates) -> impl Iterator<Item = Coordinates> {
    [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter()
}

#[derive(Clone, Debug)]
pub struct Twin {
    pub boxes: Places,
    pub free: Places,
    pub owners: BTreeMap<Coordinates, Player>,
    pub to_move: Player,
    pub extra_turn: bool,
}

impl Twin {
    pub fn new(size: Size, rules: Rules) -> Self {
        let (cols, rows) = (i32::from(size.cols()), i32::from(size.rows()));
        let boxes: Places = (0..cols).flat_map(|x| (0..rows).map(move |y| (2 * x + 1, 2 * y + 1))).collect();
        let on_frame = |(x, y): Coordinates| x == 0 || y == 0 || x == 2 * cols || y == 2 * rows;
        let lines = boxes.iter().flat_map(|&centre| around(centre));
        let free = lines.filter(|&line| !(rules.frame && on_frame(line))).collect();
        Self { boxes, free, owners: BTreeMap::new(), to_move: Player::First, extra_turn: rules.extra_turn }
    }

    pub fn free_sides(&self, centre: Coordinates) -> Vec<Coordinates> {
        around(centre).filter(|side| self.free.contains(side)).collect()
    }

    pub fn boxes_beside(&self, line: Coordinates) -> Vec<Coordinates> {
        around(line).filter(|centre| self.boxes.contains(centre)).collect()
    }

    pub fn boxes_where(&self, wanted: impl Fn(usize) -> bool) -> Places {
        self.boxes.iter().copied().filter(|&centre| wanted(self.free_sides(centre).len())).collect()
    }

    pub fn lines_where(&self, wanted: impl Fn(Coordinates) -> bool) -> Places {
        self.free.iter().copied().filter(|&line| wanted(line)).collect()
    }

    /// Whether the line is a side of a box with this many free sides.
    pub fn touches(&self, line: Coordinates, free_sides: usize) -> bool {
        self.boxes_beside(line).into_iter().any(|centre| self.free_sides(centre).len() == free_sides)
    }

    pub fn score(&self, player: Player) -> usize {
        self.owners.values().filter(|&&owner| owner == player).count()
    }

    pub fn play(&mut self, line: Coordinates) -> Places {
        assert!(self.free.remove(&line));
        let beside = self.boxes_beside(line).into_iter();
        let closed: Places = beside.filter(|&centre| self.free_sides(centre).is_empty()).collect();
        self.owners.extend(closed.iter().map(|&centre| (centre, self.to_move)));
        if closed.is_empty() || !self.extra_turn {
            self.to_move = self.to_move.opponent();
        }
        closed
    }

    pub fn after(&self, line: Coordinates) -> Self {
        let mut next = self.clone();
        next.play(line);
        next
    }

    /// Closes boxes for as long as there is one to close, and returns them.
    pub fn take_all(&mut self) -> Places {
        let mut taken = Places::new();
        while let Some(&line) = self.free.iter().find(|&&line| self.touches(line, 1)) {
            taken.extend(self.play(line));
        }
        taken
    }

    /// The fewest boxes of the offer that the mover can leave when ending the turn on one of their sides, trying
    /// every order of captures. It is exponential, so it suits small offers only.
    pub fn cheapest_refusal(&self, seen: &mut BTreeSet<Places>) -> Option<usize> {
        if !seen.insert(self.free.clone()) {
            return None;
        }
        let offered = self.clone().take_all();
        let sides: Places = offered.iter().flat_map(|&centre| self.free_sides(centre)).collect();
        let cost = |line| {
            if self.touches(line, 1) { self.after(line).cheapest_refusal(seen) } else { Some(offered.len()) }
        };
        sides.into_iter().filter_map(cost).min()
    }

    /// The groups of boxes with one or two free sides that free lines join.
    pub fn chains(&self) -> BTreeSet<Places> {
        let members = self.boxes_where(|sides| matches!(sides, 1 | 2));
        let chain_through = |&start: &Coordinates| {
            let (mut chain, mut pending) = (Places::new(), vec![start]);
            while let Some(centre) = pending.pop() {
                if members.contains(&centre) && chain.insert(centre) {
                    pending
                        .extend(self.free_sides(centre).into_iter().flat_map(|line| self.boxes_beside(line)));
                }
            }
            chain
        };
        members.iter().map(chain_through).collect()
    }
}
