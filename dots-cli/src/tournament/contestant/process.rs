//! An outside program, spoken to in lines. Nothing that it does can block the runner or outlive it.

use std::fmt::Display;
use std::io::{ErrorKind, Read, Write};
use std::num::NonZeroUsize;
use std::process::{ChildStdin, ChildStdout};
use std::time::{Duration, Instant};

use dots_engine::notation::saved::FaultKind;
use dots_solver::Cancel;
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::guard::{Guard, ProgramExit};
use super::stopwatch::Stopwatch;
use crate::tournament::failure::Failure;
use crate::tournament::log::Transcript;
use crate::tournament::player::PlayerCommand;

/// The most bytes of one line, and of the output for each second that an answer takes.
const FLOOD_BYTES: usize = 1 << 20;
/// A program that runs out of time after writing this much has flooded, though too briefly for that limit.
const LATE_FLOOD_BYTES: usize = 1 << 16;
/// How long a program that has closed its output gets to exit, so that its status can be told.
const EXIT_TIME: Duration = Duration::from_millis(100);

/// Dropping it kills the program.
pub struct Process {
    guard: Guard,
    cores: NonZeroUsize,
    input: Option<ChildStdin>,
    output: ChildStdout,
    unsent: Vec<u8>,
    unread: Vec<u8>,
    owes_answer: bool,
    cancel: Cancel,
    log: Transcript,
}

impl Process {
    /// Starts a program that may use this many `cores`. `cancel` breaks off every wait for an answer.
    pub fn spawn(
        program: &PlayerCommand,
        cores: NonZeroUsize,
        cancel: &Cancel,
        log: Transcript,
    ) -> Result<Self, Failure> {
        let (guard, input, output) = Guard::spawn(program, log.clone())?;
        rustix::io::ioctl_fionbio(&input, true).map_err(|error| Failure::Runner(error.into()))?;
        let (unsent, unread, cancel) = (Vec::new(), Vec::new(), cancel.clone());
        Ok(Self { guard, cores, input: Some(input), output, unsent, unread, owes_answer: false, cancel, log })
    }

    /// Queues a line for the next [`Process::receive`].
    pub fn send(&mut self, line: impl Display) {
        let start = self.unsent.len();
        writeln!(self.unsent, "{line}").ok();
        self.log.sent(&self.unsent[start..]);
    }

    /// Sends what is queued, then reads lines until `pick` takes one. Also tells how long that took.
    ///
    /// Running out of time is a stall.
    pub fn receive<T>(
        &mut self,
        limit: Duration,
        mut pick: impl FnMut(&str) -> Option<T>,
    ) -> Result<(T, Duration), Failure> {
        let (mut stopwatch, mut received) = (Stopwatch::start(limit, self.guard.id(), self.cores), 0);
        self.owes_answer = true;
        loop {
            self.flush();
            let spent = stopwatch.spent();
            // An answer cannot be meant for a question that the program has not taken in.
            if let Some(answer) = self.unsent.is_empty().then(|| self.pick_line(&mut pick)).flatten() {
                self.owes_answer = false;
                return Ok((answer, spent));
            }
            let fault = |kind, detail: &str| Err(Failure::Fault(kind, detail.into()));
            if self.cancel.is_cancelled() {
                return Err(Failure::BrokenOff);
            } else if self.unread.len() > FLOOD_BYTES || received / FLOOD_BYTES > spent.as_secs() as usize {
                return fault(FaultKind::Flood, "wrote over 1 MiB a second without an answer");
            }
            let sleep = match stopwatch.next_sleep() {
                Some(sleep) => sleep,
                None if received > LATE_FLOOD_BYTES => {
                    return fault(FaultKind::Flood, "spent its time writing, without an answer");
                }
                None => return fault(FaultKind::Stall, &format!("gave no answer in {limit:?}")),
            };
            match self.read_some(sleep) {
                Some(0) => return Err(self.crash()),
                bytes => received += bytes.unwrap_or(0),
            }
            stopwatch.look(sleep);
        }
    }

    /// Whether the last [`Process::receive`] ended without an answer.
    pub fn owes_answer(&self) -> bool {
        self.owes_answer
    }

    /// Sends what is queued, and then the end of the input.
    pub fn close_input(&mut self) {
        self.flush();
        self.input = None;
    }

    /// Whether the program writes anything, or closes its output, before the deadline.
    pub fn writes_by(&mut self, deadline: Instant) -> bool {
        self.read_some(deadline.saturating_duration_since(Instant::now())).is_some()
    }

    /// Whether the program exits by itself before the deadline. Otherwise it is killed.
    pub fn exits_by(mut self, deadline: Instant) -> bool {
        let left = || deadline.saturating_duration_since(Instant::now());
        // A program that writes as it ends would block on a pipe that nobody reads.
        while !left().is_zero() && self.read_some(left()) != Some(0) {
            self.pick_line(&mut |_| None::<()>);
            self.unread.truncate(FLOOD_BYTES);
        }
        self.guard.end(left()).status.is_some()
    }

    fn flush(&mut self) {
        if let Some(input) = self.input.as_mut().filter(|_| !self.unsent.is_empty()) {
            match input.write(&self.unsent) {
                Ok(bytes) => drop(self.unsent.drain(..bytes)),
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                // The program reads no more. What it has already written still counts.
                Err(_) => self.unsent.clear(),
            }
        }
    }

    fn pick_line<T>(&mut self, pick: &mut impl FnMut(&str) -> Option<T>) -> Option<T> {
        let mut used = 0;
        let lines = self.unread.split_inclusive(|&byte| byte == b'\n');
        let answer = lines.take_while(|line| line.ends_with(b"\n")).find_map(|line| {
            used += line.len();
            let line = String::from_utf8_lossy(line);
            self.log.received(line.trim_end());
            pick(line.trim())
        });
        self.unread.drain(..used);
        answer
    }

    /// Waits for output and counts its bytes: 0 at its end, and `None` if the program was silent.
    fn read_some(&mut self, wait: Duration) -> Option<usize> {
        let mut pipes = [PollFd::new(&self.output, PollFlags::IN)];
        poll(&mut pipes, Timespec::try_from(wait).ok().as_ref()).ok().filter(|&ready| ready > 0)?;
        let mut buffer = [0; 1 << 14];
        let count = self.output.read(&mut buffer).unwrap_or(0);
        self.unread.extend_from_slice(&buffer[..count]);
        Some(count)
    }

    fn crash(&mut self) -> Failure {
        let ProgramExit { status, last_words } = self.guard.end(EXIT_TIME);
        let ending =
            status.map_or_else(|| "closed its output".into(), |status| format!("ended with {status}"));
        let words = last_words.map_or_else(String::new, |words| format!(", after writing {words:?}"));
        Failure::Fault(FaultKind::Crash, ending + &words)
    }
}
