//! Each format gives back whatever it agrees to write, however the file is saved.

use dots_engine::notation::{self, Diagram, Format, Hints, ReadErrorKind, WriteError};
use dots_engine::{DiceKind, Game, Player, Position, Rules, Setup, Size};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::game;

/// Games of every size and variant, played or set up. Most are of the kinds that most formats hold.
fn any_game() -> impl Strategy<Value = Game> {
    any::<u64>().prop_map(|seed| {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let (cols, rows) = (rng.random_range(1..=8), rng.random_range(1..=8));
        let (cols, rows) = [(cols, rows), (cols, cols), (5, 5)][rng.random_range(0..3)];
        let size = Size::new(cols, rows).unwrap();
        let rules = Rules::ALL.get(rng.random_range(0..12)).copied().unwrap_or_default();
        let mut game = play_some(Game::new(size, rules), rng);
        if rng.random_bool(0.4) {
            let mut setup = Setup::from(*game.position());
            setup.to_move = Player::BOTH[rng.random_range(0..2)];
            if rng.random_bool(0.5) {
                setup.owned = Default::default();
            }
            game = setup.build().unwrap().into();
        }
        if rng.random_bool(0.05) {
            game = Game::deal(*game.position(), DiceKind::Add, rng);
        }
        if rng.random_bool(0.3) { play_some(game, rng) } else { game }
    })
}

fn play_some(mut game: Game, rng: &mut SmallRng) -> Game {
    for _ in 0..rng.random_range(0..=game.position().free_lines().len() * 5 / 4) {
        game.throw_until_playable(rng);
        game.legal_lines().choose(rng).map(|line| game.play(line).unwrap());
    }
    game
}

/// Once the game is over, it no longer matters who is to move.
fn without_last_mover(position: &Position) -> Setup {
    let to_move = if position.is_over() { Player::First } else { position.to_move() };
    Setup { to_move, ..Setup::from(*position) }
}

fn as_people_save_it(text: &str) -> [String; 12] {
    [
        text.trim_end().into(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', "\r"),
        format!("```text\n{text}```"),
        text.replace('\n', "  # not +alternate, B to move: 5x5 f5\n"),
        format!("{text}\0\0\0\0"),
        text.to_uppercase(),
        text.to_lowercase(),
        format!("\n \n{}", text.replace('\n', "\n\n")),
        text.replace('\n', " \t\n"),
        format!("Club night, round 3\n===================\n\n{text}"),
        format!("5x5 final of 2024\n# saved on Tuesday\n{text}# the end"),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn every_format_gives_back_what_it_writes(game in any_game()) {
        let hints = Hints { size: Some(game.position().size()), ..Hints::default() };
        for &format in Format::ALL {
            let Ok(text) = format.write(&game) else { continue };
            let reading = notation::read(&text, Hints { format: Some(format), ..hints }).expect(&text);
            assert_eq!(without_last_mover(reading.game.position()), without_last_mover(game.position()), "{format}: {text}");
            assert_eq!(reading.warnings, []);
            let has_moves = ![Format::Diagram, Format::Wilson, Format::Dbn].contains(&format);
            if has_moves && game.start().drawn_lines().is_empty() {
                assert_eq!(reading.game, game, "{format}: {text}");
            }
            for saved in as_people_save_it(&text) {
                match notation::read(&saved, hints).map_err(|error| error.kind) {
                    // Two numbers are both an empty `.dbl` and two actions.
                    Err(ReadErrorKind::Ambiguous(..)) => assert!(text.len() <= "4, 4\n".len(), "{saved}"),
                    recognised => assert_eq!(recognised.as_ref(), Ok(&reading), "{format}: {saved}"),
                }
            }
        }
    }

    #[test]
    fn a_played_game_fits_every_format_of_its_size(seed: u64) {
        let game = play_some(game("5x5"), &mut SmallRng::seed_from_u64(seed));
        for &format in Format::ALL.iter().filter(|&&format| format != Format::Dbn) {
            assert!(format.write(&game).is_ok(), "{format}");
        }
    }

    #[test]
    fn labels_do_not_change_a_diagram(game in any_game()) {
        let position = game.position();
        let values = ["+1", "-1", "0", "?", "-12", "+25", "--", "A"].into_iter().cycle();
        let lines = position.free_lines().iter().map(|line| line.point()).zip(values);
        let boxes = position.open_boxes().iter().map(|id| id.point()).zip(["A", "b", "*"].into_iter().cycle());
        let labels = lines.chain(boxes).map(|(point, label)| (point, label.into()));
        let text = Diagram::new(position).with_labels(labels).to_string();
        let reading = notation::read(&text, Hints::default()).expect(&text);
        assert_eq!(without_last_mover(reading.game.position()), without_last_mover(position), "{text}");
    }
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    let cases = [
        (Format::KSquares, "2x2+frame", WriteError::Variant(Rules::ALL[1])),
        (Format::Wilson, "2x2+alternate", WriteError::Variant(Rules::ALL[2])),
        (Format::Diagram, "1x1 add=7", WriteError::Dice),
        (Format::OpenSpiel, "1x1 add=7", WriteError::Dice),
        (Format::Trmph, "2x3", WriteError::Size("2x3".parse().unwrap(), "square")),
        (Format::LittleGolem, "2x3", WriteError::Size("2x3".parse().unwrap(), "square")),
        (Format::Trmph, "2x2 drawn=b1", WriteError::Mover(Player::First)),
        (Format::Dabble, "2x2 drawn=b1,b3,a2,c2 first=b2", WriteError::NoHistory),
        (Format::Dbn, "2x2 b1", WriteError::Mover(Player::Second)),
        (Format::Dbn, "2x2 b1 b3 a2 c2 d5", WriteError::Owners),
    ];
    for (format, text, error) in cases {
        assert_eq!(format.write(&game(text)), Err(error), "{format}: {text}");
    }
}

#[test]
fn set_up_lines_become_moves() {
    let link = Format::Trmph.write(&game("2x2 drawn=b1,a4,d5 turn=2 c2")).unwrap();
    assert_eq!(link, "https://www.trmph.com/dnb/board#2,d5a4b1c2\n");
}
