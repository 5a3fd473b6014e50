//! Turns a terminal's bytes into the keys, clicks and pastes that the game uses.
//!
//! A general parser finds where each escape sequence ends, so that an unknown key or a terminal's reply is dropped
//! whole. The sequences are those of xterm's "Control Sequences".

use std::collections::VecDeque;
use std::mem;

use anstyle_parse::{Params, Parser, Perform};
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

const ESCAPE: u8 = 0x1b;
const BELL: u8 = 0x07;
const CTRL_C: u8 = 0x03;
/// Far more than a name or a line's name, which is all that a paste can be used for.
const MAX_PASTE: usize = 1 << 10;

#[derive(Default)]
pub struct Decoder {
    parser: Parser,
    queue: EventQueue,
}

#[derive(Default)]
struct EventQueue {
    events: VecDeque<Event>,
    next_byte: NextByte,
    /// The text so far, between the two marks of a paste.
    paste: Option<String>,
}

/// The next byte's meaning, where keyboards depart from the grammar that the parser knows.
#[derive(Default)]
enum NextByte {
    #[default]
    Anything,
    /// What follows Escape shows whether that was the key or began a sequence.
    Introducer,
    /// Escape was the last byte to arrive, and has been taken for the key. A slow link may yet bring a sequence.
    LateIntroducer,
    /// The letter of a key, after `Esc O`.
    KeyLetter,
    /// The letter of a function key on the Linux console, after `Esc [ [`.
    ConsoleLetter,
    /// The three bytes of the oldest mouse report, after `Esc [ M`.
    Mouse(Vec<u8>),
}

impl Decoder {
    /// Takes the bytes that arrived together.
    pub fn feed(&mut self, chunk: &[u8]) {
        for &byte in chunk {
            self.byte(byte);
        }
        if matches!(self.queue.next_byte, NextByte::Introducer) {
            self.queue.press(KeyCode::Esc);
            self.queue.next_byte = NextByte::LateIntroducer;
        }
    }

    pub fn pop(&mut self) -> Option<Event> {
        self.queue.events.pop_front()
    }

    fn byte(&mut self, byte: u8) {
        match (mem::take(&mut self.queue.next_byte), byte) {
            (NextByte::Introducer | NextByte::LateIntroducer, b'[' | b']' | b'\\')
            | (NextByte::Introducer, b'P' | b'_' | b'^') => {
                self.parser.advance(&mut self.queue, ESCAPE);
                self.parser.advance(&mut self.queue, byte);
            }
            (NextByte::Introducer, b'O') => self.queue.next_byte = NextByte::KeyLetter,
            // This is a key with Alt, which is no shortcut of ours.
            (NextByte::Introducer, b' '..=b'~') => {}
            (NextByte::Introducer, _) => {
                self.queue.press(KeyCode::Esc);
                self.byte(byte);
            }
            (NextByte::KeyLetter, b'0'..=b'9' | b';') => self.queue.next_byte = NextByte::KeyLetter,
            (NextByte::KeyLetter, b'M') => self.queue.press(KeyCode::Enter),
            (NextByte::KeyLetter, b'@'..=b'~') => self.queue.lettered(byte),
            (NextByte::ConsoleLetter, b'A'..=b'E') => self.queue.press(KeyCode::F(byte - b'A' + 1)),
            (NextByte::Mouse(bytes), _) => match *bytes {
                [code, x] => self.queue.mouse([code, x, byte].map(|value| value.saturating_sub(32).into())),
                _ => self.queue.next_byte = NextByte::Mouse([&bytes[..], &[byte]].concat()),
            },
            // A control key ends any sequence, so a broken one never swallows Enter or Ctrl-C. The bell ends a reply.
            (_, ..0x20 | 0x7f) if byte != BELL => {
                self.parser = Parser::default();
                self.queue.control(byte);
            }
            _ => self.parser.advance(&mut self.queue, byte),
        }
    }
}

