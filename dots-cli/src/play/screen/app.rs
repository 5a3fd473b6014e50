//! The state of the screen.

use std::path::PathBuf;
use std::time::Duration;

use dots_app::play::{Action, Controller, Cursor, GameEvent, Pace};
use dots_app::record::Record;
use dots_engine::Line;
use ratatui::layout::{Position, Rect};

use super::control::{Control, Panel};
use super::geometry::Geometry;
use super::palette::Palette;
use super::review::OpenReview;
use crate::exit::Status;
use crate::play::Host;

/// The bottom row, or a panel's last: what has just happened, or why something was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StatusText {
    Tip,
    News(String),
    Refusal(String),
}

pub struct App<'a> {
    pub host: &'a mut Host,
    pub palette: Palette,
    pub panel: Option<Panel>,
    /// What came of the last button of the panel.
    pub panel_notice: StatusText,
    /// As it was read when its panel opened.
    pub record: Result<Record, String>,
    /// The kept game that Enter reviews.
    pub chosen_game: usize,
    /// How many of the panel's rows are scrolled away.
    pub scroll: usize,
    /// While it is open, it takes the game's place.
    pub review: Option<OpenReview>,
    pub cursor: Option<Cursor>,
    pub pointer: Option<Position>,
    /// Where a panel was last clicked. The second half of a double click must not reach what lies beneath.
    pub panel_click: Option<Position>,
    /// The control that has the keys. With none, the board has them.
    pub focus: Option<Control>,
    /// The name of a line, as far as it has been typed.
    pub typed: String,
    pub notice: StatusText,
    /// What the record says about the game that has just ended.
    pub recorded: Option<String>,
    /// To repeat after leaving, where there is room for all of it.
    pub warning: Option<String>,
    /// Where sheets and exported games are written.
    pub folder: PathBuf,
    pub exit: Option<Status>,
    pub layout: Drawn,
    pace: Pace,
    now: Duration,
}

/// Where the last frame put things.
#[derive(Default)]
pub struct Drawn {
    /// `None` while the window is too small.
    pub board: Option<Geometry>,
    /// In the order that Tab visits them.
    pub controls: Vec<(Rect, Control)>,
    /// How many of the panel's rows are shown.
    pub shown_rows: usize,
    /// How far the panel can scroll.
    pub hidden_rows: usize,
}

impl Drawn {
    pub fn shows(&self, control: Control) -> bool {
        self.controls.iter().any(|&(_, shown)| shown == control)
    }

    pub fn control_at(&self, cell: Position) -> Option<Control> {
        self.controls.iter().find(|(area, _)| area.contains(cell)).map(|&(_, control)| control)
    }
}

impl<'a> App<'a> {
    pub fn new(host: &'a mut Host, palette: Palette, pause: Duration) -> Self {
        Self {
            host,
            palette,
            panel: None,
            panel_notice: StatusText::Tip,
            record: Ok(Record::default()),
            chosen_game: 0,
            scroll: 0,
            review: None,
            cursor: None,
            pointer: None,
            panel_click: None,
            focus: None,
            typed: String::new(),
            notice: StatusText::Tip,
            recorded: None,
            warning: None,
            folder: std::env::current_dir().unwrap_or_default(),
            exit: None,
            layout: Drawn::default(),
            pace: Pace::new(pause),
            now: Duration::ZERO,
        }
    }

    pub fn controller(&self) -> &Controller {
        &self.host.controller
    }

    /// Whether the screen will change by itself.
    pub fn is_busy(&self) -> bool {
        self.controller().is_busy() || self.review.as_ref().is_some_and(OpenReview::is_deepening)
    }

    /// Whether neither a panel nor a review hides the game.
    pub fn is_uncovered(&self) -> bool {
        self.panel.is_none() && self.review.is_none()
    }

    /// Lets the game take one step if it is time, so that a run of captures is seen line by line.
    pub fn tick(&mut self, now: Duration) {
        self.now = now;
        self.review.iter_mut().for_each(OpenReview::serve);
        self.hear();
        if self.is_uncovered() && self.pace.wait(now).is_zero() {
            self.host.controller.advance();
            self.hear();
        }
    }

    fn hear(&mut self) {
        self.host.serve();
        for event in self.host.controller.take_events() {
            let controller = &self.host.controller;
            let text = controller.describe(&event);
            self.pace.hear(&event, controller, self.now);
            match event {
                GameEvent::Cleared | GameEvent::Resumed => {
                    (self.recorded, self.cursor) = (None, None);
                    self.notice = match controller.check(Action::BringBack) {
                        _ if event == GameEvent::Resumed => StatusText::News(text),
                        Ok(()) => {
                            StatusText::News("This is a new game. Z brings the unfinished one back.".into())
                        }
                        Err(_) => StatusText::Tip,
                    };
                }
                GameEvent::Recorded(_) => self.recorded = Some(text),
                GameEvent::NotRecorded(_) => {
                    self.recorded = Some("This game could not be added to the record.".into());
                    self.warning = Some(text.clone());
                    self.notice = StatusText::Refusal(text);
                }
                // The next key puts the cursor on the hint.
                GameEvent::Hinted(_) => (self.notice, self.cursor) = (StatusText::News(text), None),
                _ => self.notice = StatusText::News(text),
            }
        }
    }

    /// A frame of the wheel that turns while something is going on.
    pub fn spinner(&self) -> char {
        const FRAMES: [char; 4] = ['◐', '◓', '◑', '◒'];
        FRAMES[(self.now.as_millis() / 120) as usize % FRAMES.len()]
    }

    /// The line to highlight.
    pub fn pointed_line(&self) -> Option<Line> {
        let line = if self.typed.is_empty() { self.cursor?.line } else { self.typed.parse().ok()? };
        let on_board = self.controller().position().size().contains(line.point());
        (on_board && self.focus.is_none() && !self.controller().is_over()).then_some(line)
    }
}
