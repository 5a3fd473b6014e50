//! `dots solve --batch` on small positions. `DOTS_OUTSIDE_SOLVER` names a program to race, as in the race.

use std::fs::{self, File};
use std::process::Command;

use anyhow::{Context, ensure};
use dots_engine::{Game, Rules, Size};
use dots_solver::Limits;
use dots_solver::bots::{Bot, Easy, Medium};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::program::{Cost, Program, check_scaling};

const FREE_LINES: usize = 28;
const POSITIONS: u32 = 100_000;
const LEAST_POSITIONS_A_SECOND: f64 = 50_000.0;
/// The table for the few positions that all threads share fills slowly, and small ones take it no further than this.
const MOST_GROWTH_KIB: u64 = 8 << 10;

/// A 5x5 game of medium against easy, or against itself, up to its endgame.
pub fn endgame(seed: u32) -> Game {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.into());
    let mut game = Game::new(Size::default(), Rules::STANDARD);
    let seats: [&mut dyn Bot; 2] =
        [&mut Medium, if seed.is_multiple_of(2) { &mut Easy } else { &mut Medium }];
    while game.position().free_lines().len() > FREE_LINES {
        let choice = seats[game.position().to_move() as usize].choose(&game, &Limits::none(), &mut rng);
        game.play(choice.expect("lines are free").line).expect("bots draw legal lines");
    }
    game
}

fn solve(dots: &Program, count: u32) -> anyhow::Result<Cost> {
    let text: String = (0..count).map(|seed| format!("{}\n", endgame(seed))).collect();
    fs::write(dots.folder.join("endgames.txt"), text)?;
    dots.measure(&mut dots.command("solve --batch endgames.txt"), "values.txt")
}

fn race(dots: &Program, other: &mut Command) -> anyhow::Result<()> {
    let ours = solve(dots, POSITIONS)?.seconds;
    other.arg("value").stdin(File::open(dots.folder.join("endgames.txt"))?);
    let theirs = dots.measure(other, "others.txt")?.seconds;
    let values = |file, separator, column| -> anyhow::Result<Vec<i32>> {
        let text = fs::read_to_string(dots.folder.join(file))?;
        text.lines()
            .map(|row| Ok(row.split::<char>(separator).nth(column).context("no value")?.parse()?))
            .collect()
    };
    ensure!(values("values.txt", '\t', 1)? == values("others.txt", ' ', 0)?, "the values differ");
    println!("{other:?} takes {theirs:.2} s against our {ours:.2} s: {:.1} times as long", theirs / ours);
    Ok(())
}

pub fn endgames(dots: &Program) -> anyhow::Result<()> {
    let scaling = check_scaling("positions", POSITIONS, LEAST_POSITIONS_A_SECOND, MOST_GROWTH_KIB, |count| {
        solve(dots, count)
    });
    let paths = std::env::var_os("DOTS_OUTSIDE_SOLVER");
    let first = paths.iter().flat_map(std::env::split_paths).next();
    scaling.and(first.map_or(Ok(()), |path| race(dots, &mut Command::new(path))))
}
