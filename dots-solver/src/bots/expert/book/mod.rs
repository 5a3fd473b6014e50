//! The opening of 4x4, where half of the second player's early lines lose and a proof takes seconds.
//!
//! `cargo xtask book` writes the book.

mod entry;

use dots_engine::{Line, Position, Size, Symmetry};
use rand::Rng;
use rand::seq::IteratorRandom;

use self::entry::{HEADER, Key};

static BOOK: &[u8] = include_bytes!("4x4.bin");

/// A line that is proven to keep the position's outcome, if the book has one.
pub(super) fn line(position: &Position, rng: &mut dyn Rng) -> Option<Line> {
    let size = Size::new(4, 4).ok().filter(|&size| size == position.size())?;
    let (entries, _) = BOOK.strip_prefix(HEADER)?.as_chunks::<{ size_of::<Key>() + 1 }>();
    let canonical = position.canonical();
    let found = entries.binary_search_by_key(&entry::key(&canonical), |&[key @ .., _]| key).ok()?;
    let [.., place] = entries[found];
    let line = size.lines().iter().nth(place.into())?;
    let ways_back = Symmetry::of(size).filter(|&symmetry| canonical.transformed(symmetry) == *position);
    ways_back.choose(rng)?.line(line, size)
}
