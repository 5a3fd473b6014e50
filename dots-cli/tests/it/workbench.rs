//! `dots generate`, `dots analyze --batch` and `dots suite`.

use std::collections::HashSet;

use dots_app::workbench::{BUILT_IN_SUITE, Balance, Problem};
use dots_engine::{Game, LineSet, Position};
use dots_solver::{Limits, Solver};
use serde_json::{Value, json};

use crate::support::{DOTS, Running, dots, dots_fed};

/// Only g4, the double-deal, wins.
const DOUBLE_DEAL: &str = "3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4";

fn generated(args: &str) -> Vec<Position> {
    dots(&format!("generate {args}")).exits(0).stdout.lines().map(|row| row.parse().unwrap()).collect()
}

#[test]
fn generated_positions_are_distinct_and_come_from_sensible_play() {
    let positions = generated("--size 3x3 --free 20 --count 300 --seed 1");
    assert_eq!(
        positions.iter().map(|position| position.canonical_key().0).collect::<HashSet<_>>().len(),
        300
    );
    assert!(
        positions
            .iter()
            .all(|position| position.free_lines().len() == 20 && position.capturing_lines().is_empty())
    );
    assert!(
        generated("--size 4x3+frame --alternate")
            .iter()
            .all(|position| position.rules().to_string() == "+frame+alternate")
    );
}

#[test]
fn a_seed_gives_the_same_positions_with_any_threads_and_count() {
    for kind in
        ["--size 3x3 --free 20", "--size 4x4 --free 20 --balanced", "--size 3x3 --free 8 --level hard"]
    {
        let many = generated(&format!("{kind} --seed 4 --count 30 --threads 3"));
        assert_eq!(generated(&format!("{kind} --seed 4 --count 12 --threads 1")), many[..12]);
        assert_ne!(generated(&format!("{kind} --seed 5 --count 12")), many[..12]);
    }
}

#[test]
fn generate_says_what_it_cannot_give() {
    let run = dots("generate --size 2x2 --free 11 --count 3").exits(2).says("only 2 distinct positions");
    assert_eq!(run.stdout.lines().count(), 2);
    dots("generate --size 2x2 --free 13").exits(2).says("2x2 has 12 lines");
    dots("generate --size 5x5+alternate --balanced").exits(2).says("give a smaller --free");
    dots("generate --count 100000001").exits(2).says("100000000");
}

#[test]
fn balanced_positions_are_proven_even_or_said_to_be_estimates() {
    let mut solver = Solver::new();
    for (size, margin) in [("4x4", 0), ("5x3", 1)] {
        for position in generated(&format!("--size {size} --free 24 --balanced --seed 1")) {
            let score = position.final_score(solver.solve(&position, &Limits::none()).value().unwrap());
            assert_eq!(score.first.abs_diff(score.second), margin, "{position}");
        }
    }
    let run =
        dots("generate --size 5x5 --free 56 --balanced --count 2 --seed 1 --json").exits(0).says("estimate");
    // A position is kept for being the most even since the last, so the first is no worse than the series' first.
    let first = generated("--size 5x5 --free 56 --count 1 --seed 1")[0];
    let Balance::Estimated(unchosen) = Balance::of(&first, &mut solver, &Limits::none()) else {
        panic!("{first}")
    };
    let rows = run.objects();
    assert!(rows.len() == 2 && rows.iter().all(|row| row["proven"] == false), "{rows:?}");
    assert!((rows[0]["chance"].as_f64().unwrap() as f32 - 0.5).abs() <= (unchosen - 0.5).abs(), "{rows:?}");
}

fn without_effort(mut row: Value) -> Value {
    // Among equal lines, the choice depends on what the table holds.
    for field in ["nodes", "seconds", "best"] {
        row.as_object_mut().unwrap().remove(field).unwrap();
    }
    row
}

#[test]
fn a_batch_gives_what_analyze_gives_for_each_position() {
    let positions =
        dots("generate --size 4x3 --free 17 --count 6 --seed 2").exits(0).stdout + "1x1 b1 b3 a2 c2\n";
    let rows = dots_fed("analyze --batch - --nim --json --threads 3", positions.clone()).exits(0).objects();
    assert_eq!(rows.len(), 7);
    for (position, row) in positions.lines().zip(rows) {
        assert_eq!(
            without_effort(row),
            without_effort(dots(&format!("analyze {position} --nim --json")).object())
        );
    }
}

