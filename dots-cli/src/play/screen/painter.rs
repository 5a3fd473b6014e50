//! The rows that the sidebar and the panels are made of. Drawing a control also notes where it can be clicked.

use dots_app::play::{Action, Opponent, Setting, Side, Starter, names};
use dots_engine::DiceKind;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line as Phrase, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::control::Control;

/// The columns of a setting's label, and of its value.
const LABEL_WIDTH: u16 = 10;
const FIELD_WIDTH: u16 = 19;

pub type Button = (&'static str, Control);

/// One row of the screen.
#[derive(Clone)]
pub enum ScreenRow {
    /// Left out where rows are scarce.
    Gap,
    Text(Phrase<'static>),
    /// A setting with an arrow on each side.
    Choice(&'static str, Setting),
    Tick(&'static str, Control, bool),
    Variants,
    Name(Side),
    /// A kept game, and its place in the list.
    Game(String, usize),
    Buttons(Vec<Button>),
}

/// Text broken into rows.
pub fn paragraph(text: &str, width: u16, style: Style) -> Vec<ScreenRow> {
    let rows = textwrap::wrap(text, usize::from(width));
    rows.into_iter().map(|row| ScreenRow::Text(Phrase::styled(row.into_owned(), style))).collect()
}

pub struct Painter<'a> {
    pub app: &'a App<'a>,
    pub buffer: &'a mut Buffer,
    pub controls: Vec<(Rect, Control)>,
}

impl<'a> Painter<'a> {
    pub fn new(app: &'a App<'a>, buffer: &'a mut Buffer) -> Self {
        Self { app, buffer, controls: Vec::new() }
    }

    /// Draws as many rows as fit.
    pub fn rows(&mut self, rows: &[ScreenRow], area: Rect) {
        for (row, area) in rows.iter().zip(area.rows()) {
            match *row {
                ScreenRow::Gap => {}
                ScreenRow::Text(ref text) => text.render(area, self.buffer),
                ScreenRow::Choice(label, setting) => self.choice(label, setting, area),
                ScreenRow::Tick(label, control, on) => self.tick(label, control, on, area),
                ScreenRow::Variants => self.variants(area),
                ScreenRow::Name(side) => self.name(side, area),
                ScreenRow::Game(ref text, index) => {
                    let style = self.place(Control::ReviewKept(index), area);
                    Span::styled(text, style).render(area, self.buffer);
                }
                ScreenRow::Buttons(ref buttons) => {
                    let places = Layout::horizontal(
                        buttons.iter().map(|(label, _)| Constraint::Min(label.width() as u16 + 4)),
                    )
                    .spacing(1);
                    for (&(label, control), &place) in buttons.iter().zip(places.split(area).iter()) {
                        self.button(label, control, place);
                    }
                }
            }
        }
    }

    fn button(&mut self, label: &str, control: Control, area: Rect) {
        let style = self.place(control, area);
        self.buffer.set_stringn(area.x + 1, area.y, label, area.width.saturating_sub(1).into(), style);
        if let Some(key) =
            control.key(self.app.controller().position().size()).filter(|_| self.app.panel.is_none())
        {
            self.buffer.set_string(area.right() - 2, area.y, key.to_uppercase().to_string(), style.bold());
        }
    }

    fn choice(&mut self, label: &str, setting: Setting, area: Rect) {
        let field = self.labelled(label, area);
        self.controls.push((Rect { width: 3, ..field }, Control::Previous(setting)));
        let style = self.place(Control::Next(setting), field);
        let text = format!(" ◀{:^width$}▶ ", self.value(setting), width = usize::from(FIELD_WIDTH - 4));
        self.buffer.set_string(field.x, field.y, text, style);
    }

    fn value(&self, setting: Setting) -> String {
        let (controller, settings) = (self.app.controller(), self.app.controller().settings());
        let name = |side| names::shortened(controller.name(side), usize::from(FIELD_WIDTH - 5));
        match (setting, settings.opponent, settings.starter, settings.dice) {
            (Setting::Opponent, Opponent::Computer(level), ..) => level.name().into(),
            (Setting::Opponent, Opponent::Person, ..) => "two players".into(),
            (Setting::Columns, ..) => settings.size.cols().to_string(),
            (Setting::Rows, ..) => settings.size.rows().to_string(),
            (Setting::Starter, _, Starter::You, _) => name(Side::Blue),
            (Setting::Starter, _, Starter::Computer, _) => name(Side::Orange),
            (Setting::Starter, _, Starter::InTurn, _) => "in turn".into(),
            (.., Some(DiceKind::Add)) => "adding".into(),
            (.., Some(DiceKind::Multiply)) => "multiplying".into(),
            (.., None) => "no dice".into(),
        }
    }

    fn tick(&mut self, label: &str, control: Control, on: bool, area: Rect) {
        let text = format!(" [{}] {label} ", if on { 'x' } else { ' ' });
        let area = Rect { width: text.len() as u16, ..area }.intersection(area);
        let style = self.place(control, area);
        Span::styled(text, style).render(area, self.buffer);
    }

    fn variants(&mut self, area: Rect) {
        let field = self.labelled("Variants", area);
        let style = self.place(Control::Variants, field);
        let text = match self.app.controller().settings().variants().as_slice() {
            [] => "none".to_string(),
            [only] => only.to_string(),
            several => format!("{} chosen", several.len()),
        };
        Phrase::styled(text + "…", style).centered().render(field, self.buffer);
    }

    fn name(&mut self, side: Side, area: Rect) {
        let field = self.labelled(["Name 1", "Name 2"][side.index()], area);
        let style = self.place(Control::Name(side), field);
        let name = names::shortened(self.app.controller().typed_name(side), usize::from(FIELD_WIDTH - 3));
        let text = match self.app.focus {
            Some(Control::Name(edited)) if edited == side => Span::styled(name + "_", style),
            _ if name.is_empty() => Span::styled("click to type", style.italic()),
            _ => Span::styled(name, style),
        };
        self.buffer.set_span(field.x + 1, field.y, &text, field.width - 1);
    }

    /// Writes a label and returns the field beside it.
    fn labelled(&mut self, label: &str, area: Rect) -> Rect {
        self.buffer.set_string(area.x, area.y, label, Style::new());
        Rect { x: area.x + LABEL_WIDTH.max(label.width() as u16 + 2), width: FIELD_WIDTH, ..area }
    }

    /// Makes an area into a control, and returns its style.
    fn place(&mut self, control: Control, area: Rect) -> Style {
        let (app, palette) = (self.app, &self.app.palette);
        let enabled = match control {
            Control::Act(action) => app.controller().check(action).is_ok(),
            Control::Step(step) => app.review.as_ref().is_some_and(|review| review.can_step(step)),
            Control::Next(_) => !app.controller().is_started(),
            _ => true,
        };
        let style = match control {
            _ if app.focus == Some(control) => palette.focus,
            Control::ReviewKept(index) if app.focus.is_none() && index == app.chosen_game => palette.focus,
            _ if !enabled => palette.disabled_button,
            _ if app.pointer.is_some_and(|cell| area.contains(cell)) => palette.focus,
            Control::ReviewKept(_) => Style::new(),
            Control::Act(Action::Start | Action::Throw) => palette.main_button,
            Control::Act(Action::NewGame) if app.controller().is_over() => palette.main_button,
            _ => palette.button,
        };
        self.controls.push((area, control));
        self.buffer.set_style(area, style);
        style
    }
}
