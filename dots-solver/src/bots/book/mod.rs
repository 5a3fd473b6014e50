//! The opening book of 4x4, where half of the second player's early lines lose and a proof takes seconds.
//!
//! The file is a header and then sorted entries of seven bytes, each for a position in its canonical form: five
//! for the mask of its free lines, one for the mover's lead, and one for the index of the line to draw.
//! `cargo xtask book` writes it.

use dots_engine::{Line, Position, Size, Symmetry};
use rand::Rng;
use rand::seq::IteratorRandom;

const HEADER: &[u8] = b"dots 4x4 book, format 1\n";
static BOOK: &[u8] = include_bytes!("4x4.bin");

type BookKey = [u8; 6];

/// The outcome depends on the lead as well as on the free lines.
fn key(canonical: &Position) -> BookKey {
    let [a, b, c, d, e, ..] = canonical.free_lines().mask(canonical.size())[0].to_le_bytes();
    [a, b, c, d, e, canonical.lead(canonical.to_move()) as u8]
}

fn is_covered(position: &Position) -> bool {
    Size::new(4, 4).is_ok_and(|size| size == position.size()) && position.rules().extra_turn
}

/// A line that is proven to keep the position's outcome, if the book has one.
///
/// It has one for the first eight lines of a 4x4 game, if the mover's earlier lines came from the book too.
pub fn line(position: &Position, rng: &mut dyn Rng) -> Option<Line> {
    let size = is_covered(position).then(|| position.size())?;
    let (entries, _) = BOOK.strip_prefix(HEADER)?.as_chunks::<{ size_of::<BookKey>() + 1 }>();
    let canonical = position.canonical();
    let found = entries.binary_search_by_key(&key(&canonical), |&[key @ .., _]| key).ok()?;
    let [.., index] = entries[found];
    let ways_back = Symmetry::of(size).filter(|&symmetry| canonical.transformed(symmetry) == *position);
    ways_back.choose(rng)?.line(size.line_at(index.into())?, size)
}

/// The file of a book that has these lines for these positions. Positions of other games are left out.
pub fn encode(lines: impl IntoIterator<Item = (Position, Line)>) -> Vec<u8> {
    let entry = |(position, line): (Position, Line)| {
        let (size, (canonical, symmetry)) = (position.size(), position.canonical_with_symmetry());
        Some((key(&canonical), size.line_index(symmetry.line(line, size)?)? as u8))
    };
    let mut entries: Vec<_> =
        lines.into_iter().filter(|(position, _)| is_covered(position)).filter_map(entry).collect();
    entries.sort_unstable();
    entries.dedup_by_key(|(key, _)| *key);
    let bytes = entries.into_iter().flat_map(|(key, index)| key.into_iter().chain([index]));
    HEADER.iter().copied().chain(bytes).collect()
}
