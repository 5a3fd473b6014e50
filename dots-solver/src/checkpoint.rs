//! Saves the costliest proofs of a long search, so that it can go on after the program has ended.
//!
//! The file is a header, the position's text, table entries and a checksum. `docs/solver.md` has the layout.

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use dots_engine::Position;

use crate::table::{ENTRY_BYTES, SavedEntry, Table};

const MAGIC: &[u8; 16] = b"dots checkpoint\n";
/// Covers the layout of entries and the way that keys are made, as well as the file around them.
const VERSION: u32 = 1;
/// Keeps a checkpoint to 256 MiB, which a disk takes in a few seconds.
const MAX_ENTRIES: u64 = 1 << 24;
const CHECKSUM_BYTES: u64 = 4;

/// What a [`Solver`](crate::Solver) has proven on its way to solving one position, ready to be written out.
#[derive(Clone, Copy)]
pub struct Checkpoint<'a> {
    pub(crate) table: &'a Table,
    pub(crate) position: &'a Position,
}

/// Why a checkpoint was refused. Nothing of it has been used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// It does not begin as a checkpoint does.
    #[error("it is not a checkpoint")]
    NotACheckpoint,
    /// It has a format version that this release does not know.
    #[error("it has format version {0}, and this release reads version {VERSION}")]
    Version(u32),
    /// It is cut short, or its checksum is wrong.
    #[error("it is damaged")]
    Damaged,
    /// It was made for the position with this text.
    #[error("it belongs to another position: {0}")]
    OtherPosition(String),
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Keeps the checksum of what is written through it.
struct Summed<W> {
    inner: W,
    sum: crc32fast::Hasher,
}

impl<W: Write> Summed<W> {
    fn new(inner: W) -> Self {
        Self { inner, sum: crc32fast::Hasher::new() }
    }
}

impl<W: Write> Write for Summed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.inner.write(bytes)?;
        self.sum.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

impl<'a> Checkpoint<'a> {
    /// The same proofs, to be saved under another position.
    ///
    /// A job that goes on to later positions, as a principal variation does, so keeps to one checkpoint.
    #[must_use]
    pub fn for_position(self, position: &'a Position) -> Self {
        Self { position, ..self }
    }

    /// Writes the proofs that took the most work, up to about 256 MiB of them.
    ///
    /// # Errors
    /// Those of the writer.
    pub fn write_to(self, writer: impl Write) -> io::Result<()> {
        let mut out = Writer::start(writer, self.position, self.table.counts_by_work(), MAX_ENTRIES)?;
        self.table.saved_entries().try_for_each(|entry| out.offer(entry))?;
        out.finish()
    }

    /// As [`Self::write_to`], but also keeps the proofs of an earlier checkpoint that the table had no room for.
    ///
    /// So a solver with little memory loses nothing. It needs no memory beyond the table.
    ///
    /// # Errors
    /// Those of the reader and the writer. If `earlier` is refused, nothing has been written.
    pub fn write_merged(self, earlier: impl Read + Seek, writer: impl Write) -> Result<(), CheckpointError> {
        self.merge(earlier, writer, MAX_ENTRIES)
    }

    fn merge(self, earlier: impl Read + Seek, writer: impl Write, room: u64) -> Result<(), CheckpointError> {
        let (table, mut earlier, mut counts) = (self.table, Reader::check(earlier, self.position)?, [0; 256]);
        // Where the table has the same position, its entry takes on the earlier bounds and is written for both.
        earlier.for_each(|entry| {
            match table.has_key_of(entry) {
                true => table.restore_entry(entry),
                false => counts[usize::from(entry.work())] += 1,
            }
            Ok(())
        })?;
        counts.iter_mut().zip(table.counts_by_work()).for_each(|(count, more)| *count += more);
        let mut out = Writer::start(writer, self.position, counts, room)?;
        earlier.for_each(|entry| if table.has_key_of(entry) { Ok(()) } else { out.offer(entry) })?;
        table.saved_entries().try_for_each(|entry| out.offer(entry))?;
        Ok(out.finish()?)
    }
}

/// Writes a checkpoint. If there are too many entries, it leaves out those that took the least work.
struct Writer<W: Write> {
    out: BufWriter<Summed<W>>,
    /// For each amount of work, how many more entries may be written.
    quotas: [u64; 256],
}

impl<W: Write> Writer<W> {
    /// `counts` says about how many entries will be offered for each amount of work.
    fn start(writer: W, position: &Position, counts: [u64; 256], mut room: u64) -> io::Result<Self> {
        let mut quotas = [0; 256];
        for (quota, count) in quotas.iter_mut().zip(counts).rev() {
            (*quota, room) = (room, room.saturating_sub(count));
        }
        let (mut out, text) = (BufWriter::with_capacity(1 << 16, Summed::new(writer)), position.to_string());
        for part in
            [MAGIC.as_slice(), &VERSION.to_le_bytes(), &(text.len() as u16).to_le_bytes(), text.as_bytes()]
        {
            out.write_all(part)?;
        }
        Ok(Self { out, quotas })
    }

