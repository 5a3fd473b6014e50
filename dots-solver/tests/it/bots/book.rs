//! The opening book of 4x4.

use std::collections::HashSet;

use dots_engine::{Game, Line, Player, Position};
use dots_solver::bots::{Basis, Level, book};
use dots_solver::{Limits, Solver};
use rand::SeedableRng;

use super::{SeededRng, bot, nodes};

/// The book answers until this many lines are drawn.
const BOOK_LINES: usize = 8;

/// Every position that the book's own lines can lead to, from either seat, with the book's line.
fn entries() -> Vec<(Position, Line)> {
    let (mut entries, mut seen, mut rng) = (Vec::new(), HashSet::new(), SeededRng::seed_from_u64(1));
    let mut waiting = Vec::from(Player::BOTH.map(|seat| ("4x4".parse::<Position>().unwrap(), seat)));
    while let Some((position, seat)) = waiting.pop() {
        let position = position.canonical();
        if position.to_move() != seat {
            let next = position.free_lines().iter().map(|line| (position.after(line), seat));
            waiting.extend(next.filter(|(next, _)| next.drawn_lines().len() < BOOK_LINES));
        } else if seen.insert((position.free_lines(), position.lead(seat))) {
            let line = book::line(&position, &mut rng).unwrap_or_else(|| panic!("no line for {position}"));
            assert!(position.free_lines().contains(line), "{line} in {position}");
            entries.push((position, line));
            waiting.extend(
                (position.drawn_lines().len() + 1 < BOOK_LINES).then(|| (position.after(line), seat)),
            );
        }
    }
    entries
}

/// A win must stay a win, and a draw a draw.
fn assert_outcomes_are_kept<'a>(entries: impl Iterator<Item = &'a (Position, Line)>) {
    let mut solver = Solver::new();
    for (position, line) in entries {
        let [after, before] = [position.after(*line), *position]
            .map(|at| solver.solve_outcome(&at, &Limits::none()).bounds.outcome(&at).unwrap());
        assert_eq!(after, before, "{line} in {position}");
    }
}

#[test]
fn it_has_a_line_wherever_its_lines_lead_and_a_sample_keeps_the_outcome() {
    let entries = entries();
    let file = include_bytes!("../../../src/bots/book/4x4.bin");
    assert_eq!(book::encode(entries.iter().copied()).len(), file.len());
    let deepest = entries.iter().filter(|(position, _)| position.drawn_lines().len() + 1 == BOOK_LINES);
    assert_outcomes_are_kept(deepest.step_by(3000));
}

#[test]
#[ignore = "takes a minute"]
fn every_line_keeps_the_outcome() {
    assert_outcomes_are_kept(entries().iter());
}

#[test]
fn the_expert_plays_from_it_without_a_search() {
    for seed in 0..200 {
        let (mut game, seat) = ("4x4".parse::<Game>().unwrap(), Player::BOTH[seed as usize % 2]);
        let mut rng = SeededRng::seed_from_u64(seed);
        while game.lines().count() < BOOK_LINES {
            let level = if game.position().to_move() == seat { Level::Expert } else { Level::Random };
            let choice = bot(level).choose(&game, &nodes(1000), &mut rng).unwrap();
            assert!(choice.nodes == 0 && matches!(choice.basis, Basis::Book | Basis::Habit), "{game}");
            game.play(choice.line).unwrap();
        }
    }
}
