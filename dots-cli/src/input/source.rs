//! Files and standard input as text of bounded length.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, anyhow};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::exit::bad_input;
use crate::output;

/// The most bytes of one game's file, or of one line of a batch. The longest real game takes about 4 KiB.
pub const MAX_BYTES: usize = 1 << 20;

/// A file or standard input, decoded. As an iterator it gives the lines that are not blank or `#` comments.
pub struct Source {
    name: String,
    reader: BufReader<Box<dyn Read + Send>>,
    lines_read: usize,
    /// The rest of an over-long line is still to be passed over.
    in_long_line: bool,
}

/// One line of a [`Source`].
pub struct SourceLine {
    /// Counted from 1, blank lines and comments included.
    pub number: usize,
    /// The line without the white space around it.
    pub text: Result<String, TooLong>,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("longer than the limit of {} MiB", MAX_BYTES >> 20)]
pub struct TooLong;

impl Source {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        if path == "-" {
            output::note_standard_input()?;
            return Ok(Self::new("standard input".into(), io::stdin()));
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot read {name}")).map_err(bad_input)?;
        output::note_input(path)?;
        Ok(Self::new(name, file))
    }

    fn new(name: String, bytes: impl Read + Send + 'static) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let text = decoder.utf8_passthru(true).strip_bom(true).build(bytes);
        let reader = BufReader::with_capacity(1 << 16, Box::new(text) as Box<dyn Read + Send>);
        Self { name, reader, lines_read: 0, in_long_line: false }
    }

    /// The path, or "standard input".
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether a whole line has arrived. If not, `next` may wait, so answers held back should go out first.
    pub fn has_line_ready(&self) -> bool {
        let lines = self.reader.buffer().split_inclusive(|&byte| byte == b'\n');
        let mut whole = lines.filter(|line| line.ends_with(b"\n"));
        !self.in_long_line && whole.any(|line| holds_data(&String::from_utf8_lossy(line)))
    }

    fn failed(&self, error: io::Error) -> anyhow::Error {
        bad_input(anyhow!(error).context(format!("cannot read {}", self.name)))
    }

    /// All of the text, or else one byte more than the limit.
    pub(super) fn read_head(&mut self) -> anyhow::Result<Vec<u8>> {
        let mut head = Vec::new();
        let read = self.reader.by_ref().take(MAX_BYTES as u64 + 1).read_to_end(&mut head);
        read.map(|_| head).map_err(|error| self.failed(error))
    }

    /// The source from its start again, given what [`Self::read_head`] took.
    pub(super) fn restarted(self, head: Vec<u8>) -> Self {
        Self::new(self.name, io::Cursor::new(head).chain(self.reader))
    }

    fn read_line(&mut self) -> io::Result<Option<SourceLine>> {
        if std::mem::take(&mut self.in_long_line) {
            self.reader.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        loop {
            bytes.clear();
            if self.reader.by_ref().take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
                return Ok(None);
            }
            self.lines_read += 1;
            let number = self.lines_read;
            if bytes.len() > MAX_BYTES && !bytes.ends_with(b"\n") {
                self.in_long_line = true;
                return Ok(Some(SourceLine { number, text: Err(TooLong) }));
            }
            let text = String::from_utf8_lossy(&bytes);
            if holds_data(&text) {
                return Ok(Some(SourceLine { number, text: Ok(text.trim().into()) }));
            }
        }
    }
}

fn holds_data(line: &str) -> bool {
    line.trim_start().chars().next().is_some_and(|first| first != '#')
}

impl Iterator for Source {
    type Item = anyhow::Result<SourceLine>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().map_err(|error| self.failed(error)).transpose()
    }
}
