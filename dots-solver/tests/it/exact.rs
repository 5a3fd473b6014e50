//! Values and best lines agree with the twins, whatever the table and the threads.

use dots_engine::{Chain, ChainEnd, Position, Rules, Size, Symmetry};
use dots_solver::{Limits, Solver};

use crate::minimax::{Minimax, TurnMinimax};
use crate::samples::{
    ALTERNATE, SMALL_TABLE, SMALLEST_TABLE, Samples, default_table, every_position, solver, with_free_lines,
};

fn assert_solves(solver: &mut Solver, twin: &Minimax, position: &Position) {
    let (solution, value) = (solver.solve(position, &Limits::none()), twin.value(position));
    assert_eq!(solution.value(), Some(value), "value of {position}");
    let best = solution.best.map(|line| twin.line_value(position, line));
    assert_eq!(best, (!position.is_over()).then_some(value), "{:?} in {position}", solution.best);
}

fn assert_solves_every_position(cols: u8, rows: u8, rules: Rules, small_table: u64) {
    let size = Size::new(cols, rows).unwrap();
    let twin = Minimax::new(&Position::new(size, rules));
    for memory in [small_table, default_table()] {
        let mut solver = solver(1, memory);
        every_position(size, rules).for_each(|position| assert_solves(&mut solver, &twin, &position));
    }
}

#[test]
fn every_position_of_2x2() {
    assert_solves_every_position(2, 2, Rules::STANDARD, SMALLEST_TABLE);
    assert_solves_every_position(2, 2, ALTERNATE, SMALLEST_TABLE);
}

#[test]
fn every_position_of_2x3() {
    assert_solves_every_position(2, 3, Rules::STANDARD, SMALLEST_TABLE);
}

#[test]
fn every_position_of_2x3_without_the_extra_turn() {
    assert_solves_every_position(2, 3, ALTERNATE, SMALL_TABLE);
}

/// Each solver also meets every size and every variant in turn, so nothing that it keeps may mislead it.
#[test]
fn endgames_of_every_size_and_variant() {
    let mut samples = Samples::new(1);
    for (free, small_table) in [(9, SMALLEST_TABLE), (13, SMALL_TABLE)] {
        let mut solvers = [solver(1, small_table), Solver::new()];
        for position in Rules::ALL.into_iter().flat_map(|rules| samples.of_every_size(rules, free)) {
            let twin = Minimax::new(&position);
            solvers.iter_mut().for_each(|solver| assert_solves(solver, &twin, &position));
        }
    }
}

#[test]
fn the_small_tables_are_as_small_as_they_say() {
    for (cap, bytes) in [(SMALLEST_TABLE, 64), (SMALL_TABLE, SMALL_TABLE)] {
        let mut solver = solver(1, cap);
        solver.solve(&"4x4".parse().unwrap(), &Limits::none().with_nodes(10_000));
        assert_eq!(solver.memory_used(), bytes);
    }
}

/// The largest boards start with too many joints for a graph. With a lower limit, small positions do so too.
#[test]
fn positions_with_too_many_joints_for_a_graph() {
    let mut samples = Samples::new(9);
    let mut searched_differently = 0;
    for (most_joints, threads) in [(0, 1), (1, 3), (3, 1)] {
        for position in samples.of_every_size(Rules::STANDARD, 14) {
            let lowered = || solver(threads, default_table()).with_most_joints(most_joints);
            let twin = Minimax::new(&position);
            assert_solves(&mut lowered(), &twin, &position);
            for entry in lowered().analyze(&position, &Limits::none()).lines {
                assert_eq!(entry.bounds.exact(), Some(twin.line_value(&position, entry.line)), "{position}");
            }
            let nodes = |mut solver: Solver| solver.solve(&position, &Limits::none()).nodes;
            searched_differently += usize::from(nodes(lowered()) != nodes(solver(threads, default_table())));
        }
    }
    assert!(searched_differently > 100, "{searched_differently}");
    for position in samples.of_every_size(ALTERNATE, 11) {
        assert_solves(&mut solver(1, SMALL_TABLE).with_most_joints(4), &Minimax::new(&position), &position);
    }
    let mut lowered = solver(2, default_table()).with_most_joints(5);
    assert_eq!(lowered.solve(&"3x3".parse().unwrap(), &Limits::none()).value(), Some(-3));
}

