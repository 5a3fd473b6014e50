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
mod palette;
mod panel;
mod review;
mod sidebar;
mod terminal;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use dots_app::play::{Controller, Settings};
use dots_app::study::GameInfo;
use dots_engine::Player;
use dots_engine::notation::Reading;
use dots_solver::Options;

use self::app::App;
use self::keyboard::Keyboard;
use self::palette::Palette;
use self::review::{OpenReview, ReviewOrigin};
use self::terminal::FullScreen;
use super::{Host, Store};
use crate::exit::{Status, bad_input};
use crate::interrupt::{self, is_interrupted};

/// The time between frames while something is going on.
const FRAME: Duration = Duration::from_millis(25);
/// How often an idle screen looks for a signal or a new size.
const IDLE: Duration = Duration::from_millis(100);

/// Plays until the person leaves or the terminal closes. `pause` comes before each of the computer's lines.
pub fn run(host: &mut Host, pause: Duration) -> anyhow::Result<Status> {
    let mut app = App::new(host, Palette::of_terminal(), pause);
    let status = show(&mut app).context("cannot use the terminal")?;
    if let Some(warning) = app.warning {
        writeln!(io::stderr(), "{warning}")?;
    }
    Ok(status)
}

/// Shows a game to step through, with its review unless it has dice, until the person leaves.
pub fn step_through(reading: Reading, options: Options) -> anyhow::Result<Status> {
    if !is_available() {
        return Err(bad_input(anyhow!("--step needs a terminal; leave it out to print the review")));
    }
    interrupt::also_on_termination();
    // The review covers this game from first to last, so it is never played or recorded.
    let mut host = Host::new(Controller::new(Settings::default(), [0; 32]), Store::of_user());
    let mut app = App::new(&mut host, Palette::of_terminal(), Duration::ZERO);
    let info = GameInfo::from(&reading);
    app.review = Some(OpenReview::new(reading.game, info, Player::First, ReviewOrigin::Shell, options));
    show(&mut app).context("cannot use the terminal")
}

/// Whether standard output is a terminal that can show a full screen.
pub fn is_available() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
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
