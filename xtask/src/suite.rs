//! Writes the built-in suite of `dots suite`: `cargo xtask suite`.
//!
//! It has puzzles of every theme and difficulty, and then middle games that take a deep search.

use std::collections::HashSet;

use anyhow::Context;
use dots_app::study::{PuzzleRequest, Theme};
use dots_app::workbench::{PositionSeries, Problem, best_lines};
use dots_engine::{Position, Rules, Size};
use dots_solver::bots::Level;
use dots_solver::{Limits, Solver};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../dots-app/src/workbench/suite.txt");
const PUZZLES_OF_A_KIND: usize = 10;
const MIDDLE_GAMES: usize = 20;
const MIDDLE_GAME_FREE_LINES: usize = 39;
/// A guess should seldom solve a middle game.
const MOST_SOLUTIONS: usize = 4;

fn puzzles(solver: &mut Solver) -> anyhow::Result<Vec<Problem>> {
    let kinds = Theme::ALL
        .into_iter()
        .flat_map(|theme| theme.difficulties().iter().map(move |&level| (level, theme)));
    let mut kinds: Vec<_> = kinds.collect();
    kinds.sort();
    let (mut problems, mut seen) = (Vec::new(), HashSet::new());
    for ((difficulty, theme), seed) in kinds.into_iter().zip(1..) {
        let mut request = PuzzleRequest {
            size: Size::default(),
            frame: false,
            theme: Some(theme),
            difficulty: Some(difficulty),
            seed,
        };
        let wanted = problems.len() + PUZZLES_OF_A_KIND;
        while problems.len() < wanted {
            let puzzle = request.generate(solver, &Limits::none()).with_context(|| request.refusal())?;
            request = request.next();
            if seen.insert(puzzle.position.position().canonical_key().0) {
                problems.push(Problem {
                    game: puzzle.position,
                    solutions: Some(puzzle.solutions.into_iter().collect()),
                    theme: Some(theme.name().into()),
                    difficulty: Some(difficulty.name().into()),
                });
            }
        }
    }
    Ok(problems)
}

/// Positions that the mover wins by few lines.
fn middle_games(solver: &mut Solver) -> impl Iterator<Item = Problem> {
    let board = Position::new(Size::default(), Rules::STANDARD);
    let series = PositionSeries { board, free: MIDDLE_GAME_FREE_LINES, level: Level::Medium, seed: 1 };
    let problem = move |index| {
        let game = series.game(index);
        let position = game.position();
        solver
            .solve_outcome(position, &Limits::none())
            .bounds
            .chance(position)
            .filter(|&chance| chance == 1.0)?;
        let solutions =
            best_lines(position, solver, &Limits::none()).filter(|lines| lines.len() <= MOST_SOLUTIONS)?;
        Some(Problem {
            game,
            solutions: Some(solutions),
            theme: Some("middle-game".into()),
            difficulty: Some("expert".into()),
        })
    };
    (0..).filter_map(problem).take(MIDDLE_GAMES)
}

pub fn run() -> anyhow::Result<()> {
    let mut solver = Solver::new();
    let mut problems = puzzles(&mut solver)?;
    problems.extend(middle_games(&mut solver));
    println!("The suite has {} positions.", problems.len());
    let rows: String = problems.iter().map(|problem| format!("{problem}\n")).collect();
    Ok(std::fs::write(
        FILE,
        format!("# Written by `cargo xtask suite`. The solutions are all the lines that win.\n{rows}"),
    )?)
}
