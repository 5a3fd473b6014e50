//! The formats that list moves or lines in plain text.

use dots_engine::notation::{Format, Hints};

use super::{assert_refused, finished, game, numbered, read, read_with, sized};

#[test]
fn each_format_names_lines_as_its_program_does() {
    let cases = [
        (Format::Trmph, "5x5 f3 h9 k8", "https://www.trmph.com/dnb/board#5,f3h9k8\n"),
        (Format::LittleGolem, "5x5 d5 i6", "[Size \"5\"]\n;b[hdb];r[vce]\n"),
        (Format::LittleGolem, "2x2 b5 a4 b3 c4 d1", "[Size \"2\"]\n;b[haa];r[vaa];b[hba];r[vabhcb]\n"),
        (Format::KSquares, "3x2 d5 g2", "3,2\n(1, 0) - (2, 0)\n(3, 1) - (3, 2)\n"),
        (Format::Dabble, "3x2 d5 g2", "4, 3\n(2, 0) - (2, 1)\n(3, 2) - (4, 2)\n"),
        (Format::OpenSpiel, "3x2 b5 b3 a4 c4 g2", "[0, 3, 9, 10, 16]\n"),
        (Format::Dbn, "3x2 drawn=b5,a4,c4,b3,g2", "10010000011000001\n"),
    ];
    for (format, ours, theirs) in cases {
        assert_eq!(format.write(&game(ours)).unwrap(), theirs);
        assert_eq!(read_with(theirs, Hints { format: Some(format), ..sized(&ours[..3]) }), ours);
    }
}

#[test]
fn our_notation_may_have_a_title_and_run_over_rows() {
    assert_eq!(read("Tuesday's game\n\n3x3 b1\n# a trap\n  d1, f1\n"), "3x3 b1 d1 f1");
    assert_eq!(read_with("Opening\nb1 d1\nf1", sized("3x3")), "3x3 b1 d1 f1");
    assert_eq!(read_with("2x2 b1\n3x3\nd1\n4x4", numbered(2)), "3x3 d1");
    assert_refused(
        Hints::default(),
        &[
            ("", "found no position"),
            ("# only this\n", "found no position"),
            ("Title\n3x3 b1\n\nd1 b1", "line 4: cannot read \"b1\" at character 4: b1 is already drawn"),
            ("3x3 bb d1", "line 1: cannot read \"bb\""),
            ("b1 d1", "the size of the board is not stated"),
            ("2x2\n3x3", "there are 2 games"),
        ],
    );
    assert_refused(numbered(3), &[("2x2\n3x3", "there is no game 3; the last is game 2")]);
    assert_refused(sized("3x3"), &[("2x2 b1", "the board is 2x2, not 3x3")]);
}

#[test]
fn a_row_may_start_with_an_empty_cell() {
    for text in ["\"2x2 b1,a2\"", ",2x2,b1,a2", ",2x2,b1,a2\r\n", "My game\n;2x2;b1;a2\n"] {
        assert_eq!(read(text), "2x2 b1 a2", "{text:?}");
    }
}

#[test]
fn moves_may_be_numbered_and_end_in_a_resignation() {
    for moves in ["1.f3 2.h9 3.k8", "1. f3\n2. h9\n3. k8\n4. Resign\n", "1.f3h9 2.k8 3.resign"] {
        assert_eq!(read_with(moves, sized("5x5")), "5x5 f3 h9 k8", "{moves}");
        assert_eq!(read(&format!("5x5 {moves}")), "5x5 f3 h9 k8", "{moves}");
    }
    assert_refused(Hints::default(), &[("5x5 f3 resign h9", "line 1: cannot read \"resign\"")]);
}

#[test]
fn text_in_no_format_is_told_what_would_do() {
    let message = "line 2: cannot read \"o--o\": expected a size and lines such as 5x5 f5 g6, a diagram of";
    assert_refused(Hints::default(), &[("My board\no--o", message)]);
}

