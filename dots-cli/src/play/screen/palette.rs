//! Colours for dark and for light terminals, and emphasis without colour.
//!
//! The colours are from the 256 that every terminal has and that colour schemes leave alone.

use std::time::Duration;

use crossterm::style::Colored;
use dots_app::play::Side;
use ratatui::style::{Color, Style};
use terminal_colorsaurus::{QueryOptions, ThemeMode};

/// The longest wait for a terminal to tell its background.
const ANSWER_TIME: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub struct Palette {
    sides: [SideStyles; 2],
    /// Coordinates, tips and whatever is locked.
    pub faint: Style,
    /// Lines that hand over a box.
    pub danger: Style,
    pub refusal: Style,
    /// What a throw allows.
    pub allowed: Style,
    /// Added to the line under the pointer.
    pub pointed: Style,
    pub button: Style,
    /// The button that the game waits for.
    pub main_button: Style,
    pub disabled_button: Style,
    /// The control under the pointer or with the keys.
    pub focus: Style,
    pub die: Style,
}

#[derive(Clone, Copy)]
pub struct SideStyles {
    pub line: Style,
    /// The last lines drawn.
    pub fresh: Style,
    /// A closed box, and what it is filled with.
    pub tile: Style,
    pub fill: &'static str,
}

const fn ink(colour: u8) -> Style {
    Style::new().fg(Color::Indexed(colour))
}

const fn on(colour: u8, ground: u8) -> Style {
    ink(colour).bg(Color::Indexed(ground))
}

const fn side(line: u8, fresh: u8, tile: Style) -> SideStyles {
    SideStyles { line: ink(line), fresh: ink(fresh).bold(), tile, fill: " " }
}

impl Palette {
    /// Also for terminals that do not tell their background, so all of it can be read on white.
    pub const DARK: Self = Self {
        sides: [side(33, 39, on(231, 25)), side(208, 214, on(231, 130))],
        faint: ink(245),
        danger: ink(196),
        refusal: ink(203),
        allowed: ink(35),
        pointed: Style::new().bg(Color::Indexed(238)),
        button: on(254, 237),
        main_button: on(231, 29).bold(),
        disabled_button: on(242, 235),
        focus: on(16, 153),
        die: on(16, 254),
    };

    pub const LIGHT: Self = Self {
        sides: [side(26, 21, on(18, 153)), side(208, 202, on(94, 223))],
        faint: ink(242),
        danger: ink(160),
        refusal: ink(160),
        allowed: ink(28),
        pointed: Style::new().bg(Color::Indexed(253)),
        button: on(235, 253),
        main_button: on(231, 29).bold(),
        disabled_button: on(248, 255),
        focus: on(231, 25),
        die: on(231, 238),
    };

    pub const NO_COLOUR: Self = {
        let (plain, bold, reversed) = (Style::new(), Style::new().bold(), Style::new().reversed());
        let first = SideStyles { line: plain, fresh: bold, tile: reversed, fill: " " };
        Self {
            sides: [first, SideStyles { tile: plain, fill: "░", ..first }],
            faint: plain,
            danger: plain,
            refusal: bold,
            allowed: bold,
            pointed: reversed,
            button: plain.underlined(),
            main_button: bold.underlined(),
            disabled_button: plain.dim(),
            focus: reversed,
            die: reversed,
        }
    };

    pub fn of_terminal() -> Self {
        if Colored::ansi_color_disabled() {
            return Self::NO_COLOUR;
        }
        let mut options = QueryOptions::default();
        options.timeout = ANSWER_TIME;
        match terminal_colorsaurus::theme_mode(options) {
            Ok(ThemeMode::Light) => Self::LIGHT,
            _ => Self::DARK,
        }
    }

    pub const fn side(&self, side: Side) -> SideStyles {
        self.sides[side.index()]
    }
}