impl EventQueue {
    fn press(&mut self, code: KeyCode) {
        match (&mut self.paste, code) {
            (None, _) => self.events.push_back(Event::Key(code.into())),
            (Some(text), _) if text.len() >= MAX_PASTE => {}
            (Some(text), KeyCode::Char(c)) => text.push(c),
            (Some(text), KeyCode::Enter | KeyCode::Tab) => text.push(' '),
            (Some(_), _) => {}
        }
    }

    fn control(&mut self, byte: u8) {
        match byte {
            ESCAPE => self.next_byte = NextByte::Introducer,
            // It gets through a paste, whose end might never come.
            CTRL_C => {
                self.events.push_back(Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)));
            }
            b'\r' | b'\n' => self.press(KeyCode::Enter),
            b'\t' => self.press(KeyCode::Tab),
            0x08 | 0x7f => self.press(KeyCode::Backspace),
            _ => {}
        }
    }

    /// The keys whose sequences end in a letter of their own.
    fn lettered(&mut self, letter: u8) {
        self.press(match letter {
            b'A' => KeyCode::Up,
            b'B' => KeyCode::Down,
            b'C' => KeyCode::Right,
            b'D' => KeyCode::Left,
            b'F' => KeyCode::End,
            b'H' => KeyCode::Home,
            b'P' => KeyCode::F(1),
            b'Z' => KeyCode::BackTab,
            _ => return,
        });
    }

    /// A report of the button's code, the column and the row, which count from 1.
    fn mouse(&mut self, [code, x, y]: [u16; 3]) {
        /// The bits for Shift, Alt and Ctrl.
        const MODIFIERS: u16 = 0b1_1100;
        let kind = match code & !MODIFIERS {
            0 => MouseEventKind::Down(MouseButton::Left),
            32..=34 => MouseEventKind::Drag(MouseButton::Left),
            35 => MouseEventKind::Moved,
            64 => MouseEventKind::ScrollUp,
            65 => MouseEventKind::ScrollDown,
            _ => return,
        };
        if let (Some(column), Some(row), None) = (x.checked_sub(1), y.checked_sub(1), &self.paste) {
            self.events.push_back(Event::Mouse(MouseEvent {
                kind,
                column,
                row,
                modifiers: KeyModifiers::NONE,
            }));
        }
    }
}

