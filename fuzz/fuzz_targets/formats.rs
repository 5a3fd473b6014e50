//! Every reader of text and files. Whatever is read must survive each format that agrees to write it.
//!
//! The first byte chooses the format: `a` for the first of `Format::ALL`, and so on, or else it is recognised.
//! The second gives a hint: a digit picks a game, `k` and `d` name a `.dbl` file, and a high bit gives a size.

#![no_main]

use std::num::NonZeroUsize;

use dots_engine::notation::{self, Format, Hints, ReadError, ReadErrorKind};
use dots_engine::{Game, Player, Position, Setup};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [format, hint, text @ ..] = data else { return };
    let hints = Hints {
        format: Format::ALL.get(usize::from(format.wrapping_sub(b'a'))).copied(),
        size: (*hint >= 0x80).then(|| dots_fuzz::board(*hint).0),
        file_name: [(b'k', "game.dbl"), (b'd', "game.dabble.dbl")].iter().find(|f| f.0 == *hint).map(|f| f.1),
        game: char::from(*hint).to_digit(10).and_then(|digit| NonZeroUsize::new(digit as usize)),
    };
    let text = String::from_utf8_lossy(text);
    match notation::read(&text, hints) {
        Ok(reading) => {
            reading.warnings.iter().for_each(|warning| assert!(!warning.to_string().is_empty()));
            let windows = format!("\u{feff}{}\r\n\r\n", text.replace('\n', " \r\n"));
            assert_eq!(notation::read(&windows, hints).map(|again| again.game).as_ref(), Ok(&reading.game));
            // One format for each input keeps the runs quick, and the length varies which.
            round_trip(&reading.game, Format::ALL[data.len() % Format::ALL.len()]);
        }
        Err(error) => assert!(error.to_string().len() < 1000, "an error repeats too much: {error}"),
    }
});

fn round_trip(game: &Game, format: Format) {
    assert_eq!(game.to_string().parse().as_ref(), Ok(game));
    let Ok(text) = format.write(game) else { return };
    let size = Some(game.position().size());
    for format in [Some(format), None] {
        let reading = match notation::read(&text, Hints { format, size, ..Hints::default() }) {
            // The `.dbl` of an empty board is two numbers, and so is a list of two actions.
            Err(ReadError { kind: ReadErrorKind::Ambiguous(..), .. })
                if game.position().drawn_lines().is_empty() =>
            {
                return;
            }
            reading => reading.expect(&text),
        };
        assert_eq!(
            without_last_mover(reading.game.position()),
            without_last_mover(game.position()),
            "{text}"
        );
        assert_eq!(reading.warnings, []);
    }
}

/// Once the game is over, it no longer matters who is to move.
fn without_last_mover(position: &Position) -> Setup {
    let to_move = if position.is_over() { Player::First } else { position.to_move() };
    Setup { to_move, ..Setup::from(*position) }
}
