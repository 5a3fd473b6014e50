//! The player that solves the endgame.

use std::num::NonZeroUsize;
use std::time::Duration;

use dots_engine::{Chain, Dice, Game, Line, LineSet, Position};
use rand::Rng;
use rand::seq::SliceRandom;

use super::budget::Budget;
use super::deepen::{self, Worths};
use super::{Basis, Bot, Choice, Medium, alternate, dice};
use crate::{Bounds, Limits, Options, Solver};

/// Leaves a margin under the half second that a move may take.
const THINKING_TIME: Duration = Duration::from_millis(450);
/// Ample for separate chains and loops, which take microseconds. So no limit is a reason to misplay them.
const CHAIN_ENDGAME_NODES: u64 = 10_000;

/// How early and how far the searches go.
pub(super) struct Reach {
    /// They start once no more safe lines than this are left.
    pub(super) safe_lines: usize,
    /// Without the extra turn, the exact search is tried with this many free lines or fewer.
    pub(super) exact_lines: usize,
    /// The most that it may take, as its nodes are slow.
    pub(super) exact_nodes: u64,
    /// Whether the estimates use every thread. They then see further, so the choice depends on the threads.
    pub(super) shares_estimates: bool,
    /// The most on each thread for the estimate that stands in for the exact search. Each node costs a playout.
    pub(super) alternate_nodes: u64,
    /// The most positions that the depth-limited search of a dice game values on each thread.
    pub(super) dice_nodes: u64,
}

/// An estimate takes about a tenth of a second on the largest board, and with dice it sees three or four lines.
const REACH: Reach = Reach {
    safe_lines: Hard::SAFE_LINE_HORIZON,
    exact_lines: 22,
    exact_nodes: 400_000,
    shares_estimates: false,
    alternate_nodes: 30_000,
    dice_nodes: 100_000,
};

/// Plays as [`Medium`] until 12 or fewer safe lines are left, then searches the rest exactly.
/// With dice, it maximises its expected margin.
///
/// A move takes at most half a second, or less if the [`Limits`] say so. A seed repeats a game as long as every
/// search finishes in time. A node limit without a time limit replaces the clock and keeps to one thread, and
/// then a seed repeats every game on any machine under any load.
#[derive(Debug, Default)]
pub struct Hard {
    options: Options,
    memory: Option<Memory>,
}

/// A solver that holds what was proven in one game.
#[derive(Debug)]
struct Memory {
    /// The game as it was at the last search.
    game: Game,
    options: Options,
    solver: Solver,
}

/// A search's line, if it got far enough to prefer one, and the bounds that it proved on the position.
type Finding = (Option<Line>, Bounds);

impl Hard {
    /// Hard searches once no more safe lines than this are left.
    pub const SAFE_LINE_HORIZON: usize = 12;

    /// A player that searches with these options.
    pub fn new(options: Options) -> Self {
        Self { options, memory: None }
    }

    /// Each game starts with an empty table, so that it does not depend on the games played before it.
    pub(super) fn solver_for(&mut self, game: &Game, budget: &Budget) -> &mut Solver {
        let options = budget.repeatable(self.options);
        let kept = self.memory.take().filter(|old| goes_on(&old.game, game) && old.options == options);
        let solver = kept.map_or_else(|| Solver::with_options(options), |old| old.solver);
        &mut self.memory.insert(Memory { game: game.clone(), options, solver }).solver
    }

    /// The best of `lines` by `worths`, with up to `nodes` on each thread.
    fn estimate(
        &self,
        lines: &[Line],
        reach: &Reach,
        nodes: u64,
        budget: &mut Budget,
        worths: impl Fn(&[Line], &mut Budget) -> Worths + Sync,
    ) -> Option<Line> {
        /// An estimate remembers every node: an entry, its share of the map's spare room, and the old copy while
        /// the map grows.
        const NODE_BYTES: u64 = 192;
        /// Enough to look at every line.
        const LEAST_NODES: u64 = 1000;

        let threads =
            if reach.shares_estimates { budget.repeatable(self.options).threads } else { NonZeroUsize::MIN };
        let wanted = nodes * threads.get().min(lines.len()) as u64;
        budget.cap(wanted.min((self.options.memory / NODE_BYTES).max(LEAST_NODES)));
        deepen::best_line(lines, threads, budget, worths)
    }

