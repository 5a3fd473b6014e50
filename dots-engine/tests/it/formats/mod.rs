//! Other programs' formats.

mod diagrams;
#[cfg(feature = "json")]
mod json;
mod lists;
mod move_lists;
mod round_trip;
mod saved;

use dots_engine::Game;
use dots_engine::notation::{self, Hints};

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

fn finished(start: &str) -> Game {
    let mut game = game(start);
    while let Some(line) = game.legal_lines().first() {
        game.play(line).unwrap();
    }
    game
}

fn sized(size: &str) -> Hints<'static> {
    Hints { size: Some(size.parse().unwrap()), ..Hints::default() }
}

fn numbered(game: usize) -> Hints<'static> {
    Hints { game: game.try_into().ok(), ..Hints::default() }
}

/// The game in our notation with a row for each warning, or else the error.
fn read_with(text: &str, hints: Hints) -> String {
    match notation::read(text, hints) {
        Ok(reading) => {
            reading.warnings.iter().fold(reading.game.to_string(), |all, warning| format!("{all}\n{warning}"))
        }
        Err(error) => error.to_string(),
    }
}

fn read(text: &str) -> String {
    read_with(text, Hints::default())
}

/// Checks that what each text reads as begins as expected.
#[track_caller]
fn assert_refused(hints: Hints, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let message = notation::read(text, hints).expect_err(text).to_string();
        assert!(message.starts_with(expected), "{text:?} gave {message:?}");
    }
}
