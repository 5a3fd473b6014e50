//! The layout of the book's file, which the program that writes it shares.
//!
//! After the header come the entries, sorted. Each is a key and one byte: the place of a line among the board's.

use dots_engine::Position;

pub const HEADER: &[u8] = b"dots 4x4 book, format 1\n";

/// A bit for each of the 40 lines that is free, and then the mover's lead, on which the outcome depends too.
pub type Key = [u8; 6];

pub fn key(canonical: &Position) -> Key {
    let mut key = [0, 0, 0, 0, 0, canonical.lead(canonical.to_move()) as u8];
    for (place, line) in canonical.size().lines().iter().enumerate() {
        key[place / 8] |= u8::from(canonical.free_lines().contains(line)) << (place % 8);
    }
    key
}
