//! Reflections and rotations of the board.

use crate::{BoxId, BoxSet, Line, LineSet, Point, Position, Setup, Size};

/// One of the eight ways to reflect or rotate a board: the flips first, then the transposition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry {
    /// Swaps left and right.
    pub flip_cols: bool,
    /// Swaps top and bottom.
    pub flip_rows: bool,
    /// Swaps columns with rows.
    pub transpose: bool,
}

impl Symmetry {
    /// All eight, the identity first. The last four turn a board that is not square on its side.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(|bits| Self {
            flip_cols: bits & 1 != 0,
            flip_rows: bits & 2 != 0,
            transpose: bits & 4 != 0,
        })
    }

    /// The symmetries that keep a board's shape: eight if it is square, else four.
    pub fn of(size: Size) -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(move |symmetry| symmetry.size(size) == size)
    }

    /// The image of a board.
    pub fn size(self, size: Size) -> Size {
        if self.transpose { size.transposed() } else { size }
    }

    /// The image of a line, or `None` if it is off the board.
    pub fn line(self, line: Line, size: Size) -> Option<Line> {
        Line::at(self.point(line.point(), size)?)
    }

    /// The image of those lines that are on the board.
    pub fn lines(self, lines: LineSet, size: Size) -> LineSet {
        lines.iter().filter_map(|line| self.line(line, size)).collect()
    }

    /// The image of those boxes that are on the board.
    pub fn boxes(self, boxes: BoxSet, size: Size) -> BoxSet {
        boxes.iter().filter_map(|id| BoxId::at(self.point(id.point(), size)?)).collect()
    }

    fn point(self, point: Point, size: Size) -> Option<Point> {
        size.contains(point).then(|| {
            let x = if self.flip_cols { 2 * size.cols() - point.x } else { point.x };
            let y = if self.flip_rows { 2 * size.rows() - point.y } else { point.y };
            if self.transpose { Point { x: y, y: x } } else { Point { x, y } }
        })
    }
}

impl Position {
    /// The position reflected or rotated.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let setup = Setup::from(*self);
        Self::from_legal(Setup {
            size: symmetry.size(setup.size),
            drawn: symmetry.lines(setup.drawn, setup.size),
            owned: setup.owned.map(|boxes| symmetry.boxes(boxes, setup.size)),
            ..setup
        })
    }

    /// The symmetries that leave the free lines, and so the rest of the game, as they are.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> + use<> {
        let (free, size) = (self.free_lines(), self.size());
        Symmetry::of(size).filter(move |symmetry| {
            free.iter().all(|line| symmetry.line(line, size).is_some_and(|image| free.contains(image)))
        })
    }

    /// One position that stands for all the reflections and rotations of this one on the same board.
    #[must_use]
    pub fn canonical(&self) -> Self {
        let rank = |image: &Self| {
            (image.free_lines().masks(), <[_; 2]>::from(Setup::from(*image).owned.map(|b| b.0)))
        };
        Symmetry::of(self.size()).map(|symmetry| self.transformed(symmetry)).min_by_key(rank).unwrap_or(*self)
    }
}
