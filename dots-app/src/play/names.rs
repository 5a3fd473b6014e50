//! Players' names, in any script, and the initials on their boxes.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::text::steers;

/// What blue and orange are called in a game against the computer.
pub const YOU_AND_COMPUTER: [&str; 2] = ["You", "Computer"];
/// The most characters of a name, counted as people count them: by grapheme.
pub const MAX_LENGTH: usize = 14;
/// More code points than any real letter or emoji has, so that piled-up accents cannot grow without end.
const MAX_GRAPHEME_CHARS: usize = 16;

/// What is kept of a typed name: its first graphemes, less all that could drive the terminal or reorder a row.
pub fn clean(typed: &str) -> String {
    let harmless: String = typed.chars().filter(|&c| !steers(c)).collect();
    let visible = harmless.trim_start().graphemes(true).filter(|grapheme| grapheme.width() > 0);
    visible.take(MAX_LENGTH).flat_map(|grapheme| grapheme.chars().take(MAX_GRAPHEME_CHARS)).collect()
}

/// The name after a Backspace.
pub fn without_last(name: &str) -> &str {
    &name[..name.grapheme_indices(true).next_back().map_or(0, |(start, _)| start)]
}

/// The name within so many columns, ending in an ellipsis if it had to be cut.
pub fn shortened(name: &str, columns: usize) -> String {
    if name.width() <= columns {
        return name.into();
    }
    let mut kept = name;
    while !kept.is_empty() && kept.width() >= columns {
        kept = without_last(kept);
    }
    format!("{kept}…")
}

/// One letter each; two if both names begin alike; 1 and 2 if those match too, or need more columns.
pub fn initials(names: [&str; 2], columns: usize) -> [String; 2] {
    let beginning = |name: &str, length: usize| {
        let mut letters = name.graphemes(true).filter(|letter| !letter.trim().is_empty()).take(length);
        let capital = letters.next().unwrap_or_default().to_uppercase();
        capital + &letters.collect::<String>().to_lowercase()
    };
    [1, 2]
        .into_iter()
        .map(|length| names.map(|name| beginning(name, length)))
        .find(|[one, other]| one != other && one.width().max(other.width()) <= columns)
        .unwrap_or_else(|| ["1".into(), "2".into()])
}

/// The [`initials`] on a board. Among the numbers of a dice game, a mark that is a number has a `P` before it.
pub fn box_marks(names: [&str; 2], columns: usize, has_dice: bool) -> [String; 2] {
    let initials = initials(names, columns);
    let has_number = initials.iter().any(|initial| initial.chars().all(char::is_numeric));
    if has_number && has_dice { ["P1".into(), "P2".into()] } else { initials }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn initials_are_one_letter_then_two_then_numbers() {
        assert_eq!(initials(["ann", "Bob"], 3), ["A", "B"]);
        assert_eq!(initials(["ann", "ALEX"], 3), ["An", "Al"]);
        assert_eq!(initials(["Ann", "andy"], 3), ["1", "2"]);
        assert_eq!(initials(["e\u{301}mile", "Жанна"], 3), ["E\u{301}", "Ж"]);
        assert_eq!(initials(["山田", "山本"], 5), ["山田", "山本"]);
        assert_eq!(initials(["山田", "山本"], 3), ["1", "2"]);
    }

    #[test]
    fn names_are_counted_and_shortened_by_grapheme() {
        let family = "👨‍👩‍👧";
        assert_eq!(clean(&family.repeat(20)), family.repeat(14));
        assert_eq!(clean("  Wolfeschlegelsteinhausen"), "Wolfeschlegels");
        assert_eq!(without_last("Zoe\u{308}"), "Zo");
        assert_eq!(shortened(&family.repeat(4), 6), format!("{family}{family}…"));
        assert_eq!(shortened("Ann", 3), "Ann");
    }

    #[test]
    fn names_cannot_carry_escape_codes() {
        assert_eq!(clean("A\x1b[2J\u{9b}\u{202e}\n\x07n"), "A[2Jn");
        assert_eq!(clean("\u{200b}"), "");
        assert_eq!(clean("A\u{202e}n\u{2067}\u{200f}\u{61c}\u{2029}n"), "Ann");
    }
}
