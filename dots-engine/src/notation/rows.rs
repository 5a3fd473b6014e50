//! What every reader takes from a row of a file, be it part of a game or an entry in a list.
//!
//! A line of text is called a row here, since the game has lines of its own.

use super::input::{after_first, small_number};
use super::text;
use crate::{Game, Point, Rules, Size};

/// The row without its `# comment`, trailing space and byte-order mark. Nothing is left of a code fence.
///
/// A `#` within double quotes or a link begins no comment.
///
/// ```
/// use dots_engine::notation::rows::content;
///
/// assert_eq!(content("5x5 f5  # the centre"), "5x5 f5");
/// assert_eq!(content("trmph.com/dnb/board#5,f5"), "trmph.com/dnb/board#5,f5");
/// ```
pub fn content(row: &str) -> &str {
    let row = row.trim_start_matches('\u{feff}');
    // DOS programs end a file with Ctrl-Z, and a power cut may end one with NUL bytes.
    if row.bytes().all(|byte| byte == 0) {
        return "";
    }
    let content = row[..comment_start(row)].trim_end_matches(|c: char| c.is_whitespace() || c == '\x1a');
    if is_code_fence(content.trim_start()) { "" } else { content }
}

/// The [`content`] of a row of a list, without its indentation. Nothing is left of a spreadsheet's empty cells.
pub fn entry(row: &str) -> &str {
    let entry = content(row).trim_start();
    if entry.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"')) { "" } else { entry }
}

/// Whether a row of position text goes on in another cell of a table, which would silently be played as a move.
///
/// A cell ends at its closing quote. A tab or a semicolon ends one that has several words. A comma does not, since
/// our notation allows it between any two moves.
///
/// ```
/// use dots_engine::notation::rows::has_columns;
///
/// assert!(has_columns("2x2 b1 d1;a2"));
/// assert!(!has_columns("2x2 b1 d1,a2"));
/// ```
pub fn has_columns(row: &str) -> bool {
    if !row.contains(['\t', ';', '"']) {
        return false;
    }
    let cells = row.split(['\t', ';']).map(cell).filter(|cell| !cell.is_empty());
    let has_more = cells.rev().skip(1).any(|cell| cell.contains([' ', ',']))
        || row.split('"').skip(2).any(|rest| !cell(rest).is_empty());
    has_more && (row.parse::<Game>().is_ok() || text::read_moves(Size::MAX, row, row).is_ok())
}

/// Whether a row names the columns of a table, of which `position` is one among several.
pub fn is_table_header(row: &str) -> bool {
    let mut cells = row.split(['\t', ';', ',']).map(cell).filter(|cell| !cell.is_empty());
    !row.starts_with('{')
        && cells.clone().count() > 1
        && cells.any(|cell| cell.eq_ignore_ascii_case("position"))
}

/// The text without what a spreadsheet puts around a cell.
pub fn cell(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | ';' | ','))
}

fn comment_start(row: &str) -> usize {
    if !row.contains('#') {
        return row.len();
    }
    let (mut in_quotes, mut in_link, mut is_escaped) = (false, false, false);
    for (at, byte) in row.bytes().enumerate() {
        match byte {
            b'#' if !in_quotes && !in_link => return at,
            b'"' if !is_escaped => in_quotes = !in_quotes,
            b'/' => in_link = true,
            b' ' | b'\t' => in_link = false,
            _ => {}
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    row.len()
}

/// Whether a row is one of those that forums and chats put around code.
fn is_code_fence(row: &str) -> bool {
    let language = row.trim_start_matches(['`', '~']);
    let is_fence = row.len() - language.len() >= 3 && language.trim().chars().all(char::is_alphanumeric);
    (is_fence && !holds_name(language))
        || ["[code]", "[/code]"].iter().any(|tag| row.eq_ignore_ascii_case(tag))
}

/// Whether the [`content`] of a row above a list is a title, or the rule under one.
///
/// A title holds no move in any format, so nothing is lost by passing over it.
///
/// ```
/// use dots_engine::notation::rows::is_title;
///
/// assert!(is_title("5x5 openings, round 3"));
/// assert!(!is_title("Opening: f5"));
/// ```
pub fn is_title(row: &str) -> bool {
    is_prose(row) && !holds_name(row) && !holds_game(row) && !holds_numbers(row)
}

pub(super) fn words(row: &str) -> impl DoubleEndedIterator<Item = &str> {
    row.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether a row has a word, or else only punctuation. Binary data and a mistyped `5x5 ff` have neither.
fn is_prose(row: &str) -> bool {
    let is_word = |word: &str| !word.is_ascii() || word.bytes().filter(u8::is_ascii_alphabetic).count() >= 3;
    let is_rule = words(row).next().is_none() && !row.contains(['[', '{']);
    (is_rule || words(row).any(is_word)) && !row.contains(|c: char| c.is_control() && c != '\t')
}

/// Whether a row names a place on the board, alone as in `f5` or in a run as in `f5g6`.
pub(super) fn holds_name(row: &str) -> bool {
    words(row).any(|word| {
        let word = text::after_size(word).unwrap_or(word);
        let length = word.bytes().skip(1).take_while(u8::is_ascii_digit).count() + 1;
        word.get(..length).is_some_and(|name| name.parse::<Point>().is_ok())
    })
}

/// Whether a row holds the start of a game, or a move that only a record of a game would have.
pub(super) fn holds_game(row: &str) -> bool {
    const SIGNS: [&str; 18] = [
        "{\"",
        "\"]",
        "b[h",
        "b[v",
        "r[h",
        "r[v",
        "p1(",
        "p2(",
        ")-(",
        ") - (",
        "/dnb/board#",
        "dots_and_boxes(",
        "startpos",
        "+frame",
        "+alternate",
        "turn=",
        "add=",
        "multiply=",
    ];
    let is_variant = |word: &str| ["frame", "alternate"].iter().any(|name| word.eq_ignore_ascii_case(name));
    let mut from_size = words(row).skip_while(|word| text::after_size(word).is_none());
    let has_size = from_size.next().is_some();
    // A variant may lack its `+`. With more words after it, as in "3x3+frame openings", it is part of a title.
    let ends_in_variant = from_size.last().is_some_and(is_variant);
    let is_sign = |sign: &&str| !(has_size && sign.starts_with('+')) && after_first(row, sign).is_some();
    (has_size && (ends_in_variant || holds_name(row)))
        || ends_in_resignation(row)
        || SIGNS.iter().any(is_sign)
}

/// The variants that a row names anywhere.
pub(super) fn mentioned_rules(row: &str) -> Rules {
    Rules {
        frame: after_first(row, "+frame").is_some(),
        extra_turn: after_first(row, "+alternate").is_none(),
    }
}

pub(super) fn ends_in_resignation(text: &str) -> bool {
    words(text).next_back().is_some_and(|word| word.eq_ignore_ascii_case("resign"))
}

/// Whether a row holds a list of OpenSpiel's actions, or its string of a digit for each line.
fn holds_numbers(row: &str) -> bool {
    let items = row.split([' ', '\t', ',', '[', ']']).filter(|item| !item.is_empty());
    let is_action = |item: &str| item.len() <= 3 && small_number(item).is_some();
    let is_dbn = |word: &str| word.len() >= 12 && word.bytes().all(|digit| matches!(digit, b'0' | b'1'));
    items.clone().zip(items.skip(1)).any(|(one, next)| is_action(one) && is_action(next))
        || words(row).any(is_dbn)
}
