//! What the keys and the mouse do.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use dots_app::play::{Action, Cursor, Side, names};
use dots_app::study::ReviewStep;
use dots_engine::Line;
use ratatui::layout::Position;

use super::app::{App, StatusText};
use super::control::{Control, Panel, is_column};
use crate::exit::Status;

/// The longest name of a line, such as `q16`.
const MAX_TYPED: usize = 3;
const WHEEL_ROWS: isize = 3;
const PAGE_ROWS: isize = 12;

impl App<'_> {
    pub fn handle(&mut self, event: &Event) {
        match *event {
            Event::Key(key) if !key.is_release() => self.key(key),
            Event::Paste(ref text) => self.paste(text),
            Event::Mouse(mouse) => self.mouse(mouse),
            _ => {}
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) {
        let cell = Position::new(mouse.column, mouse.row);
        let board = self.layout.board.filter(|_| self.is_uncovered());
        let line = board.and_then(|board| board.line_near(cell));
        let free = line.filter(|&line| self.controller().position().free_lines().contains(line));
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

    /// Pasted text can be a player's name or a line's, and never runs a shortcut.
    fn paste(&mut self, text: &str) {
        match (self.focus, text.trim().parse::<Line>()) {
            (Some(Control::Name(side)), _) => {
                let name = format!("{}{text}", self.controller().typed_name(side));
                self.host.controller.rename(side, &name);
            }
            _ if !self.is_uncovered() => {}
            (_, Ok(line)) => (self.typed, self.focus) = (line.to_string(), None),
            (_, Err(_)) => {
                self.notice =
                    StatusText::Refusal("Only the name of a line, such as b1, can be pasted here.".into());
            }
        }
    }

    fn key(&mut self, key: KeyEvent) {
        self.pointer = None;
        // Ctrl with Alt is how Windows reports AltGr, which types letters.
        let is_ctrl = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
        match (key.code, self.focus) {
            (KeyCode::Char('c'), _) if is_ctrl => self.exit = Some(Status::Interrupted),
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
            (code, _) if self.review.is_some() => self.review_key(code),
            (KeyCode::F(1), _) => self.activate(Control::Open(Panel::Help)),
            (KeyCode::Char(key), _) if key != ' ' => self.letter(key.to_ascii_lowercase()),
            (code, Some(_)) => self.menu_key(code),
            (code, None) => self.board_key(code),
        }
    }

    fn name_key(&mut self, side: Side, code: KeyCode) {
        let name = self.controller().typed_name(side);
        let name = match code {
            KeyCode::Char(letter) => format!("{name}{letter}"),
            KeyCode::Backspace => names::without_last(name).into(),
            _ => return self.focus = (side == Side::Blue).then_some(Control::Name(Side::Orange)),
        };
        self.host.controller.rename(side, &name);
    }

    fn panel_key(&mut self, code: KeyCode) {
        let (scrolls, is_list) = (self.layout.hidden_rows > 0, self.panel == Some(Panel::Games));
        match code {
            KeyCode::Esc | KeyCode::Char('q' | 'Q' | 'x' | 'X') => self.activate(Control::Close),
            KeyCode::Enter if self.focus.is_none() && is_list => {
                self.activate(Control::ReviewKept(self.chosen_game));
            }
            KeyCode::Enter if self.focus.is_none() => self.activate(Control::Close),
            KeyCode::Char('b' | 'B' | 'v' | 'V') if self.panel == Some(Panel::Review) => {
                self.activate(Control::Close);
            }
            KeyCode::Up if scrolls || is_list => self.scroll_by(-1),
            KeyCode::Down if scrolls || is_list => self.scroll_by(1),
            KeyCode::PageUp => self.scroll_by(-PAGE_ROWS),
            KeyCode::PageDown => self.scroll_by(PAGE_ROWS),
            _ => self.menu_key(code),
        }
    }

    fn review_key(&mut self, code: KeyCode) {
        match code {
            KeyCode::Left => self.activate(Control::Step(ReviewStep::Back)),
            KeyCode::Right => self.activate(Control::Step(ReviewStep::Forward)),
            KeyCode::Home => self.activate(Control::Step(ReviewStep::Start)),
            KeyCode::End => self.activate(Control::Step(ReviewStep::End)),
            KeyCode::Up => self.activate(Control::Step(ReviewStep::PreviousMistake)),
            KeyCode::Down => self.activate(Control::Step(ReviewStep::NextMistake)),
            KeyCode::Char('t' | 'T') => self.activate(Control::Step(ReviewStep::TurningPoint)),
            KeyCode::Enter if self.focus.is_none() => self.activate(Control::Step(ReviewStep::NextMistake)),
            KeyCode::Char('v' | 'V') if self.layout.shows(Control::Open(Panel::Review)) => {
                self.activate(Control::Open(Panel::Review));
            }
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
                _ if self.controller().needs_start() => self.activate(Control::Act(Action::Start)),
                _ if self.controller().awaits_throw() => self.activate(Control::Act(Action::Throw)),
                Some(cursor) => self.activate(Control::Act(Action::Draw(cursor.line))),
                None => self.move_cursor(0, 0),
            },
            _ => {}
        }
    }

    /// A column's letter begins the name of a line, and any other may be a shortcut.
    fn letter(&mut self, key: char) {
        if is_column(key, self.controller().position().size()) {
            (self.typed, self.focus) = (key.into(), None);
        } else if self.typed.is_empty() {
            self.shortcut(key).into_iter().for_each(|control| self.activate(control));
        } else if key.is_ascii_digit() && self.typed.len() < MAX_TYPED {
            self.typed.push(key);
        }
    }

    /// Where two buttons share a key, it is the one on the screen.
    fn shortcut(&self, key: char) -> Option<Control> {
        Control::with_key(key).find(|&control| self.layout.shows(control)).or(Control::with_key(key).next())
    }

    fn submit(&mut self) {
        let typed = std::mem::take(&mut self.typed);
        self.cursor = None;
        match (typed.parse(), typed.parse().ok().and_then(|key| self.shortcut(key))) {
            (Ok(line), _) => self.activate(Control::Act(Action::Draw(line))),
            (_, Some(control)) => self.activate(control),
            (Err(cause), None) => self.notice = StatusText::Refusal(format!("{typed}: {cause}.")),
        }
    }

    /// The cursor first appears on the hint, or on the last line, or in the middle.
    fn move_cursor(&mut self, right: i8, up: i8) {
        let size = self.controller().position().size();
        let landmark =
            self.controller().hint().map(|hint| hint.line).or(self.controller().game().lines().next_back());
        let first = landmark.map_or(Cursor::central(size), Cursor::from);
        self.cursor = Some(self.cursor.map_or(first, |cursor| cursor.moved(right, up, size)));
        self.typed.clear();
    }

    /// Beside the board, the board itself is one of the stops.
    fn move_focus(&mut self, forward: bool) {
        let controls = self.layout.controls.iter().map(|&(_, control)| control);
        let mut stops: Vec<_> = controls.filter(|control| control.takes_focus()).map(Some).collect();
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
        if self.panel == Some(Panel::Games) {
            self.focus = None;
            self.choose_game(rows);
        } else {
            self.scroll = self.scroll.saturating_add_signed(rows);
        }
    }
}
