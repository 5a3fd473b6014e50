//! `dots play` line by line, and `dots record`.

use std::fs;

use dots_engine::{Game, Position};
use tempfile::tempdir;

use crate::support::dots_at;

/// Each line of 2x2 on a row of its own, which finishes a game whichever of them the computer draws.
const WHOLE_GAME: &str = "b1\nd1\na2\nc2\ne2\nb3\nd3\na4\nc4\ne4\nb5\nd5\n";

fn play(args: &str, input: &str) -> String {
    dots_at(tempdir().unwrap().path(), &format!("play {args}"), input).exits(0).stdout
}

#[test]
fn a_game_line_by_line() {
    let typed =
        "\u{feff}size 2x2\r\nplayers 2\nname 1 Ann\nB1, a2\nmarks on\nundo\na2 c2 b3\n\nlines\nquit\nd1\n";
    insta::assert_snapshot!(play("--size 2x3", typed));
}

#[test]
fn a_bad_line_is_refused_with_its_reason_and_changes_nothing() {
    let text = play("--size 2x2 --two-players", "b1\nz9\na0\nf1\nb2\na1\nb1 d1\nwhat\nsize 3x3\n");
    for reason in [
        "z9: that is off the board",
        "a0: that is off the board",
        "f1 is off the 2x2 board",
        "b2: that is a box",
        "a1: that is a dot",
        "b1 is already drawn",
        "neither a line nor a command",
        "locked during a game",
    ] {
        assert!(text.contains(reason), "{reason} in {text}");
    }
    assert!(text.ends_with("\n2x2 b1\n"));
}

#[test]
fn a_refusal_is_said_once() {
    let text = play("--two-players --from 2x2 add=7,2,2,2 3:4", "start\nf1\nd5\nb1\nb1\nd1\n");
    for reason in ["off the 2x2 board", "The throw allows b3 a2 c2 b1."] {
        assert_eq!(text.matches(reason).count(), 1, "{reason} in {text}");
    }
    assert!(!text.contains(".: ") && text.contains("Throw the dice first."), "{text}");
}

#[test]
fn live_dice_are_unpredictable_and_a_seed_repeats_them() {
    let dealt = |flags: &str| play(&format!("--dice multiply {flags}"), "start\n");
    assert_eq!(dealt("--seed 7"), dealt("--seed 7"));
    assert_ne!(dealt(""), dealt(""));
}

#[test]
fn back_returns_to_the_game_that_new_cleared() {
    let text = play("--size 2x2 --two-players", "b1\nn\nsize 3x3\nback\nd1\n");
    assert!(text.contains("Type back") && text.ends_with("\n2x2 b1 d1\n"), "{text}");
}

#[cfg(unix)]
#[test]
fn print_writes_a_sheet_of_the_chosen_board() {
    let folder = tempdir().unwrap();
    let text =
        crate::support::shell(folder.path(), r"printf 'size 3x4\nprint 3\nprint\n' | dots play").stdout;
    assert!(text.contains("1, 2, 4 or 6 grids") && text.matches("Wrote").count() == 1, "{text}");
    let sheet = fs::read(folder.path().join("dots-sheet.pdf")).unwrap();
    assert!(String::from_utf8_lossy(&sheet).contains("Dots and Boxes, 3x4"));
}

#[test]
fn the_help_teaches_with_boards() {
    let text = play("", "help\n");
    for title in ["Safe lines.", "Chains and loops.", "Double-dealing.", "The long chain rule."] {
        assert!(text.split_once(title).unwrap().1.lines().nth(2).unwrap().contains('+'), "{title} in {text}");
    }
}

#[test]
fn the_last_games_can_be_listed_reviewed_exported_and_cleared() {
    let home = tempdir().unwrap();
    let run = |args: &str, input: &str| dots_at(home.path(), args, input);
    let played = ["--level easy", "--first computer"].map(|flags| {
        let text = run(&format!("play --size 2x2 {flags}"), &format!("start\n{WHOLE_GAME}")).exits(0).stdout;
        text.lines().last().unwrap().to_owned()
    });
    let list = run("record --games", "").exits(0).stdout;
    assert!(list.contains("  1  medium   2x2") && list.contains("  2  easy     2x2"), "{list}");
    let review = run("record --review 2", "").exits(0).stdout;
    assert!(review.contains("Computer") && review.contains("your boxes first"), "{review}");
    let in_game = run("play", "games\nreview 2\nreview 3\n").exits(0).stdout;
    assert!(
        in_game.contains(&list)
            && in_game.contains("your boxes first")
            && in_game.contains("There is no game 3")
    );
    assert!(run("record --review 0", "").exits(2).stderr.contains("2 games are kept"));

    let export = run("record --export -", "").exits(0).stdout;
    for (number, game) in [(1, &played[1]), (2, &played[0])] {
        assert_eq!(
            run(&format!("convert - --game {number} --to text"), &export).exits(0).stdout.trim(),
            game
        );
    }
    run(&format!("record --force --export '{}'", home.path().join("record.json").display()), "").exits(2);
    run("record --games --clear --yes", "").exits(0);
    let record = run("record --json", "").object();
    assert_eq!([&record["games"], &record["recent"]].map(|list| list.as_array().unwrap().len()), [0, 2]);
}

