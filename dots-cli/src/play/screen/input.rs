//! What the keys and the mouse do.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use dots_app::play::Cursor;
use ratatui::layout::Position;

use super::app::{App, Notice};
use super::control::{Control, Panel, is_column};
use super::replay::{Replay, Step};
use crate::exit::Status;
use crate::message::printable;
use crate::play::controller::{Action, Refusal};
use crate::play::{Side, names};

/// The longest name of a line, such as `q16`.
const MAX_TYPED: usize = 3;
const WHEEL_ROWS: isize = 3;
const PAGE_ROWS: isize = 12;

impl App<'_> {
    pub fn handle(&mut self, event: &Event) {
        match *event {
            Event::Key(key) if !key.is_release() => self.key(key),
            Event::Mouse(mouse) => self.mouse(mouse),
            _ => {}
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) {
        let cell = Position::new(mouse.column, mouse.row);
        let board = self.layout.board.filter(|_| self.is_uncovered());
        let line = board.and_then(|board| board.line_near(cell));
        let free = line.filter(|&line| self.controller.position().free_lines().contains(line));
        (self.pointer, self.cursor) = (Some(cell), free.map(Cursor::from));
        match mouse.kind {
            MouseEventKind::Moved => self.panel_click = None,
            MouseEventKind::Down(_) if self.is_uncovered() && self.panel_click.take() == Some(cell) => {}
            MouseEventKind::Down(MouseButton::Left) => {
                self.panel_click = (!self.is_uncovered()).then_some(cell);
                self.focus = None;
                self.typed.clear();
                if let Some(control) =
                    self.layout.control_at(cell).or(line.map(Action::Draw).map(Control::Act))
                {
                    self.activate(control);
                    self.cursor = None;
                }
            }
            MouseEventKind::ScrollUp => self.scroll_by(-WHEEL_ROWS),
            MouseEventKind::ScrollDown => self.scroll_by(WHEEL_ROWS),
            _ => {}
        }
    }

    /// Whether neither a panel nor a replay hides the game.
    fn is_uncovered(&self) -> bool {
        self.panel.is_none() && self.replay.is_none()
    }

    fn key(&mut self, key: KeyEvent) {
        self.pointer = None;
        // Ctrl with Alt is how Windows reports AltGr, which types letters.
        let is_ctrl = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
        match (key.code, self.focus) {
            (KeyCode::Char('c'), _) if is_ctrl => self.exit = Some(Status::Interrupted),
            (KeyCode::Char('j'), _) if is_ctrl => self.key(KeyCode::Enter.into()),
            (KeyCode::Char('h'), _) if is_ctrl => self.key(KeyCode::Backspace.into()),
            (KeyCode::Char(_), _) if is_ctrl => {}
            (code, _) if self.layout.controls.is_empty() => {
                if matches!(code, KeyCode::Char('q' | 'Q' | 'x' | 'X')) {
                    self.activate(Control::Quit);
                }
            }
            (KeyCode::Tab, _) => self.move_focus(true),
            (KeyCode::BackTab, _) => self.move_focus(false),
            (KeyCode::Char(_) | KeyCode::Backspace | KeyCode::Enter, Some(Control::Name(side))) => {
                self.name_key(side, key.code);
            }
            (code, _) if self.panel.is_some() => self.panel_key(code),
            (code, _) if self.replay.is_some() => self.replay_key(code),
            (KeyCode::F(1), _) => self.activate(Control::Open(Panel::Help)),
            (KeyCode::Char(key), _) if key != ' ' => self.letter(key.to_ascii_lowercase()),
            (code, Some(_)) => self.menu_key(code),
            (code, None) => self.board_key(code),
        }
    }

    fn name_key(&mut self, side: Side, code: KeyCode) {
        let name = self.controller.typed_name(side);
        let name = match code {
            KeyCode::Char(letter) => format!("{name}{letter}"),
            KeyCode::Backspace => names::without_last(name).into(),
            _ => return self.focus = (side == Side::Blue).then_some(Control::Name(Side::Orange)),
        };
        self.controller.rename(side, &name);
    }

    fn panel_key(&mut self, code: KeyCode) {
        let scrolls = self.layout.hidden_rows > 0;
        match code {
            KeyCode::Esc | KeyCode::Char('q' | 'Q' | 'x' | 'X') => self.activate(Control::Close),
            KeyCode::Enter if self.focus.is_none() => self.activate(Control::Close),
            KeyCode::Char('b' | 'B') if self.panel == Some(Panel::Review) => self.activate(Control::Replay),
            KeyCode::Up if scrolls => self.scroll_by(-1),
            KeyCode::Down if scrolls => self.scroll_by(1),
            KeyCode::PageUp => self.scroll_by(-PAGE_ROWS),
            KeyCode::PageDown => self.scroll_by(PAGE_ROWS),
            _ => self.menu_key(code),
        }
    }

    fn replay_key(&mut self, code: KeyCode) {
        match code {
            KeyCode::Left => self.activate(Control::Step(Step::Back)),
            KeyCode::Right => self.activate(Control::Step(Step::Forward)),
            KeyCode::Enter if self.focus.is_none() => self.activate(Control::Step(Step::NextMistake)),
            KeyCode::Char('v' | 'V') => self.activate(Control::Act(Action::Review)),
            _ => self.panel_key(code),
        }
    }

    fn menu_key(&mut self, code: KeyCode) {
        match (code, self.focus) {
            (KeyCode::Left, Some(Control::Next(setting))) => self.activate(Control::Previous(setting)),
            (KeyCode::Left | KeyCode::Right, Some(control @ (Control::Next(_) | Control::Marks)))
            | (KeyCode::Enter | KeyCode::Char(' '), Some(control)) => self.activate(control),
            (KeyCode::Up | KeyCode::Left, _) => self.move_focus(false),
            (KeyCode::Down | KeyCode::Right, _) => self.move_focus(true),
            (KeyCode::Esc, _) => self.focus = None,
            _ => {}
        }
    }

    fn board_key(&mut self, code: KeyCode) {
        match code {
            KeyCode::Left => self.move_cursor(-1, 0),
            KeyCode::Right => self.move_cursor(1, 0),
            KeyCode::Up => self.move_cursor(0, 1),
            KeyCode::Down => self.move_cursor(0, -1),
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Esc => (self.typed, self.cursor) = (String::new(), None),
            KeyCode::Enter | KeyCode::Char(' ') if !self.typed.is_empty() => self.submit(),
            KeyCode::Enter | KeyCode::Char(' ') => match self.cursor {
                _ if self.controller.needs_start() => self.activate(Control::Act(Action::Start)),
                Some(cursor) => self.activate(Control::Act(Action::Draw(cursor.line))),
                None => self.move_cursor(0, 0),
            },
            _ => {}
        }
    }

    /// A column's letter begins the name of a line, and any other may be a shortcut.
    fn letter(&mut self, key: char) {
        if is_column(key, self.controller.position().size()) {
            (self.typed, self.focus) = (key.into(), None);
        } else if self.typed.is_empty() {
            Control::of_key(key).into_iter().for_each(|control| self.activate(control));
        } else if key.is_ascii_digit() && self.typed.len() < MAX_TYPED {
            self.typed.push(key);
        }
    }

    fn submit(&mut self) {
        let typed = std::mem::take(&mut self.typed);
        self.cursor = None;
        match (typed.parse(), typed.parse().ok().and_then(Control::of_key)) {
            (Ok(line), _) => self.activate(Control::Act(Action::Draw(line))),
            (_, Some(control)) => self.activate(control),
            (Err(cause), None) => self.notice = Notice::Refusal(format!("{typed}: {cause}.")),
        }
    }

    /// The cursor first appears on the hint, or on the last line, or in the middle.
    fn move_cursor(&mut self, right: i8, up: i8) {
        let size = self.controller.position().size();
        let landmark = self.controller.hint().or(self.controller.game().lines().next_back());
        let first = landmark.map_or(Cursor::central(size), Cursor::from);
        self.cursor = Some(self.cursor.map_or(first, |cursor| cursor.moved(right, up, size)));
        self.typed.clear();
    }

    /// Beside the board, the board itself is one of the stops.
    fn move_focus(&mut self, forward: bool) {
        let controls = self.layout.controls.iter().map(|&(_, control)| control);
        let mut stops: Vec<_> =
            controls.filter(|control| !matches!(control, Control::Previous(_))).map(Some).collect();
        if self.panel.is_none() {
            stops.push(None);
        }
        if !forward {
            stops.reverse();
        }
        let next = stops.iter().position(|&stop| stop == self.focus).map_or(0, |at| (at + 1) % stops.len());
        self.focus = stops.get(next).copied().flatten();
        self.typed.clear();
    }

    fn scroll_by(&mut self, rows: isize) {
        self.scroll = self.scroll.saturating_add_signed(rows);
    }

    fn activate(&mut self, control: Control) {
        if matches!(self.notice, Notice::Refusal(_)) {
            self.notice = Notice::News(String::new());
        }
        if let Err(refusal) = self.try_activate(control) {
            self.notice = Notice::Refusal(refusal.to_string());
        }
    }

    fn try_activate(&mut self, control: Control) -> Result<(), Refusal> {
        let settings = self.controller.settings();
        match control {
            Control::Act(action) => {
                self.controller.act(action)?;
                self.show((action == Action::Review).then_some(Panel::Review));
            }
            Control::Next(setting) => self.controller.configure(settings.stepped(setting, true))?,
            Control::Previous(setting) => self.controller.configure(settings.stepped(setting, false))?,
            Control::Marks => self.controller.marks ^= true,
            Control::Variants => self.show(Some(Panel::Help)),
            Control::Name(_) => self.focus = Some(control),
            Control::Open(panel) => self.show(Some(panel)),
            Control::Close => self.show(None),
            Control::Replay => {
                if let Some(review) = self.controller.review() {
                    let replay = Replay::open(self.controller.game(), review);
                    self.show(None);
                    self.replay = replay;
                }
            }
            Control::Step(step) => self.replay = self.replay_after(step).or(self.replay.take()),
            Control::ClearRecord => {
                let cleared = self.controller.store().clear();
                self.show(Some(Panel::Record));
                match cleared {
                    Ok(()) => self.recorded = None,
                    Err(error) => self.record = Err(printable(&format!("{error:#}"))),
                }
            }
            Control::Quit => self.exit = Some(Status::Done),
        }
        Ok(())
    }

    fn show(&mut self, panel: Option<Panel>) {
        (self.panel, self.replay, self.focus, self.scroll) = (panel, None, None, 0);
        if panel == Some(Panel::Record) {
            self.record = self.controller.store().load().map_err(|error| printable(&format!("{error:#}")));
        }
    }
}
