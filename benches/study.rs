//! Measures reviews and puzzles, and fails if one misses a target.
//!
//! `cargo bench -p dots-benches --bench study` runs every part. Name parts after `--` to run only those:
//! `reasons`, `difficulty` or `puzzle-time`. `DOTS_GAMES=FILE[:FILE...]` adds the games of files to `reasons`.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use dots_app::study::{Difficulty, GameInfo, Puzzle, PuzzleRequest, Reviewer, Theme};
use dots_engine::notation::{self, Hints};
use dots_engine::{Game, Outcome, Rules, Size};
use dots_solver::bots::{self, Bot, Choice, Level};
use dots_solver::{Limits, Options, Solver};
use rand::rngs::Xoshiro256PlusPlus as SeededRng;
use rand::{Rng, SeedableRng};

/// The reasons and the puzzles were developed on seeds below this one.
const FIRST_SEED: u64 = 1_000_000;
const LEAST_SHARE_WITH_REASON: f64 = 0.8;
const GAMES: u64 = 100;
const NODES_PER_GAME: u64 = 100_000;
const NODES_PER_REAL_GAME: u64 = 5_000_000;
const NODES_PER_MOVE: u64 = 2000;
const PUZZLES: usize = 100;
/// Who tries the puzzles, with how many nodes a move. With many, hard solves the two easier kinds alike.
const SOLVERS: [(Level, u64); 5] =
    [(Level::Medium, 0), (Level::Hard, 50), (Level::Expert, 50), (Level::Hard, 2000), (Level::Expert, 2000)];
const LONGEST_PUZZLE: Duration = Duration::from_secs(1);

fn main() -> Result<()> {
    dots_benches::parts::run(&[
        ("reasons", &reasons),
        ("difficulty", &difficulty),
        ("puzzle-time", &puzzle_time),
    ])
}

fn options() -> Options {
    Options::default().single_threaded()
}

fn played(levels: [Level; 2], size: Size, seed: u64) -> Result<Game> {
    let (mut game, [mut one, mut other]) =
        (Game::new(size, Rules::STANDARD), levels.map(|level| level.bot(options())));
    let limits = Limits::none().with_nodes(NODES_PER_MOVE);
    bots::play_out(&mut game, [&mut *one, &mut *other], &limits, &mut SeededRng::seed_from_u64(seed))?;
    Ok(game)
}

fn read(path: &std::path::Path) -> Result<Vec<Game>> {
    let games = notation::read_all(&std::fs::read_to_string(path)?, 1, Hints::default())?;
    games.into_iter().map(|listed| Ok(listed.reading?.game)).collect()
}

/// The share of the mistakes that change the result which get a specific reason.
fn reasons() -> Result<()> {
    use Level::{Easy, Expert, Hard, Medium};

    let mut sets = Vec::new();
    for (levels, side) in [([Easy, Medium], 5), ([Medium, Hard], 5), ([Hard, Expert], 5), ([Medium, Hard], 7)]
    {
        let size = Size::new(side, side)?;
        let games = (FIRST_SEED..FIRST_SEED + GAMES).map(|seed| played(levels, size, seed));
        sets.push((
            format!("{} and {}, {size}", levels[0], levels[1]),
            games.collect::<Result<_>>()?,
            NODES_PER_GAME,
        ));
    }
    if let Some(paths) = std::env::var_os("DOTS_GAMES") {
        let games = std::env::split_paths(&paths).map(|path| read(&path)).collect::<Result<Vec<_>>>();
        sets.push(("From files".into(), games.context("in DOTS_GAMES")?.concat(), NODES_PER_REAL_GAME));
    }
    let shares: Vec<_> =
        sets.into_iter().map(|(name, games, nodes)| share_with_reason(&name, games, nodes)).collect();
    ensure!(shares.iter().all(|&share| share >= LEAST_SHARE_WITH_REASON), "too few mistakes have a reason");
    Ok(())
}

