//! Hard with dice, against a slow twin.

use std::collections::HashMap;

use dots_engine::{Dice, DiceKind, Game, Line, LineSet, Position, Rules, Size, Throw};
use dots_solver::bots::{Expert, Hard, Level, play_out};
use rand::SeedableRng;

use super::{SeededRng, bot, choices, lines_of, nodes, play};
use crate::samples::Samples;

/// Expectimax over all 36 throws, which plays out passes one by one instead of solving for them.
struct DiceTwin(HashMap<LineSet, f64>);

impl DiceTwin {
    fn line_value(&mut self, position: &Position, dice: &Dice, line: Line) -> f64 {
        let next = position.after(line);
        let sign = if next.to_move() == position.to_move() { 1.0 } else { -1.0 };
        position.captures(line).len() as f64 + sign * self.value(&next, dice)
    }

    fn best_of(&mut self, position: &Position, dice: &Dice, lines: LineSet) -> Option<f64> {
        lines.iter().map(|line| self.line_value(position, dice, line)).reduce(f64::max)
    }

    fn value(&mut self, position: &Position, dice: &Dice) -> f64 {
        if let Some(&value) = self.0.get(&position.free_lines()) {
            return value;
        }
        let allowed = Throw::all().map(|throw| dice.allowed_lines(position, dice.kind().result(throw)));
        let usable: Vec<_> = allowed.filter_map(|lines| self.best_of(position, dice, lines)).collect();
        let (total, passes) = (usable.iter().sum::<f64>(), 36.0 - usable.len() as f64);
        let value = (0..600).fold(0.0, |after_a_pass, _| (total - passes * after_a_pass) / 36.0);
        self.0.insert(position.free_lines(), value);
        value
    }

    /// The expected boxes that a line throws away.
    fn regret(&mut self, game: &Game, line: Line) -> f64 {
        let (position, dice) = (game.position(), game.dice().unwrap());
        self.best_of(position, dice, game.legal_lines()).unwrap() - self.line_value(position, dice, line)
    }
}

/// A level's regret over endgames of every variant, on small boards and the largest.
fn total_regret(level: Level, node_limit: u64) -> f64 {
    let (mut samples, mut total) = (Samples::new(5), 0.0);
    for (seed, size) in (0..).zip(["2x2", "3x3", "8x8"].map(|size| size.parse::<Size>().unwrap())) {
        for rules in Rules::ALL {
            for kind in [DiceKind::Add, DiceKind::Multiply] {
                let (start, mut twin) = (samples.tangled(size, rules, 10), DiceTwin(HashMap::new()));
                play(
                    &mut [level; 2].map(bot),
                    (start, Some(kind)),
                    &nodes(node_limit),
                    seed,
                    |game, choice| {
                        total += twin.regret(game, choice.line);
                    },
                );
            }
        }
    }
    total
}

#[test]
fn hard_maximises_its_expected_margin() {
    assert!(total_regret(Level::Hard, 1 << 20) < 1e-4);
}

#[test]
fn a_short_look_ahead_still_loses_less_than_medium() {
    let [hard, medium, easy] =
        [Level::Hard, Level::Medium, Level::Easy].map(|level| total_regret(level, 100));
    assert!(hard < medium && medium < easy, "{hard} {medium} {easy}");
}

#[test]
fn two_bots_play_a_game_out_with_its_throws() {
    let mut game: Game = "2x2 add=7,6,2,12".parse().unwrap();
    let (mut hard, mut expert) = (Hard::default(), Expert::default());
    play_out(&mut game, [&mut hard, &mut expert], &nodes(10_000), &mut SeededRng::seed_from_u64(1)).unwrap();
    assert!(game.position().is_over() && game.history().iter().all(|entry| entry.throw.is_some()));
}

#[test]
fn hard_picks_at_random_among_equal_lines() {
    let game = "1x1 add=7 3:4".parse().unwrap();
    assert_eq!(lines_of(&choices(Level::Hard, &game, &nodes(1000), 40)).len(), 4);
}
