//! The characters that boards are drawn with, and the rows of dots that show where a board is.

use super::screen;
use crate::notation::input::TextRow;

/// Word processors turn hyphens into the longer dashes.
pub(super) const DASHES: [char; 8] = ['-', '–', '—', '−', '_', '─', '━', '■'];
pub(super) const BARS: [char; 4] = ['|', '│', '┃', '█'];

/// The dots of the board with which a review shows a mistake.
pub(super) const ILLUSTRATION: char = '·';

const MARKS: [char; 9] = ['.', '*', 'o', 'O', '•', ILLUSTRATION, '●', '○', '∙'];
const JUNCTIONS: [char; 9] = ['┌', '┬', '┐', '├', '┼', '┤', '└', '┴', '┘'];

/// How a board draws its dots. One board keeps to one style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Plus,
    Mark(char),
    /// OpenSpiel draws the corners and crossings of a table.
    Junction,
    /// Our own screen.
    Screen,
}

/// Row numbers, and the quoting of a mail or a forum.
pub(super) fn is_margin(c: char) -> bool {
    c.is_whitespace() || c.is_ascii_digit() || c == '>'
}

/// Whether a character leaves a line free. OpenSpiel draws stubs at the ends of a free line.
pub(super) fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, '╴' | '╶')
}

pub(super) fn row_number(row: &TextRow) -> Option<usize> {
    row.text.split_whitespace().find(|word| *word != ">")?.parse().ok()
}

/// The style of a row that begins with at least two dots.
pub(super) fn style(row: &TextRow) -> Option<Style> {
    first_dot(row).filter(|&style| style == Style::Screen || places(row).len() > 1)
}

fn first_dot(row: &TextRow) -> Option<Style> {
    let mut chars = row.text.trim_start_matches(is_margin).chars();
    let (first, next) = (chars.next()?, chars.next()?);
    match first {
        _ if next.is_alphanumeric() => None,
        '+' => Some(Style::Plus),
        screen::DOT if screen::is_dot_row(row) => Some(Style::Screen),
        _ if JUNCTIONS.contains(&first) => Some(Style::Junction),
        _ => MARKS.contains(&first).then_some(Style::Mark(first)),
    }
}

/// How many characters stand before each dot of a row.
pub(super) fn places(row: &TextRow) -> Vec<usize> {
    let Some(style) = first_dot(row) else { return Vec::new() };
    let next = row.text.chars().skip(1).chain([' ']);
    let cells = row.text.chars().zip(next).enumerate().skip_while(|&(_, (c, _))| is_margin(c));
    let is_dot = |c: char| match style {
        Style::Plus => c == '+',
        Style::Mark(mark) => c.eq_ignore_ascii_case(&mark),
        Style::Junction => JUNCTIONS.contains(&c),
        Style::Screen => c == screen::DOT,
    };
    // Other marks than `+` also occur in a note beside the board, so the dots end where the note begins.
    let is_drawing = |c: char, next: char| is_gap(c) || DASHES.contains(&c) || (is_dot(c) && !is_dot(next));
    let cells = cells.take_while(|&(_, (c, next))| style == Style::Plus || is_drawing(c, next));
    // The sign of a label such as `+3` is no dot.
    cells.filter(|&(_, (c, next))| is_dot(c) && !next.is_alphanumeric()).map(|(at, _)| at).collect()
}
