//! The learned evaluation, against the solver. Searches are limited by nodes, so no test depends on the clock.

use std::time::Duration;

use dots_engine::{Line, Position, Rules, Size, Symmetry};
use dots_solver::evaluation::{Evaluation, evaluate, search, search_margin};
use dots_solver::{Cancel, Limits, Options, Solver};

use crate::samples::{Samples, position};

fn searched(position: &Position, nodes: u64) -> Evaluation {
    search(position, &Limits::none().with_nodes(nodes), Options::default()).unwrap()
}

fn five_by_five(seed: u64, free: usize, count: usize) -> Vec<Position> {
    let mut samples = Samples::new(seed);
    (0..count).map(|_| samples.careful(Size::new(5, 5).unwrap(), Rules::STANDARD, free)).collect()
}

/// Each line's true chance and value.
fn truths(solver: &mut Solver, position: &Position) -> Vec<(Line, f32, i32)> {
    let truth = |line| {
        let bounds = solver.solve(&position.after(line), &Limits::none()).bounds.through(position, line);
        (line, bounds.chance(position).unwrap(), bounds.lower)
    };
    position.free_lines().iter().map(truth).collect()
}

#[test]
fn every_free_line_of_any_position_gets_an_estimate() {
    let mut samples = Samples::new(1);
    for position in
        [0, 3, 14, 45, 144].into_iter().flat_map(|free| samples.of_every_size(Rules::STANDARD, free))
    {
        let (evaluation, open) = (evaluate(&position).unwrap(), position.open_boxes().len() as f32);
        assert_eq!(evaluation.lines.len(), position.free_lines().len(), "{position}");
        assert!(evaluation.lines.is_sorted_by(|one, other| one.chance >= other.chance), "{position}");
        for estimate in &evaluation.lines {
            assert!(estimate.margin.abs() <= open + 0.01, "{position}: {estimate:?}");
            assert!(estimate.is_proven || 0.0 < estimate.chance && estimate.chance < 1.0, "{position}");
        }
    }
}

#[test]
fn there_is_no_estimate_without_the_extra_turn() {
    let position = position("3x3+alternate");
    assert_eq!(evaluate(&position), None);
    assert_eq!(search(&position, &Limits::none(), Options::default()), None);
    assert_eq!(search_margin(&position, 0, &Limits::none(), Options::default()), None);
}

#[test]
fn a_finished_game_has_its_result() {
    let over = position("1x1 b1 a2 c2 b3");
    let result = f32::from(over.lead(over.to_move()) > 0);
    let evaluation = searched(&over, 100);
    assert_eq!((evaluation.chance, evaluation.best()), (result, None));
}

#[test]
fn a_reflection_has_the_same_estimates() {
    for position in five_by_five(2, 44, 5) {
        let evaluation = evaluate(&position).unwrap();
        for symmetry in Symmetry::of(position.size()) {
            let reflected = evaluate(&position.transformed(symmetry)).unwrap();
            for estimate in &evaluation.lines {
                let twin = reflected.line(symmetry.line(estimate.line, position.size()).unwrap()).unwrap();
                assert!((twin.chance - estimate.chance).abs() < 0.002, "{position}: {estimate:?} {twin:?}");
            }
        }
    }
}

#[test]
fn what_a_search_calls_proven_is_true() {
    let (mut solver, mut proven) = (Solver::new(), 0);
    let endgames = Samples::new(3).of_every_size(Rules::STANDARD, 20).into_iter().step_by(5);
    for position in five_by_five(3, 33, 12).into_iter().chain(endgames) {
        let evaluation = searched(&position, 20_000);
        for (line, chance, _) in truths(&mut solver, &position) {
            let estimate = evaluation.line(line).unwrap();
            assert!(!estimate.is_proven || estimate.chance == chance, "{position}: {estimate:?}");
            proven += usize::from(estimate.is_proven);
        }
    }
    assert!(proven > 500, "{proven}");
}

#[test]
fn a_search_with_no_limit_ends_with_every_line_proven() {
    let position = position("3x3 b7 a6 d7 d5");
    let evaluation = search(&position, &Limits::none(), Options::default()).unwrap();
    for (line, chance, _) in truths(&mut Solver::new(), &position) {
        assert_eq!(
            evaluation.line(line).map(|estimate| (estimate.chance, estimate.is_proven)),
            Some((chance, true))
        );
    }
}

#[test]
fn the_network_is_near_the_truth_and_a_search_is_nearer() {
    let (mut solver, mut chance_errors, mut margin_error, mut lines) = (Solver::new(), [0.0; 2], 0.0, 0.0);
    for position in five_by_five(4, 35, 25) {
        let evaluations = [evaluate(&position).unwrap(), searched(&position, 20_000)];
        for (line, chance, value) in truths(&mut solver, &position) {
            for (error, evaluation) in chance_errors.iter_mut().zip(&evaluations) {
                *error += (evaluation.line(line).unwrap().chance - chance).powi(2);
            }
            margin_error += (evaluations[0].line(line).unwrap().margin - value as f32).abs();
            lines += 1.0;
        }
    }
    let [glance, searched] = chance_errors.map(|error| error / lines);
    assert!(glance < 0.15 && searched < 0.7 * glance, "{glance} {searched}");
    assert!(margin_error / lines < 2.0, "{}", margin_error / lines);
}

#[test]
fn a_node_limit_repeats_the_answer() {
    let position = position("6x6 b1 d3 e4 h9");
    assert_eq!(searched(&position, 30_000), searched(&position, 30_000));
}

#[test]
fn several_threads_stop_at_a_time_limit_or_when_cancelled() {
    let options = Options { threads: 3.try_into().unwrap(), memory: 1 << 20 };
    let cancel = Cancel::new();
    cancel.cancel();
    let hour = Limits::none().with_time(Duration::from_secs(3600));
    for limits in [Limits::none().with_time(Duration::from_millis(10)), hour.with_cancel(cancel)] {
        assert_eq!(search(&position("8x8"), &limits, options).unwrap().lines.len(), 144);
    }
}

#[test]
fn a_wider_margin_is_less_likely() {
    for position in five_by_five(5, 40, 5) {
        let glance = Limits::none().with_nodes(0);
        let best = |margin| search_margin(&position, margin, &glance, Options::default()).unwrap().lines[0].1;
        assert_eq!([best(-25), best(26)], [1.0, 0.0]);
        assert!(best(-9) > best(9) + 0.5, "{position}");
    }
}

#[test]
fn a_search_for_a_margin_ends_with_a_line_that_gets_it_if_one_does() {
    let mut solver = Solver::new();
    for position in five_by_five(6, 32, 10) {
        let truths = truths(&mut solver, &position);
        let value = truths.iter().map(|&(.., value)| value).max().unwrap();
        for margin in value - 1..=value + 2 {
            let found = search_margin(&position, margin, &Limits::none(), Options::default()).unwrap();
            let (line, chance) = found.lines[0];
            let gets_it = truths.iter().any(|&(other, _, value)| other == line && value >= margin);
            assert_eq!([chance == 1.0, gets_it], [value >= margin; 2], "{position} {margin}");
        }
    }
}
