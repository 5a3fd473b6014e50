//! Keys for transposition tables.

use crate::{LineSet, Position, Symmetry};

/// All that the value of a position depends on: the size, the free lines and whether a box earns another turn.
///
/// A value counts only the boxes still to be won, from the mover's side. So owners and mover are left out, and
/// positions reached by different games share a key. The key is exact: it is not a hash, and never collides.
///
/// ```
/// # use dots_engine::Position;
/// let (one, other): (Position, Position) = ("2x2 b1 b3 a2 c2".parse()?, "2x2 drawn=b1,b3,a2,c2".parse()?);
/// assert_eq!(one.key(), other.key());
///
/// let mirrored: Position = "2x2 d1 d3 e2 c2".parse()?;
/// assert_ne!(one.key(), mirrored.key());
/// assert_eq!(one.canonical_key().0, mirrored.canonical_key().0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PositionKey([u64; 3]);

impl PositionKey {
    #[inline]
    fn new(position: &Position, free: LineSet) -> Self {
        let [horizontal, vertical] = free.masks();
        let size = position.size();
        let board = u64::from(size.cols() << 4 | size.rows()) << 1 | u64::from(position.rules().extra_turn);
        // Neither mask has more than 16 bits in its upper word.
        let rest = (horizontal >> 64) as u64 | ((vertical >> 64) as u64) << 16 | board << 32;
        Self([horizontal as u64, vertical as u64, rest])
    }

    /// The key mixed into one word, any bits of which can choose a slot in a table of your own.
    #[inline]
    pub fn hash64(self) -> u64 {
        // Each word goes through the finaliser of SplitMix64.
        self.0.into_iter().fold(0, |hash, word| {
            let mixed = hash ^ word;
            let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            mixed ^ mixed >> 31
        })
    }
}

impl Position {
    /// The key of the position as it lies.
    #[inline]
    pub fn key(&self) -> PositionKey {
        PositionKey::new(self, self.free_lines())
    }

    /// The key that all reflections and rotations of the position share, and a symmetry that leads to it.
    ///
    /// Store a best line as its image under the symmetry, and bring it back with [`Symmetry::inverse`].
    #[inline]
    pub fn canonical_key(&self) -> (PositionKey, Symmetry) {
        let (free, symmetry) = Symmetry::least_image(self.free_lines(), self.size());
        (PositionKey::new(self, free), symmetry)
    }
}
