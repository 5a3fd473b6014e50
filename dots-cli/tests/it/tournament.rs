//! `dots match` and `dots report` with the built-in levels.

use dots_engine::Game;
use serde_json::{Value, json};

use crate::arena::MatchFolder;
use crate::support::dots;

const MATCH: &str = "match medium easy --size 3x3 --pairs 5";

fn game(saved: &Value) -> Game {
    saved["game"].as_str().unwrap().parse().unwrap()
}

#[test]
fn the_totals_equal_a_recount_of_the_file() {
    let arena = MatchFolder::new();
    let summary = arena.json("match easy random --size 2x2 --pairs 300 --opening-lines 0 --output @/games");
    let games: Vec<_> = arena.games("games").iter().map(game).collect();
    let seats = dots_engine::Player::BOTH.into_iter().cycle();
    let leads: Vec<_> = games.iter().zip(seats).map(|(game, seat)| game.position().lead(seat)).collect();
    let results = |leads: Vec<i32>| {
        let count = |sign| leads.iter().filter(|lead| lead.signum() == sign).count();
        json!({"wins": count(1), "draws": count(0), "losses": count(-1)})
    };
    let (easy, random) = (&summary["players"][0], &summary["players"][1]);
    assert_eq!(summary["games"], 600);
    for (key, opposite) in [("wins", "losses"), ("draws", "draws"), ("losses", "wins")] {
        assert_eq!([&easy[key], &random[opposite]], [&results(leads.clone())[key]; 2]);
    }
    assert_eq!(easy["as_first"], results(leads.iter().copied().step_by(2).collect()));
    assert_eq!(easy["as_second"], results(leads.iter().copied().skip(1).step_by(2).collect()));
    let mut pentanomial = [0; 5];
    leads.chunks(2).for_each(|pair| pentanomial[(2 + pair[0].signum() + pair[1].signum()) as usize] += 1);
    assert_eq!(easy["pentanomial"], json!(pentanomial));
    assert_eq!(easy["margin"], f64::from(leads.iter().sum::<i32>()) / 600.0);
    assert_eq!(arena.json("report @/games"), summary);
}

#[test]
fn duplicates_are_counted() {
    let summary = dots("match random random --size 1x1 --pairs 500 --json").exits(0).object();
    // A box's four sides can be drawn in 24 orders, and the second player always closes it.
    assert_eq!(summary["duplicates"], json!({"games": 976, "among": 1000, "share": 0.976}));
    assert_eq!(summary["players"][1]["name"], "random-2");
    assert_eq!(summary["players"][0]["elo"], 0.0);
    assert_eq!(summary["players"][0]["elo_error"], Value::Null);
}

#[test]
fn the_text_calls_undefined_figures_so() {
    let run = dots("match random name=one random name=二 --size 1x1 --pairs 200 --opening-lines 0");
    insta::assert_snapshot!(run.exits(0).stdout);
}

#[test]
fn a_seed_gives_the_same_games_at_any_concurrency() {
    let arena = MatchFolder::new();
    for variant in ["--size 4x3", "--size 3x3+frame --alternate", "--size 2x3 --dice add"] {
        let games = |flags: &str| {
            arena.json(&format!(
                "match hard medium easy --pairs 4 --nodes 3000 {variant} {flags} --output @/games --force"
            ));
            arena.games("games")
        };
        let alone = games("--seed 5 --concurrency 1");
        assert_eq!(alone, games("--seed 5 --concurrency 5 --oversubscribe"));
        assert_ne!(game(&alone[0]), game(&games("--seed 6")[0]));
    }
}

#[test]
fn a_pair_swaps_seats_and_shares_the_opening_and_the_dice() {
    let arena = MatchFolder::new();
    arena.json("match medium easy --size 4x4 --dice multiply --pairs 10 --output @/games");
    let saved = arena.games("games");
    assert_ne!(game(&saved[0]).dice(), game(&saved[2]).dice());
    for pair in saved.chunks(2) {
        assert_eq!(
            [&pair[0]["players"], &pair[1]["players"]],
            [&json!(["medium", "easy"]), &json!(["easy", "medium"])]
        );
        let (one, other) = (game(&pair[0]), game(&pair[1]));
        assert_eq!(one.dice().unwrap(), other.dice().unwrap());
        assert!(
            one.lines()
                .zip(other.lines())
                .take(pair[0]["opening_lines"].as_u64().unwrap() as usize)
                .all(|(a, b)| a == b)
        );
        assert!(one.history().iter().zip(other.history()).all(|(a, b)| a.throw == b.throw));
    }
}

