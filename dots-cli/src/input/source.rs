//! The one reader of lines: files and standard input as text of bounded length.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use dots_engine::notation::rows;
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::IgnoredAny;

use crate::exit::bad_input;
use crate::message::note;
use crate::output;

/// The most bytes of one game, or of one line of a list. The longest real game takes about 4 KiB.
pub const MAX_BYTES: usize = 1 << 20;

/// Reading goes on after a line that is too long, unless the line seems to have no end.
const MAX_SKIPPED_BYTES: usize = 256 << 20;

/// The most lines above a list that are passed over as its title.
const MAX_TITLE_LINES: usize = 20;

/// How the lines begin that a match saves.
pub const MATCH_LINES: &[&str] = &[r#"{"format":"dots match","#, r#"{"version":1,"#, r#"{"version":2,"#];

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

/// A file or standard input, decoded.
///
/// As an iterator it gives the entries of a list, one a line. Blank lines, comments, code fences and a title are
/// left out. A line may end in LF, CR LF or CR.
pub struct Source {
    name: String,
    reader: BufReader<Box<dyn Read + Send>>,
    lines_read: usize,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    after_return: bool,
    /// The rest of an over-long line is still to be passed over.
    in_long_line: bool,
    /// What is left of a line without its comment.
    entry: fn(&str) -> &str,
    /// `None` from the first entry on.
    is_title: Option<fn(&str) -> bool>,
    titles: Vec<SourceLine>,
}

/// One line of a [`Source`].
pub struct SourceLine {
    /// Counted from 1, blank lines and comments included.
    pub number: usize,
    /// The line without its comment and the white space around it.
    pub text: Result<String, LineFault>,
}

/// Why a line has no text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineFault {
    #[error("longer than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLong,
    #[error("there are NUL bytes, so the file is damaged, or is UTF-16 without a byte-order mark")]
    Damaged,
    #[error("the file is compressed; unpack it with gunzip")]
    Compressed,
}

