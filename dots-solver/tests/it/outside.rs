//! Agreement with a solver that shares no code with ours, on positions too deep for the twins.

use std::io::Write;
use std::process::{Command, Stdio};

use dots_engine::{Position, Rules};
use dots_solver::{Limits, Solver};

use crate::samples::Samples;

/// The most boxes with three or four free sides that the other solver takes.
const MAX_JOINTS: usize = 31;
/// The other solver tries captures in every order.
const MAX_CAPTURES: usize = 4;

/// One line of answer for each position. See `benches/race/outside.rs` for the protocol of `value`. In the mode
/// `moves`, the answer is `LINE=VALUE` for each free line.
fn ask_outside(mode: &str, positions: &[Position]) -> Vec<String> {
    let program = std::env::var_os("DOTS_OUTSIDE_SOLVER").expect("DOTS_OUTSIDE_SOLVER names a program");
    let mut process =
        Command::new(program).arg(mode).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = process.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || {
            positions
                .iter()
                .try_for_each(|position| writeln!(input, "{} {}", position.size(), position.drawn_lines()))
        });
        process.wait_with_output().unwrap()
    });
    let answers: Vec<_> = String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect();
    assert_eq!(answers.len(), positions.len(), "the other solver stopped early");
    answers
}

/// Positions of every size whose safe lines and short chains leave a real fight.
fn deep_positions(seed: u64, depth: usize) -> Vec<Position> {
    let mut samples = Samples::new(seed);
    let mut positions = samples.of_every_size(Rules::STANDARD, depth + 12);
    positions.extend([depth - 4, depth - 2, depth].into_iter().flat_map(|depth| samples.middle_games(depth)));
    positions.retain(|position| {
        let joints = position.boxes_with_free_sides(3) | position.boxes_with_free_sides(4);
        joints.len() <= MAX_JOINTS && position.capturing_lines().len() <= MAX_CAPTURES
    });
    positions
}

#[test]
#[ignore = "needs DOTS_OUTSIDE_SOLVER"]
fn values_of_deep_positions() {
    let (positions, mut solver) = (deep_positions(40, 14), Solver::new());
    for (position, answer) in positions.iter().zip(ask_outside("value", &positions)) {
        let value = answer.split(' ').next().unwrap().parse().unwrap();
        assert_eq!(solver.solve(position, &Limits::none()).value(), Some(value), "{position}");
    }
}

#[test]
#[ignore = "needs DOTS_OUTSIDE_SOLVER"]
fn every_line_of_deep_positions() {
    let (positions, mut solver) = (deep_positions(41, 11), Solver::new());
    for (position, answer) in positions.iter().zip(ask_outside("moves", &positions)) {
        let lines = solver.analyze(position, &Limits::none()).lines;
        let mut ours: Vec<_> =
            lines.iter().map(|entry| format!("{}={}", entry.line, entry.bounds.exact().unwrap())).collect();
        let mut theirs: Vec<_> = answer.split_whitespace().collect();
        ours.sort();
        theirs.sort();
        assert_eq!(ours, theirs, "{position}");
    }
}
