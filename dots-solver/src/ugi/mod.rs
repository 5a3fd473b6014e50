//! The Universal Game Interface (UGI), as described in `ugi.md` of kz04px/cutegames.
//!
//! [`serve`] turns any [`Bot`](crate::bots::Bot) into an engine that `dots match` or cutegames can run. A fen is our
//! position text, and a move is one line.
//!
//! ```
//! use dots_solver::{bots::Medium, ugi};
//!
//! let mut replies = Vec::new();
//! ugi::serve(Medium, "position fen 1x1 moves b1 b3 a2\ngo movetime 100\n".as_bytes(), &mut replies)?;
//! assert!(replies.ends_with(b"bestmove c2\n"));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! A program passes `io::stdin()` and `io::stdout()`, as `examples/alpha_beta.rs` does. An [`Engine`] adds a name and
//! options, and makes a fresh bot for each game.

mod command;
mod engine;
mod go;
mod info;
mod queue;
mod session;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::Mutex;

use dots_engine::notation::rows;

pub use self::command::{CommandError, StateQuery, UgiCommand, excerpt, position_command};
pub use self::engine::{Engine, EngineSettings, SEED_OPTION};
pub use self::go::{FOREVER, Go};
use self::queue::{SearchQueue, SharedWriter, Thinker};
use self::session::UgiSession;
use crate::platform::alongside;

/// The longest line that is read. The longest real command takes under 1 KiB.
const MAX_LINE_BYTES: u64 = 1 << 20;
/// Reading goes on after a longer line, unless the line seems to have no end.
const MAX_SKIPPED_BYTES: u64 = 256 << 20;

/// Plays a [`Bot`](crate::bots::Bot) or an [`Engine`] for the runner at the other end of `input` and `output`.
///
/// The bot thinks on a thread of its own, so `isready` and `stop` are answered meanwhile. Clocks arrive as the
/// [`Limits`](crate::Limits) of one move. It returns after `quit`, or at the end of the input once every search that
/// has a limit has answered.
///
/// # Errors
/// If reading or writing fails, or the host has no threads. A bad command only gets `info string error: …`.
pub fn serve<'a>(
    engine: impl Into<Engine<'a>>,
    input: impl Read,
    output: impl Write + Send,
) -> io::Result<()> {
    let (Engine { description, new_bot }, output) = (engine.into(), Mutex::new(output));
    let thinker = Mutex::new(Thinker::new(new_bot, &description.settings));
    let (searches, search) = SearchQueue::new(&thinker, &output);
    let (searched, read) =
        alongside(search, || obey(UgiSession::new(description, searches), input, &output))?;
    searched.and(read)
}

fn obey(mut session: UgiSession, input: impl Read, output: &dyn SharedWriter) -> io::Result<()> {
    let (mut input, mut bytes) = (BufReader::new(input), Vec::new());
    loop {
        bytes.clear();
        if input.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(());
        }
        if bytes.len() as u64 > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            output.send(&session.refuse_long_line(&String::from_utf8_lossy(&bytes)))?;
            if input.by_ref().take(MAX_SKIPPED_BYTES).skip_until(b'\n')? as u64 == MAX_SKIPPED_BYTES {
                return Err(io::Error::new(io::ErrorKind::InvalidData, "a line of the input does not end"));
            }
            continue;
        }
        for line in String::from_utf8_lossy(&bytes).split(['\r', '\n']).map(rows::content) {
            if !line.is_empty() && session.obey(line, output)?.is_break() {
                return Ok(());
            }
        }
    }
}
