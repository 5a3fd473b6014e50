//! The full-screen front.

mod app;
mod board;
mod canvas;
mod control;
mod geometry;
mod input;
mod page;
mod panel;
mod replay;
mod sidebar;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Context;
use crossterm::event;

use self::app::App;
use self::terminal::FullScreen;
use self::theme::Theme;
use super::Controller;
use crate::exit::Status;
use crate::interrupt::is_interrupted;

/// The time between frames while something is going on.
const FRAME: Duration = Duration::from_millis(25);
/// How often an idle screen looks for a signal.
const IDLE: Duration = Duration::from_millis(250);

/// Plays until the person leaves. `pause` comes before each of the computer's lines.
pub fn run(controller: &mut Controller, pause: Duration) -> anyhow::Result<Status> {
    let mut app = App::new(controller, Theme::of_terminal(), pause);
    let status = show(&mut app).context("cannot use the terminal")?;
    if let Some(warning) = app.warning {
        writeln!(io::stderr(), "{warning}")?;
    }
    Ok(status)
}

fn show(app: &mut App<'_>) -> io::Result<Status> {
    let mut screen = FullScreen::enter()?;
    let mut is_stale = true;
    // Ctrl-C arrives as a key, but a signal from outside must restore the terminal too.
    while !is_interrupted() {
        if is_stale || screen.was_resized()? {
            app.tick(Instant::now());
            screen.draw(|buffer| app.draw(buffer))?;
        }
        is_stale = app.controller.is_busy();
        if event::poll(if is_stale { FRAME } else { IDLE })? {
            app.handle(&event::read()?);
            is_stale = true;
        }
        if let Some(status) = app.exit {
            return Ok(status);
        }
    }
    Ok(Status::Interrupted)
}