#[test]
fn moves_are_never_passed_over_as_a_title() {
    assert_refused(
        sized("3x3"),
        &[
            ("Moves: b1 d1\nf1", "line 1: cannot read \"Moves:\""),
            ("Moves: 1.b1 2.d1\n3.f1", "line 1: cannot read \"Moves:\""),
            ("First move b1\nd1 f1", "line 1: cannot read \"First\""),
            ("Played (b1d1)\nf1", "line 1: cannot read \"Played\""),
            ("b1 d1\n3x3 f1", "line 1: cannot read \"b1 d1\": it holds a move"),
            ("Game 1: 3x3 b1\n3x3 f1", "line 1: cannot read \"Game 1: 3x3 b1\": it holds a move"),
            ("5x5 final\nb1 d1", "line 1: cannot read \"final\""),
            ("First action: 7\n0 3", "line 1: cannot read \"First action: 7\": it holds a move"),
            (
                "Moves ;b[haa];r[hba]\n;b[vaa]",
                "line 1: cannot read \"Moves ;b[haa];r[hba]\": it holds a move",
            ),
            (
                "1: (0, 0) - (1, 0)\n3,3\n(0, 0) - (0, 1)",
                "line 1: cannot read \"1: (0, 0) - (1, 0)\": it holds",
            ),
            (
                "trmph.com/dnb/board#3,b1\n3x3 d1",
                "line 1: cannot read \"trmph.com/dnb/board#3,b1\": it holds",
            ),
            ("trmph.com/dnb/board#3,b1\nd1 was a mistake", "line 2: cannot read \"d1\": expected the end of"),
            ("trmph.com/dnb/board#3,b1 or trmph.com/dnb/board#3,d1", "line 1: cannot read \"3,d1\""),
            ("[0, 1] [2, 3]", "line 1: cannot read \"[2, 3]\": expected one list"),
            ("3x3 bb d1 f1\nb3", "line 1: cannot read \"bb\""),
            ("actions [0, 3,\n9]", "line 1: cannot read \"actions\""),
            ("(0, 0) - (1, 0)\n3,3", "line 1: cannot read \"(0, 0) - (1, 0)\": expected the size first"),
        ],
    );
}

#[test]
fn links() {
    for link in ["http://trmph.com/dnb/board#5,f3h9", "See <www.trmph.com/dnb/board#5,f3h9>.", "5,f3h9"] {
        assert_eq!(read(link), "5x5 f3 h9");
    }
    for prose in [", what now?", "\nThanks, Bob", "! Then k8 lost."] {
        assert_eq!(read(&format!("See trmph.com/dnb/board#5,f3\nh9{prose}")), "5x5 f3 h9");
    }
    assert_eq!(read("https://www.trmph.com/dnb/board#7"), "7x7");
    assert_refused(
        Hints::default(),
        &[
            ("trmph.com/dnb/board#9,b1", "line 1: columns and rows must each be from 1 to 8"),
            ("trmph.com/dnb/board#,b1", "line 1: cannot read \",b1\": expected the size"),
            ("trmph.com/dnb/board#2,b1f1", "line 1: cannot read \"f1\" at character 25: f1 is off the 2x2"),
        ],
    );
}

#[test]
fn little_golem() {
    let tags = "[Event \"Cup; round [1]\"]\n[White \"b[haa]\"]\n[Size \"5\"]\n[Result \"1-0\"]\n\n";
    assert_eq!(read(&format!("{tags};b[hdb]\n;r[vce];b[resign] 0-1")), "5x5 d5 i6");
    assert_eq!(read_with(&format!("{tags};b[hdb]\n{tags};b[vce]"), numbered(2)), "5x5 i6");
    assert_eq!(read_with(";b[hdb];r[vce]", sized("7x7")), "7x7 d9 i10");
    assert_eq!(
        read("[Size \"1\"][Result \"1-0\"];b[haa];r[hba];b[vaa];r[vab]"),
        "1x1 b3 b1 a2 c2\nthe record names the first player as the winner, but its moves give 0–1; the moves decide"
    );
    assert_refused(
        Hints::default(),
        &[
            (";b[hdb];r[vce]", "the size of the board is not stated"),
            (";b[haa];r[hba];b[vaa];r[vab]", "the size of the board is not stated"),
            ("[Size \"9\"]", "line 1: columns and rows must"),
            ("[Size \"5\"]\n;b[hdbvce]", "line 2, move 2: \"vce\" is given to the first player, but"),
            ("[Size \"5\"]\n;b[hdb]\n;r[hdb]", "line 3, move 2: \"hdb\" is already drawn"),
            ("[Size \"5\"]\n;b[haf]", "line 2, move 1: \"haf\" is not a line of the 5x5 board"),
            ("[Size \"5\"]\n;b[vfa]", "line 2, move 1: \"vfa\" is not a line"),
            ("[Size \"5\"]\n;b[hdb];r[xce]", "line 2, move 2: cannot read \"xce\""),
            ("[Size \"5\"]\n;b[hdb];r[vc", "line 2: cannot read \"r[vc\": expected a closing ]"),
        ],
    );
}

#[test]
fn a_finished_little_golem_game_shows_its_size() {
    let full = finished("3x3");
    let record = Format::LittleGolem.write(&full).unwrap();
    assert_eq!(read(record.lines().last().unwrap()), full.to_string());
}

