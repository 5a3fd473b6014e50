//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::{panic, thread};

use crossterm::cursor::Show;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::execute;
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;

/// Holds a whole frame, which does not flicker if it is written at once.
const FRAME_BYTES: usize = 1 << 17;

/// ratatui is never dropped, because it would panic on a closed terminal.
pub struct FullScreen(ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>);

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        // A panic's message would vanish with the alternate screen, so that goes first.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report(info);
        }));
        let out = BufWriter::with_capacity(FRAME_BYTES, io::stdout());
        let screen = Self(ManuallyDrop::new(Terminal::new(CrosstermBackend::new(out))?));
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // An old Windows console has no such mode.
        execute!(io::stdout(), EnableBracketedPaste).ok();
        Ok(screen)
    }

    pub fn was_resized(&mut self) -> bool {
        self.0.size().is_ok_and(|size| size != self.0.get_frame().area().as_size())
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        self.0.draw(|frame| paint(frame.buffer_mut())).map(drop)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        if !thread::panicking() {
            restore();
        }
    }
}

/// Nothing can be done about a terminal that is gone.
fn restore() {
    execute!(io::stdout(), DisableBracketedPaste).ok();
    execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, Show).ok();
    disable_raw_mode().ok();
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// Runs itself again in a pseudo-terminal, where it panics.
    #[test]
    fn a_panic_restores_the_terminal_and_shows_its_message() {
        const IS_CHILD: &str = "DOTS_TEST_PANICS";
        if std::env::var_os(IS_CHILD).is_some() {
            let mut screen = FullScreen::enter().unwrap();
            screen.draw(|_| panic!("on purpose")).unwrap();
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = pty.master.get_termios();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_restores_the_terminal", "--nocapture"]);
        command.env(IS_CHILD, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        pty.master.try_clone_reader().unwrap().read_to_end(&mut output).unwrap();
        assert!(!child.wait().unwrap().success());

        let mut terminal = vt100::Parser::default();
        terminal.process(&output);
        assert!(terminal.screen().contents().contains("on purpose") && !terminal.screen().alternate_screen());
        assert_eq!(terminal.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(pty.master.get_termios(), modes);
    }
}
