//! What identifies a player and a game, and what may not cost one.

#![cfg(unix)]

use std::process::Command;

use serde_json::json;

use crate::arena::{MatchFolder, PATIENT, mock, wait_until};
use crate::support::dots;

const WRAPPER: &str = "printf '#!/bin/sh\\nexec dots engine --level medium\\n' > bot; chmod +x bot";

#[test]
fn wide_bounds_never_pass_the_loser_nor_fail_the_winner() {
    for bounds in ["0,300", "250,1000", "0,1000,model=logistic"] {
        let verdict = |players| {
            let run = dots(&format!("match {players} --size 3x3 --sprt {bounds} --pairs 500 --json"));
            run.exits(0).object()["sprt"]["verdict"].clone()
        };
        assert_eq!([verdict("random medium"), verdict("medium random")], ["H0", "H1"], "{bounds}");
    }
}

#[test]
fn a_match_is_not_resumed_once_a_file_that_a_player_names_has_changed() {
    for (player, file) in [
        ("ugi:./bot", "bot"),
        ("ugi:./link", "bot"),
        ("'ugi:sh bot'", "bot"),
        ("'ugi:sh ../bot' dir=sub", "bot"),
        ("'ugi:sh -c \"./bot fast\"'", "bot"),
        ("'ugi:env mybot'", "bin/mybot"),
        ("'ugi:./bot -m single'", "single.py"),
        ("'ugi:./bot -um package.main'", "package/deep/search.py"),
        ("'ugi:./bot --net=weights'", "weights"),
        ("ugi:./bot option.Net=weights", "weights"),
    ] {
        let arena = MatchFolder::new();
        let play = format!(
            "PATH=$PWD/bin:$PATH dots match {player} name=new easy --size 2x2 --pairs 1 --nodes 9 -o games {PATIENT}"
        );
        let files = "mkdir -p sub bin package/deep; cp bot bin/mybot; touch single.py package/deep/search.py";
        arena.shell(&format!("{WRAPPER}; ln -s bot link; {files}; echo 1 > weights; {play}")).exits(0);
        let before = arena.read("games");
        arena.shell(&format!("touch {file}; {play} --resume")).exits(0);
        let refused = arena.shell(&format!("echo '# 2' >> {file}; {play} --resume")).exits(2);
        let refused = refused.says("the program of new").says("--force").says("--allow-changed");
        assert_eq!((refused.stdout.as_str(), arena.read("games")), ("", before), "{player}");
    }
}

#[test]
fn games_of_two_builds_are_mixed_only_when_asked_and_the_report_says_so() {
    let arena = MatchFolder::new();
    let play = format!("dots match ugi:./bot easy --size 2x2 --nodes 9 --resume --json {PATIENT}");
    arena.shell(&format!("{WRAPPER}; {play} --pairs 1 -o games; cp games old; echo >> bot")).exits(0);
    let mixed = arena.shell(&format!("{play} --pairs 2 -o games --allow-changed")).exits(0);
    assert_eq!(mixed.says("the old games count with the new").object()["games"], 4);
    arena.dots("report @/games").exits(0).says("the games of bot were played by more than one build");

    arena.shell(&format!("{play} --pairs 1 -o new")).exits(0);
    let apart = arena.json("report @/old @/new");
    assert_eq!([0, 1, 2].map(|row| apart["players"][row]["name"].clone()), ["bot", "easy", "bot-2"]);
    assert_eq!(arena.json("report @/new @/old"), apart);
}

#[test]
fn a_program_that_is_replaced_during_a_match_plays_no_game_under_the_old_digest() {
    for bot in ["codingame:@/bot.sh", "'codingame:sh @/bot.sh'"] {
        let arena = MatchFolder::new();
        arena.write("bot.sh", "#!/bin/sh\nread size; read seat; read score; echo A9 L\n");
        let replacing =
            mock("uginewgame", "[ $(grep -c uginewgame $folder/log) = 2 ] && echo >> $folder/bot.sh");
        arena.shell("chmod +x bot.sh").exits(0);
        let flags = format!("--size 2x2 --pairs 2 --concurrency 1 --output @/games {PATIENT}");
        arena.dots(&format!("match {replacing} {bot} {flags}")).exits(1).says("was replaced during");
        assert_eq!(arena.games("games").len(), 2);
    }
}

