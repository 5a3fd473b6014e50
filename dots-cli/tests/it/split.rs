//! `dots split` and `dots combine`.

use std::process::Command;

use crate::arena::MatchFolder;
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
fn results_of_a_part_that_was_split_again_combine_at_any_depth() {
    let deep = r#"{"position":"5x5 f5 g6 b1 c8 j9 h3 d5","lower":-21,"upper":21,"nodes":7,"seconds":0}"#;
    assert_eq!(combine("5x5", deep).exits(3).object()["nodes"], 7);
}

#[test]
fn a_test_is_answered_alone_or_as_a_line_of_a_batch() {
    let rows =
        dots_fed("solve --batch - --json", "3x3 >= -3\n3x3>=-2  # no\n2x2\n2x2 >= two\n").exits(2).objects();
    assert_eq!((&rows[0]["at_least"], &rows[0]["passes"]), (&(-3).into(), &true.into()));
    assert!(rows[1]["passes"] == false && rows[1]["upper"] == -3);
    assert!(rows[2]["value"] == 2 && rows[2].get("passes").is_none());
    assert!(rows[3]["error"].as_str().unwrap().contains("comes a margin"));
    assert!(dots("solve 3x3 --at-least -3").exits(0).stdout.contains("At least -3: yes"));
    assert!(dots("solve 3x3 --at-least 2147483647").exits(0).stdout.contains(": no"));
    assert!(dots("solve 5x5 --at-least 1 --time-limit 1ms --json").exits(3).object()["passes"].is_null());
}

#[test]
fn rounds_go_on_until_combine_needs_no_other() {
    for (aim, field, expected) in
        [("", "value", "-3"), ("--outcome", "outcome", "\"second\""), ("--at-least -3", "passes", "true")]
    {
        let arena = MatchFolder::new();
        for round in 0.. {
            let tests = arena.dots(&format!("split 3x3 --jobs 4 --results @ {aim}")).exits(0).stdout;
            let combined = arena.dots(&format!("combine 3x3 --results @ --json {aim}"));
            let answer = combined.exits(if tests.is_empty() { 0 } else { 3 }).object();
            assert_eq!(answer["another_round"], !tests.is_empty());
            if tests.is_empty() {
                assert_eq!(answer[field].to_string(), expected);
                break;
            }
            assert!(round < 20 && tests.starts_with("# job 1\n") && !tests.contains("# job 5"), "{tests}");
            arena.write(&format!("round-{round}"), dots_fed("solve --batch - --json", tests).exits(0).stdout);
            arena.write(".hidden", "no result");
        }
    }
}

#[test]
fn a_test_that_a_limit_cut_short_is_split_further() {
    let first = dots("split 3x4 --outcome --jobs 1").exits(0).stdout;
    let results = dots_fed("solve --batch - --json --time-limit 0s", first.as_str()).exits(3).stdout;
    let second = dots_fed("split 3x4 --outcome --jobs 1 --results -", results).exits(0).stdout;
    assert!(second.lines().count() > 4 * first.lines().count());
}

#[cfg(unix)]
#[test]
fn a_job_that_is_asked_to_end_reports_the_test_that_it_was_on() {
    let mut job = crate::support::Running::start("solve --batch - --json --threads 1 --memory 16MiB");
    job.send("5x5 >= 1");
    assert!(job.receive_note().contains("long search"));
    assert!(job.signal("TERM").exits(130).object()["passes"].is_null());
}

/// The stand-in for `sbatch` refuses an array that a default Slurm would.
#[cfg(unix)]
#[test]
fn the_slurm_recipe_overwrites_no_result_and_goes_on_from_those_that_it_finds() {
    let manual = include_str!("../../../docs/many-machines.md").replace("\\\n", "");
    let recipe = manual.lines().find(|row| row.contains("sbatch --wait")).unwrap().trim_start_matches("$ ");
    let again = format!(
        "set -e; mkdir results; {recipe}; rm $(grep -l . results/* | head -1); cksum results/* > before
        {recipe}; cksum results/* | grep -c -F -f before; wc -l < before
        dots combine 3x3 --results results > page"
    );
    let arena = MatchFolder::new();
    let counts = crate::support::shell(&arena.path(""), &again).exits(0).stdout;
    assert!(
        matches!(counts.split_whitespace().collect::<Vec<_>>()[..], [kept, all] if kept == all),
        "{counts}"
    );
}

#[test]
fn a_sample_says_how_many_tests_it_stands_for_and_follows_its_seed() {
    let sample =
        |seed| dots(&format!("split 3x3 --outcome --depth 6 --sample 5 --seed {seed}")).exits(0).stdout;
    assert!(sample(1).starts_with("# 5 of about ") && sample(1) == sample(1) && sample(1) != sample(2));
    assert_eq!(dots_fed("solve --batch - --json", sample(1)).exits(0).objects().len(), 5);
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
