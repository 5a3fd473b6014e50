//! Hands the lines of a batch to its threads in parcels, and keeps the parcels in order for the writer.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

use crate::input::{Source, SourceLine};
use crate::interrupt::is_interrupted;

/// How soon a writer that waits for input notices Ctrl-C.
const INTERRUPT_POLL: Duration = Duration::from_millis(20);

/// The input, and the queue in which each parcel takes its place as it is read.
pub struct Feed<Reply> {
    source: Source,
    order: SyncSender<Receiver<Reply>>,
    failed: bool,
}

/// Lines to answer, and where the answers go.
pub struct Parcel<Reply> {
    pub lines: Vec<anyhow::Result<SourceLine>>,
    /// Whether further lines have arrived, so that the other threads have work too.
    pub more_waiting: bool,
    pub reply: SyncSender<Reply>,
}

/// The writer's end of a [`Feed`].
pub struct Replies<Reply>(Receiver<Receiver<Reply>>);

impl<Reply> Feed<Reply> {
    /// At most `lead` parcels are handed out ahead of the writer, so memory does not grow with the input.
    pub fn new(source: Source, lead: usize) -> (Self, Replies<Reply>) {
        let (order, replies) = mpsc::sync_channel(lead);
        (Self { source, order, failed: false }, Replies(replies))
    }

    /// Waits for one line, and then takes those that have already arrived, up to `count` in all.
    pub fn take(&mut self, count: usize) -> Option<Parcel<Reply>> {
        let mut lines = Vec::with_capacity(count);
        while !self.failed && (lines.is_empty() || lines.len() < count && self.source.has_line_ready()) {
            let Some(line) = self.source.next() else { break };
            self.failed = line.is_err();
            lines.push(line);
        }
        if lines.is_empty() {
            return None;
        }
        let (reply, place) = mpsc::sync_channel(1);
        self.order.send(place).ok()?;
        Some(Parcel { lines, more_waiting: self.source.has_line_ready(), reply })
    }
}

/// Ends with the input, or after Ctrl-C once the lines already read are answered.
impl<Reply> Iterator for Replies<Reply> {
    type Item = Result<Reply, mpsc::RecvError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.0.recv_timeout(INTERRUPT_POLL) {
                Err(RecvTimeoutError::Timeout) if !is_interrupted() => {}
                place => return Some(place.ok()?.recv()),
            }
        }
    }
}
