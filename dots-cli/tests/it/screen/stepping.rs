//! `dots review --step`.

use serde_json::json;
use tempfile::tempdir;

use super::USUAL;
use super::pty::Terminal;
use crate::support::dots;

#[test]
fn a_saved_game_opens_at_its_turning_point_with_its_names_opening_and_forfeit() {
    let home = tempdir().unwrap();
    let saved = json!({
        "version": 2, "match": "1", "number": 7, "pair": 4, "players": ["Ann", "Bob"], "score": [3, 0], "winner": 1,
        "forfeit": {"player": 2, "reason": "timeout", "detail": "late"}, "opening_lines": 9,
        "game": "3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4 e4 g4 a2",
    });
    let file = home.path().join("games.jsonl");
    std::fs::write(&file, format!("{saved}\n")).unwrap();
    let args = format!("review {} --game 7 --step", file.display());
    let mut terminal = Terminal::run(&args, USUAL, home.path(), "");
    terminal.wait_for("Line 12 of 14: turning point");
    assert!(terminal.shows("Ann drew e4.") && terminal.shows("Ann: 2   Bob: 0"));
    terminal.send("\x1b[F");
    terminal.wait_for("Bob forfeited the game");
    terminal.send("\x1b[H\x1b[C");
    terminal.wait_for("b5 was given");
    terminal.send("q");
    assert_eq!(terminal.finish(), (0, String::new()));
    assert!(!home.path().join("record.json").exists());
}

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