#[test]
fn dbl_files() {
    assert_eq!(read("# problem\n 3 , 2\n(2,0)-(1,0)\n( 3, 2 ) - ( 3, 1 )"), "3x2 d5 g2");
    assert_refused(
        Hints::default(),
        &[
            ("3,3\n(0, 0) - (1, 1)", "line 2, move 1: \"(0, 0) - (1, 1)\" is not a line of the 3x3 board"),
            ("3,3\n(3, 0) - (4, 0)", "line 2, move 1: \"(3, 0) - (4, 0)\" is not a line"),
            ("3,3\n(0, 3) - (0, 4)", "line 2, move 1: \"(0, 3) - (0, 4)\" is not a line"),
            ("3,3\n(0, 0) - (1, 0)\n\n(1, 0) - (0, 0)", "line 4, move 2: \"(1, 0) - (0, 0)\" is already"),
            ("3,3\n(0, 0) - (1, 0)\n(1, 0) - (2", "line 3, move 2: cannot read \"(1, 0) - (2\""),
            ("300,3\n(0, 0) - (1, 0)", "line 1: columns and rows must"),
        ],
    );
}

#[test]
fn the_space_in_the_header_settles_the_kind_of_dbl() {
    assert_eq!(read("3, 3\n(1, 1) - (2, 1)"), "2x2 c4");
    assert_eq!(read("3, 3\n(1, 1) - (2, 1)\n# KSquares"), "2x2 c4");
    let text = "3,3\n(1, 1) - (2, 1)";
    let named = |name| read_with(text, Hints { file_name: Some(name), ..Hints::default() });
    assert_eq!(
        read(text),
        "3x3 d5\nthe header is that of KSquares, but the moves also fit Dabble's 2x2 board"
    );
    assert_eq!(named("game.Dabble.DBL"), "2x2 c4");
    assert_eq!(named("game.dbl"), read(text));
    assert_eq!(read_with(text, sized("2x2")), "2x2 c4");
    assert_eq!(read_with(text, Hints { format: Some(Format::KSquares), ..Hints::default() }), "3x3 d5");
    assert_eq!(read("9,9\n(8, 8) - (8, 9)"), "8x8 p1");
    assert_eq!(read(&Format::KSquares.write(&game("3x3")).unwrap()), "3x3");
    assert_eq!(read(&Format::Dabble.write(&game("3x3")).unwrap()), "3x3");
}

/// Found by fuzzing: the message named the same size twice and nothing else that differed.
#[test]
fn two_numbers_are_an_empty_board_or_two_actions() {
    let message = "this can be read as dabble (a 3x1 board) or as openspiel (a 3x1 board)";
    assert_eq!(read_with("4,2", sized("3x1")), message);
    assert_eq!(read_with("4,2", sized("2x2")), "2x2 b1 b3");
}

#[test]
fn open_spiel_actions() {
    for actions in ["0 11", "[0, 11]", "0\n11\n", "P1(h,0,0) P2(v,1,2)", "['P1(h,0,0)', 'p2(v, 1, 2)']"] {
        assert_eq!(read_with(actions, sized("2x2")), "2x2 b5 e2", "{actions}");
    }
    let state = "# OpenSpiel\n[Meta]\nVersion: 1\n\n[Game]\ndots_and_boxes(num_cols=3)\n[State]\n0\n16\n";
    assert_eq!(read(state), "3x2 b5 g2");
    assert_eq!(read("[0, 11]"), "the size of the board is not stated");
    assert_refused(
        sized("2x2"),
        &[
            ("0 12", "line 1, move 2: \"12\" is not a line of the 2x2 board"),
            ("0 1\n0", "line 2, move 3: \"0\" is already drawn"),
            ("0 -1", "line 1, move 2: cannot read \"-1\""),
            ("P1(h,0,0) P1(h,0,1)", "line 1, move 2: \"P1(h,0,1)\" is given to the first player"),
            ("P1(h,0,2)", "line 1, move 1: \"P1(h,0,2)\" is not a line"),
            ("dots_and_boxes(rows=2) 0", "line 1: cannot read \"rows=2\""),
        ],
    );
}

#[test]
fn open_spiel_strings() {
    assert_eq!(read("101000110000"), "2x2 drawn=b5,a4,c4,b3");
    assert_refused(
        Hints::default(),
        &[
            ("10010000011000001", "the size of the board is not stated and could be 2x3 or 3x2"),
            ("10100", "line 1: there are 5 digits, but no board up to 8x8 has that many lines"),
            ("101000112000", "line 1: cannot read \"2000\": expected only 0s and 1s"),
        ],
    );
    assert_refused(
        sized("3x3"),
        &[("101000110000", "line 1: there are 12 digits, but the 3x3 board has 24")],
    );
}
