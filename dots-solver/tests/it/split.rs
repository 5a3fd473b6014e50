//! Splitting and combining against plain minimax.

use dots_engine::{Position, Rules};
use dots_solver::split::{Combiner, SplitError, split};
use dots_solver::{Bounds, Solution};

use crate::minimax::Minimax;
use crate::samples::{Samples, position};

fn result(lower: i32, upper: i32) -> Solution {
    Solution { bounds: Bounds { lower, upper }, best: None, nodes: 1, elapsed: Default::default() }
}

fn exact(part: &Position) -> Solution {
    let value = Minimax::new(part).value(part);
    result(value, value)
}

fn combined(position: &Position, results: impl IntoIterator<Item = (Position, Solution)>) -> Solution {
    let mut combiner = Combiner::new(position);
    results.into_iter().for_each(|(part, result)| combiner.add(&part, result).unwrap());
    combiner.solution().unwrap()
}

fn endgames() -> impl Iterator<Item = (Position, usize)> {
    let mut samples = Samples::new(6);
    Rules::ALL
        .into_iter()
        .flat_map(move |rules| samples.of_every_size(rules, 8))
        .zip([1, 2, 3, 2, 9].into_iter().cycle())
}

#[test]
fn all_the_parts_give_the_value_and_a_best_line() {
    for (position, depth) in endgames() {
        let (truth, parts) = (Minimax::new(&position), split(&position, depth).unwrap());
        let solution = combined(&position, parts.iter().map(|part| (*part, exact(part))));
        assert_eq!(solution.value(), Some(truth.value(&position)), "{position}");
        assert_eq!(solution.best.map_or(0, |line| truth.line_value(&position, line)), truth.value(&position));
        assert_eq!(solution.nodes, parts.len() as u64);
    }
}

#[test]
fn missing_and_unfinished_parts_give_true_bounds() {
    for (position, depth) in endgames() {
        let results = split(&position, depth).unwrap().into_iter().enumerate().filter_map(|(index, part)| {
            let value = exact(&part).bounds.lower;
            [Some(result(value - 2, value)), None, Some(result(value, value + 4))][index % 3]
                .map(|r| (part, r))
        });
        let (truth, Solution { bounds, best, .. }) = (Minimax::new(&position), combined(&position, results));
        assert!((bounds.lower..=bounds.upper).contains(&truth.value(&position)), "{position}");
        assert!(best.is_none_or(|line| truth.line_value(&position, line) >= bounds.lower), "{position}");
    }
}

#[test]
fn a_part_may_be_split_again() {
    let start = position("2x2");
    let [easy, hard] = split(&start, 1).unwrap().try_into().unwrap();
    let parts = split(&hard, 2).unwrap().into_iter().chain([easy]);
    assert_eq!(combined(&start, parts.map(|part| (part, exact(&part)))).value(), Some(2));
}

#[test]
fn impossible_results_are_refused() {
    let mut combiner = Combiner::new(&position("2x2 b1 d1"));
    for other in ["2x3 b1 d1 b3", "2x2+alternate b1 d1 b3", "2x2 b3 d3 c2"] {
        assert_eq!(combiner.add(&position(other), result(0, 0)), Err(SplitError::Unrelated));
    }
    for (lower, upper) in [(1, 1), (2, 0), (6, 6), (i32::MIN, i32::MAX)] {
        assert_eq!(
            combiner.add(&position("2x2 b1 d1 b3"), result(lower, upper)),
            Err(SplitError::Contradiction)
        );
    }
    // If a line wins every box for the mover, then the position cannot be a draw.
    combiner.add(&position("2x2 b1 d1 b3"), result(-4, -4)).unwrap();
    combiner.add(&position("2x2 b1 d1"), result(0, 0)).unwrap();
    assert_eq!(combiner.solution(), Err(SplitError::Contradiction));
}

#[test]
fn too_deep_a_split_is_refused() {
    assert_eq!(split(&position("8x8 b1"), 100), Err(SplitError::TooMany(3)));
}

#[test]
fn a_lone_result_from_any_depth_is_taken_and_proves_nothing() {
    let (start, mut samples) = (position("5x5"), Samples::new(2));
    for free in [55, 40, 20, 2] {
        let part = samples.careless(start.size(), start.rules(), free);
        let open = part.open_boxes().len() as i32;
        assert_eq!(combined(&start, [(part, result(open, open))]).bounds, Bounds::trivial(&start));
    }
}
