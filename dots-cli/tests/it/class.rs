//! A class of bots, some broken: `dots check`, lists of players, `--keep-going` and logs.

#![cfg(unix)]

use serde_json::json;

use crate::arena::{MatchFolder, PATIENT, mock, program};

const MOCK: &str = include_str!("mocks/ugi.sh");
const STARTER_BOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/starter_bot.py");

/// Thirty students under `class/`. The seventh handed in nothing, and the last a bot that exits.
fn class() -> MatchFolder {
    let (arena, mut list) = (MatchFolder::new(), String::new());
    for number in 1..=30 {
        list += &format!("ugi:sh bot.sh . dir=student-{number} memory=1MiB\n");
        std::fs::create_dir_all(arena.path(&format!("class/student-{number}"))).unwrap();
        if number != 7 {
            let script = if number == 30 { "echo no such module >&2; exit 1" } else { MOCK };
            arena.write(&format!("class/student-{number}/bot.sh"), script);
        }
    }
    arena.write("class/list", list);
    arena
}

#[test]
fn every_broken_entrant_is_listed_before_any_game() {
    let arena = class();
    let run =
        arena.dots(&format!("match --players @/class/list codingame:false --size 2x2 -o @/games {PATIENT}"));
    let run = run.exits(2).says("3 players cannot play").says("  false: ").says("  student-7: ");
    run.says("  student-30: ").says("no such module").says("--keep-going");
    assert!(!arena.path("games").exists());
    assert!(!arena.read("class/student-1/log").contains("uginewgame"));
}

#[test]
fn with_keep_going_the_broken_forfeit_and_the_table_fits_100_columns() {
    let arena = class();
    let flags =
        format!("--size 2x2 --pairs 1 --opening-lines 8 --concurrency 1 --keep-going -o @/games {PATIENT}");
    let run = arena.dots(&format!("match --players @/class/list {flags}")).exits(0).says("will forfeit");
    assert!(run.stdout.lines().all(|line| line.chars().count() <= 100), "{}", run.stdout);
    assert!(run.stdout.starts_with("870 games") && run.stdout.contains("Points out of 10"), "{}", run.stdout);
    for (row, number) in arena.json("report @/games")["players"].as_array().unwrap().iter().zip(1..) {
        assert_eq!(row["name"], format!("student-{number}"));
        if [7, 30].contains(&number) {
            assert_eq!(
                json!([row["forfeits"], row["losses"], row["rank"]]),
                json!([{"absence": 58}, 58, 29])
            );
        } else {
            assert_eq!(row["forfeits"], json!({}));
        }
    }
}

#[test]
fn a_bot_that_cannot_be_restarted_ends_the_match_or_with_keep_going_forfeits() {
    let play = |flag: &str| {
        let arena = MatchFolder::new();
        arena.write("bot.sh", format!("[ -e $1/pids ] && {{ echo >> $1/tries; exit; }}\n{MOCK}"));
        let bot = program("ugi", &["sh", "@/bot.sh", "@", "go", "exit"]);
        let run = arena
            .dots(&format!("match {bot} easy --size 2x2 --pairs 5 --concurrency 1 --json {PATIENT} {flag}"));
        (run, arena.read("tries").len())
    };
    play("").0.exits(1).says("with --keep-going it would forfeit");
    let (run, tries) = play("--keep-going");
    assert_eq!(
        (&run.exits(0).object()["players"][0]["forfeits"], tries),
        (&json!({"crash": 1, "absence": 9}), 3)
    );
}

#[test]
fn a_list_of_players_reads_the_same_however_it_was_saved() {
    let arena = MatchFolder::new();
    let expected = arena.json("match medium 'name=Ann Lee' easy nodes=5 --size 2x2");
    let text = "Our spring class\n\nMedium Name='Ann Lee'  # late\n  easy\tnodes=5";
    for end in ["\n", "\r\n", "\r"] {
        arena.write("list", format!("\u{feff}{}", text.replace('\n', end)));
        assert_eq!(arena.json("match --players @/list --size 2x2"), expected);
    }
    for (text, message) in
        [("medum\neasy\nhard", "list, line 1: "), ("easy\nhard name='x", "line 2: a quote")]
    {
        arena.write("list", text);
        arena.dots("match --players @/list").exits(2).says(message);
    }
}

