//! Both sides of UGI and of CodinGame's protocol, and the lines of a match's file.
//!
//! The first byte chooses the parser and the second a board. What is read must read the same once written.

#![no_main]

use dots_cli::protocol::codingame;
use dots_cli::protocol::reply::UgiReply;
use dots_cli::protocol::ugi::{self, UgiCommand};
use dots_engine::notation::saved;
use dots_engine::{Position, Size};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [parser, shape, text @ ..] = data else { return };
    let (text, (size, _)) = (String::from_utf8_lossy(text), dots_fuzz::board(*shape));
    match parser % 5 {
        0 => text.lines().for_each(|line| ugi_command(line, size)),
        1 => text.lines().for_each(ugi_reply),
        2 => codingame_turns(&text).iter().for_each(codingame_turn),
        3 => codingame_answer(&text, size),
        _ => saved_game(&text),
    }
});

fn ugi_command(line: &str, size: Size) {
    let command = UgiCommand::parse(line, size);
    let written = match &command {
        Ok(UgiCommand::Go(go)) => go.to_string(),
        Ok(UgiCommand::Position(game)) if game.dice().is_none() => ugi::position_command(game).to_string(),
        Ok(_) => return,
        Err(error) => return assert!(error.to_string().len() < 1000, "an error repeats too much: {error}"),
    };
    assert_eq!(UgiCommand::parse(&written, size), command);
}

fn codingame_turns(text: &str) -> Vec<Position> {
    let mut reader = codingame::TurnReader::default();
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

fn ugi_reply(line: &str) {
    let Some(UgiReply::Option(option)) = UgiReply::parse(line) else { return };
    for value in [option.nearest(256), option.wrapped(1 << 30)].into_iter().flatten() {
        assert_eq!(option.check(&value.to_string()), Ok(()));
    }
}

fn saved_game(line: &str) {
    let Ok(entry) = saved::parse_line(line) else { return };
    let Some(game) = entry.game else { return };
    let written = saved::game_line(&entry.match_id, &game);
    assert_eq!(saved::parse_line(&written).expect(&written).game, Some(game));
}