#[test]
fn round_robin_and_gauntlet_pair_the_right_players() {
    for (flag, games, opponents) in [("", 36, [3, 3, 3, 3]), ("--gauntlet", 18, [3, 1, 1, 1])] {
        let summary = dots(&format!("match medium easy random easy --size 2x2 --pairs 3 --json {flag}"))
            .exits(0)
            .object();
        assert_eq!(summary["games"], games);
        let rows = summary["players"].as_array().unwrap().iter();
        assert_eq!(rows.map(|row| row["against"].as_array().unwrap().len()).collect::<Vec<_>>(), opponents);
    }
}

#[test]
fn the_sprt_stops_at_the_same_game_at_any_concurrency() {
    let arena = MatchFolder::new();
    for (players, verdict) in [("medium easy", "H1"), ("easy medium", "H0")] {
        let test = format!("match {players} --size 3x3 --sprt 0,20 --output @/games");
        let summary = arena.json(&format!("{test} --force --concurrency 1"));
        assert_eq!(summary["sprt"]["verdict"], verdict);
        assert_eq!(arena.json(&format!("{test} --force --concurrency 4 --oversubscribe")), summary);
        assert_eq!(arena.json(&format!("{test} --resume")), summary);
        assert_eq!(arena.json("report @/games"), summary);
    }
}

#[test]
fn openings_come_from_a_file_in_turn() {
    let arena = MatchFolder::new();
    arena.write("book", "\u{feff}# Two openings\r\n3X3 B1 c2\r\n\r\nstartpos\r\n");
    arena.json("match medium easy --pairs 3 --openings @/book --output @/games");
    let games = arena.games("games");
    assert_eq!(
        games.iter().map(|game| game["opening_lines"].clone()).collect::<Vec<_>>(),
        [2, 2, 0, 0, 2, 2]
    );
    assert!(games[5]["game"].as_str().unwrap().starts_with("3x3 b1 c2 "));
    arena.write("book", "3x3 b1");
    assert_eq!(arena.json(&format!("{MATCH} --openings @/book --shuffle"))["games"], 10);
}

