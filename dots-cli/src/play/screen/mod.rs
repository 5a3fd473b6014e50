//! The full-screen front.

mod app;
mod board;
mod buttons;
mod control;
#[cfg(unix)]
mod decoder;
mod geometry;
mod help;
mod input;
mod keyboard;
mod page;
mod painter;
mod panel;
mod review;
mod sidebar;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Context;

use self::app::App;
use self::keyboard::Keyboard;
use self::terminal::FullScreen;
use self::theme::Theme;
use super::Host;
use crate::exit::Status;
use crate::interrupt::is_interrupted;

/// The time between frames while something is going on.
const FRAME: Duration = Duration::from_millis(25);
/// How often an idle screen looks for a signal or a new size.
const IDLE: Duration = Duration::from_millis(100);

/// Plays until the person leaves or the terminal closes. `pause` comes before each of the computer's lines.
pub fn run(host: &mut Host, pause: Duration) -> anyhow::Result<Status> {
    let mut app = App::new(host, Theme::of_terminal(), pause);
    let status = show(&mut app).context("cannot use the terminal")?;
    if let Some(warning) = app.warning {
        writeln!(io::stderr(), "{warning}")?;
    }
    Ok(status)
}

fn show(app: &mut App<'_>) -> io::Result<Status> {
    let (mut screen, mut keyboard) = (FullScreen::enter()?, Keyboard::open()?);
    let (opened, mut is_stale) = (Instant::now(), true);
    // Ctrl-C arrives as a key, but a signal from outside must restore the terminal too.
    while !is_interrupted() && !keyboard.is_closed() {
        if is_stale || screen.was_resized() {
            app.tick(opened.elapsed());
            screen.draw(|buffer| app.draw(buffer))?;
        }
        is_stale = app.is_busy();
        if let Some(event) = keyboard.next(if is_stale { FRAME } else { IDLE })? {
            app.handle(&event);
            is_stale = true;
        }
        if let Some(status) = app.exit {
            return Ok(status);
        }
    }
    Ok(Status::Interrupted)
}
