//! `dots match` with real child processes, well behaved and not.

#![cfg(unix)]

use std::process::Command;

use serde_json::json;

use crate::arena::{MatchFolder, PATIENT, mock, own_engine, program, wait_until};
use crate::support::DOTS;

/// A process that has ended but has not been reaped counts as gone.
fn is_running(pid: &str) -> bool {
    match std::fs::read_to_string(format!("/proc/{pid}/stat")) {
        Ok(stat) => !stat.contains(") Z "),
        Err(_) => {
            Command::new("sh").args(["-c", &format!("kill -0 {pid}")]).output().unwrap().status.success()
        }
    }
}

#[track_caller]
fn assert_no_survivors(arena: &MatchFolder) {
    wait_until(|| !arena.read("pids").lines().any(is_running));
}

#[test]
fn our_engine_plays_whole_games_under_both_protocols() {
    let players =
        format!("{} clock=2+0.01 {} easy", own_engine("ugi", "hard"), own_engine("codingame", "medium"));
    let summary = MatchFolder::new().json(&format!("match {players} --size 3x3+frame --pairs 2 {PATIENT}"));
    assert_eq!(summary["games"], 12);
    assert!(summary["players"].as_array().unwrap().iter().all(|player| player["forfeits"] == json!({})));
}

#[test]
fn a_seed_reaches_engines_that_ask_for_one() {
    let (arena, engine) = (MatchFolder::new(), own_engine("ugi", "easy"));
    for games in [1, 3] {
        let flags = format!(
            "--size 3x3 --pairs 4 --nodes 9 --concurrency {games} --oversubscribe --output @/{games}"
        );
        arena.json(&format!("match {engine} easy {flags} {PATIENT}"));
    }
    assert_eq!(arena.games("1"), arena.games("3"));
}

#[test]
fn an_engine_is_told_its_options_its_share_and_the_clocks() {
    let (arena, engine) = (MatchFolder::new(), mock("never", ""));
    let players = format!("{engine} 'option.Play Style=very bold' clock=100+2 easy clock=50");
    let run = arena.dots(&format!("match {players} --size 2x2 --pairs 1 --opening-lines 0 {PATIENT}"));
    run.exits(0).says("declares no option \"Play Style\"");
    let log = arena.read("log");
    let expected = "ugi\nsetoption name Threads value 1\nsetoption name Hash value 64\n\
        setoption name Play Style value very bold\nisready\nuginewgame\nisready\n\
        position fen 2x2\ngo p1time 100000 p2time 50000 p1inc 2000 p2inc 0\nposition fen 2x2 moves b1 ";
    assert!(log.starts_with(expected) && log.ends_with("quit\n"), "{log}");
    assert_eq!(arena.read("pids").lines().count(), 1, "one process plays both games");
}

#[test]
fn a_fault_loses_one_game_and_the_engine_is_restarted() {
    for (action, reason, detail) in [
        ("echo out of cheese >&2; exit 3", "crash", "exit status: 3, after writing \"out of cheese\""),
        ("kill -KILL $$", "crash", "SIGKILL"),
        ("sleep 600 & echo $! >> $folder/pids; exit", "crash", "ended"),
        ("exec >&-; hang", "crash", "closed its output"),
        ("yes info string $(printf %0999d 0)", "flood", "1 MiB"),
        ("cat /dev/zero", "flood", "1 MiB"),
        ("echo bestmove f1", "illegal", "f1 is off the 2x2 board"),
        ("echo bestmove b2", "illegal", "a box"),
        ("echo bestmove", "illegal", "answered \"\""),
        (r"printf 'bestmove \377\033[2J\n'", "illegal", "answered"),
        ("echo bestmove ${position##* }", "illegal", "already drawn"),
    ] {
        let (arena, engine) = (MatchFolder::new(), mock("go", &format!("once && {{ {action}; }}")));
        let flags = format!("--size 2x2 --pairs 2 --concurrency 1 --output @/games {PATIENT}");
        let summary = arena.json(&format!("match {engine} easy {flags}"));
        assert_eq!(
            (&summary["games"], &summary["players"][0]["forfeits"]),
            (&json!(4), &json!({reason: 1})),
            "{action}"
        );
        let lost = &arena.games("games")[0];
        assert_eq!((&lost["winner"], &lost["forfeit"]["player"]), (&json!(2), &json!(1)));
        assert!(lost["forfeit"]["detail"].as_str().unwrap().contains(detail), "{lost}");
        assert_eq!(arena.json("report @/games"), summary);
        assert_no_survivors(&arena);
    }
}

