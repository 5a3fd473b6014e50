//! The solver against plain minimax, at every step of a game, with one table throughout.
//!
//! Two bytes choose the board and the table's size. Each further byte frees a line of a full board.

#![no_main]

use std::num::NonZeroUsize;

use dots_engine::{LineSet, Position, Setup};
use dots_fuzz::{board, pick};
use dots_minimax::Minimax;
use dots_solver::{Limits, Options, Solver};

/// Minimax visits every subset of the free lines.
const MAX_FREE_LINES: usize = 16;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [shape, table, bytes @ ..] = data else { return };
    let mut position = position(*shape, bytes);
    let truth = Minimax::new(&position);
    let mut solver =
        Solver::with_options(Options { threads: NonZeroUsize::MIN, memory: u64::from(*table) << 12 });

    for entry in solver.analyze(&position, &Limits::none()).lines {
        assert_eq!(
            entry.bounds.exact(),
            Some(truth.line_value(&position, entry.line)),
            "{position} {}",
            entry.line
        );
    }
    for &byte in bytes {
        let Some(line) = pick(position.free_lines(), byte) else { break };
        let (solution, value) = (solver.solve(&position, &Limits::none()), truth.value(&position));
        assert_eq!(solution.value(), Some(value), "{position}");
        assert_eq!(solution.best.map(|best| truth.line_value(&position, best)), Some(value), "{position}");
        position = position.after(line);
    }
});

fn position(shape: u8, bytes: &[u8]) -> Position {
    let (size, rules) = board(shape);
    let all = Position::new(size, rules).free_lines();
    let mut free = LineSet::EMPTY;
    for &byte in bytes.iter().take(MAX_FREE_LINES) {
        // Mostly beside the lines already freed, so that chains, loops and junctions form on large boards too.
        let near = (free.touched_boxes(size).sides() & all) - free;
        let choice = if byte >= 0xe0 || near.is_empty() { all - free } else { near };
        free |= pick(choice, byte).into_iter().collect::<LineSet>();
    }
    Setup { drawn: all - free, ..Setup::new(size, rules) }.build().expect("the lines are on the board")
}