impl LineFault {
    /// What NUL bytes in some text show. A line of nothing else is no fault: a power cut leaves one where lines
    /// were still to be written.
    pub(super) fn of(bytes: &[u8]) -> Option<Self> {
        let is_mixed = |line: &[u8]| line.contains(&0) && line.iter().any(|&byte| byte != 0);
        let fault = if bytes.starts_with(GZIP_MAGIC) { Self::Compressed } else { Self::Damaged };
        (bytes.contains(&0) && bytes.split(is_line_end).any(is_mixed)).then_some(fault)
    }
}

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

    /// Reads any bytes. Messages call them `name`.
    pub fn new(name: String, bytes: impl Read + Send + 'static) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Self {
            name,
            reader: BufReader::with_capacity(1 << 16, Box::new(text)),
            lines_read: 0,
            after_return: false,
            in_long_line: false,
            entry: rows::entry,
            is_title: Some(rows::is_title),
            titles: Vec::new(),
        }
    }

    /// Replaces the test for a title, for lists whose entries are words and not positions or JSON.
    #[must_use]
    pub fn with_titles(self, is_title: fn(&str) -> bool) -> Self {
        Self { is_title: Some(is_title), ..self }
    }

    /// Replaces [`rows::entry`], for lists that have their own rule for comments.
    #[must_use]
    pub fn with_entries(self, entry: fn(&str) -> &str) -> Self {
        Self { entry, ..self }
    }

    /// The path, or "standard input".
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The decoded text as UTF-8, for a protocol that has its own rules for lines.
    pub fn into_text(self) -> impl Read {
        self.reader
    }

    /// Whether a whole line has arrived. If not, `next` may wait, so answers held back should go out first.
    pub fn has_line_ready(&self) -> bool {
        let lines = self.reader.buffer().split_inclusive(is_line_end);
        let mut whole = lines.filter(|line| line.last().is_some_and(is_line_end));
        !self.in_long_line && whole.any(|line| !(self.entry)(&String::from_utf8_lossy(line)).is_empty())
    }

    /// Every entry with its line's number. They are counted before any is parsed, so that a list with more than
    /// `most` of them, or more than `most_bytes` in all, is refused quickly. `things` names them for that.
    pub fn entries_within(
        self,
        most: usize,
        most_bytes: usize,
        things: &str,
    ) -> anyhow::Result<Vec<(usize, String)>> {
        let (name, mut entries, mut bytes) = (self.name.clone(), Vec::new(), 0);
        for line in self {
            let SourceLine { number, text } = line?;
            let text = text.with_context(|| format!("{name}, line {number}"))?;
            bytes += text.len();
            ensure!(
                entries.len() < most && bytes <= most_bytes,
                "{name} passes the limit of {most} {things} or {} MiB",
                most_bytes >> 20
            );
            entries.push((number, text));
        }
        Ok(entries)
    }

    /// The entries of a file that a program writes line by line, as JSON. Its lines begin with one of `starts`.
    ///
    /// A kill or a power cut leaves the last line half written. That line is left out, with a note.
    pub fn records(
        self,
        starts: &'static [&'static str],
    ) -> impl Iterator<Item = anyhow::Result<SourceLine>> {
        let name = self.name.clone();
        let mut lines = self.peekable();
        std::iter::from_fn(move || {
            let line = lines.next()?;
            if let Ok(SourceLine { number, text }) = &line
                && text
                    .as_deref()
                    .map_or_else(|&fault| fault == LineFault::Damaged, |text| is_half_written(text, starts))
                && lines.peek().is_none()
            {
                note(&format!("{name}: line {number} was cut short and does not count"));
                return None;
            }
            Some(line)
        })
    }

    fn failed(&self, error: io::Error) -> anyhow::Error {
        bad_input(anyhow!(error).context(format!("cannot read {}", self.name)))
    }

    /// Adds to `text` all that is left, or else so much that it is one byte longer than the limit.
    pub(super) fn fill(&mut self, text: &mut Vec<u8>) -> anyhow::Result<()> {
        let read = self.reader.by_ref().take((MAX_BYTES + 1 - text.len()) as u64).read_to_end(text);
        read.map(drop).map_err(|error| self.failed(error))
    }

    /// The source from its start again, given what [`Self::fill`] took.
    pub(super) fn restarted(self, head: Vec<u8>) -> Self {
        Self::new(self.name, io::Cursor::new(head).chain(self.reader))
    }

    /// Hands over the rest of the present line piece by piece, until that is more than `limit` bytes.
    /// Returns their number, or `None` at the end of the input.
    fn read_through_line(&mut self, limit: usize, mut take: impl FnMut(&[u8])) -> io::Result<Option<usize>> {
        let mut length = 0;
        while length <= limit {
            let buffer = match self.reader.fill_buf() {
                Ok([]) => return Ok((length > 0).then_some(length)),
                Ok(buffer) => buffer,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            let start = usize::from(std::mem::take(&mut self.after_return) && buffer[0] == b'\n');
            let room = &buffer[start..buffer.len().min(start + limit + 1 - length)];
            let end = room.iter().position(is_line_end);
            let piece = &room[..end.unwrap_or(room.len())];
            take(piece);
            length += piece.len();
            self.after_return = end.is_some_and(|end| room[end] == b'\r');
            let used = start + piece.len() + usize::from(end.is_some());
            self.reader.consume(used);
            if end.is_some() {
                break;
            }
        }
        Ok(Some(length))
    }

    /// The next line as it stands, even if it is blank or a comment.
    fn read_line(&mut self) -> io::Result<Option<SourceLine>> {
        if std::mem::take(&mut self.in_long_line)
            && self.read_through_line(MAX_SKIPPED_BYTES, |_| {})? > Some(MAX_SKIPPED_BYTES)
        {
            return Err(io::Error::other(format!("line {} does not end", self.lines_read)));
        }
        let mut bytes = Vec::new();
        let Some(length) = self.read_through_line(MAX_BYTES, |piece| bytes.extend_from_slice(piece))? else {
            return Ok(None);
        };
        self.lines_read += 1;
        self.in_long_line = length > MAX_BYTES;
        let text = match LineFault::of(&bytes) {
            Some(fault) => Err(fault),
            None if self.in_long_line && !bytes.ends_with(&[0]) => Err(LineFault::TooLong),
            None => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        };
        Ok(Some(SourceLine { number: self.lines_read, text }))
    }

    fn read_entry(&mut self) -> io::Result<Option<SourceLine>> {
        while let Some(SourceLine { number, text }) = self.read_line()? {
            let line = SourceLine { number, text: text.map(|text| (self.entry)(&text).to_owned()) };
            match (&line.text, self.is_title) {
                (Ok(text), _) if text.is_empty() => {}
                // Under such a header, even a comma may end the position, so no row can be trusted.
                (Ok(text), Some(_)) if rows::is_table_header(text) => {
                    return Err(io::Error::other(format!(
                        "line {number} heads a table of several columns; keep only the column of positions"
                    )));
                }
                (Ok(text), Some(is_title)) if self.titles.len() < MAX_TITLE_LINES && is_title(text) => {
                    self.titles.push(line);
                }
                _ => {
                    self.end_title();
                    return Ok(Some(line));
                }
            }
        }
        // With no entry under them, the lines were no title, and the caller will say what is wrong with them.
        Ok((!self.titles.is_empty()).then(|| self.titles.remove(0)))
    }

    fn end_title(&mut self) {
        let lines = match &self.titles[..] {
            [] => None,
            [only] => Some(format!("line {} is", only.number)),
            [first, .., last] => Some(format!("lines {} to {} are", first.number, last.number)),
        };
        lines.inspect(|lines| note(&format!("{}: {lines} taken as a title", self.name)));
        (self.is_title, self.titles) = (None, Vec::new());
    }
}