#[test]
fn labels_carry_the_actions_of_open_spiel() {
    let rows = dots_fed("analyze --batch - --actions --json", format!("{DOUBLE_DEAL}\n2x2+frame\n"))
        .exits(0)
        .objects();
    // On 3x2, the horizontal lines are 0 to 8 from the top left, and the upper vertical ones 9 to 12.
    assert_eq!(rows[0]["history"], json!([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]));
    assert_eq!(
        (&rows[0]["legal_actions"], &rows[0]["best_action"]),
        (&json!([11, 12, 13, 14, 15, 16]), &json!(12))
    );
    assert_eq!(rows[0]["action_values"].as_array().unwrap()[10..13], [json!(null), json!(-1), json!(1)]);
    assert_eq!(rows[0]["action_chances"].as_array().unwrap()[10..13], [json!(null), json!(0.5), json!(1.0)]);
    assert_eq!(rows[1]["history"], json!(null));
    assert_eq!(
        dots_fed("analyze --batch - --actions --nim", "1x1 b1 b3 a2").stdout,
        "1x1 b1 b3 a2\t+1\t3\t3=+1\t0\n"
    );
}

#[test]
fn a_batch_of_labels_goes_on_after_a_bad_or_unsolved_line() {
    let run = dots_fed("analyze --batch - --nim --json", "2x2+alternate\n2x2 b2\n1x1\n").exits(2);
    let rows = run.objects();
    assert!(rows[0]["error"].as_str().unwrap().contains("extra turn") && rows[1]["line"] == 2, "{rows:?}");
    assert_eq!(rows[2]["value"], -1);
    let row = dots_fed("analyze --batch - --json --actions --time-limit 10ms", "6x6").exits(3).object();
    assert!(row["action_values"][0].is_null() && row["action_chances"][0].is_f64() && row["proven"] == false);

    let mut batch = Running::start("analyze --batch -");
    batch.send("1x1 b1 b3 a2\n,,");
    assert_eq!(batch.receive(), "1x1 b1 b3 a2\t+1\tc2\tc2=+1");
    batch.finish().exits(0);
}

#[test]
fn the_built_in_suite_lists_exactly_the_winning_lines() {
    let mut solver = Solver::new();
    let rows: Vec<_> = BUILT_IN_SUITE.lines().filter(|row| !row.starts_with('#')).collect();
    assert_eq!(rows.len(), 170);
    for row in rows {
        let problem = Problem::parse(row, |text| anyhow::Ok(text.parse::<Game>()?)).unwrap();
        let position = problem.game.position();
        let wins = |line: &_| {
            let next = position.after(*line);
            let outcome = solver.solve_outcome(&next, &Limits::none()).bounds.outcome(&next).unwrap();
            outcome.winner() == Some(position.to_move())
        };
        assert_eq!(
            Some(position.free_lines().iter().filter(wins).collect::<LineSet>()),
            problem.solutions,
            "{row}"
        );
    }
}

#[test]
fn the_built_in_suite_tells_the_levels_apart() {
    let [medium, hard] = ["medium", "hard --nodes 20000"]
        .map(|player| dots(&format!("suite {player} --json")).exits(0).object());
    assert!(
        medium["solved"].as_u64() < Some(40) && hard["solved"].as_u64() > Some(90),
        "{} {}",
        medium["solved"],
        hard["solved"]
    );
    let names: Vec<_> = hard["difficulties"].as_array().unwrap().iter().map(|group| &group["name"]).collect();
    assert_eq!(names, ["easy", "medium", "hard", "expert"]);
    assert_eq!(hard["difficulties"][0]["solved"], hard["difficulties"][0]["positions"]);
    assert_eq!(dots("suite medium --json --concurrency 1").object(), medium);
}

#[test]
fn a_suite_may_state_its_solutions_or_leave_them_to_the_solver() {
    let suite = format!(
        "My suite\r\n{DOUBLE_DEAL} solutions=g4 theme=Double deal difficulty=1\r\n\
         \"{DOUBLE_DEAL}\";THEME=double deal # solved by the solver\r\n;;\r\n\
         {{\"position\":\"{DOUBLE_DEAL}\",\"solutions\":[\"e4\",\"g4\"],\"theme\":\"any\\u001b\"}}\r\n"
    );
    let card = dots_fed("suite medium - --json", suite.clone()).exits(0).object();
    assert_eq!((&card["positions"], &card["solved"]), (&json!(3), &json!(1)));
    assert_eq!(card["themes"][0], json!({"name": "Double deal", "positions": 2, "solved": 0}));
    assert_eq!(
        (&card["failures"][1]["played"], &card["failures"][1]["solutions"]),
        (&json!("e4"), &json!(["g4"]))
    );
    assert!(!dots_fed("suite medium -", suite.clone()).exits(0).stdout.contains('\x1b'));
    if cfg!(unix) {
        let engine = format!("suite 'ugi:{DOTS} engine --level hard' name=mine - --nodes 10000");
        assert!(dots_fed(&engine, suite).exits(0).stdout.ends_with("mine solved 3 of 3 positions (100%).\n"));
    }
}

