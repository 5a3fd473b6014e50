//! Reads a board that was copied from our own screen, with or without the panel beside it.
//!
//! Boxes there are several rows tall and show their owners' initials. Free lines may be dashed or dotted, as hints
//! and warnings are. The panel lists the players with their initials, and `▶` marks the one to move.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use super::board::{self, DrawnBoard};
use super::dots::{BARS, DASHES, is_margin, row_number};
use super::draw::counted_mover;
use crate::notation::error::shortened;
use crate::notation::input::{TextRow, after_first};
use crate::notation::{ReadError, ReadErrorKind};
use crate::{BoxId, Player, Rules, Setup};

pub(super) const DOT: char = '●';
const TO_MOVE: &str = "▶";
/// Without colours, one side's boxes are shaded.
const SHADE: char = '░';

/// On the screen, a row of dots begins one space after its number, which is odd.
pub(super) fn is_dot_row(row: &TextRow) -> bool {
    let margin = row.text.split(DOT).next().and_then(|margin| margin.strip_suffix(' '));
    margin.is_some_and(|margin| margin.ends_with(['1', '3', '5', '7', '9']) && margin.chars().all(is_margin))
        && row.text.contains(DOT)
}

/// Each character with its column. A wide initial takes two columns.
fn cells(text: &str) -> impl Iterator<Item = (usize, char)> {
    text.chars().scan(0, |column, c| Some((std::mem::replace(column, *column + c.width().unwrap_or(1)), c)))
}

fn slice(row: &TextRow, columns: Range<usize>) -> String {
    let cells = cells(row.text).take_while(|&(at, _)| at < columns.end);
    cells.filter(|&(at, _)| at >= columns.start).map(|(_, c)| c).collect()
}

/// The columns of a row's dots, as far as they are evenly spaced.
fn dot_columns(row: &TextRow) -> Vec<usize> {
    let mut columns: Vec<_> = cells(row.text).filter(|&(_, c)| c == DOT).map(|(at, _)| at).collect();
    let even = columns.windows(3).take_while(|dots| dots[2] - dots[1] == dots[1] - dots[0]).count();
    columns.truncate(even + 2);
    columns
}

/// Reads the board in `rows`. The panel is looked for in `around`, which includes them.
pub(super) fn read(rows: &[TextRow], around: &[TextRow]) -> Result<DrawnBoard, ReadError> {
    let bands: Vec<_> = rows.chunk_by(|_, next| !is_dot_row(next)).collect();
    // A pip of the dice may happen to line up with one row of dots, but not with two.
    let mut columns: Vec<_> = bands.iter().map(|band| dot_columns(&band[0])).collect();
    columns.sort_by_key(Vec::len);
    let columns = columns.swap_remove(bands.len().saturating_sub(2));
    let located = |kind: ReadErrorKind| ReadError::from(kind).on_line(rows[0].number);
    let size = board::size_by_dots(columns.len(), bands.len()).map_err(located)?;
    let above = around.iter().take_while(|row| row.number < rows[0].number).last();
    if let Some(row) = above.filter(|row| row_number(row) == Some(2 * bands.len())) {
        return Err(row.unexpected("a row of dots above this one"));
    }

    let mut screen = ScreenBoard { setup: Setup::new(size, Rules::STANDARD), columns, marks: Vec::new() };
    for (y, band) in (0..=size.rows()).rev().map(|row| 2 * row).zip(bands) {
        screen.read_band(band, y)?;
    }
    screen.with_panel(around).map_err(located)
}

struct ScreenBoard {
    setup: Setup,
    columns: Vec<usize>,
    /// What the boxes show: initials, or the numbers of a dice game.
    marks: Vec<(BoxId, String)>,
}