#[test]
fn a_bad_openings_file_fails_before_any_game() {
    let arena = MatchFolder::new();
    for (content, message) in [
        (&b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x33\xae"[..], "book, line 1: the file is compressed"),
        (b"", "book, line 1: the file holds no opening"),
        (b"3x3 b1\n\n3x3 b1 b1\n", "book, line 3: "),
        (b"2x2 b1\n", "book, line 1: "),
    ] {
        arena.write("book", content);
        let run = arena.dots(&format!("{MATCH} --openings @/book --output @/games")).exits(2).says(message);
        assert!(run.stdout.is_empty() && !arena.path("games").exists());
    }
}

#[test]
fn bad_usage_is_refused_with_its_cause() {
    for (args, message) in [
        ("hard", "from 2 to 256 players"),
        ("hard genius", "not a level"),
        ("hard ./bot", "A program is given as 'ugi:COMMAND'"),
        ("hard uci:x", "ugi:COMMAND"),
        ("hard ugi:", "empty"),
        ("name=x hard easy", "after its player"),
        ("hard easy speed=9", "the settings are"),
        ("hard easy option.Hash=1", "only ugi:"),
        ("hard ugi:x 'option.A=1\nquit'", "control character"),
        ("hard easy --pairs 0", "number of pairs"),
        ("hard easy --movetime 0", "at least 1ms"),
        ("hard easy --movetime 5 --nodes 5", "cannot be used with"),
        ("hard easy --shard 3/2", "K from 1 to N"),
        ("hard easy --shard 1/2 --sprt 0,5", "dots report"),
        ("hard easy medium --sprt 0,5", "exactly two"),
        ("hard easy --size 1x1+frame", "no line to draw"),
        ("hard ugi:x --dice add", "UGI has no dice"),
        ("hard codingame:x --dice add", "has no dice"),
        ("hard codingame:x --size 3x2", "only square"),
        ("hard codingame:x --alternate", "extra turn"),
        ("hard codingame:x --clock 1+0", "neither clocks"),
    ] {
        assert!(dots(&format!("match {args}")).exits(2).says(message).stdout.is_empty());
    }
}

#[test]
fn concurrency_is_held_to_the_cores_and_the_memory() {
    dots(&format!("{MATCH} --concurrency 60000")).exits(0).says("is all that fits");
    dots("match easy memory=900TiB easy --concurrency 2").exits(0).says("concurrency 1 is all");
    dots("match easy threads=9999 easy --concurrency 2").exits(0).says("concurrency 1 is all");
}

#[test]
fn threads_that_a_node_limit_leaves_idle_are_pointed_out() {
    let run = |limit| dots(&format!("match hard threads=2 {limit} easy --size 2x2 --pairs 1")).exits(0);
    run("nodes=100").says("hard uses one thread");
    assert_eq!(run("movetime=1min").stderr, "");
}

#[test]
fn a_file_cut_off_anywhere_resumes_to_the_same_games() {
    let arena = MatchFolder::new();
    let summary = arena.json(&format!("{MATCH} --output @/whole"));
    let whole = arena.read("whole");
    let end = whole.match_indices('\n').nth(4).unwrap().0;
    for length in (0..14).chain(end - 2..end + 3).chain((end..whole.len()).step_by(197)).chain([whole.len()])
    {
        arena.write("part", &whole[..length]);
        assert_eq!(arena.json(&format!("{MATCH} --output @/part --resume")), summary, "cut at {length}");
        assert_eq!(arena.games("part"), arena.games("whole"), "cut at {length}");
    }
}

#[test]
fn a_match_can_be_extended_but_not_shortened() {
    let (arena, event) = (MatchFolder::new(), "match medium easy random --size 3x3");
    arena.json(&format!("{event} --pairs 2 --output @/games"));
    let longer = arena.json(&format!("{event} --pairs 5 --output @/games --resume"));
    assert_eq!(longer, arena.json(&format!("{event} --pairs 5")));
    assert_eq!(longer, arena.json("report @/games"));
    arena
        .dots(&format!("{event} --pairs 4 --output @/games --resume"))
        .exits(2)
        .says("--pairs was 5, and cannot shrink to 4");
}

#[test]
fn an_existing_file_is_changed_only_when_asked_and_fitting() {
    let arena = MatchFolder::new();
    arena.json(&format!("{MATCH} --output @/games"));
    arena.write("notes", "my notes");
    let before = arena.read("games");
    for (args, message) in [
        (format!("{MATCH} --output @/games"), "--resume"),
        (format!("{MATCH} --output @/games --resume --seed 2"), "the seed was 1, not 2"),
        (
            format!("{MATCH} --output @/games --resume --movetime 5"),
            "medium played with nodes=2000000, but now has movetime=5ms",
        ),
        ("match easy easy --output -".into(), "give the name of a file"),
        (format!("{MATCH} --output @/games --resume --shard 1/2"), "another shard"),
        (format!("{MATCH} --output @/notes --resume"), "notes, line 1: not a saved game"),
        ("match easy ugi:@/missing --output @/games --force".into(), "cannot start"),
    ] {
        arena.dots(&args).exits(2).says(message);
    }
    assert_eq!([arena.read("games"), arena.read("notes")], [&before, "my notes"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_ends_the_match_with_an_error() {
    dots(&format!("{MATCH} --output /dev/full")).exits(1).says("cannot write /dev/full");
}

#[test]
fn shards_merge_to_the_unsharded_run() {
    let (arena, event) = (MatchFolder::new(), "match medium easy random --size 3x3 --pairs 7");
    for shard in 1..=4 {
        arena.json(&format!("{event} --shard {shard}/4 --output @/{shard}"));
    }
    assert_eq!(arena.json("report @/3 @/1 @/4 @/2 @/1"), arena.json(event));
    assert_eq!(arena.dots("report @/4 @/3 @/2 @/1").stdout, arena.dots(event).stdout);
    assert!(arena.dots("report @/1").stdout.starts_with("12 of 42 games"));
}

#[test]
fn report_refuses_what_it_cannot_trust() {
    let arena = MatchFolder::new();
    arena.json(&format!("{MATCH} --concurrency 1 --output @/games"));
    let good = arena.read("games");
    for (content, message) in [
        (String::new(), "no saved games"),
        (good.replacen(r#""version":2"#, r#""version":3"#, 1), "line 1: this is version 3"),
        (good.split_once('\n').unwrap().1.into(), "the line with the settings of its match is missing"),
        (
            good.replace(r#""name":"easy""#, r#""name":"other""#),
            "easy has games, but is not among the players",
        ),
        (good.replacen(r#""number":1,"#, r#""number":3,"#, 1), "do not fit the game"),
        (good.replacen(r#""number":1,"pair":1"#, r#""number":11,"pair":6"#, 1), "past the end"),
        (format!("{}\n{good}", &good[..50]), "line 1: not a saved game"),
    ] {
        arena.write("bad", content);
        arena.dots("report @/bad").exits(2).says(message);
    }
    arena.write("saved", format!("\u{feff}\r\n{}", good.replace('\n', "\r\n\r\n")));
    assert_eq!(arena.json("report @/saved"), arena.json("report @/games"));
}
