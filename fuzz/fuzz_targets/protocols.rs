//! Both sides of UGI and of CodinGame's protocol, and the lines of a match's file.
//!
//! The first byte chooses the parser and the second a board. What is read must read the same once written.

#![no_main]

use dots_cli::protocol::ugi::{self, Command};
use dots_cli::protocol::{codingame, saved};
use dots_engine::{Position, Size};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [parser, shape, text @ ..] = data else { return };
    let (text, (size, _)) = (String::from_utf8_lossy(text), dots_fuzz::board(*shape));
    match parser % 5 {
        0 => text.lines().for_each(|line| ugi_command(line, size)),
        1 => text.lines().for_each(|line| drop(ugi::Reply::parse(line))),
        2 => codingame_turns(&text).iter().for_each(codingame_turn),
        3 => codingame_answer(&text, size),
        _ => saved_game(&text),
    }
});

fn ugi_command(line: &str, size: Size) {
    let command = Command::parse(line, size);
    let written = match &command {
        Ok(Command::Go(go)) => go.to_string(),
        Ok(Command::Position(game)) if game.dice().is_none() => ugi::position_command(game).to_string(),
        Ok(_) => return,
        Err(error) => return assert!(error.to_string().len() < 1000, "an error repeats too much: {error}"),
    };
    assert_eq!(Command::parse(&written, size), command);
}

fn codingame_turns(text: &str) -> Vec<Position> {
    let mut reader = codingame::Reader::default();
    text.lines().filter_map(|line| reader.feed(line).ok()?).collect()
}

fn codingame_turn(position: &Position) {
    let introduction = codingame::introduction(position.size(), position.to_move());
    assert_eq!(codingame_turns(&format!("{introduction}\n{}", codingame::turn(position))), [*position]);
}

fn codingame_answer(text: &str, size: Size) {
    let Ok(line) = codingame::parse_answer(text, size) else { return };
    let written = codingame::answer(line, size).expect("an answer names a line of the board");
    assert_eq!(codingame::parse_answer(&written, size), Ok(line));
}

fn saved_game(line: &str) {
    let Ok((event, played)) = saved::parse_line(line) else { return };
    let written = saved::to_line(&event, &played).expect("what was read can be written");
    assert_eq!(saved::parse_line(&written).expect(&written).1, played);
}
