//! `dots solve --batch`.

use dots_engine::{Position, Rules, Setup, Size};
use dots_solver::{Limits, Solver};
use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Running, dots, dots_fed};

const BATCH: &str = "solve --batch - --json";

fn column(objects: &[Value], field: &str) -> Value {
    objects.iter().map(|object| object[field].clone()).collect()
}

#[test]
fn text_has_a_row_for_each_line() {
    let input = "1x1 b1 b3 a2\n2x2 b2\n1x1 b1 b3 a2 c2\n";
    assert_snapshot!(dots_fed("solve --batch -", input).exits(2).says("1 bad line").stdout);
}

#[test]
fn every_position_of_2x2_is_answered_in_order_with_any_table() {
    let size = Size::new(2, 2).unwrap();
    let position = |mask: u32| {
        let drawn =
            size.lines().iter().zip(0..).filter(|(_, bit)| mask >> bit & 1 == 1).map(|(line, _)| line);
        Setup { drawn: drawn.collect(), ..Setup::new(size, Rules::STANDARD) }.build().unwrap()
    };
    let positions: Vec<Position> = (0..4096).map(position).collect();
    let mut solver = Solver::new();
    let values: Value = positions.iter().map(|one| solver.solve(one, &Limits::none()).value()).collect();
    let input: String = positions.iter().map(|one| format!("{one}\n")).collect();
    for flags in ["--threads 1", "--threads 5", "--threads 2 --memory 0"] {
        let answers = dots_fed(&format!("{BATCH} {flags}"), input.as_str()).exits(0).objects();
        assert_eq!(column(&answers, "position"), json!(positions));
        assert_eq!(column(&answers, "value"), values);
    }
}

#[test]
fn a_bad_line_is_named_and_the_rest_go_on() {
    let long = "b1".repeat(1 << 20);
    let input = format!("\u{feff}# Title\r\n\r\n1x1\r\n2x2 z9\r\n{long}\n1x1 add=7\n\x1b[2J\n  1X1 B1  ");
    let answers = dots_fed(BATCH, input).exits(2).says("4 bad lines").objects();
    assert_eq!(column(&answers, "value"), json!([-1, null, null, null, null, 1]));
    assert_eq!(column(&answers, "line"), json!([null, 4, 5, 6, 7, null]));
    for (answer, cause) in answers[1..].iter().zip(["z9", "limit", "dice", ""]) {
        let error = answer["error"].as_str().unwrap();
        assert!(error.contains(cause) && !error.contains('\x1b'), "{error}");
    }
}

#[test]
fn a_list_may_have_a_title_fences_comments_and_any_line_ends() {
    let answers = dots_fed(BATCH, "My 1x1 list\r```\r1x1 # empty\r1x1 b1\r```\r").exits(0).objects();
    assert_eq!(column(&answers, "value"), json!([-1, 1]));
}

#[test]
fn an_empty_batch_is_done_and_a_missing_file_is_bad_input() {
    assert_eq!(dots(BATCH).exits(0).stdout, "");
    dots("solve --batch no-such-file").exits(2).says("no-such-file");
    dots("solve --batch .").exits(2).says("cannot read .");
}

#[test]
fn limits_and_reach_apply_to_each_line() {
    let answers = dots_fed(BATCH, "1x1\n8x8\n2x2\n").exits(3).says("line 2: ").says("--time-limit").objects();
    assert_eq!(column(&answers, "value"), json!([-1, null, 2]));

    let run = dots_fed(&format!("{BATCH} --time-limit 300ms --threads 2"), "6x6\n1x1 b1 b3 a2 c2\n5x5\n");
    let answers = run.exits(3).objects();
    assert_eq!(column(&answers, "value"), json!([null, 0, null]));
    assert!(answers[2]["seconds"].as_f64().unwrap() >= 0.3);
}

#[test]
fn each_line_from_a_pipe_is_answered_before_the_next_comes() {
    let mut batch = Running::start(&format!("{BATCH} --threads 3"));
    // The last is too much for one thread's budget, so the team finishes it.
    for (position, value) in [("1x1\n# a comment", -1), ("2x2\n", 2), ("2x3", -2), ("3x3", -3)] {
        batch.send(position);
        assert_eq!(serde_json::from_str::<Value>(&batch.receive()).unwrap()["value"], value);
    }
    assert_eq!(batch.finish().exits(0).stdout, "");
}

#[test]
fn a_closed_pipe_ends_the_batch_quietly() {
    assert_eq!(Running::start(BATCH).hang_up("2x2").exits(0).stderr, "");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_search_or_a_wait_for_input() {
    let mut waiting = Running::start(BATCH);
    waiting.send("1x1");
    waiting.receive();
    waiting.interrupt().exits(130);

    let mut searching = Running::start(BATCH);
    searching.send("5x5");
    searching.receive_note();
    assert!(searching.interrupt().exits(130).object()["value"].is_null());
}

#[cfg(target_os = "linux")]
#[test]
fn the_whole_process_keeps_within_the_memory_cap() {
    const CAP_KIB: u64 = 64 << 10;
    let mut batch = Running::start(&format!("{BATCH} --threads 2 --memory {CAP_KIB}KiB --time-limit 2s"));
    batch.send("5x5");
    batch.receive();
    let status = std::fs::read_to_string(format!("/proc/{}/status", batch.child.id())).unwrap();
    let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1).unwrap();
    assert!(peak.parse::<u64>().unwrap() <= CAP_KIB * 11 / 10, "{peak} KiB");
    batch.finish().exits(3);
}

#[test]
fn a_second_column_is_never_played_as_a_move() {
    for command in
        ["solve --batch - --json", "analyze --batch - --json", "suite easy -", "match easy easy --openings -"]
    {
        let refusal = |text: &str| {
            let run = dots_fed(command, text).exits(2);
            assert!(!run.stdout.contains("\"position\""), "{run:?}");
            run.stdout + &run.stderr
        };
        for text in
            ["2x2 b1 d1;a2", "2x2 b1 d1\ta2", "2x2 b1;a2", "\"2x2 b1,d1\",a2", "Position,best\n2x2 b1,a2"]
        {
            assert!(refusal(text).contains("several columns"), "{command}: {text}");
        }
        assert!(refusal("[\n]\n").contains("runs over several lines"), "{command}");
    }
    let plain =
        "position\n2x2 b1 d1,a2\n2x2 b1, d1, a2\n\"2x2 b1,d1,a2\",,\n2x2\tb1\td1\ta2\n2x2 b1 d1 a2;\n";
    let answers = dots_fed(BATCH, plain).exits(0).objects();
    assert_eq!(column(&answers, "position"), json!(["2x2 b1 d1 a2"; 5].to_vec()));
}
