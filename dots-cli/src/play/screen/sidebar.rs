//! The column beside the board: the score, the settings or the dice, and the buttons.

use dots_app::play::{Action, Setting, Side, names};
use dots_engine::Throw;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line as Phrase, Span};
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::control::{Control, Panel};
use super::geometry::Geometry;
use super::painter::{Button, Painter, ScreenRow, paragraph};

pub const WIDTH: u16 = 29;
/// The rows that are left when every gap is closed.
pub const MIN_HEIGHT: u16 = 15;
/// The part that changes with the game keeps this height, so that the buttons never move.
const MIDDLE_ROWS: usize = 7;

pub fn draw(painter: &mut Painter<'_>, area: Rect, board: Geometry) {
    let app = painter.app;
    let initials = app.controller().initials(board.box_width().into());
    let mut rows = vec![title(app), ScreenRow::Gap];
    rows.extend(Side::BOTH.map(|side| score(app, side, &initials)));
    rows.extend([share(app), ScreenRow::Text(headline(app)), ScreenRow::Gap]);
    rows.extend(
        middle(app)
            .into_iter()
            .chain(std::iter::repeat(ScreenRow::Text(Phrase::default())))
            .take(MIDDLE_ROWS),
    );
    rows.extend(buttons(app).into_iter().flat_map(|row| [ScreenRow::Gap, ScreenRow::Buttons(row)]));
    if rows.len() > area.height.into() {
        rows.retain(|row| !matches!(row, ScreenRow::Gap));
    }
    // The title is the last thing to give up its row.
    let rows = &rows[rows.len().saturating_sub(area.height.into())..];
    painter.rows(rows, area.centered_vertically(Constraint::Length(rows.len() as u16)));
}

/// The first button of each of the top rows is whichever can be of use now.
fn buttons(app: &App<'_>) -> [Vec<Button>; 4] {
    let controller = app.controller();
    let first = match controller.settings().dice {
        Some(_) if controller.is_over() => ("Replay", Control::Review),
        Some(_) if controller.is_started() => ("Throw", Control::Act(Action::Throw)),
        None if controller.is_over() => ("Review", Control::Review),
        _ => ("Start", Control::Act(Action::Start)),
    };
    let back = match (controller.check(Action::Undo), controller.check(Action::BringBack)) {
        (Err(_), Ok(())) => ("Bring back", Control::Act(Action::BringBack)),
        _ => ("Undo", Control::Act(Action::Undo)),
    };
    [
        vec![first, ("New game", Control::Act(Action::NewGame))],
        vec![back, ("Hint", Control::Act(Action::Hint))],
        vec![("Rules and help", Control::Open(Panel::Help)), ("Print", Control::Open(Panel::Print))],
        vec![("Record", Control::Open(Panel::Record)), ("Quit", Control::Quit)],
    ]
}

fn title(app: &App<'_>) -> ScreenRow {
    let [blue, orange] = Side::BOTH.map(|side| Span::styled("━━━", app.palette.side(side).line));
    let name = Span::styled(" Dots and Boxes  ", Style::new().bold());
    ScreenRow::Text(
        Phrase::from_iter(["●".into(), blue, "● ".into(), name, "●".into(), orange, "●".into()]).centered(),
    )
}

fn boxes(app: &App<'_>, side: Side) -> usize {
    app.controller().score(side).into()
}

fn score(app: &App<'_>, side: Side, initials: &[String; 2]) -> ScreenRow {
    let (controller, look) = (app.controller(), app.palette.side(side));
    let moves = controller.mover() == side && !controller.is_over();
    let initial = &initials[side.index()];
    let widest = initials.iter().map(|initial| initial.width()).max().unwrap_or_default();
    let tile = format!("{0}{initial}{1}", look.fill, look.fill.repeat(1 + widest - initial.width()));
    let room = usize::from(WIDTH) - tile.width() - "> _ 64".len();
    let name = names::shortened(controller.name(side), room);
    let row = format!(" {name}{} {:2}", " ".repeat(room - name.width()), boxes(app, side));
    ScreenRow::Text(Phrase::from_iter([
        Span::styled(if moves { "▶ " } else { "  " }, look.line),
        Span::styled(tile, look.tile.bold()),
        Span::styled(row, Style::new().bold()),
    ]))
}