fn share_with_reason(name: &str, games: Vec<Game>, nodes: u64) -> f64 {
    let (count, mut kinds) = (games.len(), BTreeMap::<_, usize>::new());
    for mut reviewer in games.into_iter().filter_map(|game| Reviewer::new(game, GameInfo::default())) {
        reviewer.prove(&mut Solver::with_options(options()), &Limits::none().with_nodes(nodes));
        // A mistake that the limit left without an explanation counts as having no reason.
        for entry in reviewer.report().moves.iter().filter(|entry| entry.changed_result) {
            *kinds.entry(entry.reason.map(|reason| reason.title())).or_default() += 1;
        }
    }
    let mistakes: usize = kinds.values().sum();
    let explained = mistakes - kinds.get(&None).unwrap_or(&0);
    let share = explained as f64 / mistakes as f64;
    println!("{name}, {count} games: {explained} of {mistakes} have a reason ({:.0}%)", 100.0 * share);
    kinds.iter().for_each(|(kind, count)| println!("  {count:5} {}", kind.unwrap_or("no reason")));
    share
}

fn requests(
    size: Size,
    theme: Option<Theme>,
    difficulty: Option<Difficulty>,
) -> impl Iterator<Item = PuzzleRequest> {
    let first = PuzzleRequest { size, frame: false, theme, difficulty, seed: FIRST_SEED };
    std::iter::successors(Some(first), |request| Some(request.next()))
}

struct Perfect(Solver);

impl Bot for Perfect {
    fn choose(&mut self, game: &Game, _: &Limits, _: &mut dyn Rng) -> Option<Choice> {
        self.0.solve(game.position(), &Limits::none()).best.map(Choice::from)
    }
}

/// The share of the puzzles that a level goes on to win against best play.
fn share_solved(level: Level, nodes: u64, puzzles: &[Puzzle]) -> Result<f64> {
    let (mut bot, mut perfect) = (level.bot(options()), Perfect(Solver::with_options(options())));
    let (mut rng, mut wins) = (SeededRng::seed_from_u64(FIRST_SEED), 0);
    for puzzle in puzzles {
        let (mut game, mover) = (puzzle.position.clone(), puzzle.position.position().to_move());
        let mut seats: [&mut dyn Bot; 2] = [&mut *bot, &mut perfect];
        seats.rotate_left(mover as usize);
        bots::play_out(&mut game, seats, &Limits::none().with_nodes(nodes), &mut rng)?;
        wins += u32::from(game.position().outcome() == Some(Outcome::Win(mover)));
    }
    Ok(f64::from(wins) / puzzles.len() as f64)
}

/// Taken together, the levels solve fewer puzzles of each difficulty than of the one before.
fn difficulty() -> Result<()> {
    let (mut solver, mut totals) = (Solver::with_options(options()), Vec::new());
    for difficulty in Difficulty::ALL {
        let generate = |request: PuzzleRequest| request.generate(&mut solver, &Limits::none());
        let puzzles: Vec<_> =
            requests(Size::default(), None, Some(difficulty)).take(PUZZLES).filter_map(generate).collect();
        println!("{} {} puzzles are solved by:", puzzles.len(), difficulty.name());
        let mut total = 0.0;
        for (level, nodes) in SOLVERS {
            let share = share_solved(level, nodes, &puzzles)?;
            println!("  {:3.0}% {level} with {nodes} nodes a move", 100.0 * share);
            total += share;
        }
        totals.push(total);
    }
    ensure!(totals.is_sorted_by(|easier, harder| easier > harder), "the difficulties do not differ");
    Ok(())
}

/// Every kind of puzzle is found, and soon.
fn puzzle_time() -> Result<()> {
    let (mut solver, mut longest) = (Solver::with_options(options()), Duration::ZERO);
    for size in [Size::new(4, 4)?, Size::default(), Size::new(6, 6)?] {
        for (theme, &difficulty) in
            Theme::ALL.into_iter().flat_map(|theme| std::iter::repeat(theme).zip(theme.difficulties()))
        {
            let mut times = Vec::new();
            for request in requests(size, Some(theme), Some(difficulty)).take(20) {
                let started = Instant::now();
                request.generate(&mut solver, &Limits::none()).with_context(|| format!("{request:?}"))?;
                times.push(started.elapsed());
            }
            times.sort();
            let (median, most) = (times[times.len() / 2], times[times.len() - 1]);
            println!(
                "{size} {} {}: median {median:.1?}, longest {most:.1?}",
                theme.name(),
                difficulty.name()
            );
            longest = longest.max(most);
        }
    }
    ensure!(longest <= LONGEST_PUZZLE, "a puzzle took {longest:?}");
    Ok(())
}
