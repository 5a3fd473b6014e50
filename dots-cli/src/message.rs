//! What every command's words have in common: escaping, counting, and notes and bars on standard error.

use std::io::{self, Write};

pub use dots_app::text::{counted, printable};
use indicatif::{ProgressBar, ProgressStyle};

/// Writes a line on standard error, at one go. One that cannot be shown is no reason to stop.
pub fn say(label: &str, text: &str) {
    io::stderr().write_all(format!("{label}: {}\n", printable(text)).as_bytes()).ok();
}

pub fn note(text: &str) {
    say("note", text);
}

/// A progress bar with these fields and then its message.
pub fn bar_style(fields: &str) -> ProgressStyle {
    // The return leaves the cursor at the left. At the right edge, the terminal's echo of Ctrl-C would wrap to a
    // new line, and the bar would stay behind on the old one. Padding after the return lands on the first space.
    ProgressStyle::with_template(&format!(" {fields} {{wide_msg}}\r")).expect("the template is valid")
}

/// A bar that counts `things` up to `total`. Nothing is shown unless standard error is a terminal.
pub fn counting_bar(total: u64, things: &str) -> ProgressBar {
    ProgressBar::new(total)
        .with_style(bar_style(&format!("{{bar:20}} {{pos}}/{{len}} {things}, {{eta}} left")))
}