/// A bar that the two sides fill from its ends. Whoever passes the middle has won.
fn share(app: &App<'_>) -> ScreenRow {
    let width = usize::from(WIDTH);
    let scores = Side::BOTH.map(|side| boxes(app, side));
    let all = (scores[0] + scores[1] + app.controller().position().open_boxes().len()).max(1);
    let [blue, orange] = scores.map(|score| (score * width + all / 2) / all);
    let cell = |x: usize| match x {
        _ if x == width / 2 && blue > x && orange > x => Span::raw("┃"),
        _ if x < blue => Span::styled("━", app.palette.side(Side::Blue).line),
        _ if width - x <= orange => Span::styled("━", app.palette.side(Side::Orange).line),
        _ => Span::styled(if x == width / 2 { "┼" } else { "─" }, app.palette.faint),
    };
    ScreenRow::Text((0..width).map(cell).collect())
}

fn headline(app: &App<'_>) -> Phrase<'static> {
    let controller = app.controller();
    let spinner = if controller.is_busy() { format!(" {}", app.spinner()) } else { String::new() };
    let text = names::shortened(&controller.headline(), usize::from(WIDTH) - spinner.width());
    if controller.is_over() {
        let banner = controller.decided().map_or(app.palette.die, |winner| app.palette.side(winner).tile);
        Phrase::styled(text, banner.bold()).centered()
    } else {
        Phrase::styled(text + &spinner, app.palette.side(controller.mover()).line.bold())
    }
}

/// The settings before a game, the dice during it and the record after it.
fn middle(app: &App<'_>) -> Vec<ScreenRow> {
    let controller = app.controller();
    if !controller.is_started() {
        return settings(app);
    }
    let mut rows = match controller.last_throw() {
        Some((side, throw)) if !controller.is_over() => dice(app, side, throw),
        _ => Vec::new(),
    };
    let remark = controller.decided_notice().or_else(|| app.recorded.clone());
    rows.extend(remark.iter().flat_map(|remark| paragraph(remark, WIDTH, Style::new())));
    if !rows.is_empty() {
        rows.push(ScreenRow::Text(Phrase::default()));
    }
    rows.extend(paragraph(&controller.summary(), WIDTH, app.palette.faint));
    rows
}

fn settings(app: &App<'_>) -> Vec<ScreenRow> {
    let controller = app.controller();
    let keeps_seats = controller.is_given() && controller.is_person(Side::Orange);
    let mut rows = vec![
        ScreenRow::Choice("Opponent", Setting::Opponent),
        ScreenRow::Choice("Columns", Setting::Columns),
        ScreenRow::Choice("Rows", Setting::Rows),
        ScreenRow::Choice(if keeps_seats { "Started" } else { "Starts" }, Setting::Starter),
        ScreenRow::Variants,
    ];
    if controller.is_person(Side::Orange) {
        rows.extend(Side::BOTH.map(ScreenRow::Name));
    }
    rows
}

/// Two dice with their pips, and beside them who threw what.
fn dice(app: &App<'_>, side: Side, throw: Throw) -> Vec<ScreenRow> {
    const PIPS: [[&str; 3]; 6] = [
        ["       ", "   ●   ", "       "],
        ["     ● ", "       ", " ●     "],
        ["     ● ", "   ●   ", " ●     "],
        [" ●   ● ", "       ", " ●   ● "],
        [" ●   ● ", "   ●   ", " ●   ● "],
        [" ●   ● ", " ●   ● ", " ●   ● "],
    ];
    let controller = app.controller();
    let remarks = [
        Span::styled(names::shortened(controller.name(side), 12), app.palette.side(side).line),
        Span::styled(controller.sum().unwrap_or_default(), Style::new().bold()),
        Span::styled(if controller.has_passed() { "must pass" } else { "" }, app.palette.refusal),
    ];
    let row = |(y, remark): (usize, Span<'static>)| {
        let [one, other] =
            throw.faces().map(|face| Span::styled(PIPS[usize::from(face - 1)][y], app.palette.die));
        ScreenRow::Text(Phrase::from_iter([one, " ".into(), other, "  ".into(), remark]))
    };
    remarks.into_iter().enumerate().map(row).collect()
}
