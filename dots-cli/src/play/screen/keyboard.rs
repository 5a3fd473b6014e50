//! Keys, clicks and pasted text from the terminal. No wait for them outlasts the time given.

#[cfg(not(unix))]
pub use self::other::Keyboard;
#[cfg(unix)]
pub use self::unix::Keyboard;

/// crossterm's own readers block on a key that they do not know, spin on a closed terminal, and take a terminal's
/// replies for keys. So the bytes are read here.
#[cfg(unix)]
mod unix {
    use std::fs::File;
    use std::io::{self, ErrorKind, IsTerminal, Read};
    use std::os::fd::AsFd;
    use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
    use std::thread;
    use std::time::{Duration, Instant};

    use crossterm::event::Event;

    use crate::play::screen::decoder::Decoder;

    /// A sequence or a paste that is still unfinished after this much silence never will be finished.
    const SILENCE: Duration = Duration::from_secs(2);

    pub struct Keyboard {
        chunks: Receiver<Vec<u8>>,
        last_chunk: Instant,
        decoder: Decoder,
        is_closed: bool,
    }

    impl Keyboard {
        pub fn open() -> io::Result<Self> {
            let mut terminal = match io::stdin() {
                stdin if stdin.is_terminal() => File::from(stdin.as_fd().try_clone_to_owned()?),
                _ => File::open("/dev/tty")?,
            };
            let (sender, chunks) = mpsc::sync_channel(0);
            // A thread of its own, because not every system can poll `/dev/tty`.
            thread::Builder::new().spawn(move || {
                let mut chunk = [0; 4096];
                loop {
                    match terminal.read(&mut chunk) {
                        Ok(length @ 1..) if sender.send(chunk[..length].to_vec()).is_ok() => {}
                        Err(error) if error.kind() == ErrorKind::Interrupted => {}
                        // Another program may have left the terminal in non-blocking mode.
                        Err(error) if error.kind() == ErrorKind::WouldBlock => {
                            thread::sleep(super::super::FRAME);
                        }
                        _ => break,
                    }
                }
            })?;
            Ok(Self { chunks, last_chunk: Instant::now(), decoder: Decoder::default(), is_closed: false })
        }

        pub fn next(&mut self, patience: Duration) -> io::Result<Option<Event>> {
            if let Some(event) = self.decoder.pop() {
                return Ok(Some(event));
            }
            match self.chunks.recv_timeout(patience) {
                Ok(chunk) => {
                    self.decoder.feed(&chunk);
                    self.last_chunk = Instant::now();
                }
                Err(RecvTimeoutError::Timeout) if self.last_chunk.elapsed() < SILENCE => {}
                Err(RecvTimeoutError::Timeout) => self.decoder = Decoder::default(),
                Err(RecvTimeoutError::Disconnected) => self.is_closed = true,
            }
            Ok(self.decoder.pop())
        }

        pub fn is_closed(&self) -> bool {
            self.is_closed
        }
    }
}

/// Windows hands over whole events, and ends a program whose console closes.
#[cfg(not(unix))]
mod other {
    use std::io;
    use std::time::Duration;

    use crossterm::event::{self, Event};

    pub struct Keyboard;

    impl Keyboard {
        pub fn open() -> io::Result<Self> {
            Ok(Self)
        }

        pub fn next(&mut self, patience: Duration) -> io::Result<Option<Event>> {
            event::poll(patience)?.then(event::read).transpose()
        }

        pub fn is_closed(&self) -> bool {
            false
        }
    }
}
