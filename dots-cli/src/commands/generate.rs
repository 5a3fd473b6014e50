//! `dots generate`.

use std::io::Write;
use std::sync::{Mutex, PoisonError};

use ahash::HashSet;
use anyhow::anyhow;
use dots_app::workbench::{Balance, PositionSeries};
use dots_engine::Game;
use dots_solver::bots::Level;
use dots_solver::{Limits, Options, Solver};
use rayon::prelude::*;
use serde::Serialize;

use crate::exit::{Status, bad_input};
use crate::flags::{self, BoardArgs};
use crate::interrupt::{self, is_interrupted};
use crate::message::{counted, counting_bar, note};
use crate::output::print;
use crate::resources::ResourceArgs;
use crate::solving::json;

/// Telling repeats takes up to 30 bytes a position.
const MAX_COUNT: u64 = 100_000_000;
/// After this many games in a row that give nothing, the board is taken to have no more.
const MOST_IN_VAIN: usize = 20_000;
/// The same for the levels that search, whose games take far longer.
const MOST_SEARCHED_IN_VAIN: usize = 1000;
/// An estimate this near to ½ is even.
const EVEN_CHANCE: f32 = 0.1;
/// Some boards favour one player in nearly every opening, so the most even of this many is kept at any rate.
const MOST_UNEVEN_ESTIMATES: usize = 16;
/// How many games each thread gets at a time, if they take microseconds and if they take a search.
const QUICK_ROUND: usize = 2048;
const SLOW_ROUND: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,

    /// How many lines are still to be drawn [default: half of them, or five sixths with --balanced]
    #[arg(long, value_name = "N")]
    free: Option<usize>,

    /// How many positions, no two of them alike or mirror images
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..=MAX_COUNT))]
    count: u64,

    /// Give the same positions on every run [default: new positions]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Keep only even positions, as openings for a match [default: keep all]
    #[arg(long)]
    balanced: bool,

    /// The level whose games against itself lead to the positions
    #[arg(long, default_value = "medium", ignore_case = true, value_parser = flags::level())]
    level: Level,

    #[command(flatten)]
    resources: ResourceArgs,

    /// Print one JSON object a line [default: text]
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Found {
    position: Game,
    /// With `--balanced`, whether the position is proven to be even.
    #[serde(skip_serializing_if = "Option::is_none")]
    proven: Option<bool>,
    /// Where it is not proven, the estimate of the mover's chance.
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<f32>,
}

impl Args {
    fn series(&self) -> anyhow::Result<PositionSeries> {
        let board = self.board.board();
        let lines = board.free_lines().len();
        let free = self.free.unwrap_or(if self.balanced { lines - lines / 6 } else { lines.div_ceil(2) });
        if !(1..=lines).contains(&free) {
            let lines = counted(lines, "line", "lines");
            return Err(bad_input(anyhow!("{board} has {lines} to draw, and --free must be from 1 to that")));
        }
        Ok(PositionSeries { board, free, level: self.level, seed: self.seed.unwrap_or_else(rand::random) })
    }

    pub fn run(self) -> anyhow::Result<Status> {
        let options = self.resources.options();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads.get()).build()?;
        let mut finder = Finder::new(self.series()?, self.balanced, options);
        let (bar, mut has_estimates) = (counting_bar(self.count, "positions"), false);
        while finder.found < self.count && !finder.is_exhausted() && !is_interrupted() {
            let (found, rows) = pool.install(|| {
                let found = finder.next_round(self.count - finder.found);
                let rows =
                    found.par_chunks(256).map(|found| self.rows(found)).collect::<anyhow::Result<Vec<_>>>();
                (found, rows)
            });
            bar.suspend(|| {
                if !has_estimates && found.iter().any(|found| found.proven == Some(false)) {
                    has_estimates = true;
                    note("positions that are too early to prove are the most even by estimate; --json gives their chances");
                }
                print(|out| Ok(rows?.iter().try_for_each(|rows| out.write_all(rows))?))
            })?;
            bar.set_position(finder.found);
        }
        bar.finish_and_clear();
        match finder.found == self.count {
            true => Ok(Status::Done),
            false if is_interrupted() => Ok(Status::Interrupted),
            false => Err(bad_input(anyhow!(finder.shortfall()))),
        }
    }

    fn rows(&self, found: &[Found]) -> anyhow::Result<Vec<u8>> {
        let mut rows = Vec::new();
        for found in found {
            match self.json {
                true => json::write_line(&mut rows, found)?,
                false => writeln!(rows, "{}", found.position)?,
            }
        }
        Ok(rows)
    }
}

