//! `dots play` in a real pseudo-terminal, seen and clicked as a person would.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use dots_engine::{Line, LineSet, Point, Size};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use vt100::{MouseProtocolMode, Parser, Screen};

/// Only a program that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(120);
/// Every frame ends by hiding the cursor.
const END_OF_FRAME: &[u8] = b"\x1b[?25l";
/// The question that every terminal answers, and a terminal's answer.
const DEVICE_QUERY: &[u8] = b"\x1b[c";
const DEVICE_REPLY: &str = "\x1b[?62c";

/// A cell's row and column.
pub type ScreenCell = (u16, u16);

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    child: Box<dyn Child + Send + Sync>,
    modes_before: String,
    received: Vec<u8>,
    parser: Parser,
    /// What the terminal says when asked for its colours.
    pub colours: &'static str,
}

impl Terminal {
    pub fn play(args: &str, window: (u16, u16), home: &Path, no_color: &str) -> Self {
        Self::run(&format!("play {args}"), window, home, no_color)
    }

    pub fn run(args: &str, (cols, rows): (u16, u16), home: &Path, no_color: &str) -> Self {
        let pty = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let modes_before = format!("{:?}", pty.master.get_termios());
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_dots"));
        command.args(args.split_whitespace());
        command.env("DOTS_HOME", home);
        command.env("TERM", "xterm-256color");
        command.env("NO_COLOR", no_color);
        let child = pty.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                sender.send(chunk[..length].to_vec()).ok();
            }
        });
        let (keyboard, parser) = (pty.master.take_writer().unwrap(), parser(cols, rows));
        Self {
            master: pty.master,
            keyboard,
            output,
            child,
            modes_before,
            received: Vec::new(),
            parser,
            colours: "",
        }
    }

    pub fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.screen().contents().contains(text)
    }

    pub fn send(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub fn point_at(&mut self, (row, col): ScreenCell) {
        self.send(&format!("\x1b[<35;{};{}M", col + 1, row + 1));
    }

    pub fn click(&mut self, (row, col): ScreenCell) {
        self.send(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", col + 1, row + 1));
    }

    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.parser = parser(cols, rows);
        self.parser.process(b"\x1b[?1049h");
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    pub fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Waits for a whole frame of which this is true.
    pub fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        while !(self.received.ends_with(END_OF_FRAME) && holds(self)) {
            assert!(self.receive(), "the screen stayed at:\n{}", self.screen().contents());
        }
    }

    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(|terminal| terminal.shows(text));
    }

    /// Waits for the end, checks that the terminal is as it was, and gives the exit code and what is left on it.
    pub fn finish(mut self) -> (u32, String) {
        while self.receive() {}
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes_before);
        let text = screen.contents();
        (self.child.wait().unwrap().exit_code(), text.trim().into())
    }

    fn receive(&mut self) -> bool {
        let Ok(chunk) = self.output.recv_timeout(PATIENCE) else { return false };
        self.parser.process(&chunk);
        self.received.extend(chunk);
        if self.received.ends_with(DEVICE_QUERY) {
            self.send(&format!("{}{DEVICE_REPLY}", self.colours));
        }
        true
    }

    /// Where some text begins, on a screen without wide characters.
    pub fn find(&self, text: &str) -> ScreenCell {
        let column = |row: String| Some(row[..row.find(text)?].chars().count() as u16);
        let mut rows = self.screen().rows(0, u16::MAX).zip(0..);
        rows.find_map(|(row, y)| Some((y, column(row)?))).unwrap_or_else(|| panic!("no {text:?}"))
    }

    /// Where a point of the board is, by the coordinates printed beside and below it.
    pub fn place(&self, point: Point) -> ScreenCell {
        let rows: Vec<_> = self.screen().rows(0, self.find("Rules and help").1 - 1).collect();
        let starts_with =
            |word: &str| rows.iter().position(|row| row.split_whitespace().next() == Some(word));
        let letters = &rows[starts_with("a").unwrap()];
        let row = starts_with(&(point.y + 1).to_string()).unwrap();
        (row as u16, letters.find(char::from(b'a' + point.x)).unwrap() as u16)
    }

    pub fn cell(&self, point: Point) -> &vt100::Cell {
        let (row, col) = self.place(point);
        self.screen().cell(row, col).unwrap()
    }

    pub fn is_drawn(&self, line: Line) -> bool {
        ["━", "┃", "■", "█"].contains(&self.cell(line.point()).contents())
    }

    pub fn drawn_lines(&self, size: Size) -> LineSet {
        size.lines().iter().filter(|&line| self.is_drawn(line)).collect()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.child.kill().ok();
        }
    }
}

fn parser(cols: u16, rows: u16) -> Parser {
    Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0)
}
