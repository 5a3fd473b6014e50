//! The state of the screen, and its pace.

use std::time::{Duration, Instant};

use dots_app::play::Cursor;
use dots_engine::{Game, Line};
use ratatui::layout::{Position, Rect};

use super::control::{Control, Panel};
use super::geometry::Geometry;
use super::replay::{Replay, Step};
use super::theme::Theme;
use crate::exit::Status;
use crate::play::Controller;
use crate::play::controller::Event;
use crate::record::Record;

/// The bottom row: what has just happened, or why something was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Tip,
    News(String),
    Refusal(String),
}

pub struct App<'a> {
    pub controller: &'a mut Controller,
    pub theme: Theme,
    pub panel: Option<Panel>,
    /// As it was read when its panel opened.
    pub record: Result<Record, String>,
    /// How many of the panel's rows are scrolled away.
    pub scroll: usize,
    pub replay: Option<Replay>,
    pub cursor: Option<Cursor>,
    pub pointer: Option<Position>,
    /// Where a panel was last clicked. The second half of a double click must not reach what lies beneath.
    pub panel_click: Option<Position>,
    /// The control that has the keys. With none, the board has them.
    pub focus: Option<Control>,
    /// The name of a line, as far as it has been typed.
    pub typed: String,
    pub notice: Notice,
    /// What the record says about the game that has just ended.
    pub recorded: Option<String>,
    /// To repeat after leaving, where there is room for all of it.
    pub warning: Option<String>,
    pub exit: Option<Status>,
    pub layout: Drawn,
    pause: Duration,
    /// The present step comes `wait` after the one before.
    last_step: Instant,
    wait: Duration,
    passes_in_a_row: u32,
}

/// Where the last frame put things.
#[derive(Default)]
pub struct Drawn {
    /// `None` while the window is too small.
    pub board: Option<Geometry>,
    /// In the order that Tab visits them.
    pub controls: Vec<(Rect, Control)>,
    /// How far the panel can scroll.
    pub hidden_rows: usize,
}

impl Drawn {
    pub fn control_at(&self, cell: Position) -> Option<Control> {
        self.controls.iter().find(|(area, _)| area.contains(cell)).map(|&(_, control)| control)
    }
}

impl<'a> App<'a> {
    pub fn new(controller: &'a mut Controller, theme: Theme, pause: Duration) -> Self {
        Self {
            controller,
            theme,
            panel: None,
            record: Ok(Record::default()),
            scroll: 0,
            replay: None,
            cursor: None,
            pointer: None,
            panel_click: None,
            focus: None,
            typed: String::new(),
            notice: Notice::Tip,
            recorded: None,
            warning: None,
            exit: None,
            layout: Drawn::default(),
            pause,
            last_step: Instant::now(),
            wait: Duration::ZERO,
            passes_in_a_row: 0,
        }
    }

    /// Lets the game take one step if it is time, so that a run of captures is seen line by line.
    pub fn tick(&mut self, now: Instant) {
        self.hear(now);
        let is_watched = matches!(self.panel, None | Some(Panel::Review));
        if is_watched && now.duration_since(self.last_step) >= self.wait && self.controller.is_ready() {
            self.controller.advance();
            self.hear(now);
        }
    }

    fn hear(&mut self, now: Instant) {
        for event in self.controller.take_events() {
            let text = self.controller.describe(&event);
            (self.last_step, self.wait) = (now, self.wait_after(&event));
            match event {
                Event::Cleared => (self.notice, self.recorded, self.cursor) = (Notice::Tip, None, None),
                Event::Recorded(_) => self.recorded = Some(text),
                Event::NotRecorded(_) => {
                    self.recorded = Some("This game could not be added to the record.".into());
                    self.warning = Some(text.clone());
                    self.notice = Notice::Refusal(text);
                }
                // The next key puts the cursor on the hint.
                Event::Hinted(_) => (self.notice, self.cursor) = (Notice::News(text), None),
                Event::Reviewed => {}
                _ => self.notice = Notice::News(text),
            }
        }
    }

    /// Dice take longer to read than a line. The last box may take dozens of throws, so passes speed up.
    fn wait_after(&mut self, event: &Event) -> Duration {
        let passed = matches!(event, Event::Threw { passed: true, .. });
        self.passes_in_a_row = if passed { self.passes_in_a_row + 1 } else { 0 };
        match event {
            Event::Threw { passed: true, .. } => self.pause.saturating_mul(4) / self.passes_in_a_row.min(16),
            Event::Threw { .. } if !self.controller.awaits_line() => self.pause.saturating_mul(3),
            _ if self.controller.is_busy() => self.pause,
            _ => Duration::ZERO,
        }
    }

    /// A frame of the wheel that turns while something is going on.
    pub fn spinner(&self) -> char {
        const FRAMES: [char; 4] = ['◐', '◓', '◑', '◒'];
        FRAMES[(self.last_step.elapsed().as_millis() / 120) as usize % FRAMES.len()]
    }

    /// The game that the board shows.
    pub fn game(&self) -> &Game {
        self.replay.as_ref().map_or(self.controller.game(), |replay| &replay.game)
    }

    /// The replay after a step, if it can take that step.
    pub fn replay_after(&self, step: Step) -> Option<Replay> {
        self.replay.as_ref()?.stepped(step, self.controller.game(), self.controller.review()?)
    }

    /// The line to highlight.
    pub fn pointed_line(&self) -> Option<Line> {
        let line = if self.typed.is_empty() { self.cursor?.line } else { self.typed.parse().ok()? };
        let on_board = self.controller.position().size().contains(line.point());
        (on_board && self.focus.is_none() && !self.controller.is_over()).then_some(line)
    }
}
