//! `dots solve` on one position, and the flags that every searching command takes.

use dots_engine::Game;
use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{dots, dots_fed};

const OPENED_CHAIN: &str = "3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4";

fn solve(args: &str) -> Value {
    dots(&format!("solve --json {args}")).exits(0).object()
}

#[test]
fn the_page_shows_the_board_the_mover_and_the_result() {
    assert_snapshot!(dots(&format!("solve {OPENED_CHAIN}")).exits(0).page());
}

#[test]
fn json_has_every_field() {
    let mut answer = solve(OPENED_CHAIN);
    assert!(answer["nodes"].take().is_u64() && answer["seconds"].take().is_f64());
    let expected = json!({
        "position": OPENED_CHAIN, "to_move": 1, "score": [1, 0], "value": 1, "lower": 1, "upper": 1,
        "best": "g4", "outcome": "first", "final_score": [4, 2], "nodes": null, "seconds": null,
    });
    assert_eq!(answer, expected);
}

#[test]
fn the_value_is_the_movers_and_the_text_names_the_winner() {
    for (position, value) in [("1x1", -1), ("1x1 b1", 1)] {
        assert_eq!(solve(position)["value"], value);
        assert!(dots(&format!("solve {position}")).stdout.contains("Second player wins 1–0"));
    }
    assert!(dots("solve 3x3").stdout.contains("Second player wins 6–3"));
}

#[test]
fn a_box_earns_another_move_unless_the_variant_says_no() {
    let answer = solve("2x1 b3 b1 a2 c2");
    assert_eq!((&answer["to_move"], &answer["score"]), (&json!(2), &json!([0, 1])));
    assert_eq!(solve("2x1+alternate b3 b1 a2 c2")["to_move"], 1);
}

#[test]
fn a_finished_game_has_a_result_and_no_line() {
    let answer = solve("1x1 b1 b3 a2 c2");
    assert_eq!((&answer["value"], &answer["best"]), (&json!(0), &Value::Null));
    assert!(dots("solve 1x1 b1 b3 a2 c2 --pv").exits(0).stdout.contains("Second player wins 1–0."));
}

#[test]
fn bad_coordinates_are_refused_with_their_reason() {
    let cases = [
        ("z9", "off the board"),
        ("a0", "off the board"),
        ("f1", "off the 2x2 board"),
        ("b2", "a box"),
        ("a1", "a dot"),
        ("b1 b1", "already drawn"),
    ];
    for command in ["solve", "analyze", "review"] {
        for (lines, reason) in cases {
            let run = dots(&format!("{command} --json 2x2 {lines}")).exits(2).says(&lines[..2]).says(reason);
            assert_eq!(run.stdout, "");
        }
    }
}

#[test]
fn a_position_may_be_one_argument_or_standard_input() {
    assert_eq!(solve("'2X2 B1,D1'")["position"], "2x2 b1 d1");
    assert_eq!(dots_fed("solve - --json", "2x2 b1 d1\r\n").exits(0).object()["position"], "2x2 b1 d1");
}

#[test]
fn a_dice_game_is_refused_with_its_position() {
    for command in ["solve", "analyze", "review", "split"] {
        dots(&format!("{command} 1x1 add=7 3:4 b1")).exits(2).says("without dice is: 1x1 drawn=b1 turn=2");
    }
}

#[test]
fn the_outcome_needs_no_exact_value() {
    for (position, outcome) in [("2x2", "first"), ("2x3", "second"), ("1x2", "draw")] {
        assert_eq!(solve(&format!("{position} --outcome"))["outcome"], outcome);
    }
    assert!(dots("solve 2x3 --outcome").exits(0).stdout.contains("Second player wins"));
}

#[test]
fn best_play_reaches_the_promised_score() {
    let answer = solve("2x3 --pv");
    let pv: Vec<String> = serde_json::from_value(answer["pv"].clone()).unwrap();
    let game: Game = format!("2x3 {}", pv.join(" ")).parse().unwrap();
    assert!(game.position().is_over());
    assert_eq!(json!(<[u8; 2]>::from(game.position().score())), answer["final_score"]);
    assert_eq!(answer["best"], pv[0]);
    assert!(dots(&format!("solve {OPENED_CHAIN} --pv")).stdout.contains("Best play: g4, e4 "));
}

#[test]
fn a_time_limit_gives_bounds() {
    let run = dots("solve 6x6 --time-limit 50ms --json").exits(3);
    let answer = run.object();
    assert!(answer["value"].is_null() && answer["best"].is_string() && run.stderr.is_empty());
    assert!(answer["lower"].as_i64() < answer["upper"].as_i64());
}

#[test]
fn a_hopeless_position_ends_at_once() {
    for command in ["solve", "analyze"] {
        for (size, boxes) in [("6x6", 36), ("8x8", 64)] {
            let answer = dots(&format!("{command} {size} --json")).exits(3).says("--time-limit").object();
            assert_eq!([&answer["lower"], &answer["upper"], &answer["nodes"]], [-boxes, boxes, 0]);
        }
    }
    assert!(dots("solve 8x8").stdout.contains("Not solved: the first player ends between 0–64 and 64–0"));
}

#[cfg(unix)]
#[test]
fn a_long_search_says_so_and_ctrl_c_prints_what_is_proven() {
    for command in ["solve", "analyze --exact"] {
        let mut search = crate::support::Running::start(&format!("{command} 5x5 --json"));
        assert!(search.receive_note().contains("long search"));
        let answer = search.interrupt().exits(130).object();
        assert!(answer["value"].is_null() && answer["lower"].is_i64());
    }
}

#[test]
fn absurd_flags_are_refused() {
    for threads in ["0", "100000", "many"] {
        dots(&format!("solve 2x2 --threads {threads}")).exits(2).says("from 1 to 1024");
    }
    dots("solve 2x2 --memory lots").exits(2).says("--memory");
    dots("solve 2x2 --time-limit 2x").exits(2).says("expected a time");
    dots("solve 2x2 --batch -").exits(2).says("cannot be used with");
}

#[test]
fn extreme_limits_cost_no_correctness() {
    for flags in
        ["--memory 0", "--memory 1KiB", "--memory 900PiB", "--threads 64", "--time-limit 9999999years"]
    {
        assert_eq!(solve(&format!("2x3 {flags}"))["value"], -2, "{flags}");
    }
    dots("solve 2x2 --memory 512").exits(0).says("tiny");
}

#[test]
fn bench_counts_the_same_nodes_on_every_run() {
    let nodes = dots("bench --json").exits(0).object()["nodes"].as_u64().unwrap();
    assert!(nodes > 0 && dots("bench").exits(0).stdout.contains(&format!("\n{nodes} nodes ")));
}
