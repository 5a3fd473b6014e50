//! Boards of `+`, `-` and `|`.

use dots_engine::notation::{Diagram, Format, Hints};

use super::{assert_refused, game, numbered, read, read_with, sized};

fn printed(text: &str) -> String {
    Diagram::new(game(text).position()).to_string()
}

#[test]
fn any_width_of_box_will_do() {
    let boards = [
        "0 1000 1000\n+-+ +\n|B|\n+-+ +\n\n+ +-+",
        "+--+  +\n|b |\n+--+  +\n+  +--+\n",
        "    +---+   +\n    | B |\n    +---+   +\n\n    +   + - +",
        "> +—+ +    my problem\n> |B|      from the book\n> +—+ +\n>\n> + +—+",
        "+-+ +\n|B|\n+-+\n\n+ +-+",
    ];
    for board in boards {
        assert_eq!(read(board), "2x2 drawn=b5,a4,c4,b3,d1 second=b4", "{board}");
    }
}

#[test]
fn wilsons_settings() {
    let position = "2x1 drawn=b3,a2,c2,b1 first=b2 turn=2";
    let text = "0 1000 1 B\n+-+ +\n|A|  \n+-+ +\n";
    assert_eq!(Format::Wilson.write(&game(position)).unwrap(), text);
    assert_eq!(read(text), position);
    assert_eq!(read("0 7000 25 A\n+-+\n\n+ +"), "1x1 drawn=b3");
    assert_eq!(read("0\n+-+\n\n+ +"), "1x1 drawn=b3 turn=2");
    assert_eq!(
        read("0.5 10\n+ +\n+ +"),
        "line 1: a penalty of 0.5 makes this another game; only 0 is Dots and Boxes"
    );
}

#[test]
fn the_mover_is_stated_or_counted_and_never_guessed() {
    let pair = "+-+-+ +\n|A|A|\n+-+-+ +\n";
    assert!(read(pair).starts_with("line 1: either player could be to move"));
    for phrase in ["B to move", "b to play", "Second player to move.", "Player 2 is to move", "To move: B"] {
        assert!(read(&format!("{pair}{phrase}")).ends_with("first=b2,d2 turn=2"), "{phrase}");
        assert!(read(&format!("{phrase}\n{pair}")).ends_with("first=b2,d2 turn=2"), "{phrase}");
    }
    assert_eq!(read(&format!("A to move\n{pair}B to move")), "line 2: both players are said to be to move");
}

#[test]
fn a_caption_says_only_what_the_lines_cannot() {
    let caption = |text| printed(text).lines().last().unwrap().to_owned();
    assert_eq!(caption("2x1 b1 b3 a2 c2"), "   a b c d e");
    assert_eq!(caption("2x1+frame+alternate"), "   a b c d e   +frame+alternate");
    assert_eq!(caption("2x1 turn=2"), "   a b c d e   B to move");
}

#[test]
fn a_game_written_beside_its_board_gives_the_moves() {
    let board = printed("2x2 d5 a2");
    assert_eq!(read(&format!("Position: 2x2 a2 d5\n{board}")), "2x2 a2 d5");
    assert_eq!(read(&format!("Compare 2x2 a2 b5\n{board}")), "2x2 drawn=d5,a2");
}

#[test]
fn several_boards() {
    let session = ["5x5", "2x2", "2x2 b1 d1", "2x2 b1"].map(printed).join("\nYour turn.\n");
    assert_eq!(read(&session), "2x2 drawn=b1 turn=2\nthere are 4 boards; the last one is read");
    assert_eq!(read_with(&session, numbered(3)), "2x2 drawn=b1,d1");
    assert_eq!(read(&["2x2 b1", "2x2 d1"].map(printed).concat()), "there are 2 games");
    let problems = "First problem\n+-+\n+ +\nA to move\nSecond problem\n+-+\n+-+\nB to move";
    assert_eq!(read(problems), "there are 2 games");
    assert_eq!(read_with(problems, numbered(2)), "1x1 drawn=b3,b1 turn=2");
}

#[test]
fn two_boards_are_two_games_whatever_stands_between_them() {
    let (one, other) = ("+-+-+\n|\n+ + +\n    |\n+ +-+\n", "+ +-+\n|\n+ + +\n\n+-+ +\n");
    for between in
        ["\n\n", "# Problem 2\n", "```\n```\n", "2.\n", "B\n", "-----\n", "\n* * *\n\n", "0 1000 1\n"]
    {
        let text = format!("{one}{between}{other}");
        assert_eq!(read(&text), "there are 2 games", "{text}");
        assert_eq!(read_with(&text, numbered(2)), read(other), "{text}");
    }
    for other in [other.replace('+', "."), "\n+ +\n|\n+ +".into()] {
        assert_eq!(read_with(&format!("{one}{other}"), numbered(2)), read(&other));
    }
    let stacked = format!("{one}\n{other}");
    assert_eq!(
        read(&stacked),
        "line 1: this can be one 2x5 board, or 2x2 boards with a blank line between them"
    );
    assert_eq!(read_with(&stacked, sized("2x2")), "there are 2 games");
    assert!(read_with(&stacked, sized("2x5")).starts_with("2x5 drawn="));
    let empty = ["+ + + + +"; 5].join("\n\n");
    assert_eq!(read(&format!("{empty}\n\n{empty}")), "there are 2 games");
}

