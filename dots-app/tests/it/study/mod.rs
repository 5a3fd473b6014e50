//! Analyses, reviews, puzzles and the course, held to the solver.

mod board;
mod chances;
mod course;
mod puzzles;
mod reasons;
mod review;
mod summary;

use dots_app::study::{Exercise, Stage, StudyJob, StudyResult, StudyWorker};
use dots_engine::{Game, Line, LineSet, Position};
use dots_solver::{Limits, Options, Solver};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Two chains of three. The first player takes all of the first, and with it gives up the win.
const GREEDY: &str = "3x2 drawn=b5,d5,f5,b3,d3,f3,b1,d1,f1 turn=2 a4 c4 e4 g4 a2 c2 e2 g2";

fn options() -> Options {
    Options { memory: 4 << 20, ..Options::default().single_threaded() }
}

fn solver() -> Solver {
    Solver::with_options(options())
}

fn line(name: &str) -> Line {
    name.parse().unwrap()
}

fn lines(names: &str) -> LineSet {
    names.split_whitespace().map(line).collect()
}

/// Runs a job as a web worker does, with JSON on the way there and back.
fn run(job: &StudyJob) -> StudyResult {
    let job = serde_json::from_str(&serde_json::to_string(job).unwrap()).unwrap();
    let result = StudyWorker::new(options()).run(job, &Limits::none().with_nodes(100_000));
    serde_json::from_str(&serde_json::to_string(&result).unwrap()).unwrap()
}

/// Lets the solver and the computer work until the exercise waits for the person.
fn settle(exercise: &mut Exercise) -> Stage {
    loop {
        match exercise.stage() {
            Stage::Checking => exercise.submit(run(&exercise.job().unwrap())),
            Stage::Replying => exercise.advance(),
            stage => return stage,
        }
    }
}

/// Draws the lines that the exercise itself reveals, to its end.
fn follow_answers(exercise: &mut Exercise) {
    while settle(exercise) != Stage::Solved {
        exercise.reveal();
        settle(exercise);
        assert!(exercise.draw(exercise.revealed().unwrap()));
        assert_ne!(settle(exercise), Stage::Wrong, "{}", exercise.game());
    }
}

/// The lines whose value is at least the margin.
fn lines_reaching(solver: &mut Solver, position: &Position, margin: i32) -> LineSet {
    let analysis = solver.analyze(position, &Limits::none());
    analysis.lines.iter().filter(|entry| entry.bounds.lower >= margin).map(|entry| entry.line).collect()
}

/// A whole game between beginners, who slip now and then.
fn careless_game(board: &str, seed: u64) -> Game {
    let (mut game, mut rng): (Game, _) = (board.parse().unwrap(), ChaCha8Rng::seed_from_u64(seed));
    while !game.position().is_over() {
        let position = game.position();
        let habits = [position.capturing_lines(), position.safe_lines()];
        let habit = habits.into_iter().find(|lines| !lines.is_empty()).filter(|_| !rng.random_ratio(1, 8));
        game.play(habit.unwrap_or(position.free_lines()).choose(&mut rng).unwrap()).unwrap();
    }
    game
}