#[test]
fn the_twins_agree() {
    for position in Samples::new(2).of_every_size(Rules::STANDARD, 15) {
        let (plain, mut by_turns) = (Minimax::new(&position), TurnMinimax::default());
        assert_eq!(by_turns.value(&position), plain.value(&position), "{position}");
        for line in position.free_lines() {
            let value = plain.line_value(&position, line);
            assert_eq!(by_turns.line_value(&position, line), value, "{line} in {position}");
        }
    }
}

fn assert_analyses(solver: &mut Solver, position: &Position) {
    let mut twin = TurnMinimax::default();
    let analysis = solver.analyze(position, &Limits::none());
    assert_eq!(analysis.solution.value(), Some(twin.value(position)), "{position}");
    for entry in analysis.lines {
        let value = twin.line_value(position, entry.line);
        assert_eq!(entry.bounds.exact(), Some(value), "{} in {position}", entry.line);
    }
}

fn long_chain_endgames() -> Vec<Position> {
    let mut samples = Samples::new(3);
    let mut positions = samples.of_every_size(Rules::STANDARD, 24);
    positions.retain(|position| position.chains().count() + position.safe_lines().len() <= 13);
    for size in Size::all() {
        for rules in Rules::ALL.into_iter().filter(|rules| rules.extra_turn) {
            positions.extend([4, 7, 10].map(|strings| samples.loony(size, rules, strings)));
        }
    }
    positions
}

#[test]
fn every_line_among_long_chains_loops_and_lollipops() {
    let mut solver = Solver::new();
    long_chain_endgames().iter().for_each(|position| assert_analyses(&mut solver, position));
}

#[test]
fn the_samples_hold_the_shapes_that_matter() {
    let positions = long_chain_endgames();
    let count = |wanted: fn(&Chain) -> bool, least: usize| {
        positions.iter().filter(|position| position.chains().filter(wanted).count() >= least).count()
    };
    let is_lollipop = |chain: &Chain| matches!(chain.ends, Some([a @ ChainEnd::Joint(_), b]) if a == b);
    assert!(count(is_lollipop, 1) >= 10);
    assert!(count(|chain| chain.is_open(), 2) >= 10);
    assert!(count(|chain| chain.is_loop(), 2) >= 5);
    assert!(count(|chain| chain.is_loop() && chain.length() >= 8, 1) >= 3);
    assert!(count(|chain| chain.is_long() && chain.length() >= 5, 2) >= 10);
}

fn assert_resources_change_nothing(positions: &[Position], small_table: u64) {
    let mut plain = solver(1, default_table());
    let mut others = [solver(1, small_table), solver(4, small_table), solver(4, u64::MAX)];
    for position in positions {
        let value = plain.solve(position, &Limits::none()).value().unwrap();
        for other in &mut others {
            let solution = other.solve(position, &Limits::none());
            assert_eq!(solution.value(), Some(value), "{position}");
            let confirmed = plain.find_line(position, solution.best, value, &Limits::none());
            assert_eq!(confirmed.best, solution.best, "{position}");
        }
    }
}

#[test]
fn threads_and_table_sizes_change_nothing_in_thousands_of_endgames() {
    let mut samples = Samples::new(4);
    let positions: Vec<_> = (9..=18).flat_map(|free| samples.of_every_size(Rules::STANDARD, free)).collect();
    assert_resources_change_nothing(&positions, SMALLEST_TABLE);
}

/// These searches are long enough for the threads to meet and for the table to grow.
#[test]
fn threads_and_table_sizes_change_nothing_in_middle_games() {
    assert_resources_change_nothing(&Samples::new(7).middle_games(12), 16 * SMALL_TABLE);
}

#[test]
fn reflections_have_the_same_value() {
    for position in Samples::new(5).middle_games(9) {
        let value = Solver::new().solve(&position, &Limits::none()).value();
        for image in Symmetry::all().map(|symmetry| position.transformed(symmetry)) {
            assert_eq!(Solver::new().solve(&image, &Limits::none()).value(), value, "{position} as {image}");
        }
    }
}

/// The same free lines are another game on another board, or under other rules.
#[test]
fn one_solver_keeps_boards_and_rules_apart() {
    let mut samples = Samples::new(6);
    let mut solver = solver(1, default_table());
    for _ in 0..40 {
        let free = samples.careful(Size::new(2, 3).unwrap(), Rules::STANDARD, 12).free_lines();
        for (cols, rows) in [(2, 3), (3, 3), (2, 4), (8, 8)] {
            for rules in [Rules::STANDARD, ALTERNATE] {
                let position = with_free_lines(Size::new(cols, rows).unwrap(), rules, free);
                assert_solves(&mut solver, &Minimax::new(&position), &position);
            }
        }
    }
}