impl Perform for EventQueue {
    fn print(&mut self, c: char) {
        self.press(KeyCode::Char(c));
    }

    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], _: bool, last: u8) {
        let numbers: Vec<u16> = params.iter().filter_map(|parts| parts.first().copied()).collect();
        match (intermediates, numbers.as_slice(), last) {
            ([], [200], b'~') => drop(self.paste.get_or_insert_default()),
            ([], [201], b'~') => self.events.extend(self.paste.take().map(Event::Paste)),
            ([], [1 | 7, ..], b'~') => self.press(KeyCode::Home),
            ([], [4 | 8, ..], b'~') => self.press(KeyCode::End),
            ([], [5, ..], b'~') => self.press(KeyCode::PageUp),
            ([], [6, ..], b'~') => self.press(KeyCode::PageDown),
            ([], [11, ..], b'~') => self.press(KeyCode::F(1)),
            ([b'<'], &[code, x, y], b'M') => self.mouse([code, x, y]),
            // rxvt's form of the report.
            ([], &[code @ (32..), x, y], b'M') => self.mouse([code - 32, x, y]),
            ([], [0], b'M') => self.next_byte = NextByte::Mouse(Vec::new()),
            ([], [0], b'[') => self.next_byte = NextByte::ConsoleLetter,
            ([], [0 | 1, ..], letter) => self.lettered(letter),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use KeyCode::{Backspace, Char, End, Enter, Esc, F, Home, Left, PageDown, Up};

    use super::*;

    fn decode(chunks: &[&[u8]]) -> Vec<Event> {
        let mut decoder = Decoder::default();
        chunks.iter().for_each(|chunk| decoder.feed(chunk));
        decoder.queue.events.into()
    }

    fn keys(codes: &[KeyCode]) -> Vec<Event> {
        codes.iter().map(|&code| Event::Key(code.into())).collect()
    }

    #[test]
    fn keys_are_read_in_each_terminals_form() {
        let typed = "bé山\r\x7f\x1b[A\x1bOD\x1b[1;5A\x1b[6~\x1bOP\x1b[[A\x1b[11~\x1b\x1b";
        let expected = [
            Char('b'),
            Char('é'),
            Char('山'),
            Enter,
            Backspace,
            Up,
            Left,
            Up,
            PageDown,
            F(1),
            F(1),
            F(1),
            Esc,
            Esc,
        ];
        assert_eq!(decode(&[typed.as_bytes()]), keys(&expected));
        assert_eq!(decode(&[b"\x1b[H\x1b[1~\x1bOF\x1b[8~"]), keys(&[Home, Home, End, End]));
        assert_eq!(decode(&[b"\x1b", b"P1"]), keys(&[Esc, Char('P'), Char('1')]));
    }

    #[test]
    fn clicks_are_read_in_all_three_forms() {
        let (kind, modifiers) = (MouseEventKind::Down(MouseButton::Left), KeyModifiers::NONE);
        for report in ["\x1b[<0;81;3M\x1b[<0;81;3m", "\x1b[32;81;3M", "\x1b[M q#\x1b[M#q#"] {
            assert_eq!(
                decode(&[report.as_bytes()]),
                [Event::Mouse(MouseEvent { kind, column: 80, row: 2, modifiers })]
            );
        }
        assert_eq!(decode(&[b"\x1b[<0;0;0M"]), []);
    }

    #[test]
    fn unknown_keys_and_replies_leave_nothing_wherever_they_are_cut() {
        for noise in [
            "\x1b[E",
            "\x1bOu",
            "\x1b[57399u",
            "\x1b[15;2~",
            "\x1b]11;rgb:1e1e/1e1e/1e1e\x1b\\",
            "\x1b]10;rgb:ffff/ffff/ffff\x07",
            "\x1b[?62;c",
            "\x1b[>1;10;0c",
            "\x1b[?997;1n",
            "\x1b[?2026;2$y",
            "\x1b[12;40R",
            "\x1bP>|xterm(390)\x1b\\",
            "\x1b_Gi=1;no such thing\x1b\\",
        ] {
            assert_eq!(decode(&[noise.as_bytes(), b"b"]), keys(&[Char('b')]), "{noise:?}");
            for cut in if noise[1..].starts_with(['[', ']']) { 1 } else { 2 }..noise.len() {
                let (head, tail) = noise.as_bytes().split_at(cut);
                let mut events = decode(&[head, tail, b"b"]);
                events.retain(|event| *event != Event::Key(Esc.into()));
                assert_eq!(events, keys(&[Char('b')]), "{noise:?} at {cut}");
            }
        }
    }

    #[test]
    fn a_letter_with_alt_is_not_that_letter() {
        assert_eq!(decode(&[b"\x1bn\x1bQb"]), keys(&[Char('b')]));
        assert_eq!(decode(&[b"\x1b", b"n"]), keys(&[Esc, Char('n')]));
    }

    #[test]
    fn a_paste_is_one_piece_of_text() {
        let events = decode(&[b"\x1b[200~not\r\x1b[Anow\x1b", b"[201~q"]);
        assert_eq!(events, [Event::Paste("not now".into()), Event::Key(Char('q').into())]);
        let long = decode(&[b"\x1b[200~", &[b'n'; 100_000], b"\x1b[201~"]);
        assert_eq!(long, [Event::Paste("n".repeat(MAX_PASTE))]);
    }

    #[test]
    fn nothing_unfinished_swallows_ctrl_c() {
        for start in [&b"\x1b]"[..], b"\x1bP", b"\x1b[?", b"\x1bO", b"\x1b[200~text", b"\xe5\xb1"] {
            let ctrl_c = Event::Key(KeyEvent::new(Char('c'), KeyModifiers::CONTROL));
            assert_eq!(decode(&[start, b"\x03"]), [ctrl_c]);
        }
    }
}
