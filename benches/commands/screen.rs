//! How long the screen takes to answer a key.

use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use anyhow::ensure;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::program::Program;

/// One frame of a display that shows 60 a second.
const LONGEST_REDRAW: Duration = Duration::from_millis(16);
const KEYS: u32 = 500;

/// Every key redraws the whole screen, and Tab also changes what it shows.
fn redraw(dots: &Program, size: &str, [cols, rows]: [u16; 2]) -> anyhow::Result<Duration> {
    let pty = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() })?;
    let mut command = CommandBuilder::new(&dots.path);
    command.args(["play", "--two-players", "--marks", "--size", size]);
    command.env("TERM", "xterm-256color");
    let mut child = pty.slave.spawn_command(command)?;
    drop(pty.slave);
    let (mut screen, mut keyboard) = (pty.master.try_clone_reader()?, pty.master.take_writer()?);

    let (mut shown, mut chunk) = (Vec::new(), [0; 4096]);
    while !String::from_utf8_lossy(&shown).contains("Quit") {
        let length = screen.read(&mut chunk)?;
        ensure!(length > 0, "the screen never appeared");
        shown.extend(&chunk[..length]);
    }
    let started = Instant::now();
    write!(keyboard, "{}\x03", "\t".repeat(KEYS as usize))?;
    io::copy(&mut screen, &mut io::sink())?;
    child.wait()?;
    Ok(started.elapsed() / KEYS)
}

pub fn redraws(dots: &Program) -> anyhow::Result<()> {
    for (size, window @ [cols, rows]) in [("5x5", [80, 24]), ("8x8", [400, 120])] {
        let time = redraw(dots, size, window)?;
        println!("a redraw of {size} in {cols} by {rows} cells: {time:.1?}");
        ensure!(time <= LONGEST_REDRAW, "a redraw takes over {LONGEST_REDRAW:?}");
    }
    Ok(())
}
