//! Proofs in rounds against plain minimax.

use std::collections::HashSet;

use dots_engine::rand::SeedableRng;
use dots_engine::rand::rngs::SmallRng;
use dots_engine::{Position, Rules};
use dots_solver::split::{Aim, Combiner, MarginTest, RoundOptions, sample, split};
use dots_solver::{Bounds, Solution};

use crate::minimax::Minimax;
use crate::samples::{Samples, position};

fn plan(aim: Aim, jobs: usize) -> RoundOptions {
    RoundOptions::new(aim, jobs.try_into().unwrap())
}

fn tests(combiner: &Combiner, plan: RoundOptions) -> Vec<MarginTest> {
    let jobs = combiner.next_round(plan).unwrap().jobs;
    assert!(jobs.len() <= plan.jobs.get() && jobs.iter().all(|job| !job.is_empty()));
    jobs.concat()
}

/// The least that answers a test.
fn answer(test: MarginTest) -> Solution {
    let mut result = Solution::unsearched(&test.position);
    match Minimax::new(&test.position).value(&test.position) >= test.margin {
        true => result.bounds.lower = test.margin,
        false => result.bounds.upper = test.margin - 2,
    }
    result
}

/// Runs rounds until there are no more. `job` may lose a result, or give one that answers nothing.
fn prove(start: &Position, plan: RoundOptions, mut job: impl FnMut(MarginTest) -> Option<Solution>) {
    let (mut combiner, mut answered) = (Combiner::new(start), HashSet::new());
    for _ in 0..200 {
        let round = tests(&combiner, plan);
        let Solution { bounds, best, .. } = combiner.solution().unwrap();
        assert_eq!(round.is_empty(), plan.aim.is_met(start, bounds), "{start}");
        if round.is_empty() {
            let truth = Minimax::new(start);
            assert!((bounds.lower..=bounds.upper).contains(&truth.value(start)), "{start}");
            return assert!(best.map_or(0, |line| truth.line_value(start, line)) >= bounds.lower, "{start}");
        }
        for test in round {
            assert!(!answered.contains(&test), "{test} is listed again for {start}");
            let Some(result) = job(test) else { continue };
            answered.extend(result.bounds.reaches(test.margin).map(|_| test));
            combiner.add_test(test, result).unwrap();
        }
    }
    panic!("the proof of {start} does not end");
}

fn endgames(free: usize) -> impl Iterator<Item = (Position, RoundOptions)> {
    let mut samples = Samples::new(7);
    let positions = Rules::ALL.into_iter().flat_map(move |rules| samples.of_every_size(rules, free));
    let aims = [Aim::Value, Aim::Outcome, Aim::Value, Aim::AtLeast(1), Aim::AtLeast(-2)].into_iter().cycle();
    positions.zip(aims.zip([1, 4, 50].into_iter().cycle()).map(|(aim, jobs)| plan(aim, jobs)))
}

#[test]
fn rounds_end_with_the_truth_and_repeat_no_test() {
    for (start, plan) in endgames(10) {
        prove(&start, plan, |test| Some(answer(test)));
    }
}

#[test]
fn lost_results_are_asked_for_again() {
    let mut count = 0;
    for (start, plan) in endgames(8) {
        prove(&start, plan, |test| {
            count += 1;
            (count % 3 != 0).then(|| answer(test))
        });
    }
}

#[test]
fn tests_that_are_too_hard_are_split_until_they_are_not() {
    let is_easy = |test: MarginTest| test.position.free_lines().len() <= 6;
    for start in ["2x2", "2x2+alternate b1", "3x1"].map(position) {
        let job = |test: MarginTest| {
            Some(if is_easy(test) { answer(test) } else { Solution::unsearched(&test.position) })
        };
        prove(&start, plan(Aim::Value, 2), job);
    }
}

#[test]
fn a_pass_needs_the_replies_to_one_line_and_a_failure_needs_every_line() {
    // Without the extra turn, the guesses do not depend on the network's weights.
    let start = position("3x3+alternate b1 c4");
    let depths = |margin| -> Vec<_> {
        let round = tests(&Combiner::new(&start), plan(Aim::AtLeast(margin), 1));
        round.iter().map(|test| 22 - test.position.free_lines().len()).collect()
    };
    // The two sides of a corner count as one line, and three corners have both free.
    assert_eq!(depths(5), [1; 19]);
    let passing = depths(-5);
    assert!(
        passing.len() <= 19 && passing.len() > 15 && passing.iter().all(|&depth| depth == 2),
        "{passing:?}"
    );
}

#[test]
fn the_values_of_parts_count_towards_the_rounds() {
    let start = position("2x2");
    let mut combiner = Combiner::new(&start);
    for part in split(&start, 2).unwrap() {
        assert!(
            !tests(&combiner, plan(Aim::Value, 4)).is_empty()
                || combiner.solution().unwrap().value() == Some(2)
        );
        let value = Minimax::new(&part).value(&part);
        let bounds = Bounds { lower: value, upper: value };
        combiner.add(&part, Solution { bounds, ..Solution::unsearched(&part) }).unwrap();
    }
    assert_eq!(tests(&combiner, plan(Aim::Value, 4)), []);
}

#[test]
fn a_small_sample_estimates_the_size_of_the_whole() {
    let (start, rng) = (position("3x3 b1 c4 g6"), &mut SmallRng::seed_from_u64(1));
    let [all, few] = [100_000, 20].map(|count| sample(&start, Aim::AtLeast(-5), 4, count, rng));
    assert_eq!(all.total, all.tests.len() as f64);
    assert!(all.tests.len() > 100 && few.tests.len() == 20);
    assert!(few.tests.iter().all(|test| test.position.free_lines().len() <= 17));
    assert!((0.5..2.0).contains(&(few.total / all.total)), "{} and {}", few.total, all.total);
}
