//! `dots review --step`.

use tempfile::tempdir;

use super::USUAL;
use super::pty::Terminal;
use crate::support::dots;

#[test]
fn a_dice_game_is_stepped_through_with_its_throws() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::run("review 2x2 add=7,2,2,2 6:6 3:4 b1 --step", USUAL, home.path(), "");
    terminal.wait_for("Line 0 of 1");
    terminal.click(terminal.find("Forward"));
    terminal.wait_for("Second player threw 3 + 4 = 7");
    terminal.click(terminal.find("Close"));
    assert_eq!(terminal.finish().0, 0);
}

#[test]
fn stepping_needs_a_terminal() {
    dots("review 2x2 b1 --step").exits(2).says("needs a terminal");
}
