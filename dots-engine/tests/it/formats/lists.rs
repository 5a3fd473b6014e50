//! Lists of games, and what a record says of its players and its end.

use dots_engine::Player;
use dots_engine::notation::{self, Ending, Format, Hints, Reading};

use super::{assert_refused, finished, game, numbered, read, read_with, sized};

fn reading(text: &str) -> Reading {
    notation::read(text, Hints::default()).unwrap()
}

fn names(text: &str) -> [Option<String>; 2] {
    reading(text).names.into()
}

#[test]
fn every_format_lists_its_games_with_or_without_titles() {
    let games = ["5x5 b1 d1", "5x5 a2 f5", "5x5 f1 h1"].map(game);
    for &format in Format::ALL {
        let has_titles = !matches!(format.name(), "dbn" | "ccgc" | "ccgc-string" | "match");
        for title in ["", "\nThe next game\n"].into_iter().take(1 + usize::from(has_titles)) {
            let text: String =
                games.iter().map(|game| title.to_owned() + &format.write(game).unwrap()).collect();
            let listed = notation::read_all(&text, 1, sized("5x5")).expect(&text);
            let positions = listed.iter().map(|game| *game.reading.as_ref().expect(&text).game.position());
            assert!(positions.eq(games.iter().map(|game| *game.position())), "{text}");

            let rest: Vec<_> = text.lines().skip(listed[1].line - 1).collect();
            assert_eq!(
                notation::read_all(&rest.join("\n"), listed[1].line, sized("5x5")).unwrap(),
                listed[1..],
                "{text}"
            );
        }
    }
}

#[test]
fn a_game_without_moves_keeps_its_place_in_a_list() {
    let entry = |size, moves| format!("[Event \"Cup #1\"]\n[Size \"{size}\"]\n\n{moves}\n\n");
    let list = [entry(5, ";b[hdb]"), entry(7, ""), entry(6, "*"), entry(4, ";b[hbb]"), entry(3, "")].concat();
    let games = [1, 2, 3, 4, 5].map(|number| read_with(&list, numbered(number)));
    assert_eq!(games, ["5x5 d5", "7x7", "6x6", "4x4 d7", "3x3"]);
    assert_refused(
        Hints::default(),
        &[
            (
                "[Size \"5\"][Size \"4\"];b[haa]",
                "line 1: cannot read \"[Size \\\"4\\\"];b[haa]\": expected each tag once",
            ),
            ("[Size \"5\"];b[resign];r[haa]", "line 1: cannot read \"haa\": expected no move after"),
        ],
    );
}

#[test]
fn the_pgn_of_cutegames() {
    let start = "[Site \"CuteGames\"]\n[FEN \"startpos\"]\n\n";
    let text = format!("{start}1. j1 h1 2. c2 f11 1-0\n");
    assert_eq!(read(&text), "5x5 j1 h1 c2 f11\nthe game names no size, so 5x5 is taken");
    assert_eq!(read_with(&text, sized("6x6")), "6x6 j1 h1 c2 f11");
    let full = finished("3x2");
    assert_eq!(read(&format!("{start}{}", &full.to_string()[4..])), full.to_string());

    let from_opening = reading("[FEN \"3x3+frame c2\"]\n1... b3 {a trap: d5\nloses} 2. e2 *");
    assert_eq!((from_opening.game.to_string().as_str(), from_opening.opening), ("3x3+frame c2 b3 e2", 1));
    assert_refused(
        Hints::default(),
        &[("[FEN \"2x2\"]\n1. b1 b1 *", "line 2: cannot read \"b1\" at character 7")],
    );
}

#[test]
fn a_record_names_its_players_and_says_how_it_ended() {
    let ann_and_bob = ["Ann", "Bob"].map(|name| Some(name.to_owned()));
    let golem = "[Size \"5\"]\n[Yellow \"Ann\"]\n[Red \"Bob\"]\n;b[hdb];r[resign] 1-0";
    assert_eq!(
        (names(golem), reading(golem).ending),
        (ann_and_bob.clone(), Some(Ending::Resignation(Player::Second)))
    );

    let pgn = "[black \"Ann\"]\n[white \"Bob\"]\n[FEN \"2x2\"]\n[Adjudicated \"Out of time\"]\n1. b1 d1 0-1";
    assert_eq!(names(pgn), ann_and_bob);
    assert_eq!(reading(pgn).ending, Some(Ending::Forfeit(Player::First, "out of time".into())));

    #[cfg(feature = "json")]
    assert_eq!(names(r#"{"R": "Ann", "B": "Bob", "game": "r(b1,v)"}"#), ann_and_bob);
    for text in ["2x2 1.b1 2.resign", "Title\n2x2 b1\nResign\n"] {
        assert_eq!(reading(text).ending, Some(Ending::Resignation(Player::Second)), "{text}");
    }
    assert_eq!((names("2x2 b1"), reading("2x2 b1").ending), ([None, None], None));
}

#[test]
fn a_row_of_moves_beside_a_game_is_refused_in_every_format() {
    let game: dots_engine::Game = "5x5 f5 g6".parse().unwrap();
    let hints = Hints { size: Some(game.position().size()), ..Hints::default() };
    // Under the boards that we print, names of lines are advice.
    for &format in dots_engine::notation::Format::ALL.iter().filter(|format| format.name() != "diagram") {
        let text = format.write(&game).unwrap();
        assert!(notation::read(&format!("Club night\n{text}"), hints).is_ok(), "{format}");
        let error = notation::read(&format!("Opening: b1 a2\n{text}"), hints).expect_err(format.name());
        assert_eq!(error.line, Some(1), "{format}: {error}");
    }
    assert!(notation::read("Board: 5x5+alternate game\nb1 a2", hints).is_err());
}

#[test]
fn boards_side_by_side_or_one_blank_row_apart_are_never_one_board() {
    let refusal = |text: &str| notation::read(text, Hints::default()).unwrap_err().to_string();
    assert!(refusal("+-+ +    + + +\n|\n+ + +    + +-+\n\n+ + +    + + +").contains("side by side"));
    let stack = "+-+-+-+\n|\n+ + + +\n\n+ +-+ +\n\n+ +-+ +\n|\n+ + + +\n|\n+-+ + +";
    assert!(refusal(stack).contains("one 3x5 board, or 3x2 boards"));
    for (size, count) in [("3x5", 1), ("3x2", 2)] {
        let hints = Hints { size: size.parse().ok(), ..Hints::default() };
        assert_eq!(notation::read_all(stack, 1, hints).unwrap().len(), count);
    }
}
