//! The column beside the board: the score, the settings or the dice, and the buttons.

use dots_engine::Throw;
use dots_solver::{Review, Tactic};
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line as Phrase, Span};
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::canvas::{Button, Canvas, Row, paragraph};
use super::control::{Control, Panel};
use super::geometry::Geometry;
use super::replay::{Replay, Step};
use crate::play::controller::Action;
use crate::play::settings::Setting;
use crate::play::{Side, names};

pub const WIDTH: u16 = 29;
/// The rows that are left when every gap is closed.
pub const MIN_HEIGHT: u16 = 15;
/// The part that changes with the game keeps this height, so that the buttons never move.
const MIDDLE_ROWS: usize = 7;

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, board: Geometry) {
    let app = canvas.app;
    let initials = app.controller.initials(board.box_width().into());
    let mut rows = vec![title(app), Row::Gap];
    rows.extend(Side::BOTH.map(|side| score(app, side, &initials)));
    let (headline, middle, buttons) = match (&app.replay, app.controller.review()) {
        (Some(replay), Some(review)) => (
            Phrase::styled(replay.headline(review), Style::new().bold()),
            remarks(app, replay, review),
            replay_buttons(),
        ),
        _ => (headline(app), middle(app), buttons(app)),
    };
    rows.extend([share(app), Row::Text(headline), Row::Gap]);
    rows.extend(middle.into_iter().chain(std::iter::repeat(Row::Text(Phrase::default()))).take(MIDDLE_ROWS));
    rows.extend(buttons.into_iter().flat_map(|row| [Row::Gap, Row::Buttons(row)]));
    if rows.len() > area.height.into() {
        rows.retain(|row| !matches!(row, Row::Gap));
    }
    // The title is the last thing to give up its row.
    let rows = &rows[rows.len().saturating_sub(area.height.into())..];
    canvas.rows(rows, area.centered_vertically(Constraint::Length(rows.len() as u16)));
}

fn buttons(app: &App<'_>) -> [Vec<Button>; 4] {
    let first = match app.controller.check(Action::Review) {
        Ok(()) => ("Review", Control::Act(Action::Review)),
        Err(_) => ("Start", Control::Act(Action::Start)),
    };
    [
        vec![first, ("New game", Control::Act(Action::NewGame))],
        vec![("Undo", Control::Act(Action::Undo)), ("Hint", Control::Act(Action::Hint))],
        vec![("Rules and help", Control::Open(Panel::Help))],
        vec![("Record", Control::Open(Panel::Record)), ("Quit", Control::Quit)],
    ]
}

fn replay_buttons() -> [Vec<Button>; 4] {
    [
        vec![("◀ Back", Control::Step(Step::Back)), ("Forward ▶", Control::Step(Step::Forward))],
        vec![("Next mistake (Enter)", Control::Step(Step::NextMistake))],
        vec![("The whole review", Control::Act(Action::Review))],
        vec![("Close (Esc)", Control::Close)],
    ]
}

/// What the review says about the line that a replay shows.
fn remarks(app: &App<'_>, replay: &Replay, review: &Review) -> Vec<Row> {
    let (controller, entry) = (&app.controller, replay.entry);
    let tactic = match entry.tactic() {
        Some(Tactic::Sacrifice(_)) => ", a sacrifice",
        Some(Tactic::DoubleDeal(_)) => ", a double-deal",
        None => "",
    };
    let who = controller.does(controller.side_of(entry.position.to_move()), "draw");
    let fault = if review.decisive() == Some(replay.index) { "The deciding mistake" } else { "A mistake" };
    let verdict = match (entry.better, entry.loss()) {
        (Some(better), _) => (format!("{fault}: {better} was better."), app.theme.refusal),
        (None, Some(_)) => ("No line was better.".into(), app.theme.allowed),
        (None, None) => ("Too early to solve in time.".into(), app.theme.faint),
    };
    let ending = entry.score_after().map(|score| {
        let boxes = Side::BOTH.map(|side| score[controller.player_of(side)]);
        (format!("With best play from here:\n{}", controller.result(boxes)), Style::new())
    });
    let remarks =
        [(format!("{who} {}{tactic}.", entry.line), Style::new()), verdict].into_iter().chain(ending);
    remarks.flat_map(|(text, style)| paragraph(&text, WIDTH, style)).collect()
}

fn title(app: &App<'_>) -> Row {
    let [blue, orange] = Side::BOTH.map(|side| Span::styled("━━━", app.theme.side(side).line));
    let name = Span::styled(" Dots and Boxes  ", Style::new().bold());
    Row::Text(
        Phrase::from_iter(["●".into(), blue, "● ".into(), name, "●".into(), orange, "●".into()]).centered(),
    )
}

fn boxes(app: &App<'_>, side: Side) -> usize {
    app.game().position().boxes_of(app.controller.player_of(side)).len()
}

