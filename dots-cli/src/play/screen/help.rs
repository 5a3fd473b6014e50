//! The rows of the help: the rules with the variants, and the ideas of the game on small boards.

use dots_app::help::{self, DICE, EXTRA_TURN, MARKS, OUTER_EDGE, Topic};
use dots_app::play::{Setting, Side, names};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line as Phrase, Span};

use super::app::App;
use super::board::BoardScene;
use super::control::Control;
use super::geometry::Geometry;
use super::painter::{ScreenRow, paragraph};

pub fn rules(app: &App<'_>, width: u16) -> Vec<ScreenRow> {
    let (controller, palette) = (app.controller(), &app.palette);
    let rules = controller.settings().rules;
    let text = |text: &str| paragraph(text, width, Style::new());
    let note = |text: &str| paragraph(text, width, palette.faint);
    let heading =
        if controller.is_started() { "Variants (locked: New game unlocks them)" } else { "Variants" };
    [
        text(help::RULES),
        vec![ScreenRow::Gap],
        paragraph(heading, width, Style::new().bold()),
        vec![ScreenRow::Tick(EXTRA_TURN.label, Control::Next(Setting::ExtraTurn), rules.extra_turn)],
        note(EXTRA_TURN.note),
        vec![ScreenRow::Tick(OUTER_EDGE.label, Control::Next(Setting::OuterEdge), rules.frame)],
        note(OUTER_EDGE.note),
        vec![ScreenRow::Choice(DICE.label, Setting::Dice)],
        note(DICE.note),
        vec![ScreenRow::Tick(MARKS.label, Control::Marks, controller.marks)],
        note(MARKS.note),
        vec![ScreenRow::Gap],
        text(
            "To draw a line, click between two dots, or use the arrow keys and Enter, or type its letter and \
            number, such as b1, and Enter. Each button shows its key, and Tab goes from one to the next.",
        ),
        vec![ScreenRow::Text(Phrase::from_iter([
            Span::styled("■■■", palette.side(Side::Orange).fresh),
            " last move  ".into(),
            Span::styled("━ ━", palette.side(Side::Blue).fresh),
            " hint  ".into(),
            Span::styled("─ ─", palette.danger),
            " hands over a box  ".into(),
            Span::styled("·○·", palette.allowed),
            " allowed by the dice".into(),
        ]))],
    ]
    .concat()
}

/// Each topic's board, with its text beside it.
pub fn topics(app: &App<'_>, width: u16) -> Vec<ScreenRow> {
    let topics = help::topics();
    let geometry = |topic: &Topic| Geometry::smallest(topic.game.position().size());
    let indent = topics.iter().map(|topic| geometry(topic).width()).max().unwrap_or_default() - 2;
    let rows = |topic: &Topic| {
        let title = Span::styled(topic.title, Style::new().bold());
        let text = textwrap::wrap(topic.text, usize::from(width.saturating_sub(indent)));
        let text: Vec<_> = [title].into_iter().chain(text.into_iter().map(Span::raw)).collect();
        let height = geometry(topic).height().max(text.len() as u16);
        let mut picture = Buffer::empty(Rect::new(0, 0, indent, height));
        let initials = names::initials(names::YOU_AND_COMPUTER, 1);
        let scene = BoardScene::new(topic.game.clone(), topic.game.position().to_move(), initials);
        BoardScene { hint: topic.good, handovers: topic.risky, ..scene }.draw(
            &app.palette,
            geometry(topic),
            &mut picture,
        );
        let row = |(y, cells): (usize, &[ratatui::buffer::Cell])| {
            let cells = cells.iter().map(|cell| Span::styled(cell.symbol().to_owned(), cell.style()));
            ScreenRow::Text(cells.chain(text.get(y).cloned()).collect())
        };
        picture.content.chunks(indent.into()).enumerate().map(row).collect::<Vec<_>>()
    };
    topics.iter().map(rows).collect::<Vec<_>>().join(&ScreenRow::Gap)
}