#[test]
fn the_log_keeps_the_traffic_and_all_of_standard_error_within_its_limit() {
    let arena = MatchFolder::new();
    let engine = mock("uginewgame", r"seq 500 >&2; printf 'odd \033[2J' >&2; echo >&2");
    let play = format!("match {engine} name=../up easy --size 2x2 --pairs 1 {PATIENT}");
    arena.json(&format!("{play} --log @/logs"));
    let (traffic, errors) = (arena.read("logs/___up.log"), arena.read("logs/___up.err"));
    let sent: Vec<_> = traffic.lines().filter_map(|line| Some(line.split_once(" > ")?.1)).collect();
    assert_eq!(sent, arena.read("log").lines().collect::<Vec<_>>());
    assert!(traffic.contains(" start < ugiok\n") && traffic.contains(" game 2 < bestmove "));
    assert_eq!(errors.lines().count(), 1002);
    assert!(errors.ends_with(" ! odd \\u{1b}[2J\n"), "{errors}");

    arena.dots(&format!("{play} --log @/small --log-limit 5KB")).exits(0).says("has reached --log-limit");
    assert!((4900..=5000).contains(&arena.read("small/___up.err").len()));
}

#[test]
fn check_passes_a_sound_bot_and_names_what_is_wrong_with_another() {
    let check = |bot: String| MatchFolder::new().dots(&format!("check {bot} name=mine --size 2x2 {PATIENT}"));
    assert!(check(mock("never", "")).exits(0).stdout.starts_with("mine passes"));
    let faulty = check(mock("go", "echo bestmove z9")).exits(1).stdout;
    assert!(faulty.contains("forfeited 2 by illegal") && faulty.contains("mine fails"), "{faulty}");
    check(mock("ugi", "echo no such module >&2; exit 1")).exits(2).says("no such module");
}

#[test]
fn a_long_match_that_is_piped_tells_its_progress() {
    let engine = mock("go", "sleep 0.05");
    let arena = MatchFolder::new();
    let mut running =
        arena.start(&format!("match {engine} easy --size 2x2 --pairs 9999 --concurrency 1 {PATIENT}"));
    let line = running.receive_note();
    running.interrupt().exits(130);
    assert!(line.starts_with("progress: ") && line.contains(" of 19998 games after "), "{line}");
}

#[test]
#[ignore = "needs python3"]
fn the_starter_bot_beats_random_play_on_every_kind_of_board_without_a_fault() {
    let arena = MatchFolder::new();
    arena.write("book", "3x3 drawn=b1,a2,c2,b3 first=b2 turn=2 f7\n");
    // These flags hide every installed package.
    let bot = program("ugi", &["python3", "-I", "-S", STARTER_BOT]);
    for board in ["--size 5x5", "--size 8x3+frame", "--size 4x4+alternate", "--openings @/book"] {
        let play = format!("match {bot} random {board} --pairs 10 {PATIENT}");
        let summary = arena.json(&play);
        let own = &summary["players"][0];
        assert!(own["forfeits"] == json!({}) && own["score"].as_f64() > Some(0.7), "{board}: {own}");
        assert_eq!(arena.json(&play), summary);
    }
}

#[test]
fn a_hash_within_a_word_or_quotes_begins_no_comment() {
    let arena = MatchFolder::new();
    arena.write("list", "# Ann's list\nmedium name='C# bot' # it's new\neasy name=team#2 nodes=5\n");
    let expected = arena.json("match medium 'name=C# bot' easy name=team#2 nodes=5 --size 2x2");
    assert_eq!(arena.json("match --players @/list --size 2x2"), expected);
}

#[test]
fn a_row_that_could_be_a_command_is_no_title() {
    let arena = MatchFolder::new();
    let under = |row| {
        arena.write("list", format!("{row}\nmedium\neasy\n"));
        arena.dots("match --players @/list --size 2x2 --pairs 1")
    };
    for row in ["node bot.js", "java -jar Bot.jar", "mybot --fast", "sh mybot", "bin/bot fast"] {
        under(row).exits(2).says("line 1").says("ugi:").says("# before");
    }
    for row in ["Class of 2027", "Ann's class - spring term.  # see notes.txt"] {
        under(row).exits(0).says("taken as a title");
    }
}
