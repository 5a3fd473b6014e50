//! CCGC records and saved games.

use dots_engine::notation::{Format, Hints, WriteError, is_saved_game};

use super::{assert_refused, finished, game, numbered, read, read_with};

#[test]
fn ccgc_moves_run_right_and_up() {
    let list = r#"{"R": "x", "game": [{"piece": "r(b1,v)"}, {"piece": "b(e6,h)"}], "winner": "U"}"#;
    for record in [list, &format!("[\n{list}\n]"), r#"{"game": "R(b1,v);B(e6,h);"}"#] {
        assert_eq!(read(record), "5x5 c2 j11");
    }
    let ours = game("5x5 c2 j11");
    assert!(Format::Ccgc.write(&ours).unwrap().contains(r#"[{"piece":"r(b1,v)"},{"piece":"b(e6,h)"}]"#));
    assert!(Format::CcgcString.write(&ours).unwrap().contains(r#""game":"r(b1,v);b(e6,h);""#));
    assert_eq!(Format::Ccgc.write(&game("4x4")), Err(WriteError::Size("4x4".parse().unwrap(), "5x5")));
}

#[test]
fn the_moves_decide_the_score_and_the_winner() {
    let full = finished("5x5");
    let record = Format::Ccgc.write(&full).unwrap();
    assert_eq!(read(&record), full.to_string());
    let score = full.position().score();
    let (winner, loser, name) =
        if score.first > score.second { ('R', 'B', "second") } else { ('B', 'R', "first") };
    let false_winner = record.replace(&format!(r#""winner":"{winner}""#), &format!(r#""winner":"{loser}""#));
    assert!(
        read(&false_winner).starts_with(&format!("{full}\nthe record names the {name} player as the winner"))
    );
    assert_eq!(
        read(r#"{"game": "r(b1,v)", "RScore": "3", "BScore": 0, "winner": "B"}"#),
        "5x5 c2\nthe record gives the first player a score of 3, but its moves give 0–0; the moves decide"
    );
}

#[test]
fn bad_ccgc_records() {
    assert_refused(
        Hints::default(),
        &[
            (r#"{"game": "r(b1,v);r(b2,v)"}"#, "move 2: \"r(b2,v)\" is given to the first player, but"),
            (r#"{"game": "r(b6,v)"}"#, "move 1: \"r(b6,v)\" is not a line of the 5x5 board"),
            (r#"{"game": "r(b0,h)"}"#, "move 1: \"r(b0,h)\" is not a line"),
            (r#"{"game": [{"piece": "r(b1,v)"}, 7]}"#, "move 2: cannot read \"7\""),
            (r#"{"R": "x"}"#, "found no list or string of moves"),
            ("Title\n\n{\"game\":\n\n[}", "invalid JSON: expected value at line 5"),
        ],
    );
}

#[test]
fn saved_games_are_picked_by_their_place() {
    let first = r#"{"version":1,"score":[0,0],"game":"2x2 b1","event":{"board":"2x2"}}"#;
    let second = r#"{"version":1,"score":[0,1],"winner":1,"forfeit":null,"game":"1x1 b1 b3 a2 c2"}"#;
    let torn = format!("{first}\n{second}\n{}", &first[..30]);
    assert_eq!(read(first), "2x2 b1");
    assert_eq!(read(&format!("{first}\n{second}")), "there are 2 games");
    assert_eq!(read_with(&torn, numbered(1)), "2x2 b1");
    assert!(read_with(&torn, numbered(2)).starts_with("1x1 b1 b3 a2 c2\nthe record names the first player"));
    assert_eq!(read(&second.replace("null", "{}")), "1x1 b1 b3 a2 c2");
    assert_refused(numbered(3), &[(&torn, "invalid JSON: EOF while parsing a string at line 3")]);
    assert_refused(Hints::default(), &[(r#"{"version":3,"game":"2x2"}"#, "this is version 3 of the format")]);
    assert!(is_saved_game(first) && !is_saved_game(&first[..30]));
}
