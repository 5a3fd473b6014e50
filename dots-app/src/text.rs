//! What all wording has in common: counting, signs, and making users' text safe to show.

/// Whether a character drives a terminal, breaks a row or turns the text after it round.
pub fn steers(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Shows every character that [`steers`], but for a line feed, as an escape.
pub fn printable(text: &str) -> String {
    let show = |c: char| if steers(c) && c != '\n' { c.escape_default().to_string() } else { c.into() };
    text.chars().map(show).collect()
}

/// As in "1 box" and "2 boxes".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// A margin with its sign, as in `+3`, `0` and `-1`.
pub fn signed(value: i32) -> String {
    if value == 0 { "0".into() } else { format!("{value:+}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_codes_and_changes_of_direction_are_shown_and_not_obeyed() {
        assert_eq!(
            printable("a\x1b[2J\u{202e}b\u{2066}\u{200f}\n"),
            "a\\u{1b}[2J\\u{202e}b\\u{2066}\\u{200f}\n"
        );
        assert_eq!(printable("שרה 👨‍👩‍👧"), "שרה 👨‍👩‍👧");
    }
}