    fn offer(&mut self, entry: SavedEntry) -> io::Result<()> {
        let quota = &mut self.quotas[usize::from(entry.work())];
        let Some(left) = quota.checked_sub(1) else { return Ok(()) };
        *quota = left;
        self.out.write_all(&entry.to_bytes())
    }

    fn finish(self) -> io::Result<()> {
        let Summed { mut inner, sum } = self.out.into_inner().map_err(io::IntoInnerError::into_error)?;
        inner.write_all(&sum.finalize().to_le_bytes())?;
        inner.flush()
    }
}

impl std::fmt::Debug for Checkpoint<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Checkpoint").field("position", self.position).finish_non_exhaustive()
    }
}

/// Checks the whole checkpoint, and only then adds its entries to the table.
pub(crate) fn restore(
    table: &mut Table,
    position: &Position,
    saved: impl Read + Seek,
) -> Result<(), CheckpointError> {
    let mut saved = Reader::check(saved, position)?;
    while table.can_grow() && table.capacity() < 4 * saved.entries {
        table.grow(u64::MAX, 1);
    }
    saved.for_each(|entry| {
        table.restore_entry(entry);
        Ok(())
    })
}

/// A checkpoint that has been found sound.
struct Reader<R> {
    reader: BufReader<R>,
    entries_start: u64,
    entries: u64,
}

impl<R: Read + Seek> Reader<R> {
    fn check(reader: R, position: &Position) -> Result<Self, CheckpointError> {
        let mut reader = BufReader::with_capacity(1 << 16, reader);
        let length = reader.seek(io::SeekFrom::End(0))?;
        reader.rewind()?;
        if read_bytes(&mut reader).ok().as_ref() != Some(MAGIC) {
            return Err(CheckpointError::NotACheckpoint);
        }
        match u32::from_le_bytes(read_bytes(&mut reader)?) {
            VERSION => {}
            other => return Err(CheckpointError::Version(other)),
        }
        let mut text = vec![0; usize::from(u16::from_le_bytes(read_bytes(&mut reader)?))];
        read_exactly(&mut reader, &mut text)?;
        let entries_start = reader.stream_position()?;
        let entries = (length - entries_start).checked_sub(CHECKSUM_BYTES).ok_or(CheckpointError::Damaged)?
            / ENTRY_BYTES as u64;

        reader.rewind()?;
        let mut summed = Summed::new(io::sink());
        io::copy(&mut reader.by_ref().take(length - CHECKSUM_BYTES), &mut summed)?;
        if summed.sum.finalize().to_le_bytes() != read_bytes(&mut reader)? {
            return Err(CheckpointError::Damaged);
        }
        let text = String::from_utf8_lossy(&text);
        if text.parse().ok() != Some(*position) {
            return Err(CheckpointError::OtherPosition(text.into()));
        }
        Ok(Self { reader, entries_start, entries })
    }

    fn for_each(
        &mut self,
        mut take: impl FnMut(SavedEntry) -> io::Result<()>,
    ) -> Result<(), CheckpointError> {
        self.reader.seek(io::SeekFrom::Start(self.entries_start))?;
        (0..self.entries).try_for_each(|_| Ok(take(SavedEntry::from_bytes(read_bytes(&mut self.reader)?))?))
    }
}

fn read_bytes<const N: usize>(reader: &mut impl Read) -> Result<[u8; N], CheckpointError> {
    let mut bytes = [0; N];
    read_exactly(reader, &mut bytes).map(|()| bytes)
}

fn read_exactly(reader: &mut impl Read, bytes: &mut [u8]) -> Result<(), CheckpointError> {
    reader.read_exact(bytes).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => CheckpointError::Damaged,
        _ => error.into(),
    })
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;
    use crate::Bounds;
    use crate::key::Key;

    /// A table with 100 entries for each of these counts of nodes.
    fn table_of(nodes: &[u64]) -> Table {
        let table = Table::new(64 << 10);
        for (nodes, index) in nodes.iter().flat_map(|&nodes| (0..100).map(move |index| (nodes, index))) {
            table.record(
                table.fetch(Key { index, check: nodes << 8 | index }),
                Bounds { lower: 0, upper: 2 },
                nodes,
            );
        }
        table
    }

    #[test]
    fn a_full_checkpoint_gives_up_only_its_cheapest_entries_and_holds_none_twice() {
        let (position, mut earlier) = (&"2x2".parse().unwrap(), Vec::new());
        Checkpoint { table: &table_of(&[1, 4, 8]), position }.write_to(&mut earlier).unwrap();
        for (room, expected) in [(1000, [100; 4]), (250, [0, 50, 100, 100])] {
            let (mut merged, mut counts) = (Vec::new(), [0; 4]);
            Checkpoint { table: &table_of(&[2, 8]), position }
                .merge(Cursor::new(&earlier), &mut merged, room)
                .unwrap();
            let count = |entry: SavedEntry| {
                counts[usize::from(entry.work()) - 1] += 1;
                Ok(())
            };
            Reader::check(Cursor::new(merged), position).unwrap().for_each(count).unwrap();
            assert_eq!(counts, expected);
        }
    }
}
