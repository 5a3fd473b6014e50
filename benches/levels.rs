//! Measures the computer players, and fails if one misses a target.
//!
//! `cargo bench -p dots-benches --bench levels` runs every part. Name parts after `--` to run only those:
//! `speed`, `exact`, `exact-8x8`, `longest`, `overrun`, `4x4` or `ranking`.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use dots_engine::{DiceKind, Game, Outcome, Player, Position, Rules, Size};
use dots_solver::bots::Level::{self, Easy, Expert, Hard, Medium};
use dots_solver::bots::{self, Basis, Bot, Choice};
use dots_solver::{Limits, Options, Solver};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as SeededRng;
use rand::seq::SliceRandom;

const LONGEST_MOVE: Duration = Duration::from_millis(500);
/// What expert is given for a move where it plays every size.
const EXPERT_TIME: Duration = Duration::from_millis(10);
const MOST_OVERRUN: Duration = Duration::from_millis(10);

/// Ranking with dice takes thousands of games, so hard gets a small part of its usual budget there.
const DICE_NODES: u64 = 1000;

type BoardAndDice = (Position, Option<DiceKind>);

fn main() -> Result<()> {
    dots_benches::parts::run(&[
        ("speed", &speed),
        ("exact", &|| exact(&[(2, 99), (3, 99), (4, 99), (5, 99), (6, 99), (7, 90)], 100)),
        ("exact-8x8", &|| exact(&[(8, 50)], 40)),
        ("longest", &longest),
        ("overrun", &overrun),
        ("4x4", &never_loses_4x4),
        ("ranking", &ranking),
    ])
}

/// A game and the source of all its chance.
struct SeededGame {
    game: Game,
    rng: SeededRng,
    limits: Limits<'static>,
}

impl SeededGame {
    fn new((start, dice): BoardAndDice, seed: u64) -> Self {
        let mut rng = SeededRng::seed_from_u64(seed);
        let game = dice.map_or_else(|| start.into(), |kind| Game::deal(start, kind, &mut rng));
        Self { game, rng, limits: Limits::none() }
    }

    /// Lets the mover's bot draw a line, unless the game is over.
    fn step(&mut self, seats: &mut [Box<dyn Bot>; 2]) -> Option<Choice> {
        self.game.throw_until_playable(&mut self.rng);
        let mover = &mut seats[self.game.position().to_move() as usize];
        let choice = mover.choose(&self.game, &self.limits, &mut self.rng)?;
        self.game.play(choice.line).expect("bots draw legal lines");
        Some(choice)
    }

    /// Plays to the end.
    fn longest_move(&mut self, seats: &mut [Box<dyn Bot>; 2]) -> Duration {
        let timed_step = || {
            let started = Instant::now();
            self.step(seats).map(|_| started.elapsed())
        };
        std::iter::from_fn(timed_step).max().unwrap_or_default()
    }
}

fn seat(levels: [Level; 2]) -> [Box<dyn Bot>; 2] {
    levels.map(|level| level.bot(Options::default()))
}

fn describe((start, dice): BoardAndDice) -> String {
    format!("{start}{}", dice.map_or_else(String::new, |kind| format!(", dice {kind}")))
}

/// The first level's final lead in each game, over both seats.
fn leads([level, rival]: [Level; 2], setting: BoardAndDice, pairs: u64) -> Result<Vec<i32>> {
    let mut leads = Vec::new();
    for (mut seats, player) in [(seat([level, rival]), Player::First), (seat([rival, level]), Player::Second)]
    {
        for seed in 0..pairs {
            let mut table = SeededGame::new(setting, 2 * seed + player as u64);
            table.limits.nodes = setting.1.map(|_| DICE_NODES);
            while table.step(&mut seats).is_some() {}
            leads.push(table.game.position().lead(player));
        }
    }
    Ok(leads)
}

fn speed() -> Result<()> {
    let started = Instant::now();
    let games = leads([Medium, Easy], ("5x5".parse()?, None), 200_000)?.len();
    let rate = games as f64 / started.elapsed().as_secs_f64();
    println!("Medium against easy on 5x5: {rate:.0} games a second\n");
    ensure!(rate > 100_000.0, "medium and easy are too slow");
    Ok(())
}

/// How often hard's first search of a game ends in a proof, on square boards with a target in percent.
fn exact(targets: &[(u8, u64)], games: u64) -> Result<()> {
    println!("| Board | Exact | Target | Median | Longest |\n|---|--:|--:|--:|--:|");
    let mut is_met = true;
    for &(side, target) in targets {
        let start = Position::new(Size::new(side, side)?, Rules::STANDARD);
        let (mut proofs, mut times) = (0, Vec::new());
        for seed in 0..games {
            let (mut table, mut seats) = (SeededGame::new((start, None), seed), seat([Hard; 2]));
            while table.game.position().safe_lines().len() > bots::Hard::SAFE_LINE_HORIZON {
                table.step(&mut seats);
            }
            let started = Instant::now();
            proofs +=
                u64::from(matches!(table.step(&mut seats), Some(Choice { basis: Basis::Proven(_), .. })));
            times.push(started.elapsed());
        }
        times.sort_unstable();
        let (share, median, longest) = (100 * proofs / games, times[times.len() / 2], times[times.len() - 1]);
        println!("| {start} | {share}% | {target}% | {median:.1?} | {longest:.1?} |");
        is_met &= share >= target && longest < LONGEST_MOVE;
    }
    println!();
    ensure!(is_met, "hard is exact too seldom, or too slow");
    Ok(())
}

