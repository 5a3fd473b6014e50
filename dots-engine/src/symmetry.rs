//! Reflections and rotations of the board.

use crate::bitboard::Bitboard;
use crate::{BoxId, BoxSet, Line, LineSet, Point, Position, Setup, Size};

/// One of the eight ways to reflect or rotate a board: the flips first, then the transposition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symmetry {
    /// Swaps left and right.
    pub flip_cols: bool,
    /// Swaps top and bottom.
    pub flip_rows: bool,
    /// Swaps columns with rows.
    pub transpose: bool,
}

impl Symmetry {
    /// The symmetry that changes nothing.
    pub const IDENTITY: Self = Self { flip_cols: false, flip_rows: false, transpose: false };

    /// All eight, the identity first. The last four turn a board that is not square on its side.
    #[inline]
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

    /// The symmetry that undoes this one.
    #[inline]
    #[must_use]
    pub const fn inverse(self) -> Self {
        // After a transposition, the columns that were flipped are rows.
        if self.transpose {
            Self { flip_cols: self.flip_rows, flip_rows: self.flip_cols, ..self }
        } else {
            self
        }
    }

    /// The image of a board.
    #[inline]
    pub fn size(self, size: Size) -> Size {
        if self.transpose { size.transposed() } else { size }
    }

    /// The image of a line, or `None` if it is off the board.
    #[inline]
    pub fn line(self, line: Line, size: Size) -> Option<Line> {
        Line::at(self.point(line.point(), size)?)
    }

    /// The image of those lines that are on the board.
    pub fn lines(self, lines: LineSet, size: Size) -> LineSet {
        Bitboard::new(lines & size.lines()).image(self, size).lines()
    }

    /// The image of those boxes that are on the board.
    pub fn boxes(self, boxes: BoxSet, size: Size) -> BoxSet {
        boxes.iter().filter_map(|id| BoxId::at(self.point(id.point(), size)?)).collect()
    }

    /// The least image of some lines on their own board, and the first symmetry that gives it.
    pub(crate) fn least_image(lines: LineSet, size: Size) -> (LineSet, Self) {
        let board = Bitboard::new(lines);
        // The horizontal lines nearly always decide, and they can be compared without being unpacked.
        let mut horizontals = [u128::MAX; 8];
        for (horizontal, symmetry) in horizontals.iter_mut().zip(Self::all()) {
            if symmetry.size(size) == size {
                *horizontal = board.image(symmetry, size).horizontal;
            }
        }
        let least = horizontals.into_iter().min();
        let tied = Self::all().zip(horizontals).filter(|&(_, horizontal)| Some(horizontal) == least);
        let images = tied.map(|(symmetry, _)| (board.image(symmetry, size).lines(), symmetry));
        images.min_by_key(|&(image, _)| image).unwrap_or((lines, Self::IDENTITY))
    }

    #[inline]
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
        Symmetry::of(size).filter(move |symmetry| symmetry.lines(free, size) == free)
    }

    /// One position that stands for all the reflections and rotations of this one on the same board.
    #[must_use]
    pub fn canonical(&self) -> Self {
        self.canonical_with_symmetry().0
    }

    /// The [`canonical`](Self::canonical) position, and a symmetry that turns this one into it.
    ///
    /// ```
    /// # use dots_engine::Position;
    /// let position: Position = "3x3 b1 g6".parse()?;
    /// let (canonical, symmetry) = position.canonical_with_symmetry();
    /// assert_eq!(canonical.transformed(symmetry.inverse()), position);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn canonical_with_symmetry(&self) -> (Self, Symmetry) {
        let (free, size) = (self.free_lines(), self.size());
        let (least, _) = Symmetry::least_image(free, size);
        let tied = Symmetry::of(size).filter(|symmetry| symmetry.lines(free, size) == least);
        let images = tied.map(|symmetry| (self.transformed(symmetry), symmetry));
        images.min_by_key(|(image, _)| Setup::from(*image).owned).unwrap_or((*self, Symmetry::IDENTITY))
    }
}