#[test]
fn a_record_of_version_1_goes_on_counting() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("record.json"), include_str!("../../../dots-app/tests/data/record-1.json"))
        .unwrap();
    dots_at(home.path(), "play --size 2x2 --level hard", WHOLE_GAME).exits(0);
    let record = dots_at(home.path(), "record --json", "").object();
    let rows = record["results"].as_array().unwrap().iter();
    let games: u64 =
        rows.flat_map(|row| ["wins", "draws", "losses"].map(|count| row[count].as_u64().unwrap())).sum();
    assert_eq!((record["version"].as_u64(), games), (Some(2), 18));
}

#[test]
fn names_and_typing_cannot_send_escape_codes() {
    let text = play("--names \x1b[31mAnn Bob\x07", "\x1b[2J1\nname 2 \u{9b}2J\nb1\n");
    assert!(text.contains("[31mAnn draws b1.") && !text.contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn a_dice_game_leaves_a_position_without_dice() {
    let text = play(
        "--size 2x2 --dice add --seed 1",
        &format!("b1\nstart\n{}", format!("throw\n{WHOLE_GAME}").repeat(150)),
    );
    assert!(
        text.contains("has not begun")
            && text.contains("The throw allows")
            && text.contains("the turn passes")
    );
    let game: Game = text.lines().last().unwrap().parse().unwrap();
    assert!(game.dice().is_none() && game.position().is_over());
}

#[test]
fn a_game_from_a_file_goes_on_and_stays_out_of_the_record() {
    let home = tempdir().unwrap();
    let problem = home.path().join("problem.txt");
    fs::write(&problem, "3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4\n").unwrap();
    let args = format!("play --level hard --from '{}'", problem.display());
    let text = dots_at(home.path(), &args, "hint\ng4\na2\nc2\ne2\ng2\nreview\n").exits(0).stdout;
    assert!(
        text.contains("Hint: try g4.") && text.contains("Game over.") && text.contains("double-deal"),
        "{text}"
    );
    assert!(text.lines().last().unwrap().parse::<Position>().unwrap().is_over());
    assert!(dots_at(home.path(), "record", "").exits(0).stdout.contains("No games yet"));
}

#[test]
fn two_people_take_up_a_game_in_the_seats_that_they_had() {
    let state = |page: &str| page.rsplit_once("Score: ").unwrap().1.to_owned();
    for players in ["--names Ann Bob", "--names Ann Bob --first 2"] {
        let left = play(&format!("--size 3x3 {players}"), "b1 a2 b3 c2\n");
        assert_eq!(state(&play(&format!("{players} --from 3x3 b1 a2 b3 c2"), "")), state(&left));
    }
}

#[test]
fn bad_flags_are_bad_input() {
    let home = tempdir().unwrap();
    for (flags, cause) in
        [("--size 1x5", "from 2 to 8"), ("--size 9x9", "from 2 to 8"), ("--from 2x2 b2", "box")]
    {
        assert!(dots_at(home.path(), &format!("play {flags}"), "").exits(2).stderr.contains(cause));
    }
}

#[test]
fn the_record_is_kept_locally_and_cleared_only_after_asking() {
    let home = tempdir().unwrap();
    let run = |args: &str, input: &str| dots_at(home.path(), args, input);
    let record = || run("record --json", "").object();
    run("play --size 2x2 --level easy", &[WHOLE_GAME, WHOLE_GAME].join("new\n")).exits(0);
    assert!(run("record", "").exits(0).stdout.contains("easy     2x2"));
    assert!(run("record --clear", "n\n").exits(0).stderr.contains("Clear the record of 2 games?"));
    run("record --clear", "").exits(1);
    assert_eq!((record()["version"].as_u64(), record()["recent"].as_array().unwrap().len()), (Some(2), 2));
    run("record --clear", "Y\r\n").exits(0);
    assert!(run("record", "").exits(0).stdout.contains("No games yet"));
}

#[test]
fn a_damaged_or_later_record_is_reported_and_never_overwritten() {
    let extra = r#"{"version": 1, "results": [], "recent": [], "notes": "mine"}"#;
    let cases = [
        ("{\"version\": 1, \"res", "damaged"),
        ("", "damaged"),
        (extra, "damaged"),
        ("{\"version\": 3}", "later"),
    ];
    for (contents, cause) in cases {
        let home = tempdir().unwrap();
        let file = home.path().join("record.json");
        fs::write(&file, contents).unwrap();
        let text = dots_at(home.path(), "play --size 2x2", WHOLE_GAME).exits(0).stdout;
        assert!(text.contains("not in the record") && text.contains(cause));
        for args in ["record", "record --clear --yes"] {
            let error = dots_at(home.path(), args, "").exits(1).stderr;
            assert!(error.contains(cause) && error.contains("record.json"));
        }
        assert_eq!(fs::read_to_string(file).unwrap(), contents);
    }
}

#[test]
fn an_unwritable_folder_does_not_stop_play() {
    // Not even root can make a folder inside a file.
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = dots_at(&file.path().join("dots"), "play --size 2x2", &[WHOLE_GAME, WHOLE_GAME].join("new\n"))
        .exits(0)
        .stdout;
    assert_eq!(text.matches("not in the record: cannot write").count(), 2);
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_game_so_far() {
    let mut running = crate::support::Running::start("play --two-players");
    running.send("f5");
    while running.receive() != "Player 1 draws f5." {}
    assert!(running.interrupt().exits(130).stdout.ends_with("5x5 f5\n"));
}