#[test]
fn a_note_between_boards_goes_with_its_own() {
    let board = "+ +\n+ +\n";
    let texts = [
        format!("A to move\n{board}B to move\n{board}"),
        format!("{board}A to move\n{board}B to move"),
        format!("{board}\nB to move\n{board}"),
    ];
    for text in texts {
        assert_eq!([1, 2].map(|game| read_with(&text, numbered(game))), ["1x1", "1x1 turn=2"], "{text}");
    }
    let unclear = format!("{board}B to move\n{board}");
    assert_refused(numbered(1), &[(&unclear, "line 3: cannot read \"B to move\": expected a blank line")]);
}

#[test]
fn comments_change_nothing() {
    for comment in ["# not +alternate", "# B to move", "# 1x1 b1 b3"] {
        let text = format!("{comment}\n+-+  {comment}\n\n+-+\n{comment}");
        assert_eq!(read(&text), "1x1 drawn=b3,b1", "{text}");
    }
    assert_eq!(read("+ +\n+ +\n+alternate"), "1x1+alternate");
}

#[test]
fn dots_may_be_drawn_in_many_ways() {
    let board = "+--+  +  my own problem.\n|B |\n+--+  +\n\n+  +--+\n";
    for dot in [".", "*", "o", "O", "•", "·", "●"] {
        assert_eq!(read(&board.replace('+', dot)), read(board), "{dot}");
    }
    assert_eq!(read("* * *\nFinal\n* * *\n2x2 b1"), "2x2 b1");
    let open_spiel = "┌───┬╴ ╶┐\n│ 2 │    \n├───┼╴ ╶┤\n         \n└╴ ╶┴───┘\n";
    assert_eq!(read(open_spiel), read(board));
    assert_eq!(read(&open_spiel.repeat(2)), "there are 2 games");
}

#[test]
fn our_screen_is_read_with_or_without_its_panel() {
    let screen = "
                            ●━━━●  Dots and Boxes  ●━━━●
                             ▶  山  山田さくら      0
   5 ●─ ─ ─ ─●━ ━ ━ ━●         ░É░░ Émile           1
     █       ╎       ╏       ━━━━━─────┼─────━━━━━
   4 █       ╎       ╏         ●   ●
     █       ╎       ╏
   3 ●━━━━━━━●■■■■■■■●         ●   ●
     ┃░░░░░░░┃               2x2 for two players, no
   2 ┃░░ É ░░┃               extra turn
     ┃░░░░░░░┃
   1 ●━━━━━━━●       ●
     a   b   c   d   e";
    assert_eq!(read(screen), "2x2+alternate drawn=a4,b3,d3,a2,c2,b1 second=b2");
    // By the count of the lines, the player who is listed first is now the second.
    assert_eq!(read(&screen.replace("extra turn", "dice")), "2x2 drawn=a4,b3,d3,a2,c2,b1 first=b2 turn=2");

    let board: String =
        screen.lines().map(|row| row.chars().take(22).chain(['\n']).collect::<String>()).collect();
    assert!(read(&board).starts_with("line 4: the boxes marked \"É\" may be the mover's or not"));
    assert_eq!(read(&format!("{board}É to move")), "2x2 drawn=a4,b3,d3,a2,c2,b1 second=b2 turn=2");
    assert_eq!(read(&board.replace('É', "1")), "2x2 drawn=a4,b3,d3,a2,c2,b1 first=b2 turn=2");
    assert!(read(&board[..board.find("   1").unwrap()]).contains("expected every row of the board"));
}

#[test]
fn a_faulty_board_is_refused_with_its_place() {
    let dice = Diagram::new(game("1x1").position()).with_labels([("b2".parse().unwrap(), "12".into())]);
    assert_refused(
        Hints::default(),
        &[
            ("+-+ +\n |\n+ + +", "line 2: cannot read \"|\": expected each | in line with a dot"),
            ("+-+\n|   |\n+ +", "line 2: cannot read \"|   |\": expected each | in line"),
            ("+-+ +\n  l\n+ + +", "line 2: cannot read \"l\": expected | for a line"),
            ("+-+ +\n\t|\n+ + +", "line 2: cannot read \"|\": expected spaces"),
            ("+-+ +\n+  +  +", "line 2: cannot read \"+  +  +\": expected dots in line"),
            ("+=+\n+ +", "line 1: cannot read \"+=+\": expected dashes or spaces"),
            ("+-+-\n+ +", "line 1: cannot read \"+-+-\": expected a + at the end"),
            ("+ +\n|\n\n|\n+ +", "line 4: cannot read \"|\": expected a row of dots"),
            ("+ +\n+ +\n| |", "line 3: cannot read \"| |\": expected a row of dots below"),
            ("+ +\n+ +\n+", "line 3: cannot read \"+\": expected a row of dots below"),
            ("| |\n+ +\n+ +", "line 1: cannot read \"| |\": expected a row of dots above"),
            ("5  +   +\n4\n3  +   +", "line 3: cannot read \"3  +   +\": expected a row of dots below"),
            ("+-+\n|A\n+-+", "line 1: box b2 has an owner but is not closed"),
            ("+-+\n|#|\n+-+", "line 2: cannot read \"|\": expected no # within a board"),
            (". . .\n. .=.", "line 2: cannot read \". .=.\": expected dashes or spaces"),
            ("+ +\n+ +\nb1 b3", "line 3: cannot read \"b1 b3\": expected the game that the board shows"),
            (
                "Not +alternate\n+ +\n+ +",
                "line 1: cannot read \"Not +alternate\": expected +alternate on a line",
            ),
            ("+-+-+", "line 1: found no second row of dots"),
            (&"+ +\n".repeat(10), "line 1: columns and rows must each be from 1 to 8"),
            (&dice.to_string(), "line 1: this is the board of a dice game"),
        ],
    );
}
