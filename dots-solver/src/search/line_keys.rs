//! Keys for the search over lines, which reflections of a position share.
//!
//! A position's key is the sum of a key for the board and one for each free line. Owners and the mover's name do
//! not change a value, so they are left out. It is summed once for each symmetry of the question's position, and
//! the sum with the least index is used. That is the plain key of some reflection, which has the same value, and
//! the choice leaves its check bits as random as ever.

use arrayvec::ArrayVec;
use dots_engine::{Line, LineSet, Point, Position, Symmetry};

use crate::key::Key;

/// One key for each symmetry.
#[derive(Clone)]
pub(super) struct Images(ArrayVec<Key, 8>);

impl Images {
    /// The key of the position once `part` is taken out.
    #[inline]
    pub(super) fn least_without(&self, part: &Self) -> Key {
        let rests = self.0.iter().zip(&part.0).map(|(whole, part)| whole.minus(*part));
        rests.min_by_key(|key| key.index).unwrap_or_default()
    }

    pub(super) fn least(&self) -> Key {
        self.0.iter().copied().min_by_key(|key| key.index).unwrap_or_default()
    }
}

pub(super) struct LineKeys {
    board: Images,
    /// By [`Line::index`].
    lines: Vec<Images>,
}

/// The outer sides of a box are all alike, so each is named by its box and by how many come after it.
fn line_key(root: &Position, line: Line, symmetry: Symmetry) -> Option<Key> {
    let (size, outer) = (root.size(), root.free_lines() & root.size().frame());
    let image = symmetry.line(line, size)?;
    let (Point { x, y }, later) = match outer.contains(line) {
        true => {
            let alike = line.boxes(size).sides() & outer;
            (image.boxes(size).first()?.point(), alike.iter().skip_while(|&other| other != line).count())
        }
        false => (image.point(), 0),
    };
    Some(Key::from_seed(u64::from_le_bytes([x, y, later as u8, 0, 0, 0, 0, b'L'])))
}

impl LineKeys {
    /// The keys for a position and all that follow from it.
    pub(super) fn new(root: &Position) -> Self {
        let symmetries: ArrayVec<_, 8> = root.symmetries().collect();
        let (size, extra_turn) = (root.size(), u8::from(root.rules().extra_turn));
        let board =
            Key::from_seed(u64::from_le_bytes([size.cols(), size.rows(), extra_turn, 0, 0, 0, 0, b'B']));
        let mut lines = vec![Images(ArrayVec::new()); LineSet::CAPACITY];
        for line in root.free_lines() {
            let image =
                |&symmetry| line_key(root, line, symmetry).expect("a symmetry keeps a line on its board");
            lines[line.index()] = Images(symmetries.iter().map(image).collect());
        }
        Self { board: Images(symmetries.iter().map(|_| board).collect()), lines }
    }

    #[inline]
    pub(super) fn of_line(&self, line: Line) -> &Images {
        &self.lines[line.index()]
    }

    pub(super) fn of_position(&self, position: &Position) -> Images {
        let mut sums = self.board.clone();
        for line in position.free_lines() {
            sums.0.iter_mut().zip(&self.of_line(line).0).for_each(|(sum, key)| *sum = sum.plus(*key));
        }
        sums
    }
}
