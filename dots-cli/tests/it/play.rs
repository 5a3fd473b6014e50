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
fn names_and_typing_cannot_send_escape_codes() {
    let text = play("--names \x1b[31mAnn Bob\x07", "\x1b[2J1\nname 2 \u{9b}2J\nb1\n");
    assert!(text.contains("[31mAnn draws b1.") && !text.contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn a_dice_game_leaves_a_position_without_dice() {
    let text = play("--size 2x2 --dice add --seed 1", &format!("b1\nstart\n{}", WHOLE_GAME.repeat(12)));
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
    assert_eq!((record()["version"].as_u64(), record()["recent"].as_array().unwrap().len()), (Some(1), 2));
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
        ("{\"version\": 2}", "later"),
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