#[test]
fn different_games_with_one_number_are_refused_in_any_order() {
    let arena = MatchFolder::new();
    arena.write("bot", "exec dots engine --level $LEVEL");
    for level in ["medium", "random"] {
        let flags = format!("--size 3x3 --pairs 2 --nodes 9 -o {level} {PATIENT}");
        arena.shell(&format!("LEVEL={level} dots match 'ugi:sh bot' easy {flags}")).exits(0);
    }
    for script in
        ["dots report medium random", "dots report random medium", "sort medium random | dots report -"]
    {
        assert_eq!(arena.shell(script).exits(2).says("two runs of one match").stdout, "");
    }
    let repeated = arena.dots("report @/medium @/medium --json").exits(0).says("repeats left out: 4");
    assert_eq!(repeated.object(), arena.json("report @/medium"));
}

#[test]
fn one_number_names_a_game_in_the_standings_the_log_the_file_and_the_flag() {
    let arena = MatchFolder::new();
    let engine = mock("go", "[ $(grep -c uginewgame $folder/log) = 3 ] && once && echo bestmove z9");
    let flags = format!("--size 2x2 --pairs 3 --concurrency 1 --log @/logs --output @/games {PATIENT}");
    let standings = arena.dots(&format!("match {engine} name=bot easy {flags}")).exits(0).stdout;
    assert!(standings.contains("bot forfeited 1 by illegal, first in game 3:"), "{standings}");
    assert!(arena.read("logs/bot.log").contains(" game 3 * illegal: "));
    let lost = arena.games("games").into_iter().find(|game| !game["forfeit"].is_null()).unwrap();
    assert_eq!(lost["number"], 3);

    arena.write("reversed", arena.read("games").split_inclusive('\n').rev().collect::<String>());
    for file in ["games", "reversed"] {
        assert_eq!(arena.dots(&format!("convert @/{file} --game 3")).exits(0).stdout.trim(), lost["game"]);
        assert_eq!(arena.dots(&format!("report @/{file}")).stdout, standings);
    }
}

fn signal(name: &str, ids: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {ids}")]).status().unwrap().success());
}

/// The engine answers only after the runner has woken, as it would if both had been stopped.
#[test]
fn time_in_which_the_runner_was_stopped_is_nobodys() {
    let arena = MatchFolder::new();
    arena.shell("mkfifo gate").exits(0);
    let engine = mock("go", "once && { : > $folder/asked; read open < $folder/gate; }");
    let flags = "--size 2x2 --pairs 1 --time-margin 0 --startup-time 100s --json";
    let running = arena.start(&format!("match {engine} movetime=3s easy {flags}"));
    let runner = running.child.id().to_string();
    wait_until(|| arena.path("asked").exists());
    signal("STOP", &runner);
    std::thread::sleep(std::time::Duration::from_millis(3200));
    signal("CONT", &runner);
    std::thread::sleep(std::time::Duration::from_millis(50));
    arena.write("gate", "\n");
    assert_eq!(running.finish().exits(0).object()["players"][0]["forfeits"], json!({}));
}

#[test]
fn a_level_that_is_held_up_does_not_lose_on_time() {
    let flags = "--size 4x4 --pairs 8 --movetime 1ms --time-margin 0 --concurrency 8 --oversubscribe --json";
    let summary = dots(&format!("match expert memory=8MiB hard memory=8MiB {flags}")).exits(0).object();
    assert_eq!([&summary["players"][0]["forfeits"], &summary["players"][1]["forfeits"]], [&json!({}); 2]);
}

#[test]
fn an_option_outside_what_the_engine_declares_is_refused() {
    for (option, takes) in [
        ("Level=hrad", "Level takes one of"),
        ("Threads=2000", "Threads takes a whole number from 1"),
        ("GameSeed=-5", "GameSeed takes a whole number"),
        ("Hash=0", "Hash takes a whole number from 1"),
    ] {
        let script = format!("dots match 'ugi:dots engine' option.{option} easy --size 2x2 {PATIENT}");
        assert_eq!(MatchFolder::new().shell(&script).exits(2).says(takes).stdout, "");
    }
}

#[test]
fn a_crash_between_games_is_reported_and_costs_no_game() {
    let arena = MatchFolder::new();
    let engine = mock("uginewgame", "[ $(grep -c uginewgame $folder/log) = 2 ] && exit 7");
    let run = arena.dots(&format!("match {engine} name=bot easy --size 2x2 --pairs 1 -o @/games {PATIENT}"));
    let standings = run.exits(0).says("bot was restarted before game 2").stdout;
    assert!(
        standings.contains("bot caused 1 restart by crash, first before game 2: ended with"),
        "{standings}"
    );
    let saved = &arena.json("report @/games")["players"][0];
    assert_eq!([&saved["forfeits"], &saved["restarts"]], [&json!({}), &json!({"crash": 1})]);
}

