//! `dots engine`, under both protocols.

use dots_engine::{Game, Position};
use dots_solver::bots::Level;

use crate::support::{Running, dots_fed};

/// The replies to a script, without the `info` lines of searches.
fn replies(args: &str, script: &str) -> Vec<String> {
    let run = dots_fed(&format!("engine {args}"), script).exits(0);
    run.stdout.lines().filter(|line| !line.starts_with("info depth")).map(String::from).collect()
}

fn best_move(engine: &mut Running) -> String {
    let mut lines = std::iter::repeat_with(|| engine.receive());
    lines.find_map(|line| line.strip_prefix("bestmove ").map(String::from)).unwrap()
}

#[test]
fn introduces_itself() {
    let lines = replies("--level easy --threads 3", "ugi\r\n\n  isready  \n");
    assert!(lines[0].starts_with("id name dots") && lines[1].starts_with("id author"));
    assert!(lines.iter().any(|line| line.starts_with("option name Threads type spin default 3 ")));
    assert_eq!(lines[lines.len() - 2..], ["ugiok", "readyok"]);
}

#[test]
fn answers_the_queries() {
    for (position, expected) in [
        ("startpos", ["true", "false", "none"]),
        ("fen 2x1 b3 b1 a2 c2", ["false", "false", "none"]),
        ("fen 2x1+alternate b3 moves b1 a2 c2", ["true", "false", "none"]),
        ("startpos moves b1 b3 a2 c2", ["false", "true", "p2win"]),
        ("fen 1x1 turn=2 moves b1 b3 a2 c2", ["true", "true", "p1win"]),
        ("fen 2x1 b3 b1 a2 d1 c2 d3 e2", ["false", "true", "draw"]),
    ] {
        let script = format!("position {position}\nquery p1turn\nquery gameover\nquery result\n");
        assert_eq!(
            replies("--size 1x1", &script),
            expected.map(|word| format!("response {word}")),
            "{position}"
        );
    }
}

#[test]
fn a_bad_command_is_explained_and_only_a_bad_position_changes_anything() {
    let long = "x".repeat(2 << 20);
    for (command, reason) in [
        ("position fen 2x2 moves z9", "off the board"),
        ("position fen 2x2 moves f1", "off the 2x2 board"),
        ("position fen 2x2 moves b2", "a box"),
        ("position fen 2x2 moves b1 b1", "already drawn"),
        ("position startpos moves +frame", "expected lines"),
        ("position", "expected position"),
        ("go movetime soon", "whole number"),
        ("go nodes -1", "whole number"),
        ("setoption name Threads value 0", "from 1 to"),
        ("setoption name Level value genius", "Level is one of random, easy"),
        ("setoption name Colour value red", "unknown option"),
        ("query weather", "expected query"),
        ("\x1b[2J", "unknown command"),
        (&long, "limit"),
    ] {
        let lines = replies("--level easy", &format!("position fen 1x1 b1 b3 a2\n{command}\ngo\n"));
        assert!(lines[0].starts_with("info string") && lines[0].contains(reason), "{lines:?}");
        assert!(!lines[0].contains('\x1b'));
        match command.starts_with("position") {
            true => assert!(
                lines[1].contains("there is no position") && lines[2..] == ["bestmove none"],
                "{lines:?}"
            ),
            false => assert_eq!(lines[1..], ["bestmove c2"]),
        }
    }
}

#[test]
fn an_unknown_word_of_go_is_skipped() {
    let lines = replies("--level easy", "position fen 1x1 b1 b3 a2\ngo movetime 50 movestogo 10\n");
    assert_eq!(lines, ["info string skipped the unknown \"movestogo 10\"", "bestmove c2"]);
}

#[test]
fn the_expert_reports_its_chance_where_it_has_no_proof() {
    let run = dots_fed("engine --memory 16MiB", "position fen 6x6 b1\ngo nodes 20000\n").exits(0);
    let chance = run.stdout.split_once(" chance ").expect(&run.stdout).1.split(' ').next().unwrap();
    assert!((0.001..=0.999).contains(&chance.parse::<f64>().unwrap()), "{run:?}");
    assert!(
        run.stdout.contains(" estimate cp ")
            && !run.stdout.contains("proven")
            && !run.stdout.contains("score")
    );
}

#[test]
fn every_level_plays_a_game_under_every_limit() {
    let limits =
        ["movetime 20", "nodes 500", "depth 2", "p1time 200 p2time -5 p1inc 5 p2inc 0", "movetime 0"];
    for level in Level::ALL {
        let mut engine = Running::start(&format!("engine --level {level} --memory 16MiB"));
        let mut game: Game = "3x2".parse().unwrap();
        for limit in limits.iter().cycle().take(game.legal_lines().len()) {
            engine.send(&format!("position fen {game}\ngo {limit}"));
            game.play(best_move(&mut engine).parse().unwrap()).unwrap();
        }
        engine.send(&format!("position fen {game}\ngo movetime 5"));
        assert_eq!(best_move(&mut engine), "none");
        engine.finish().exits(0);
    }
}

#[test]
fn reports_a_proven_score_after_the_level_is_set() {
    let script = "setoption name level value hard\nposition fen 3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4\ngo nodes 100000\n";
    let run = dots_fed("engine --level random", script).exits(0);
    assert!(
        run.stdout.contains(" score cp 200 chance 1 proven ") && run.stdout.ends_with("pv g4\nbestmove g4\n"),
        "{run:?}"
    );
}

#[test]
fn an_infinite_search_answers_only_when_stopped() {
    for level in Level::ALL {
        let mut engine = Running::start(&format!("engine --level {level} --size 8x8 --memory 16MiB"));
        engine.send("go infinite\ngo depth 1\nisready");
        let before: Vec<_> =
            std::iter::repeat_with(|| engine.receive()).take_while(|line| line != "readyok").collect();
        assert!(before.iter().all(|line| line.starts_with("info")), "{before:?}");
        assert!(before.iter().any(|line| line.contains("send stop first")));
        engine.send("stop");
        "8x8".parse::<Position>().unwrap().play(best_move(&mut engine).parse().unwrap()).unwrap();
        engine.send("go infinite");
        assert_eq!(engine.finish().exits(0).stdout.matches("bestmove").count(), 1);
    }
}

#[test]
fn a_seed_repeats_each_game() {
    let lines = replies("--level random --seed 7", &"uginewgame\ngo\ngo\ngo\ngo\n".repeat(2));
    assert_eq!(lines[..4], lines[4..]);
}

#[test]
fn plays_as_a_codingame_bot_with_row_one_at_the_bottom() {
    let turns = "2\r\nB\r\n0 0\n4\nB2 RTL\nA1 T\nA2 LTRB\nB1 RB\n2 1\n1\nB2 R\n";
    assert_eq!(replies("--protocol codingame --level medium", turns), ["A1 T", "B2 R"]);
}

#[test]
fn refuses_codingame_input_that_is_no_position() {
    for (input, message) in [
        ("9\n", "line 1: expected a board size"),
        ("2\nC\n", "line 2: expected the player"),
        ("2\nA\n0 0\n5\n", "line 4: expected the number"),
        ("2\nA\n0 0\n1\nC1 L\n", "line 5: expected another box"),
        ("2\nA\n0 0\n1\nA1 R\n", "every box with a free side"),
        ("2\nA\n4 0\n1\nA1 L\n", "scores that fit"),
    ] {
        dots_fed("engine --protocol codingame", input).exits(2).says(message);
    }
}
