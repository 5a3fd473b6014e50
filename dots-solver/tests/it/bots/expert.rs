//! The expert level.

use std::collections::HashSet;
use std::time::Duration;

use dots_engine::{Game, Line, LineSet, Outcome, Player, Position};
use dots_solver::bots::{Basis, Bot, Expert, Level};
use dots_solver::{Cancel, Limits, Options, Solver, nimstring};
use rand::SeedableRng;

use super::habits::every_game;
use super::{SeededRng, bot, choices, lines_of, nodes, play};

/// A position after random safe lines, with no more than `safe` of them left.
fn opening(board: &str, safe: usize, seed: u64) -> Position {
    let (mut position, mut rng) = (board.parse::<Position>().unwrap(), SeededRng::seed_from_u64(seed));
    while position.safe_lines().len() > safe {
        position.play_unchecked(position.safe_lines().choose(&mut rng).unwrap());
    }
    position
}

fn final_score(solver: &mut Solver, position: &Position) -> [u8; 2] {
    position.final_score(solver.solve(position, &Limits::none()).value().unwrap()).into()
}

fn outcome(solver: &mut Solver, position: &Position) -> Outcome {
    solver.solve_outcome(position, &Limits::none()).bounds.outcome(position).unwrap()
}

#[test]
fn it_plays_every_size_and_variant_on_a_tiny_budget() {
    for (seed, setting) in (0..).zip(every_game()) {
        play(
            &mut [Level::Expert, Level::Easy].map(bot),
            setting,
            &nodes(50 * (seed % 4)),
            seed,
            |game, choice| {
                assert!(game.legal_lines().contains(choice.line), "{game}");
            },
        );
    }
}

#[test]
fn it_plays_3x3_perfectly_from_either_seat() {
    let mut solver = Solver::new();
    for (seed, rival) in (0..12).zip([Level::Random, Level::Medium, Level::Hard].into_iter().cycle()) {
        let (mut bots, seat) = ([Level::Expert, rival].map(bot), Player::BOTH[seed as usize % 2]);
        bots.rotate_left(seed as usize % 2);
        play(&mut bots, ("3x3".parse().unwrap(), None), &nodes(500_000), seed, |game, choice| {
            let position = game.position();
            if position.to_move() == seat {
                let [best, played] =
                    [*position, position.after(choice.line)].map(|at| final_score(&mut solver, &at));
                assert_eq!(played, best, "{game}");
            }
        });
    }
}

#[test]
fn it_keeps_a_win_or_a_draw_and_calls_only_best_lines_proven() {
    let mut solver = Solver::new();
    for (seed, board) in (0..12).zip(["4x4", "5x5", "2x7", "5x4+frame"].into_iter().cycle()) {
        let start = (opening(board, 10, seed), None);
        play(&mut [Level::Expert, Level::Expert].map(bot), start, &nodes(1_000_000), seed, |game, choice| {
            let (position, next) = (game.position(), game.position().after(choice.line));
            assert_eq!(outcome(&mut solver, &next), outcome(&mut solver, position), "{game}");
            if let Basis::Outcome(claimed) = choice.basis {
                assert_eq!(claimed, outcome(&mut solver, position), "{game}");
            }
            if let Basis::Proven(value) = choice.basis {
                let claimed: [u8; 2] = position.final_score(value).into();
                assert_eq!([position, &next].map(|at| final_score(&mut solver, at)), [claimed; 2], "{game}");
            }
        });
    }
}

#[test]
fn when_lost_it_leaves_fewer_ways_to_win_than_hard_does() {
    let mut solver = Solver::new();
    let (mut lost, mut ways) = (0, [0, 0]);
    for position in (0..60).map(|seed| opening("5x5", 9, seed)) {
        let loss = Outcome::Win(position.to_move().opponent());
        if outcome(&mut solver, &position) != loss {
            continue;
        }
        lost += 1;
        for (level, ways) in [Level::Expert, Level::Hard].into_iter().zip(&mut ways) {
            let line = choices(level, &position.into(), &nodes(1_000_000), 1)[0].line;
            let next = position.after(line).offer().unwrap().rest;
            *ways += next
                .safe_lines()
                .iter()
                .filter(|&reply| outcome(&mut solver, &next.after(reply)) == loss)
                .count();
        }
    }
    assert!(lost >= 10 && 3 * ways[0] < 2 * ways[1], "{ways:?} in {lost} positions");
}

#[test]
fn short_of_a_proof_it_keeps_more_wins_than_chance_does() {
    let mut solver = Solver::new();
    let mut kept = [0, 0];
    for position in (0..120).map(|seed| opening("5x5", 14, seed)) {
        for (level, kept) in [Level::Expert, Level::Medium].into_iter().zip(&mut kept) {
            let choice = choices(level, &position.into(), &nodes(3000), 1)[0];
            let wins = outcome(&mut solver, &position.after(choice.line)) == Outcome::Win(position.to_move());
            *kept += usize::from(wins);
        }
    }
    assert!(2 * kept[0] > 3 * kept[1], "{kept:?}");
}

