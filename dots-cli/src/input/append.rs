//! Adding lines to a file that was read as [records](super::Source::records).

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use dots_engine::notation::rows;

use super::MAX_BYTES;
use super::source::{MATCH_LINES, begins_like, is_half_written, is_line_end};

/// Makes the file of a match ready for more lines: cuts off the damaged tail that reading left out, and ends the last line.
///
/// The file must be open for reading and appending. One in UTF-16 is refused with [`io::ErrorKind::InvalidData`]
/// and left as it is, since lines in UTF-8 would make it unreadable. So is one whose damaged tail is not ours.
pub fn prepare_to_append(mut file: &File) -> io::Result<()> {
    if matches!(bytes_before(file, 2)?[..], [0xff, 0xfe] | [0xfe, 0xff]) {
        let advice = "it is in UTF-16, and only UTF-8 can be added to; save it as UTF-8";
        return Err(io::Error::new(io::ErrorKind::InvalidData, advice));
    }
    let length = sound_length(file)?;
    file.set_len(length)?;
    let is_ended = bytes_before(file, length)?.last().is_none_or(is_line_end);
    file.write_all(if is_ended { b"" } else { b"\n" })
}

/// The bytes before `end`, as many as the longest line has with its line end.
fn bytes_before(mut file: &File, end: u64) -> io::Result<Vec<u8>> {
    let start = file.seek(SeekFrom::Start(end.saturating_sub(MAX_BYTES as u64 + 2)))?;
    let mut bytes = Vec::new();
    file.take(end - start).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The length of the file without its damaged tail.
fn sound_length(file: &File) -> io::Result<u64> {
    let mut length = file.metadata()?.len();
    let mut tail = bytes_before(file, length)?;
    // NUL bytes may run on for longer than any line. One is kept, to show which line they belong to.
    while let zeros @ 2.. = tail.iter().rev().take_while(|&&byte| byte == 0).count() {
        length -= zeros as u64 - 1;
        tail = bytes_before(file, length)?;
    }
    let mut start = length;
    for line in tail.split_inclusive(is_line_end).rev() {
        start -= line.len() as u64;
        let text = String::from_utf8_lossy(line);
        let entry = rows::entry(&text);
        if let Some((head, _)) = entry.split_once('\0') {
            let is_lone_data = start == 0 && head.is_empty() && !entry.trim_matches('\0').is_empty();
            if is_lone_data || !begins_like(head, MATCH_LINES) {
                return Err(io::Error::new(
                    io::ErrorKind::InvalidData,
                    "its last line is not that of a match",
                ));
            }
        }
        if line.contains(&0) || is_half_written(entry, MATCH_LINES) {
            length = start;
        }
        if !entry.trim_matches('\0').is_empty() {
            break;
        }
    }
    Ok(length)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn prepared(bytes: &[u8]) -> (io::Result<()>, Vec<u8>) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let result = prepare_to_append(&File::options().read(true).append(true).open(&file).unwrap());
        (result, std::fs::read(&file).unwrap())
    }

    #[test]
    fn a_damaged_tail_is_cut_off_and_the_last_line_is_ended() {
        let long = format!("\n{{\"ver{}", "\0".repeat(3 * MAX_BYTES));
        for tail in ["", "\n", "\n{\"ver", "\n{\"ver\n\n", "\n\0\0\0", "\n{\"ver\0", "\n{\"ver\n\0", &long] {
            assert_eq!(prepared(format!("{{}}{tail}").as_bytes()).1, b"{}\n");
        }
        assert_eq!(prepared(b"").1, b"");
        assert_eq!(prepared(b"{}\r# end").1, b"{}\r# end\n");
    }

    #[test]
    fn utf16_is_refused_and_left_as_it_is() {
        let (result, bytes) = prepared(b"\xff\xfe{\0}\0");
        assert_eq!(result.unwrap_err().kind(), io::ErrorKind::InvalidData);
        assert_eq!(bytes, b"\xff\xfe{\0}\0");
    }
}
