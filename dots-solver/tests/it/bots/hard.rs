//! Hard's endgame: its tactics, its exactness and its limits.

use std::time::Duration;

use dots_engine::{DiceKind, LineSet, Player, Position, Rules, Size};
use dots_solver::bots::{Basis, Choice, Level};
use dots_solver::{Bounds, Cancel, Limits, Solver};

use super::{bot, choices, lines_of, nodes, play};
use crate::minimax::Minimax;
use crate::samples::{Samples, position};

const AMPLE: u64 = 1_000_000;

fn picks(text: &str, limits: &Limits) -> String {
    lines_of(&choices(Level::Hard, &text.parse().unwrap(), limits, 60)).to_string()
}

/// Limits that allow no search at all.
fn spent_limits() -> [Limits<'static>; 3] {
    let cancel = Cancel::new();
    cancel.cancel();
    [nodes(0), Limits::none().with_time(Duration::ZERO), Limits::none().with_cancel(cancel)]
}

#[test]
fn declines_the_last_two_boxes_of_a_chain() {
    let opened = "3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4";
    assert_eq!(picks(opened, &nodes(AMPLE)), "c4");
    assert_eq!(picks(&format!("{opened} c4"), &nodes(AMPLE)), "g4");
}

#[test]
fn declines_the_last_four_boxes_of_a_loop() {
    // A 4-loop that c4 opens, and a 6-chain.
    let opened = "5x2 drawn=b5,d5,a4,a2,b1,d1,e4,e2,f5,h5,j5,f1,h1,j1,h3,j3 c4";
    assert_eq!(picks(opened, &nodes(AMPLE)), "c2");
}

#[test]
fn declines_only_when_that_pays() {
    // After the last chain there is nothing to gain, and a 2-chain gains only what declining costs.
    assert_eq!(picks("3x1 b3 d3 f3 b1 d1 f1 a2 c2", &nodes(AMPLE)), "e2");
    assert_eq!(picks("2x2 b5 d5 b3 d3 b1 d1 a4", &nodes(AMPLE)), "c4");
}

#[test]
fn hands_over_a_pair_by_its_middle_line() {
    // Beside a 3-chain an end line would lose the game. With nothing beside it, all three lines are worth the same.
    assert_eq!(picks("3x2 drawn=b5,d5,f5,b3,d3,f3,b1,f1,e2,g2", &nodes(AMPLE)), "c2");
    assert_eq!(picks("2x1 b3 d3 b1 d1", &nodes(AMPLE)), "c2");
}

#[test]
fn sacrifices_to_win_the_chain_count() {
    let mut samples = Samples::new(3);
    let needs_a_sacrifice = |position: &Position| {
        let (twin, safe) = (Minimax::new(position), position.safe_lines());
        let to_win = 1 - position.lead(position.to_move());
        let loses_control = |line| {
            position
                .after(line)
                .long_chain_rule()
                .is_some_and(|rule| rule.long_chains > 0 && rule.favours() != position.to_move())
        };
        !safe.is_empty()
            && position.capturing_lines().is_empty()
            && twin.value(position) >= to_win
            && safe.iter().all(|line| twin.line_value(position, line) < to_win && loses_control(line))
    };
    let positions = std::iter::repeat_with(|| samples.careful(Size::new(3, 3).unwrap(), Rules::STANDARD, 13));
    let found: Vec<_> = positions.take(2000).filter(needs_a_sacrifice).take(5).collect();
    assert_eq!(found.len(), 5);
    for position in found {
        for line in lines_of(&choices(Level::Hard, &position.into(), &nodes(AMPLE), 10)) {
            assert!(position.giveaway(line) > 0, "{line} in {position}");
            assert!(
                position.lead(position.to_move()) + Minimax::new(&position).line_value(&position, line) > 0
            );
        }
    }
}

#[test]
fn every_choice_in_an_endgame_is_best_and_says_its_value() {
    for rules in Rules::ALL {
        for position in Samples::new(1).of_every_size(rules, 12).into_iter().filter(|start| !start.is_over())
        {
            let twin = Minimax::new(&position);
            for Choice { line, basis, .. } in choices(Level::Hard, &position.into(), &nodes(AMPLE), 2) {
                assert_eq!(twin.line_value(&position, line), twin.value(&position), "{line} in {position}");
                assert_eq!(basis, Basis::Proven(twin.value(&position)), "{position}");
            }
        }
    }
}

#[test]
fn picks_at_random_among_the_best_lines() {
    let start = position("2x2");
    let best: LineSet = Solver::new().analyze(&start, &Limits::none()).best_lines().collect();
    assert_eq!(best.len(), 8);
    assert_eq!(lines_of(&choices(Level::Hard, &start.into(), &nodes(AMPLE), 80)), best);
}

#[test]
fn plays_separate_chains_and_loops_rightly_with_no_time_at_all() {
    let (mut samples, mut solver, mut checked) = (Samples::new(2), Solver::new(), 0);
    for size in Size::all().filter(|size| size.boxes().len() > 8) {
        let start = samples.loony(size, Rules::STANDARD, 12);
        for limits in spent_limits() {
            play(&mut [Level::Hard, Level::Medium].map(bot), (start, None), &limits, 0, |game, choice| {
                let (position, no_limit) = (game.position(), Limits::none());
                let has_joints =
                    position.open_boxes().iter().any(|id| (id.sides() & position.free_lines()).len() > 2);
                if !has_joints && position.to_move() == Player::First {
                    let value = solver.solve(position, &no_limit).value().unwrap();
                    assert!(
                        solver.find_line(position, [choice.line], value, &no_limit).best.is_some(),
                        "{game}"
                    );
                    checked += 1;
                }
            });
        }
    }
    assert!(checked > 500, "only {checked} positions");
}

#[test]
fn out_of_time_it_says_so_and_plays_by_habit() {
    let start = Samples::new(4).careful(Size::MAX, Rules::STANDARD, 78);
    assert!((2..=12).contains(&start.safe_lines().len()), "{start}");
    for limits in spent_limits() {
        let picks = choices(Level::Hard, &start.into(), &limits, 100);
        assert!(picks.iter().all(|choice| choice.basis == Basis::Unproven(Bounds::trivial(&start))));
        assert_eq!(lines_of(&picks), start.safe_lines());
    }
}

#[test]
fn out_of_time_it_still_keeps_control() {
    // A pair on offer in the top row, an 8-chain under it, and a bottom row with a joint at each end.
    let rows =
        [7, 5, 3, 1].map(|row| "bdfhjlnp".chars().map(|col| format!("{col}{row},")).collect::<String>());
    let opened =
        format!("8x3 drawn={}a6,c6,e6,g6,i6,k6,m6", rows.concat().replace("b1,", "").replace("p1,", ""));
    for limits in spent_limits() {
        assert_eq!(picks(&opened, &limits), "q6");
    }
}

#[test]
fn keeps_to_a_node_limit() {
    for (seed, text) in (0..).zip(["7x7", "7x7+alternate"]) {
        for dice in [None, Some(DiceKind::Add)] {
            play(
                &mut [Level::Hard; 2].map(bot),
                (position(text), dice),
                &nodes(1000),
                seed,
                |game, choice| {
                    assert!(choice.nodes <= 1000, "{choice:?} in {game}");
                },
            );
        }
    }
}
