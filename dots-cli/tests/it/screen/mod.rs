//! The full screen, from end to end.
#![cfg(unix)]

mod noise;
mod picture;
mod pty;
mod stepping;

use std::path::Path;
use std::process::Command;

use dots_engine::{Game, Line, Player, Position, Rules, Setup, Size};
use dots_solver::Limits;
use dots_solver::bots::{Bot, Medium};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use tempfile::tempdir;
use vt100::Color;

use self::pty::Terminal;

const USUAL: (u16, u16) = (80, 24);

/// A sensible line, from nothing but what the screen shows.
fn choose(terminal: &Terminal, size: Size, rng: &mut ChaCha8Rng) -> Option<Line> {
    let seen =
        Setup { drawn: terminal.drawn_lines(size), ..Setup::new(size, Rules::STANDARD) }.build().unwrap();
    Medium.choose(&seen.into(), &Limits::none(), rng).map(|choice| choice.line)
}

/// Clicks a line, and waits until the computer has replied or the game is over.
fn click_line(terminal: &mut Terminal, line: Line) {
    terminal.click(terminal.place(line.point()));
    terminal.wait_until(|terminal| terminal.is_drawn(line) && !terminal.shows("thinking"));
}

#[test]
fn a_whole_game_is_played_by_mouse() {
    let (home, size, mut rng) = (tempdir().unwrap(), Size::new(4, 3).unwrap(), ChaCha8Rng::seed_from_u64(1));
    let mut terminal =
        Terminal::play("--size 3x3 --first computer --seed 1 --pause 1ms", USUAL, home.path(), "");
    terminal.wait_for("Computer plays first.");
    for (setting, outcome) in [("Opponent", "hard"), ("Columns", " i ")] {
        let (row, col) = terminal.find(setting);
        terminal.click((row, col + 27));
        terminal.wait_for(outcome);
    }
    terminal.click(terminal.find("Start  "));
    terminal.wait_for("Your turn.");
    let mut clicked = Vec::new();
    while let Some(line) = choose(&terminal, size, &mut rng) {
        click_line(&mut terminal, line);
        clicked.push(line);
    }
    terminal.wait_for("Game over.");
    let initials: String = size.boxes().iter().map(|id| terminal.cell(id.point()).contents()).collect();
    terminal.click(terminal.find("Quit"));

    let (code, text) = terminal.finish();
    let game: Game = text.parse().unwrap();
    let own_lines = game.history().iter().filter(|entry| entry.player == Player::Second);
    assert_eq!((code, game.position().is_over()), (0, true));
    assert!(own_lines.filter_map(|entry| entry.line).eq(clicked));
    let owners = size.boxes().iter().map(|id| game.position().owner(id) == Some(Player::First));
    assert_eq!(initials, owners.map(|computers| if computers { 'C' } else { 'Y' }).collect::<String>());
    let record: serde_json::Value =
        serde_json::from_slice(&std::fs::read(home.path().join("record.json")).unwrap()).unwrap();
    assert_eq!(record["recent"][0]["level"], "hard");
    assert_eq!(record["recent"][0]["you"], game.position().score().second);
}

#[test]
fn ctrl_c_or_a_signal_restores_the_terminal_and_prints_the_game() {
    for by_key in [true, false] {
        let home = tempdir().unwrap();
        // The computer's reply never comes, and the screen must be alive all the same.
        let mut terminal = Terminal::play("--pause 1h", USUAL, home.path(), "");
        terminal.wait_for("Your turn.");
        terminal.send("f5\r");
        terminal.wait_for("thinking");
        terminal.send("?");
        terminal.wait_for("Take turns");
        if by_key {
            terminal.send("\x03");
        } else {
            let kill = format!("kill {}", terminal.process_id());
            assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        }
        let left = "note: to go on: dots play --level medium --first 2 --from '5x5 f5'\n5x5 f5";
        assert_eq!(terminal.finish(), (130, left.into()));
    }
}

#[test]
fn a_resize_redraws_and_a_small_window_says_so() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::play("--size 8x8", USUAL, home.path(), "");
    terminal.wait_for("●   ●");
    terminal.resize(50, 12);
    terminal.wait_for("The window is too small.");
    terminal.resize(120, 40);
    terminal.wait_for("●       ●");
    terminal.send("x");
    assert_eq!(terminal.finish(), (0, "8x8".into()));
}

#[test]
fn colours_suit_a_dark_or_a_light_terminal_and_no_color_has_none() {
    let on_white = "\x1b]10;rgb:0000/0000/0000\x07\x1b]11;rgb:ffff/ffff/ffff\x07";
    let cases = [("", "", Color::Idx(25)), (on_white, "", Color::Idx(153)), ("", "1", Color::Default)];
    for (colours, no_color, ground) in cases {
        let home = tempdir().unwrap();
        let mut terminal = Terminal::play("--from 2x2 b1 a2 c2 b3", USUAL, home.path(), no_color);
        terminal.colours = colours;
        terminal.wait_for("Your turn.");
        let cell = terminal.cell("b2".parse().unwrap());
        assert_eq!((cell.contents(), cell.bgcolor(), cell.inverse()), ("Y", ground, no_color == "1"));
    }
}

/// With `DOTS_UPDATE_PICTURE` set, this writes the picture for the docs.
#[test]
fn the_picture_shows_a_game_under_way() {
    let (home, size, mut rng) = (tempdir().unwrap(), Size::default(), ChaCha8Rng::seed_from_u64(1));
    let mut terminal = Terminal::play("--seed 1 --pause 0s", (86, 26), home.path(), "");
    terminal.wait_for("Your turn.");
    let open_boxes = |terminal: &Terminal| {
        (Position::new(size, Rules::STANDARD).free_lines() - terminal.drawn_lines(size))
            .touched_boxes(size)
            .len()
    };
    let mut next = choose(&terminal, size, &mut rng).unwrap();
    while open_boxes(&terminal) > 16 || !terminal.shows("Computer draws") {
        click_line(&mut terminal, next);
        let Some(line) = choose(&terminal, size, &mut rng) else { break };
        next = line;
    }
    terminal.point_at(terminal.place(next.point()));
    terminal.wait_until(|terminal| ["═", "║"].contains(&terminal.cell(next.point()).contents()));

    let picture = picture::svg(terminal.screen());
    assert_eq!(picture.matches("<circle").count(), 36 + 4, "the board's dots and the title's");
    if std::env::var_os("DOTS_UPDATE_PICTURE").is_some() {
        std::fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/play.svg"), picture).unwrap();
    }
}