pub(super) fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Whether a text agrees with one of `starts` as far as both go.
pub(super) fn begins_like(text: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| text.starts_with(start) || start.starts_with(text))
}

/// Whether a line begins like one of ours, and stops before the end of its JSON.
pub(super) fn is_half_written(line: &str, starts: &[&str]) -> bool {
    !line.is_empty()
        && begins_like(line, starts)
        && serde_json::from_str::<IgnoredAny>(line).is_err_and(|error| error.is_eof())
}

impl Iterator for Source {
    type Item = anyhow::Result<SourceLine>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_entry().map_err(|error| self.failed(error)).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(bytes: impl Into<Vec<u8>>) -> Source {
        Source::new("test".into(), io::Cursor::new(bytes.into()))
    }

    fn listed(lines: impl Iterator<Item = anyhow::Result<SourceLine>>) -> String {
        let show = |SourceLine { number, text }| {
            format!("{number}={} ", text.unwrap_or_else(|fault| format!("{fault:?}")))
        };
        lines.map(|line| show(line.unwrap())).collect()
    }

    #[test]
    fn line_ends_titles_fences_and_comments_change_nothing() {
        let text =
            "5x5 openings, part 2\n====\n```text\n2x2 b1  # best\n\n{\"name\":\"a #1\"}# b\n```\nThe end";
        for end in ["\n", "\r\n", "\r"] {
            let text = format!("\u{feff}{}", text.replace('\n', end));
            let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for bytes in [text.into_bytes(), utf16] {
                assert_eq!(listed(source(bytes)), "4=2x2 b1 6={\"name\":\"a #1\"} 8=The end ");
            }
        }
    }

    #[test]
    fn a_line_that_holds_a_move_or_has_no_list_under_it_is_no_title() {
        for first in
            ["Opening: f5", "Game 5x5f5", "5x5 frame", "5x5 ff", "startpos", "actions 0 3", "Game ;b[hdb]"]
        {
            assert_eq!(listed(source(format!("{first}\n2x2"))), format!("1={first} 2=2x2 "));
        }
        assert_eq!(listed(source("not\na list")), "1=not 2=a list ");
    }

    #[test]
    fn only_the_last_record_may_be_half_written() {
        let zeros = "\0".repeat(2 * MAX_BYTES);
        for tail in ["{\"a", "{\"a\n", "\0\0\0", "{\"a\0\0", &zeros, &format!("{{\"a{zeros}")] {
            assert_eq!(listed(source(format!("{{}}\n{tail}")).records(&["{\"a"])), "1={} ");
        }
        assert_eq!(listed(source("{}\n{\"b").records(&["{\"a"])), "1={} 2={\"b ");
        assert_eq!(listed(source("{\"a\n{\0\n{}").records(&["{\"a"])), "1={\"a 2=Damaged 3={} ");
        assert_eq!(listed(source("5x5 f1\0\0")), "1=Damaged ");
    }

    #[test]
    fn reading_goes_on_after_a_line_that_is_too_long() {
        let longest = "1".repeat(MAX_BYTES);
        assert_eq!(listed(source(format!("{longest}1\r\n2x2"))), "1=TooLong 2=2x2 ");
        assert_eq!(listed(source(format!("{longest}\r\n2x2"))), format!("1={longest} 2=2x2 "));
    }
}