#[test]
fn a_row_that_cannot_be_judged_is_refused_by_its_line() {
    for (row, cause) in [
        ("2x2 b1 solutions=b1", "not a line that can be drawn"),
        ("2x2 solutions=b2", "a box"),
        ("2x2 solutions=", "with a value"),
        ("2x2 solutions=b1 solutions=d1", "must come once"),
        ("2x2 b1 d1\ta2", "several columns"),
        ("2x2 b1 d1,a2", "several columns"),
        ("{\"position\":\"2x2\",\"solution\":[\"b1\"]}", "\"solution\" is unknown"),
        ("2x2 theme=captures solution=b1", "\"solution\" is unknown"),
        ("1x1 b1 b3 a2 c2", "no line to draw"),
        ("[{\"position\":\"2x2\"}]", "a line of its own"),
        ("6x6", "needs solutions="),
        ("{\"solutions\":[\"b1\"]}", "missing field `position`"),
    ] {
        dots_fed("suite easy -", format!("2x2\n{row}\n")).exits(2).says("line 2").says(cause);
    }
    dots_fed("suite easy -", "# nothing\n").exits(2).says("holds no position");
    dots("suite ugi:python3 bot.py suite.txt").exits(2).says("in quotes");
}

#[cfg(unix)]
#[test]
fn a_fault_fails_one_position_and_the_rest_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let bot = "while read -r line; do case $line in ugi) echo ugiok;; isready) echo readyok;; quit|*3x3*) exit;; \
               go*) echo bestmove b1;; esac; done";
    std::fs::write(folder.path().join("bot.sh"), bot).unwrap();
    let args = format!(
        "suite 'ugi:sh bot.sh' dir={} - --json --concurrency 1 --movetime 20s",
        folder.path().display()
    );
    let card = dots_fed(&args, "3x3 solutions=b1\n2x2 b1 solutions=d1\n2x2 solutions=b1\n").exits(0).object();
    assert_eq!((&card["positions"], &card["solved"]), (&json!(3), &json!(1)));
    let faults = [0, 1].map(|nth| card["failures"][nth]["fault"].as_str().unwrap());
    assert!(faults[0].starts_with("crash") && faults[1].starts_with("illegal"), "{faults:?}");
}

#[cfg(unix)]
#[test]
#[ignore = "needs python3 with numpy and open_spiel"]
fn the_manual_goes_from_nothing_to_labels_that_open_spiel_agrees_with() {
    let (_, recipe) = include_str!("../../../docs/labels.md").split_once("## From nothing to NumPy").unwrap();
    let block =
        |language| recipe.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0;
    let (commands, program) = (block("sh"), block("python"));
    assert!(commands.lines().chain(program.lines()).filter(|line| !line.is_empty()).count() <= 10);
    let check = r#"
import pyspiel
assert values.shape == drawn.shape == (10000, 60) and (drawn.sum(axis=1) == 32).all()
for row, free in zip(rows[:500], ~drawn):
    state = pyspiel.load_game("dots_and_boxes(num_rows=5,num_cols=5)").new_initial_state()
    for action in row["history"]:
        state.apply_action(action)
    assert state.legal_actions() == row["legal_actions"] == np.flatnonzero(free).tolist()
    assert state.current_player() + 1 == row["to_move"]
assert np.nanmax(values, axis=1).tolist() == [row["value"] for row in rows]
"#;
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("load.py"), format!("{program}{check}")).unwrap();
    crate::support::shell(folder.path(), &format!("set -e\n{commands}python3 load.py")).exits(0);
}

#[test]
fn the_json_of_puzzles_is_a_suite() {
    let puzzles = dots("puzzle --size 3x3 --count 1 --json").exits(0).stdout;
    assert_eq!(dots_fed("suite easy - --json", puzzles).exits(0).object()["positions"], 1);
}