#[test]
fn an_engine_gets_time_to_save_its_work_after_quit() {
    let (arena, engine) = (MatchFolder::new(), mock("quit", "sleep 0.5; echo learned > $folder/saved"));
    arena.json(&format!("match {engine} easy --size 2x2 --pairs 1 {PATIENT}"));
    assert_eq!(arena.read("saved"), "learned\n");
}

/// The games of a file as version 1 wrote them: counted from 0, each with the settings, and with no digests.
fn as_version_1(arena: &MatchFolder, file: &str) -> String {
    let first: serde_json::Value = arena.read(file).lines().next().unwrap().parse().unwrap();
    let mut event = first["settings"].clone();
    for player in event["players"].as_array_mut().unwrap() {
        player.as_object_mut().unwrap().remove("digest");
    }
    let line = |mut game: serde_json::Value| {
        for key in ["version", "number", "pair"] {
            game[key] = json!(game[key].as_u64().unwrap() - 1);
        }
        game.as_object_mut().unwrap().retain(|key, _| key != "match" && key != "moves");
        game["event"] = event.clone();
        game.to_string() + "\n"
    };
    arena.games(file).into_iter().map(line).collect()
}

#[test]
fn a_file_of_version_1_gives_no_old_verdict_to_a_newer_program() {
    let arena = MatchFolder::new();
    let play =
        format!("dots match ugi:./bot random --size 3x3 --nodes 9 --sprt 0,300 -o games --resume {PATIENT}");
    assert!(arena.shell(&format!("{WRAPPER}; {play}")).exits(0).stdout.contains("H1 accepted"));
    let old = as_version_1(&arena, "games");
    for (built, flag) in [("200101010000", ""), ("200301010000", "--allow-changed")] {
        arena.write("games", &old);
        arena.shell(&format!("touch -t 200201010000 games; touch -t {built} bot")).exits(0);
        if !flag.is_empty() {
            assert_eq!(arena.shell(&play).exits(2).says("which build of bot").says(flag).stdout, "");
            assert_eq!(arena.read("games"), old);
        }
        arena.shell(&format!("{play} {flag}")).exits(0);
        assert_eq!(arena.read("games").lines().count(), old.lines().count() + 1);
        assert_eq!(arena.shell(&format!("touch bot; {play}")).exits(0).stderr, "");
        arena.shell(&format!("echo >> bot; {play}")).exits(2).says("has changed");
    }
}

#[test]
fn matches_with_different_first_players_get_no_verdict() {
    let arena = MatchFolder::new();
    for (players, file) in
        [("medium easy", "a"), ("easy medium --seed 2", "b"), ("medium easy --seed 3", "c")]
    {
        arena.json(&format!("match {players} --size 2x2 --pairs 2 -o @/{file}"));
    }
    arena.dots("report @/a @/b --sprt 0,5").exits(2).says("medium in").says("easy in");
    assert_eq!(arena.json("report @/a @/c --sprt 0,5")["games"], 8);
}

#[test]
fn a_game_that_two_matches_share_counts_once() {
    let arena = MatchFolder::new();
    for (flag, file) in [("", "plain"), ("--gauntlet", "gauntlet")] {
        arena.json(&format!("match medium easy --size 3x3 --pairs 20 --concurrency 1 {flag} -o @/{file}"));
        arena.write(
            &format!("{file}-cut"),
            arena.read(file).split_inclusive('\n').take(4).collect::<String>(),
        );
    }
    arena.write("old", as_version_1(&arena, "plain"));
    let once = arena.json("report @/plain --sprt 0,20");
    for files in ["plain gauntlet", "old plain gauntlet", "plain gauntlet-cut", "plain-cut gauntlet"] {
        for script in [format!("dots report {files}"), format!("sort -r {files} | dots report -")] {
            let both =
                arena.shell(&format!("{script} --sprt 0,20 --json")).exits(0).says("count once").object();
            for key in ["games", "players", "sprt"] {
                assert_eq!(both[key], once[key], "{script}");
            }
        }
    }
    assert!(arena.dots("report @/plain @/gauntlet --html @/page").stdout.starts_with("40 games"));
    assert_eq!(arena.read("page").matches("\"steps\":").count(), 40);
}