#[test]
fn a_crash_between_games_loses_only_if_a_fresh_engine_crashes_too() {
    for (action, forfeits) in [("once && exit", json!({})), ("exit", json!({"crash": 2}))] {
        let event = format!("match {} easy --size 2x2 --pairs 1 {PATIENT}", mock("uginewgame", action));
        assert_eq!(MatchFolder::new().json(&event)["players"][0]["forfeits"], forfeits);
    }
}

#[test]
fn an_engine_that_never_moves_loses_under_every_control() {
    for (control, action, reason) in [
        ("movetime=20ms", "hang", "timeout"),
        ("clock=0.02+5", "hang", "timeout"),
        ("movetime=20ms", "yes >&2", "timeout"),
        ("nodes=5", "hang", "stall"),
    ] {
        let (arena, engine) = (MatchFolder::new(), mock("go", action));
        let flags = "--size 2x2 --pairs 1 --time-margin 10ms --stall-time 50ms --startup-time 100s";
        assert_eq!(
            arena.json(&format!("match {engine} {control} easy {flags}"))["players"][0]["forfeits"],
            json!({reason: 2})
        );
        assert_no_survivors(&arena);
    }
}

#[test]
fn a_clock_runs_down_over_the_moves() {
    let (arena, engine) = (MatchFolder::new(), mock("go", "sleep 0.1"));
    let flags = "--size 2x2 --alternate --opening-lines 0 --pairs 1 --time-margin 0 --startup-time 100s";
    assert_eq!(
        arena.json(&format!("match {engine} clock=0.25 easy {flags}"))["players"][0]["forfeits"],
        json!({"timeout": 2})
    );
}

#[test]
fn a_codingame_bot_reads_the_board_and_loses_by_a_bad_answer() {
    let arena = MatchFolder::new();
    arena.write("book", "2x2 b1 a2 c2 b3 d5\n");
    let script = "head -n 7 >> @/log; echo 'A2 R MSG hello'; read next; echo 'B2 L'; sleep 600";
    let bot = program("codingame", &["sh", "-c", script]);
    arena.json(&format!("match {bot} medium --openings @/book --pairs 1 --output @/games {PATIENT}"));
    assert!(arena.read("log").starts_with("2\nA\n0 1\n3\nB1 TRB\nA2 LTR\nB2 LRB\n"), "{}", arena.read("log"));
    let lost = &arena.games("games")[0];
    assert_eq!(lost["forfeit"], json!({"player": 1, "reason": "illegal", "detail": "c4 is already drawn"}));
}

#[test]
fn a_player_that_cannot_start_is_an_error_and_not_a_loss() {
    for (player, flags, message) in [
        ("ugi:@/missing".into(), "", "missing: No such file"),
        ("codingame:@/missing".into(), "", "missing: No such file"),
        (mock("ugi", "echo no licence >&2; exit 1"), PATIENT, "after writing \"no licence\""),
        (mock("isready", "exit"), PATIENT, "ended"),
        (mock("ugi", "hang"), "--startup-time 50ms", "no answer in 50ms"),
        ("'ugi:true; touch @/games'".into(), "", "No such file"),
    ] {
        let arena = MatchFolder::new();
        let run = arena.dots(&format!("match easy {player} --size 2x2 --json --output @/games {flags}"));
        assert!(run.exits(2).says("cannot start ").says(message).stdout.is_empty());
        assert!(!arena.path("games").exists());
    }
}

