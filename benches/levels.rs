//! Measures the computer players, and fails if one misses a target.
//!
//! `cargo bench -p dots-benches --bench levels` runs every part. Name parts after `--` to run only those:
//! `speed`, `exact`, `exact-8x8`, `longest` or `ranking`.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use dots_engine::{DiceKind, Game, Player, Position, Rules, Size};
use dots_solver::bots::Level::{self, Easy, Hard, Medium};
use dots_solver::bots::{self, Basis, Bot, Choice};
use dots_solver::{Limits, Options};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as SeededRng;

const LONGEST_MOVE: Duration = Duration::from_millis(500);

/// Ranking with dice takes thousands of games, so hard gets a small part of its usual budget there.
const DICE_NODES: u64 = 1000;

type Part = fn() -> Result<()>;
type Setting = (Position, Option<DiceKind>);

fn main() -> Result<()> {
    let parts: [(&str, Part); 5] = [
        ("speed", speed),
        ("exact", || exact(&[(2, 99), (3, 99), (4, 99), (5, 99), (6, 99), (7, 90)], 100)),
        ("exact-8x8", || exact(&[(8, 50)], 40)),
        ("longest", longest),
        ("ranking", ranking),
    ];
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let chosen = parts.iter().filter(|(name, _)| named.is_empty() || named.iter().any(|word| word == name));
    // A missed target does not keep the later parts from running.
    chosen.map(|(_, run)| run()).collect::<Vec<_>>().into_iter().collect()
}

/// A game and the source of all its chance.
struct Table {
    game: Game,
    rng: SeededRng,
    limits: Limits,
}

impl Table {
    fn new((start, dice): Setting, seed: u64) -> Result<Self> {
        let mut rng = SeededRng::seed_from_u64(seed);
        let game = dice.map_or_else(|| start.into(), |kind| Game::deal(start, kind, &mut rng));
        Ok(Self { game, rng, limits: Limits::none() })
    }

    /// Lets the mover's bot draw a line, unless the game is over.
    fn step(&mut self, seats: &mut [Box<dyn Bot>; 2]) -> Option<Choice> {
        self.game.throw_until_playable(&mut self.rng);
        let mover = &mut seats[self.game.position().to_move() as usize];
        let choice = mover.choose(&self.game, &self.limits, &mut self.rng)?;
        self.game.play(choice.line).expect("bots draw legal lines");
        Some(choice)
    }
}

fn seat(levels: [Level; 2]) -> [Box<dyn Bot>; 2] {
    levels.map(|level| level.bot(Options::default()))
}

fn describe((start, dice): Setting) -> String {
    format!("{start}{}", dice.map_or_else(String::new, |kind| format!(", dice {kind}")))
}

/// The first level's final lead in each game, over both seats.
fn leads([level, rival]: [Level; 2], setting: Setting, pairs: u64) -> Result<Vec<i32>> {
    let mut leads = Vec::new();
    for (mut seats, player) in [(seat([level, rival]), Player::First), (seat([rival, level]), Player::Second)]
    {
        for seed in 0..pairs {
            let mut table = Table::new(setting, 2 * seed + player as u64)?;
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
            let (mut table, mut seats) = (Table::new((start, None), seed)?, seat([Hard; 2]));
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

/// The longest move in whole games of hard against itself.
fn longest() -> Result<()> {
    println!("| Game | Longest move |\n|---|--:|");
    let mut worst = Duration::ZERO;
    for rules in Rules::ALL {
        for dice in [None, Some(DiceKind::Multiply)] {
            let (setting, mut longest) = ((Position::new(Size::MAX, rules), dice), Duration::ZERO);
            for seed in 0..2 {
                let (mut table, mut seats) = (Table::new(setting, seed)?, seat([Hard; 2]));
                while !table.game.position().is_over() {
                    let started = Instant::now();
                    table.step(&mut seats);
                    longest = longest.max(started.elapsed());
                }
            }
            println!("| {} | {longest:.0?} |", describe(setting));
            worst = worst.max(longest);
        }
    }
    println!();
    ensure!(worst < LONGEST_MOVE, "hard took {worst:?} for a move");
    Ok(())
}

fn ranking() -> Result<()> {
    println!("| Game | Levels | Games | Won | Lost | Mean margin, 95% |\n|---|---|--:|--:|--:|--:|");
    let settings = [
        ("3x3", None, 500),
        ("4x4", None, 500),
        ("5x5", None, 200),
        ("5x5+alternate", None, 25),
        ("5x5", Some(DiceKind::Add), 3000),
        ("5x5", Some(DiceKind::Multiply), 3000),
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