impl ScreenBoard {
    /// Reads a row of dots and the boxes under it.
    fn read_band(&mut self, band: &[TextRow], y: u8) -> Result<(), ReadError> {
        let (dots, between) = (&band[0], &band[1..]);
        if row_number(dots) != Some(usize::from(y) + 1) {
            return Err(dots.unexpected("every row of the board, down to row 1"));
        } else if !dot_columns(dots).starts_with(&self.columns) {
            return Err(dots.unexpected("dots in line with those of the other rows"));
        }
        for (col, &left) in (0..).zip(&self.columns) {
            if between.iter().any(|row| slice(row, left..left + 1).contains(BARS)) {
                board::draw(&mut self.setup, 2 * col, y - 1);
            }
            let Some(&right) = self.columns.get(usize::from(col) + 1) else { break };
            if slice(dots, left + 1..right).chars().all(|c| DASHES.contains(&c)) {
                board::draw(&mut self.setup, 2 * col + 1, y);
            }
            for row in between {
                let mark = slice(row, left + 1..right).replace([SHADE, ' '], "");
                if mark.contains(BARS) {
                    return Err(row.unexpected("each upright line in line with a dot"));
                }
                self.marks
                    .extend(BoxId::new(col, y / 2 - 1).filter(|_| !mark.is_empty()).map(|id| (id, mark)));
            }
        }
        Ok(())
    }

    fn with_panel(self, around: &[TextRow]) -> Result<DrawnBoard, ReadErrorKind> {
        let Self { mut setup, columns, mut marks } = self;
        let beside = |row| slice(row, columns[columns.len() - 1] + 1..usize::MAX).replace(SHADE, " ");
        let panel: Vec<String> = around.iter().map(beside).collect();
        let words = panel.iter().flat_map(|row| row.split_whitespace()).collect::<Vec<_>>().join(" ");
        setup.rules.extra_turn = !words.contains("no extra turn");
        setup.rules.frame = words.contains("outer edge") && (setup.size.frame() - setup.drawn).is_empty();

        let lines_only = setup.build()?;
        let has_dice = marks.iter().any(|(id, _)| lines_only.open_boxes().contains(*id));
        marks.retain(|(id, _)| lines_only.closed_boxes().contains(*id));
        let listed: Vec<_> = panel.iter().filter_map(|row| listed_player(row)).take(2).collect();
        let is_said_to_move = |mark: &&str| {
            around
                .iter()
                .any(|row| after_first(&format!(" {}", row.text), &format!(" {mark} to move")).is_some())
        };
        let shown = listed.iter().map(|&(mark, _)| mark).chain(marks.iter().map(|(_, mark)| mark.as_str()));
        let mover = listed
            .iter()
            .find(|&&(_, moves)| moves)
            .map(|&(mark, _)| mark)
            .or(shown.clone().find(is_said_to_move));

        // The panel does not say who started, so its order names the players until counting says otherwise.
        let player_of = |mark: &str| match (&listed[..], mover) {
            ([_, _], _) => {
                Player::BOTH.into_iter().zip(&listed).find(|(_, row)| row.0 == mark).map(|(player, _)| player)
            }
            (_, Some(mover)) => mark.parse().ok().or(Some(Player::BOTH[usize::from(mark != mover)])),
            _ => mark.parse().ok(),
        };
        for (id, mark) in &marks {
            let owner =
                player_of(mark).filter(|_| mover.is_some() || listed.is_empty() || lines_only.is_over());
            setup.owned[owner.ok_or_else(|| ReadErrorKind::UnknownOwner(shortened(mark)))?] |= *id;
        }
        let mut mover = mover.and_then(player_of);
        let counted = counted_mover(&setup.build()?);
        if mover.is_some() && counted.is_some() && mover != counted {
            std::mem::swap(&mut setup.owned.first, &mut setup.owned.second);
            mover = counted;
        }
        Ok(DrawnBoard { setup, mover, is_numbered: true, has_dice })
    }
}

/// The initial in a row of the panel such as `▶ Y  You  3`, and whether that player is to move.
fn listed_player(row: &str) -> Option<(&str, bool)> {
    let words: Vec<_> = row.split_whitespace().collect();
    let entry = words.strip_prefix(&[TO_MOVE]).unwrap_or(&words);
    let &[mark, _, .., score] = entry else { return None };
    (mark.chars().count() <= 3 && score.parse::<u8>().is_ok()).then_some((mark, entry.len() < words.len()))
}
