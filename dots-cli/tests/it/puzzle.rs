//! `dots puzzle`.

use std::collections::HashSet;

use serde_json::Value;

use crate::arena::MatchFolder;
use crate::support::dots;

#[test]
fn a_seed_gives_the_same_distinct_puzzles_and_analyze_agrees_with_their_solutions() {
    let puzzles = || dots("puzzle --size 4x4 --count 6 --seed 7 --json").exits(0).objects();
    let first = puzzles();
    assert_eq!(first, puzzles());
    assert_eq!(first.iter().map(|puzzle| puzzle["position"].as_str()).collect::<HashSet<_>>().len(), 6);
    for puzzle in first {
        let analysis =
            dots(&format!("analyze {} --json", puzzle["position"].as_str().unwrap())).exits(0).object();
        let winning = analysis["moves"].as_array().unwrap().iter().filter(|entry| entry["chance"] == 1.0);
        assert_eq!(winning.map(|entry| entry["line"].clone()).collect::<Value>(), puzzle["solutions"]);
    }
}

#[test]
fn the_answers_come_after_all_the_boards() {
    let page = dots("puzzle --count 2 --theme Handout --seed 1").exits(0).stdout;
    let (boards, answers) = page.split_once("Answers:").unwrap();
    assert_eq!([boards.matches("to move and win").count(), boards.matches("handout").count()], [2, 0]);
    assert_eq!(answers.matches("The hard-hearted handout: ").count(), 2);
}

#[test]
fn a_sheet_is_a_pdf_that_replaces_nothing_unasked() {
    let arena = MatchFolder::new();
    let sheet = |name| arena.dots(&format!("puzzle --count 7 --theme handout --output @/{name}"));
    sheet("sheet.pdf").exits(0);
    let pdf = std::fs::read(arena.path("sheet.pdf")).unwrap();
    assert!(pdf.starts_with(b"%PDF") && String::from_utf8_lossy(&pdf).contains("/Count 4"));
    sheet("sheet.pdf").exits(2).says("--force");
    sheet("sheet.svg").exits(2).says("must end in .pdf");
}

#[test]
fn a_kind_of_puzzle_that_does_not_exist_is_refused_with_the_cause() {
    dots("puzzle --theme handout --difficulty hard").exits(2).says("are only easy");
    dots("puzzle --size 1x1").exits(2).says("no such puzzle was found on 1x1");
    dots("puzzle --size 3x3+alternate").exits(2).says("extra turn");
}