/// Each level's longest move, in a game against itself on every size.
fn longest() -> Result<()> {
    const LEVELS: [Level; 4] = [Easy, Medium, Hard, Expert];

    println!("| Variant | Easy | Medium | Hard | Expert, given {EXPERT_TIME:?} |\n|---|--:|--:|--:|--:|");
    let all_dice = || std::iter::once(None).chain(DiceKind::ALL.map(Some));
    let mut is_met = true;
    for (rules, dice) in Rules::ALL.into_iter().flat_map(|rules| all_dice().map(move |dice| (rules, dice))) {
        let mut longest = [Duration::ZERO; LEVELS.len()];
        // A board on its side is the same game.
        for (size, seed) in Size::all().filter(|size| (2..=size.cols()).contains(&size.rows())).zip(0..) {
            for (level, longest) in LEVELS.into_iter().zip(&mut longest) {
                let (mut table, mut seats) =
                    (SeededGame::new((Position::new(size, rules), dice), seed), seat([level; 2]));
                table.limits.time = (level == Expert).then_some(EXPERT_TIME);
                *longest = table.longest_move(&mut seats).max(*longest);
            }
        }
        let [easy, medium, hard, expert] = longest;
        let variant = describe((Position::new(Size::MAX, rules), dice));
        println!("| Up to {variant} | {easy:.0?} | {medium:.0?} | {hard:.0?} | {expert:.1?} |");
        is_met &= hard < LONGEST_MOVE && expert < EXPERT_TIME + MOST_OVERRUN;
    }
    println!();
    ensure!(is_met, "hard or expert took too long over a move");
    Ok(())
}

/// At a second a move, expert has large tables and trees to grow and to free.
fn overrun() -> Result<()> {
    let (time, mut longest) = (Duration::from_secs(1), Duration::ZERO);
    for board in ["5x5", "6x6", "8x8"] {
        let (mut table, mut seats) = (SeededGame::new((board.parse()?, None), 1), seat([Expert, Medium]));
        table.limits.time = Some(time);
        longest = longest.max(table.longest_move(&mut seats));
    }
    println!("Expert's longest move, given {time:?}: {longest:.4?}\n");
    ensure!(longest < time + MOST_OVERRUN, "expert overran");
    Ok(())
}

/// Expert on one thread, against random safe lines while its book lasts and then random lines that give up nothing.
fn never_loses_4x4() -> Result<()> {
    const GAMES: u64 = 200;
    const RANDOM_LINES: usize = 8;

    let (mut judge, none) = (Solver::new(), Limits::none());
    let (mut results, mut longest) = ([0; 3], Duration::ZERO);
    for (seed, seat) in (0..GAMES).zip(Player::BOTH.into_iter().cycle()) {
        let SeededGame { mut game, mut rng, .. } = SeededGame::new(("4x4".parse()?, None), seed);
        let mut expert = Expert.bot(Options::default().single_threaded());
        while !game.position().is_over() {
            let (position, started) = (*game.position(), Instant::now());
            let line = if position.to_move() == seat {
                let choice = expert.choose(&game, &none, &mut rng);
                longest = longest.max(started.elapsed());
                choice.map(|choice| choice.line)
            } else if position.drawn_lines().len() < RANDOM_LINES {
                position.safe_lines().choose(&mut rng)
            } else {
                let mut lines = position.free_lines().in_reading_order();
                lines.shuffle(&mut rng);
                let margin = judge.solve_outcome(&position, &none).bounds.lower;
                judge.find_line(&position, lines, margin, &none).best
            };
            game.play(line.context("no line was chosen")?)?;
        }
        results[game
            .position()
            .outcome()
            .and_then(Outcome::winner)
            .map_or(1, |winner| 2 * usize::from(winner != seat))] += 1;
    }
    let [won, drawn, lost] = results;
    println!("Expert on 4x4: {won} won, {drawn} drawn, {lost} lost; its longest move took {longest:.0?}\n");
    ensure!(lost == 0, "expert lost on 4x4");
    Ok(())
}

fn ranking() -> Result<()> {
    println!("| Game | Levels | Games | Won | Lost | Mean margin, 95% |\n|---|---|--:|--:|--:|--:|");
    let settings = [
        ("3x3", None, 500),
        ("4x4", None, 500),
        ("5x5", None, 200),
        ("5x5+alternate", None, 25),
        ("5x5", Some(DiceKind::Add), 15_000),
        ("5x5", Some(DiceKind::Multiply), 15_000),
    ];
    let mut is_ranked = true;
    for (board, dice, hard_pairs) in settings {
        let setting = (board.parse()?, dice);
        for (levels @ [level, rival], pairs) in [([Hard, Medium], hard_pairs), ([Medium, Easy], 5000)] {
            let leads = leads(levels, setting, pairs)?;
            let games = leads.len() as f64;
            let mean_of =
                |value: fn(i32) -> i32| f64::from(leads.iter().copied().map(value).sum::<i32>()) / games;
            let [won, lost] = [mean_of(|lead| (lead > 0).into()), mean_of(|lead| (lead < 0).into())]
                .map(|share| 100.0 * share);
            let margin = mean_of(|lead| lead);
            let error = 1.96 * ((mean_of(|lead| lead * lead) - margin * margin) / games).sqrt();
            let game = describe(setting);
            println!(
                "| {game} | {level}, {rival} | {games} | {won:.1}% | {lost:.1}% | {margin:+.2} ± {error:.2} |"
            );
            is_ranked &= margin > error;
        }
    }
    ensure!(is_ranked, "a level does not clearly beat the one below it");
    Ok(())
}
