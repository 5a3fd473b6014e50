//! `dots split` and `dots combine`.

use std::process::Command;

use crate::support::{DOTS, Run, dots, dots_fed};

fn results(position: &str, depth: u8) -> String {
    let parts = dots(&format!("split {position} --depth {depth}")).exits(0).stdout;
    dots_fed("solve --batch - --json", parts).exits(0).stdout
}

fn combine(position: &str, results: impl Into<Vec<u8>>) -> Run {
    dots_fed(&format!("combine {position} --results - --json"), results)
}

#[test]
fn symmetric_parts_are_listed_once() {
    assert_eq!(dots("split 2x2").exits(0).stdout.lines().count(), 2);
    assert_eq!(dots("split 3x3").exits(0).stdout.lines().count(), 4);
    dots("split 2x2 --depth 0").exits(2);
}

#[test]
fn the_parts_combine_into_the_value_and_a_best_line() {
    let problem = "3x3 d7 b7 a6 a4 f5 d5 c4 c2 d1 g2";
    let answer = combine(problem, results(problem, 3)).exits(0).object();
    assert_eq!((answer["value"].as_i64(), answer["best"].as_str()), (Some(3), Some("f3")));
    let page = dots_fed("combine 2x2 --results -", results("2x2", 1)).exits(0).stdout;
    assert!(page.contains("First player wins 3–1"));
}

#[test]
fn missing_results_give_bounds() {
    let all = results("2x3", 1);
    let answer = combine("2x3", all.lines().next().unwrap()).exits(3).object();
    assert!(answer["value"].is_null() && answer["lower"].as_i64() > Some(-6) && answer["upper"] == 6);
    assert_eq!(combine("2x3", "").exits(3).object()["lower"], -6);
}

#[test]
fn wrong_results_are_refused_with_their_line() {
    let good = results("2x2", 1);
    combine("2x3", good.as_str()).exits(2).says("line 1").says("another position");
    let cut = &good[..good.len() - 9];
    combine("2x2", format!("{cut}\n{good}")).exits(2).says("line 2").says("not a result");
    assert!(combine("2x2", cut).says("line 2 was cut short").object()["lower"].as_i64() > Some(-4));
    let false_claim = r#"{"position":"2x2 b1","lower":4,"upper":4,"nodes":0,"seconds":0}"#;
    combine("2x2", good + false_claim).exits(2).says("line 3").says("contradict");
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_shares_the_parts() {
    let recipe = r#"set -e
        "$DOTS" split 3x3 --depth 2 > parts.txt
        parallel --pipe -N 5 --joblog jobs.log "$DOTS" solve --batch - --json --threads 1 --memory 1GiB \
            < parts.txt > results.jsonl
        test "$(wc -l < jobs.log)" -gt 3
        "$DOTS" combine 3x3 --results results.jsonl --json"#;
    let folder = tempfile::tempdir().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", recipe]).current_dir(&folder).env("DOTS", DOTS).env("PARALLEL_HOME", folder.path());
    assert_eq!(Run::from(shell.output().unwrap()).exits(0).object()["value"], -3);
}