fn score(app: &App<'_>, side: Side, initials: &[String; 2]) -> Row {
    let (controller, look) = (&app.controller, app.theme.side(side));
    let moves = controller.mover() == side && !controller.is_over();
    let initial = &initials[side.index()];
    let widest = initials.iter().map(|initial| initial.width()).max().unwrap_or_default();
    let tile = format!("{0}{initial}{1}", look.fill, look.fill.repeat(1 + widest - initial.width()));
    let room = usize::from(WIDTH) - tile.width() - "> _ 64".len();
    let name = names::shortened(controller.name(side), room);
    let row = format!(" {name}{} {:2}", " ".repeat(room - name.width()), boxes(app, side));
    Row::Text(Phrase::from_iter([
        Span::styled(if moves { "▶ " } else { "  " }, look.line),
        Span::styled(tile, look.tile.bold()),
        Span::styled(row, Style::new().bold()),
    ]))
}

/// A bar that the two sides fill from its ends. Whoever passes the middle has won.
fn share(app: &App<'_>) -> Row {
    let width = usize::from(WIDTH);
    let scores = Side::BOTH.map(|side| boxes(app, side));
    let all = (scores[0] + scores[1] + app.game().position().open_boxes().len()).max(1);
    let [blue, orange] = scores.map(|score| (score * width + all / 2) / all);
    let cell = |x: usize| match x {
        _ if x == width / 2 && blue > x && orange > x => Span::raw("┃"),
        _ if x < blue => Span::styled("━", app.theme.side(Side::Blue).line),
        _ if width - x <= orange => Span::styled("━", app.theme.side(Side::Orange).line),
        _ => Span::styled(if x == width / 2 { "┼" } else { "─" }, app.theme.faint),
    };
    Row::Text((0..width).map(cell).collect())
}

fn headline(app: &App<'_>) -> Phrase<'static> {
    let controller = &app.controller;
    let spinner = if controller.is_busy() { format!(" {}", app.spinner()) } else { String::new() };
    let text = names::shortened(&controller.headline(), usize::from(WIDTH) - spinner.width());
    if controller.is_over() {
        let banner = controller.decided().map_or(app.theme.die, |winner| app.theme.side(winner).tile);
        Phrase::styled(text, banner.bold()).centered()
    } else {
        Phrase::styled(text + &spinner, app.theme.side(controller.mover()).line.bold())
    }
}

/// The settings before a game, the dice during it and the record after it.
fn middle(app: &App<'_>) -> Vec<Row> {
    let controller = &app.controller;
    if !controller.is_started() {
        return settings(app);
    }
    let mut rows = match controller.last_throw() {
        Some((side, throw)) if !controller.is_over() => dice(app, side, throw),
        _ => Vec::new(),
    };
    let remark = match controller.decided() {
        Some(side) if !controller.is_over() => Some(format!("Decided: {}.", controller.does(side, "win"))),
        _ => app.recorded.clone(),
    };
    rows.extend(remark.iter().flat_map(|remark| paragraph(remark, WIDTH, Style::new())));
    if !rows.is_empty() {
        rows.push(Row::Text(Phrase::default()));
    }
    rows.extend(paragraph(&controller.summary(), WIDTH, app.theme.faint));
    rows
}

fn settings(app: &App<'_>) -> Vec<Row> {
    let controller = &app.controller;
    let keeps_seats = controller.is_given() && controller.is_person(Side::Orange);
    let mut rows = vec![
        Row::Choice("Opponent", Setting::Opponent),
        Row::Choice("Columns", Setting::Columns),
        Row::Choice("Rows", Setting::Rows),
        Row::Choice(if keeps_seats { "Started" } else { "Starts" }, Setting::Starter),
        Row::Variants,
    ];
    if controller.is_person(Side::Orange) {
        rows.extend(Side::BOTH.map(Row::Name));
    }
    rows
}

/// Two dice with their pips, and beside them who threw what.
fn dice(app: &App<'_>, side: Side, throw: Throw) -> Vec<Row> {
    const PIPS: [[&str; 3]; 6] = [
        ["       ", "   ●   ", "       "],
        ["     ● ", "       ", " ●     "],
        ["     ● ", "   ●   ", " ●     "],
        [" ●   ● ", "       ", " ●   ● "],
        [" ●   ● ", "   ●   ", " ●   ● "],
        [" ●   ● ", " ●   ● ", " ●   ● "],
    ];
    let (controller, game) = (&app.controller, app.controller.game());
    let passed =
        game.pending_throw().is_none() && game.history().last().is_some_and(|last| last.line.is_none());
    let remarks = [
        Span::styled(names::shortened(controller.name(side), 12), app.theme.side(side).line),
        Span::styled(controller.sum(throw), Style::new().bold()),
        Span::styled(if passed { "must pass" } else { "" }, app.theme.refusal),
    ];
    let row = |(y, remark): (usize, Span<'static>)| {
        let [one, other] =
            throw.faces().map(|face| Span::styled(PIPS[usize::from(face - 1)][y], app.theme.die));
        Row::Text(Phrase::from_iter([one, " ".into(), other, "  ".into(), remark]))
    };
    remarks.into_iter().enumerate().map(row).collect()
}
