//! `dots analyze`.

use std::fs;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{dots, dots_fed};

const PROBLEM: &str = "3x3 b7 a6 d7 d5 f5 a4 c4 c2 d1 g2";

fn value_of(analysis: &Value, line: &str) -> Value {
    analysis["moves"].as_array().unwrap().iter().find(|entry| entry["line"] == line).unwrap()["value"].clone()
}

#[test]
fn the_page_shows_values_chains_safe_lines_and_the_rule() {
    assert_snapshot!(dots(&format!("analyze {PROBLEM}")).exits(0).page());
}

#[test]
fn loops_and_boxes_on_offer_are_named() {
    assert_snapshot!(dots("analyze 3x2 b5 d5 a4 a2 b1 d1 e4 e2 f5 g4").exits(0).page());
}

#[test]
fn captures_do_not_run_on_by_themselves() {
    let analysis = dots("analyze 3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4 --json").exits(0).object();
    assert_eq!(analysis["score"], json!([1, 0]));
    assert_eq!([value_of(&analysis, "g4"), value_of(&analysis, "e4")], [1, -1]);
    assert_eq!(analysis["moves"].as_array().unwrap().len(), 6);
    assert_eq!(analysis["chains"][1], json!({"boxes": ["d4", "f4"], "loop": false, "on_offer": true}));
    assert_eq!((&analysis["value"], &analysis["best"]), (&json!(1), &json!("g4")));
}

#[test]
fn an_unfinished_analysis_gives_bounds_and_claims_no_best_line() {
    let analysis = dots("analyze 6x6 --time-limit 20ms --json").exits(3).object();
    let moves = analysis["moves"].as_array().unwrap();
    assert_eq!(moves.len(), 84);
    assert!(moves.iter().all(|entry| entry["value"].is_null() && entry["lower"].is_i64()));
    for args in ["6x6", "5x5 --time-limit 100ms", "5x5 b1 a2 b3 --time-limit 100ms"] {
        let page = dots(&format!("analyze {args}")).exits(3).stdout;
        assert!(page.contains("Estimate, not proven: ") && !page.contains("Best line"), "{page}");
    }
}

#[test]
fn a_finished_game_and_the_variant_without_chains_are_analysed() {
    assert_eq!(dots("analyze 1x1 b1 b3 a2 c2 --json").exits(0).object()["moves"], json!([]));
    assert!(dots("analyze 2x2+alternate").exits(0).stdout.contains("The long chain rule does not apply"));
}

#[test]
fn the_drawing_has_the_values_and_replaces_nothing_unasked() {
    dots("analyze 2x2 --svg -").exits(2).says("give the name of a file");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("problem.svg");
    let analyze = |flags| dots(&format!("analyze {PROBLEM} --svg '{}' {flags}", file.display()));
    assert_eq!(analyze("--json").exits(0).object()["value"], 3);
    assert!(fs::read_to_string(&file).unwrap().contains(">+3</text>"));

    fs::write(&file, "mine").unwrap();
    assert_eq!(analyze("").exits(2).says("--force").stdout, "");
    assert_eq!(fs::read_to_string(&file).unwrap(), "mine");
    analyze("--force").exits(0);
    assert!(fs::read_to_string(&file).unwrap().contains("<svg"));
}

#[test]
fn nimstring_comes_first_with_its_regions_and_winning_lines() {
    assert_snapshot!(dots("analyze 3x2 b5 d5 a4 a2 e4 e2 --nim").exits(0).page());
}

#[test]
fn the_nim_field_is_a_number_or_loony() {
    let nim = |args| dots(&format!("analyze {args} --json")).exits(0).object().get("nim").cloned();
    assert_eq!(nim("3x2 b5 d5 f5 g4 g2 d3 --nim"), Some(json!(4)));
    assert_eq!(nim("3x1 b3 d3 f3 b1 d1 f1 a2 --nim"), Some(json!("loony")));
    assert_eq!(nim("2x2"), None);
    dots("analyze 2x2+alternate --nim").exits(2).says("extra turn");
}

#[test]
fn nimstring_is_given_when_the_score_is_not() {
    // Sixteen rooms of four boxes are a quick sum in Nimstring, and a very long search for the score.
    let walls = [4, 8, 12].into_iter().flat_map(|wall| (0..8).map(move |at| (wall, 2 * at + 1)));
    let name = |x: u8, y: u8| format!("{}{}", char::from(b'a' + x), y + 1);
    let lines: String = walls.map(|(wall, at)| name(wall, at) + &name(at, wall)).collect();
    let analysis = dots(&format!("analyze 8x8 {lines} --nim --time-limit 1s --json")).exits(3).object();
    assert_eq!(analysis["nim"], 0);
    assert_eq!(analysis["nim_regions"].as_array().unwrap().len(), 16);
    assert!(dots("analyze 8x8 --nim --time-limit 10ms --json").exits(3).object()["nim"].is_null());
}

#[test]
fn a_printed_page_pastes_back_in() {
    let position = "3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4 g4 e4";
    for command in ["solve --pv", "analyze --nim", "review"] {
        let page = dots(&format!("{command} {position}")).exits(0).stdout;
        let answer = dots_fed("solve - --json", page).exits(0).object();
        assert_eq!(
            json!([answer["to_move"], answer["score"], answer["value"]]),
            json!([2, [1, 2], -3]),
            "{command}"
        );
    }
}

#[test]
fn an_opening_is_ranked_by_chance_without_any_flag() {
    let analysis = dots("analyze 5x5 f5 g6 --json").exits(3).object();
    let moves = analysis["moves"].as_array().unwrap();
    let chances: Vec<_> = moves.iter().map(|entry| entry["chance"].as_f64().unwrap()).collect();
    assert!(chances.len() == 58 && chances.is_sorted_by(|one, next| one >= next), "{chances:?}");
    assert!(chances.iter().all(|chance| (0.01..=0.99).contains(chance)), "{chances:?}");
    assert!(
        moves.iter().chain([&analysis]).all(|entry| entry["proven"] == false && entry["value"].is_null())
    );
    assert_eq!([&analysis["chance"], &analysis["estimate"]], [&moves[0]["chance"], &moves[0]["line"]]);

    let page = dots("analyze 5x5 f5 g6").exits(3).stdout;
    let board = page.split("\n\n").next().unwrap();
    assert!(board.matches('%').count() == 58 && page.contains("--exact"), "{page}");
}

#[test]
fn a_solved_position_has_exact_chances_and_no_estimate() {
    let analysis = dots("analyze 3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4 --json").exits(0).object();
    let chances =
        analysis["moves"].as_array().unwrap().iter().map(|entry| json!([entry["chance"], entry["proven"]]));
    assert_eq!(chances.take(3).collect::<Value>(), json!([[0.5, true], [1.0, true], [0.0, true]]));
    assert_eq!(json!([analysis["chance"], analysis["estimate"]]), json!([1.0, null]));
}

#[test]
fn without_the_extra_turn_the_estimate_is_the_experts_line() {
    let page = dots("analyze 7x7+alternate b1 --time-limit 50ms").exits(3).stdout;
    assert!(
        page.contains("Estimate, not proven: the expert level would draw ") && page.contains("+   ?   +"),
        "{page}"
    );
}