    /// Finds the first best line among `lines`, or failing that any line that gets the lower bound.
    fn solve(&mut self, game: &Game, lines: &[Line], limits: &Limits, budget: &mut Budget) -> Finding {
        let (position, solver) = (game.position(), self.solver_for(game, budget));
        let solution = solver.solve(position, limits);
        budget.add(solution.nodes);
        let Some(value) = solution.value() else {
            let is_informed = solution.bounds.lower > Bounds::trivial(position).lower;
            return (solution.best.filter(|_| is_informed), solution.bounds);
        };
        let left = limits.after(solution.elapsed, solution.nodes);
        let pick = solver.find_line(position, lines.iter().copied(), value, &left);
        budget.add(pick.nodes);
        (pick.best.or(solution.best), solution.bounds)
    }

    fn with_extra_turn(&mut self, game: &Game, mut lines: Vec<Line>, budget: &mut Budget) -> Finding {
        let position = game.position();
        let limits = if is_chain_endgame(position) {
            Limits::none().with_nodes(CHAIN_ENDGAME_NODES)
        } else {
            budget.left()
        };
        let sensible = sensible_lines(position);
        lines.retain(|&line| sensible.contains(line));
        let (line, bounds) = self.solve(game, &lines, &limits, budget);
        (line.or_else(|| promising_double_deal(position)).or_else(|| by_habit(game, &lines)), bounds)
    }

    fn without_extra_turn(
        &mut self,
        game: &Game,
        mut lines: Vec<Line>,
        reach: &Reach,
        budget: &mut Budget,
    ) -> Finding {
        let position = game.position();
        alternate::put_losses_last(position, &mut lines);
        let (line, bounds) = if position.free_lines().len() <= reach.exact_lines {
            // A quarter of the budget is kept back for the estimate.
            let left = budget.left();
            let nodes = (budget.nodes_left() / 4 * 3).min(reach.exact_nodes);
            self.solve(
                game,
                &lines,
                &left.after(left.time.unwrap_or_default() / 4, 0).with_nodes(nodes),
                budget,
            )
        } else {
            (None, Bounds::trivial(position))
        };
        let worths = |lines: &[Line], budget: &mut Budget| alternate::worths(position, lines, budget);
        let estimate = || self.estimate(&lines, reach, reach.alternate_nodes, budget, worths);
        (bounds.exact().and(line).or_else(estimate).or(lines.first().copied()), bounds)
    }

    fn with_dice(
        &self,
        position: &Position,
        dice: &Dice,
        lines: &[Line],
        reach: &Reach,
        budget: &mut Budget,
    ) -> Option<Line> {
        if let [only] = *lines {
            return Some(only);
        }
        let odds = dice::Odds::new(position, dice);
        if dice::is_in_reach(position, budget.nodes_left(), self.options.memory) {
            // A shallow look comes first, in case the clock stops the exact one.
            let glance = dice::worths(position, &odds, lines, 1, budget);
            return dice::exact_line(position, &odds, lines, budget)
                .or_else(|| deepen::first_best(lines, glance.first()?));
        }
        let depths = position.free_lines().len();
        let worths =
            |lines: &[Line], budget: &mut Budget| dice::worths(position, &odds, lines, depths, budget);
        self.estimate(lines, reach, reach.dice_nodes, budget, worths)
    }