#[test]
fn a_match_stopped_within_a_pair_leaves_no_process_and_resumes() {
    let engine = mock("go", "[ $(grep -c uginewgame $folder/log) = 6 ] && once && hang");
    let event = format!("match {engine} easy --size 2x2 --pairs 5 --movetime 600s --concurrency 1 {PATIENT}");
    let saving = format!("{event} --output @/games");
    for is_killed in [false, true] {
        let arena = MatchFolder::new();
        let mut running = arena.start(&format!("{saving} --json"));
        wait_until(|| arena.path("hanging").exists());
        arena.dots(&format!("{saving} --resume")).exits(2).says("another program is writing");
        if is_killed {
            running.child.kill().unwrap();
            running.child.wait().unwrap();
        } else {
            assert_eq!(running.interrupt().exits(130).object()["games"], 5);
        }
        assert_no_survivors(&arena);
        assert_eq!(arena.games("games").len(), 5);

        let summary = arena.json(&format!("{saving} --resume"));
        assert_eq!((&summary["games"], &summary["players"][0]["forfeits"]), (&json!(10), &json!({})));
        assert_eq!(arena.json("report @/games"), summary);
        assert_eq!(arena.json(&format!("{event} --output @/unbroken")), summary);
        assert_eq!(arena.games("games"), arena.games("unbroken"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_daemon_that_an_engine_starts_does_not_outlive_the_runner() {
    let daemon = "(setsid sh -c 'echo $$ >> $0/pids; echo; exec sleep 600 > /dev/null' $folder &) | read up";
    for (ending, is_killed) in [("true", false), ("exit", false), ("hang", true)] {
        let (arena, engine) = (MatchFolder::new(), mock("go", &format!("once && {{ {daemon}; {ending}; }}")));
        let event = format!("match {engine} easy --size 2x2 --pairs 1 --movetime 600s {PATIENT}");
        let mut running = arena.start(&event);
        if is_killed {
            wait_until(|| arena.path("hanging").exists());
            running.child.kill().unwrap();
        }
        running.child.wait().unwrap();
        assert!(arena.read("pids").lines().count() >= 2);
        assert_no_survivors(&arena);
    }
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_spreads_a_tournament() {
    let (arena, event) = (MatchFolder::new(), "match hard medium easy --size 3x3 --pairs 20");
    let job = format!("{event} --concurrency 1 --shard {{}}/3 --output shard-{{}}.jsonl --resume ::: 1 2 3");
    let mut parallel = Command::new("parallel");
    let output =
        parallel.args(["--quote", DOTS]).args(job.split(' ')).current_dir(arena.path("")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(arena.json("report @/shard-1.jsonl @/shard-2.jsonl @/shard-3.jsonl"), arena.json(event));
}

#[test]
#[ignore = "needs python3 with open_spiel"]
fn our_engine_plays_openspiel_which_agrees_on_the_results() {
    let wrapper = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/openspiel_ugi.py");
    let mcts = program("ugi", &["python3", wrapper]);
    let (arena, ours) = (MatchFolder::new(), own_engine("ugi", "medium"));
    let flags = format!("--size 4x3 --pairs 5 --nodes 300 --output @/games {PATIENT}");
    let summary = arena.json(&format!("match {mcts} {ours} {flags}"));
    assert_eq!([&summary["players"][0]["forfeits"], &summary["players"][1]["forfeits"]], [&json!({}); 2]);

    let (mut questions, mut expected) = (String::new(), String::new());
    for saved in arena.games("games") {
        questions += &format!("position fen {}\nquery result\n", saved["game"].as_str().unwrap());
        let result = saved["winner"].as_u64().map_or("draw".into(), |winner| format!("p{winner}win"));
        expected += &format!("response {result}\n");
    }
    assert_cmd::Command::new("python3").arg(wrapper).write_stdin(questions).assert().stdout(expected);
}
