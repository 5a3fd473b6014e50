//! The file of a match: what it holds, the ways it may be saved, and its earlier version.

use serde_json::{Value, json};

use crate::arena::MatchFolder;
use crate::support::dots_fed;

/// Written by the first release with this command and `--pairs 1`.
const VERSION_1: &str = include_str!("fixtures/match-v1.jsonl");
const MATCH: &str = "match medium easy random --size 2x2";

#[test]
fn a_file_of_version_1_opens_whole() {
    let arena = MatchFolder::new();
    arena.write("old", VERSION_1);
    let summary = arena.json("report @/old");
    assert_eq!([0, 1, 2].map(|row| summary["players"][row]["wins"].clone()), [4, 2, 0]);
    for (line, number) in VERSION_1.lines().zip(1..) {
        let text = arena.dots(&format!("convert @/old --game {number}")).exits(0).stdout;
        assert_eq!(text.trim(), line.parse::<Value>().unwrap()["game"]);
    }
}

#[test]
fn a_file_of_version_1_is_resumed_where_it_stopped() {
    let arena = MatchFolder::new();
    let unbroken = arena.json(&format!("{MATCH} --pairs 3"));
    for kept in [3, 6] {
        let old: String = VERSION_1.split_inclusive('\n').take(kept).collect();
        arena.write("games", &old);
        let resume = format!("{MATCH} --pairs 3 --output @/games --resume");
        arena.dots(&format!("{resume} --seed 2")).exits(2).says("the seed was 1, not 2");
        assert_eq!(arena.dots(&format!("{resume} --json")).exits(0).says("version 1").object(), unbroken);
        assert!(arena.read("games").starts_with(&old));
        assert_eq!(arena.json("report @/games"), unbroken);
        assert_eq!(arena.dots(&resume).exits(0).stderr, "");
    }
}

#[test]
fn the_settings_stand_once_so_a_game_does_not_grow_with_the_players() {
    let arena = MatchFolder::new();
    let longest_game = |count: usize| {
        let players = "easy ".repeat(count);
        arena.json(&format!("match {players} --gauntlet --size 2x2 --pairs 1 --output @/games --force"));
        assert_eq!(arena.read("games").matches(r#""settings":{"#).count(), 1);
        arena.read("games").lines().skip(1).map(str::len).max().unwrap()
    };
    assert!(longest_game(200) < longest_game(2) + 50);
}

#[test]
#[cfg(unix)]
fn each_move_has_its_time_nodes_and_score() {
    use crate::arena::{PATIENT, mock};

    let (arena, engine) = (MatchFolder::new(), mock("go", "sleep 0.03; echo info nodes 77 score cp -250"));
    let flags = format!("--size 2x2 --alternate --opening-lines 2 --pairs 1 -o @/games {PATIENT}");
    arena.json(&format!("match {engine} hard {flags}"));
    let saved: Value = arena.read("games").lines().nth(1).unwrap().parse().unwrap();
    let column = |key: &str| saved["moves"][key].as_array().unwrap().clone();
    assert_eq!(["time_ms", "nodes", "score"].map(|key| column(key).len()), [10; 3]);
    assert_eq!([&column("nodes")[8], &column("score")[8]], [77, -250]);
    assert!(column("time_ms").iter().step_by(2).any(|time| time.as_u64() > Some(0)));
    assert!(column("nodes")[9].is_u64());
}

#[test]
fn a_file_reads_and_resumes_the_same_however_it_was_saved() {
    let arena = MatchFolder::new();
    let short = arena.json(&format!("{MATCH} --pairs 1 --output @/games"));
    let (long, text) = (arena.json(&format!("{MATCH} --pairs 2")), arena.read("games"));
    for content in [
        text.replace('\n', "\r"),
        format!("\u{feff}{}", text.replace('\n', "\r\n\r\n")),
        format!("Spring term\n```json\n{}```\n", text.replace('\n', "  # checked\n")),
        text.trim_end().into(),
        text.clone() + &"\0".repeat(5000),
        text.clone() + "{\"version\":2,\"ma\0\0\0",
    ] {
        arena.write("saved", &content);
        assert_eq!(arena.json("report @/saved"), short, "{content:?}");
        assert_eq!(arena.json(&format!("{MATCH} --pairs 2 --output @/saved --resume")), long, "{content:?}");
        assert_eq!(arena.json("report @/saved"), long, "{content:?}");
    }

    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    arena.write("saved", &utf16);
    arena.dots(&format!("{MATCH} --pairs 2 --output @/saved --resume")).exits(2).says("save it as UTF-8");
    assert_eq!(std::fs::read(arena.path("saved")).unwrap(), utf16);
    assert_eq!(arena.json("report @/saved"), short);
}

#[test]
fn a_player_is_added_withdrawn_and_brought_back_on_resuming() {
    let arena = MatchFolder::new();
    let resume = |players: &str, pairs: u64| {
        let run =
            arena.dots(&format!("match {players} --size 3x3 --pairs {pairs} -o @/games --resume --json"));
        assert_eq!(run.object(), arena.json("report @/games"));
        run.exits(0)
    };
    resume("medium easy", 2);
    let first_games = arena.games("games");
    let everyone = resume("random easy medium", 3).says("random is added").object();
    assert_eq!(everyone["games"], 18);
    assert!(arena.games("games").starts_with(&first_games));

    let fewer = resume("medium random", 3).says("easy is withdrawn").object();
    assert_eq!([&fewer["games"], &fewer["withdrawn"]], [&json!(6), &json!(["easy"])]);
    assert_eq!(resume("medium easy random", 3).says("easy is back").object(), everyone);
    assert_eq!(arena.games("games").len(), 18);
}

#[test]
fn a_refusal_to_resume_says_in_a_sentence_what_differs() {
    let arena = MatchFolder::new();
    arena.json("match medium easy --pairs 1 --output @/games");
    for (args, sentence) in [
        ("medium easy --size 4x4 --dice add", "the board was 5x5, not 4x4; the dice were none, not add."),
        ("medium easy --opening-lines 2", "the openings were 4 random lines, not 2 random lines."),
        ("medium easy --gauntlet", "the match was a round robin, not a gauntlet of medium."),
        ("medium random name=easy", "easy was easy, but is now random."),
        ("medium easy threads=2", "easy played with threads=1, but now has threads=2."),
        ("hard random", "the players were medium, easy, and no two of them are left."),
    ] {
        arena.dots(&format!("match {args} --pairs 1 --output @/games --resume")).exits(2).says(sentence);
    }
}

#[test]
fn a_book_past_the_limit_is_refused() {
    dots_fed("match easy easy --openings -", "2x2\n".repeat(1_000_001)).exits(2).says("1000000 openings");
}

#[test]
fn resuming_erases_no_file_that_only_looks_half_written() {
    let arena = MatchFolder::new();
    for notes in ["{\"my\": \"notes", "{\"version\": \"1.", "my notes\0\0", "\0m\0y"] {
        arena.write("notes", notes);
        arena.dots(&format!("{MATCH} --pairs 1 --output @/notes --resume")).exits(2);
        assert_eq!(arena.read("notes"), notes);
    }
}