/// Goes through a series in rounds. Threads share each round, but its games count in their order, so that the
/// number of threads changes nothing.
struct Finder {
    series: PositionSeries,
    /// One for each thread, if positions must be even.
    solvers: Option<Vec<Mutex<Solver>>>,
    limits: Limits<'static>,
    /// Hashes are enough: a collision could only pass over a new position, and never repeat one.
    seen: HashSet<u64>,
    played: u64,
    found: u64,
    in_vain: usize,
    has_unknown: bool,
    /// The positions that were estimated since the last one was kept, with their chances.
    estimated: Vec<(f32, Game)>,
}

impl Finder {
    fn new(series: PositionSeries, balanced: bool, options: Options) -> Self {
        let solver = |_| Mutex::new(Solver::with_options(options.shared_by(options.threads)));
        Self {
            series,
            solvers: balanced.then(|| (0..options.threads.get()).map(solver).collect()),
            limits: Limits::none().with_cancel(interrupt::on_ctrl_c()),
            seen: HashSet::default(),
            played: 0,
            found: 0,
            in_vain: 0,
            has_unknown: false,
            estimated: Vec::new(),
        }
    }

    fn level_searches(&self) -> bool {
        self.series.level > Level::Medium
    }

    fn is_exhausted(&self) -> bool {
        self.in_vain >= if self.level_searches() { MOST_SEARCHED_IN_VAIN } else { MOST_IN_VAIN }
    }

    /// Up to `wanted` new positions.
    fn next_round(&mut self, wanted: u64) -> Vec<Found> {
        let each = if self.solvers.is_some() || self.level_searches() { SLOW_ROUND } else { QUICK_ROUND };
        let threads = rayon::current_num_threads();
        let count = (wanted as usize + self.in_vain).clamp(threads, each * threads);
        let game = |nth| {
            let game = self.series.game(self.played + nth as u64);
            (game.position().canonical_key().0.hash64(), game)
        };
        let games: Vec<_> = (0..count).into_par_iter().map(game).collect();
        self.played += count as u64;
        let fresh: Vec<_> =
            games.into_iter().map(|(key, game)| self.seen.insert(key).then_some(game)).collect();
        let judged: Vec<_> =
            fresh.into_par_iter().map(|game| game.map(|game| (self.balance(&game), game))).collect();

        let mut found = Vec::new();
        for entry in judged {
            // After Ctrl-C a proof may be missing, and the positions that follow would not be those of the seed.
            if found.len() as u64 == wanted || self.is_exhausted() || is_interrupted() {
                break;
            }
            let kept = entry.and_then(|(balance, game)| self.keep(balance, game));
            self.in_vain = if kept.is_some() { 0 } else { self.in_vain + 1 };
            found.extend(kept);
        }
        self.found += found.len() as u64;
        found
    }

    /// The position that is kept on seeing this one, if any.
    fn keep(&mut self, balance: Option<Balance>, position: Game) -> Option<Found> {
        let Some(Balance::Estimated(chance)) = balance else {
            self.has_unknown |= balance == Some(Balance::Unknown);
            let is_kept = balance.is_none_or(|balance| balance == Balance::Proven);
            return is_kept.then(|| Found { position, proven: balance.map(|_| true), chance: None });
        };
        let tilt = |chance: f32| (chance - 0.5).abs();
        self.estimated.push((chance, position));
        if tilt(chance) > EVEN_CHANCE && self.estimated.len() < MOST_UNEVEN_ESTIMATES {
            return None;
        }
        let (chance, position) =
            self.estimated.drain(..).min_by(|one, other| tilt(one.0).total_cmp(&tilt(other.0)))?;
        Some(Found { position, proven: Some(false), chance: Some(chance) })
    }

    fn balance(&self, game: &Game) -> Option<Balance> {
        let solver = &self.solvers.as_ref()?[rayon::current_thread_index().unwrap_or_default()];
        Some(Balance::of(
            game.position(),
            &mut solver.lock().unwrap_or_else(PoisonError::into_inner),
            &self.limits,
        ))
    }

    fn shortfall(&self) -> String {
        let PositionSeries { board, free, level, .. } = self.series;
        let kind = if self.solvers.is_some() { "even position" } else { "distinct position" };
        let found = counted(self.found as usize, kind, &format!("{kind}s"));
        let advice = match self.has_unknown {
            true => "without the extra turn only a proof shows that one is even, so give a smaller --free",
            false => "try another --free, --size or --level",
        };
        format!("{level}'s games on {board} gave only {found} with --free {free}; {advice}")
    }
}