/// Whether a line keeps a win or a draw, or in a lost position loses by no more than one of the `rivals`.
fn does_as_well(position: &Position, line: Line, rivals: LineSet) -> bool {
    let mut solver = Solver::new();
    let best = outcome(&mut solver, position);
    if best != Outcome::Win(position.to_move().opponent()) {
        return outcome(&mut solver, &position.after(line)) == best;
    }
    let mut boxes = |line| final_score(&mut solver, &position.after(line))[position.to_move() as usize];
    let own = boxes(line);
    rivals.iter().any(|rival| boxes(rival) <= own)
}

#[test]
fn on_a_large_board_it_takes_control_before_the_score_is_in_reach() {
    let mut checked = 0;
    for position in (0..20).map(|seed| opening("8x8", 12, seed)) {
        let report = nimstring::analyze(&position, &nodes(2000), 1 << 20).unwrap();
        let choice = choices(Level::Expert, &position.into(), &nodes(100_000), 1)[0];
        let winners = report.winning_lines.unwrap_or_default();
        if !winners.is_empty() && matches!(choice.basis, Basis::Estimate(_)) {
            assert!(
                winners.contains(choice.line) || does_as_well(&position, choice.line, winners),
                "{position}"
            );
            checked += 1;
        }
    }
    assert!(checked >= 5, "{checked}");
}

#[test]
fn it_sacrifices_and_declines() {
    for (game, line) in
        [("3x3 b7 a6 d7 d5 f5 a4 c4 c2 d1 g2", "f3"), ("3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4", "g4")]
    {
        assert_eq!(
            lines_of(&choices(Level::Expert, &game.parse().unwrap(), &nodes(100_000), 5)).to_string(),
            line
        );
    }
}

#[test]
fn a_forced_or_proven_line_costs_little_of_a_large_budget() {
    let cost = |game: Game| choices(Level::Expert, &game, &nodes(1 << 40), 1)[0].nodes;
    assert_eq!(cost("8x8 b1 a2 b3".parse().unwrap()), 0);
    assert!(cost("3x3 b1".parse().unwrap()) < 100_000);
}

#[test]
fn a_proven_draw_or_loss_costs_little_more_than_its_proof() {
    let mut seen = HashSet::new();
    for position in (0..12).map(|seed| opening("4x4", 24, seed)) {
        let proof = Solver::new().solve_outcome(&position, &Limits::none());
        let winner = proof.bounds.outcome(&position).unwrap().winner();
        let extra = if winner == Some(position.to_move().opponent()) { 2_500_000 } else { 800_000 };
        let cost = choices(Level::Expert, &position.into(), &nodes(1 << 40), 1)[0].nodes;
        assert!(cost < 10 * proof.nodes + extra, "{position}: {cost} against {}", proof.nodes);
        seen.insert(winner.map(|winner| winner == position.to_move()));
    }
    assert!(seen.contains(&None), "{seen:?}");
}

#[test]
fn several_threads_answer_on_time_or_when_cancelled() {
    let options = Options { threads: 3.try_into().unwrap(), memory: 1 << 20 };
    let cancel = Cancel::new();
    cancel.cancel();
    let hour = Limits::none().with_time(Duration::from_secs(3600));
    for limits in [Limits::none().with_time(Duration::from_millis(20)), hour.with_cancel(cancel)] {
        for position in [opening("8x8", 30, 1), opening("7x7", 18, 1), opening("5x5", 28, 1)] {
            let choice =
                Expert::new(options).choose(&position.into(), &limits, &mut SeededRng::seed_from_u64(1));
            assert!(position.free_lines().contains(choice.unwrap().line));
        }
    }
}

#[test]
fn it_picks_at_random_among_winning_lines_of_equal_value() {
    let position: Position = "2x2".parse().unwrap();
    let best = Solver::new().analyze(&position, &Limits::none()).best_lines().collect();
    assert_eq!(lines_of(&choices(Level::Expert, &position.into(), &nodes(100_000), 100)), best);
}

#[test]
fn it_keeps_its_table_when_positions_come_without_their_moves() {
    let cost = |bot: &mut dyn Bot, position: Position| {
        bot.choose(&position.into(), &nodes(1_000_000), &mut SeededRng::seed_from_u64(1)).unwrap().nodes
    };
    let (mut warm, mut cold) = (0, 0);
    for seed in 0..10 {
        let (mut expert, later) = (bot(Level::Expert), opening("5x5", 9, seed));
        cost(&mut *expert, opening("5x5", 11, seed));
        warm += cost(&mut *expert, later);
        cold += cost(&mut *bot(Level::Expert), later);
    }
    assert!(warm < cold, "{warm} against {cold}");
}

#[test]
fn it_takes_the_longest_time_limit() {
    let (game, limits) = ("2x2".parse().unwrap(), Limits::none().with_time(Duration::MAX));
    assert_eq!(choices(Level::Expert, &game, &limits, 1)[0].basis, Basis::Proven(2));
}
