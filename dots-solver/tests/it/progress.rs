//! Every kind of job reports its progress, and can be stopped from the report by a host with one thread.

use std::time::Duration;

use dots_engine::{DiceKind, Game, Position};
use dots_solver::bots::{Bot, Expert};
use dots_solver::{Cancel, Limits, Options, Progress, Reach, Solver, nimstring};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as SeededRng;

use crate::samples::position;

/// The reports of a job that would take an hour, but is cancelled from the second of them.
fn reports_of(job: impl FnOnce(&Limits)) -> Vec<Progress> {
    let (cancel, caller, mut reports) = (Cancel::new(), std::thread::current().id(), Vec::new());
    let hour = Limits::none().with_time(Duration::from_secs(3600)).with_cancel(cancel.clone());
    job(&hour.with_progress(|progress| {
        assert_eq!(std::thread::current().id(), caller);
        reports.push(*progress);
        if reports.len() == 2 {
            cancel.cancel();
        }
    }));
    assert!(reports.len() >= 2 && reports.last().unwrap().solution.nodes > 0, "{reports:?}");
    assert!(reports.is_sorted_by_key(|progress| progress.solution.nodes), "{reports:?}");
    reports
}

#[test]
fn nimstring_reports_and_stops() {
    reports_of(|limits| {
        assert_eq!(nimstring::analyze(&position("6x6"), limits, 1 << 20).unwrap().value, None);
    });
}

#[test]
fn a_review_reports_and_stops() {
    let mut game: Game = "6x6".parse().unwrap();
    while let Some(line) = game.position().safe_lines().first().or(game.legal_lines().first()) {
        game.play(line).unwrap();
    }
    let reports = reports_of(|limits| assert!(Solver::new().review(&game, limits).unsolved() > 0));
    assert!(reports.last().unwrap().lines_done > 0, "{reports:?}");
}

#[test]
fn the_expert_reports_on_its_own_position_and_stops() {
    for threads in [1, 3] {
        let mut expert = Expert::new(Options { threads: threads.try_into().unwrap(), memory: 512 << 20 });
        let (game, mut rng) = ("7x7".parse().unwrap(), SeededRng::seed_from_u64(1));
        for progress in reports_of(|limits| assert!(expert.choose(&game, limits, &mut rng).is_some())) {
            let bounds = progress.solution.bounds;
            assert!(bounds.lower < -20 && bounds.upper > 20, "{progress:?} is about a later position");
        }
    }
}

#[test]
fn a_cancelled_bot_searches_nothing_in_any_variant() {
    let (cancel, mut rng) = (Cancel::new(), SeededRng::seed_from_u64(1));
    cancel.cancel();
    let mut dice = Game::deal(position("3x3"), DiceKind::ALL[0], &mut rng);
    dice.throw_until_playable(&mut rng);
    for game in [dice, "3x3+alternate".parse().unwrap()] {
        let choice = Expert::default().choose(&game, &Limits::none().with_cancel(cancel.clone()), &mut rng);
        assert_eq!(choice.unwrap().nodes, 0, "{game}");
    }
}

#[test]
fn the_speed_is_that_of_the_searches_so_far() {
    let mut solver = Solver::new();
    assert!(solver.nodes_per_second().is_normal());
    let solution = solver.solve_margin(&position("5x5"), 1, &Limits::none().with_nodes(50_000));
    // The solution's time includes that of its one test.
    assert!(solver.nodes_per_second() >= solution.nodes as f64 / solution.elapsed.as_secs_f64());
}

#[test]
fn reach_tells_minutes_from_lifetimes() {
    let reach = |text: &str| Reach::of(&text.parse::<Position>().unwrap());
    assert_eq!(["4x4", "5x5", "6x6"].map(reach), [Reach::Quick, Reach::Long, Reach::OutOfReach]);
}