    /// Chooses with any reach, and with no limits but the given ones.
    pub(super) fn think(
        &mut self,
        game: &Game,
        limits: &Limits,
        reach: &Reach,
        rng: &mut dyn Rng,
    ) -> Option<Choice> {
        let (position, legal) = (game.position(), game.legal_lines());
        let is_late = position.safe_lines().len() <= reach.safe_lines;
        let has_exact_odds = game.dice().is_some() && position.free_lines().len() <= dice::EXACT_LINES;
        if legal.is_empty() || !(is_late || has_exact_odds) {
            return Medium.choose(game, limits, rng);
        }
        // Every search takes the first of equal lines, so this is all the chance in the choice.
        let mut lines: Vec<_> = legal.iter().collect();
        lines.shuffle(rng);
        let mut budget = Budget::new(limits.clone());
        let (line, basis) = if let Some(dice) = game.dice() {
            let line = self.with_dice(position, dice, &lines, reach, &mut budget);
            (line.or_else(|| by_habit(game, &lines)), Basis::Habit)
        } else {
            let (line, bounds) = match position.rules().extra_turn {
                true => self.with_extra_turn(game, lines, &mut budget),
                false => self.without_extra_turn(game, lines, reach, &mut budget),
            };
            (line, bounds.exact().map_or(Basis::Unproven(bounds), Basis::Proven))
        };
        Some(Choice { line: line?, basis, nodes: budget.nodes() })
    }
}

impl Bot for Hard {
    fn choose(&mut self, game: &Game, limits: &Limits, rng: &mut dyn Rng) -> Option<Choice> {
        self.think(game, &thinking_limits(limits), &REACH, rng)
    }
}

/// Whether `new` is a later stage of `old`. Some protocols send each position without the moves that led to it.
fn goes_on(old: &Game, new: &Game) -> bool {
    if new.history().is_empty() {
        let (old, new) = (old.position(), new.position());
        let is_same_board = old.size() == new.size() && old.rules() == new.rules();
        return is_same_board && (old.drawn_lines() - new.drawn_lines()).is_empty();
    }
    old.start() == new.start() && new.history().starts_with(old.history())
}

fn thinking_limits(given: &Limits) -> Limits {
    match (given.time, given.nodes) {
        (None, Some(_)) => given.clone(),
        (time, _) => given.clone().with_time(time.unwrap_or(Duration::MAX).min(THINKING_TIME)),
    }
}

/// The first of `lines` that medium would pick from them.
fn by_habit(game: &Game, lines: &[Line]) -> Option<Line> {
    let liked = Medium::lines(game.position(), lines.iter().copied().collect());
    lines.iter().copied().find(|&line| liked.contains(line))
}

/// Whether only separate chains and loops are left once the boxes on offer are taken.
pub(super) fn is_chain_endgame(position: &Position) -> bool {
    position.offer().is_some_and(|offer| offer.rest.boxes_with_free_sides(2) == offer.rest.open_boxes())
}

/// The lines that hard picks from when one of them is as good as any.
///
/// It declines only when that pays, and hands over a pair by its middle line. That is never worse than an end
/// line, which gives the opponent the same boxes and the choice of declining them as well.
fn sensible_lines(position: &Position) -> LineSet {
    if !position.capturing_lines().is_empty() {
        return position.capturing_lines();
    }
    let pairs = position.chains().filter(|chain| chain.length() == 2);
    pairs.fold(position.free_lines(), |lines, pair| lines - pair.boxes.outline())
}

/// The next line towards declining the boxes on offer, if by rule of thumb control is at stake and worth more.
fn promising_double_deal(position: &Position) -> Option<Line> {
    let (offer, rule) = (position.offer()?, position.long_chain_rule()?);
    let deal = offer.double_deal?;
    // Keeping control costs four in margin for each long chain but the last, and eight for each loop.
    let gain = |chain: Chain| chain.length() as i32 - if chain.is_loop() { 8 } else { 4 };
    let control = 4 + offer.rest.chains().filter(|chain| chain.length() >= 3).map(gain).sum::<i32>();
    let is_at_stake = rule.long_chains > 0 && rule.favours() != position.to_move();
    (is_at_stake && control > deal.boxes.len() as i32).then(|| deal.next_line(position))
}
