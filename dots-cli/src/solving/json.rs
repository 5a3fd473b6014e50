//! Results as JSON.

use std::io::Write;

use dots_app::text::steers;
use serde::Serialize;

/// Writes an object on a line of its own. Characters that could drive a terminal become JSON's own escapes.
pub fn write_line(out: &mut impl Write, object: &impl Serialize) -> anyhow::Result<()> {
    let line = serde_json::to_string(object)?;
    let mut written = 0;
    // They can stand only inside strings, and each fits in one `\u` escape.
    for (place, c) in line.char_indices().filter(|&(_, c)| c > '~' && steers(c)) {
        write!(out, "{}\\u{:04x}", &line[written..place], u32::from(c))?;
        written = place + c.len_utf8();
    }
    Ok(writeln!(out, "{}", &line[written..])?)
}

#[cfg(test)]
mod tests {
    #[test]
    fn controls_are_escaped_and_read_back_the_same() {
        let (name, mut line) = ("Zoë\u{202e}\u{9b}\x1b\x7f.", Vec::new());
        super::write_line(&mut line, &name).unwrap();
        assert_eq!(str::from_utf8(&line), Ok("\"Zoë\\u202e\\u009b\\u001b\\u007f.\"\n"));
        assert_eq!(serde_json::from_slice::<String>(&line).unwrap(), name);
    }
}
