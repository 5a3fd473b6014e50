//! Finds puzzles in games of careless play. Only exact values steer it, so the solver's table and threads never do.

use dots_engine::{Game, LineSet, Position, Rules};
use dots_solver::{Limits, Solver, Stopped, estimate_nodes};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Difficulty, Puzzle, PuzzleRequest, Theme};
use crate::study::prover::Prover;
use crate::study::reason::Mistake;
use crate::study::{Goal, Voice};

/// How many games are tried for the kind of puzzle that the seed picked, and then as many for any that is allowed.
const GAMES: usize = 3000;
/// Positions with a longer forecast are passed over, so that a puzzle comes quickly on any board.
const MOST_NODES: f64 = 5e3;
/// The most lines that may win. A loop can be opened by any of four.
const MOST_SOLUTIONS: usize = 4;
/// Where a puzzle needs boxes on offer, one line in this many opens a chain or a loop early.
const SLIP: u32 = 2;

impl PuzzleRequest {
    /// The puzzle, or `None` if the board seems to have none of this kind or a limit came first.
    pub fn generate(&self, solver: &mut Solver, limits: &Limits) -> Option<Puzzle> {
        let (mut prover, mut rng) = (Prover::new(solver, limits), ChaCha8Rng::seed_from_u64(self.seed));
        let kinds = Theme::ALL
            .into_iter()
            .flat_map(|theme| theme.difficulties().iter().map(move |&level| (theme, level)));
        let is_allowed = |&(theme, difficulty): &(Theme, Difficulty)| {
            self.theme.is_none_or(|wanted| wanted == theme)
                && self.difficulty.is_none_or(|wanted| wanted == difficulty)
        };
        let allowed: Vec<_> = kinds.filter(is_allowed).collect();
        // Some kinds are far more common than others, so the kind is picked before the search.
        let picked = [*allowed.choose(&mut rng)?];
        for kinds in std::iter::repeat_n(&picked[..], GAMES).chain(std::iter::repeat_n(&allowed[..], GAMES)) {
            let mut game = Game::new(self.size, Rules { frame: self.frame, ..Rules::STANDARD });
            while let Some(line) = careless_lines(game.position(), kinds, &mut rng).choose(&mut rng) {
                game.play(line).ok()?;
                if let Some(puzzle) = examine(&game, kinds, &mut prover, &mut rng).ok()? {
                    return Some(puzzle);
                }
            }
        }
        None
    }
}

/// The lines that a beginner would pick from: captures, else safe lines, else those that give the fewest boxes.
fn obvious_lines(position: &Position) -> LineSet {
    let plain =
        [position.capturing_lines(), position.safe_lines()].into_iter().find(|lines| !lines.is_empty());
    plain.unwrap_or_else(|| {
        let least = position.chains().map(|chain| chain.length()).min();
        let smallest = position.chains().filter(|chain| Some(chain.length()) == least);
        smallest.fold(LineSet::EMPTY, |lines, chain| lines | chain.lines)
    })
}

/// The lines that may come next. There are none once no puzzle of these kinds can follow.
fn careless_lines(position: &Position, kinds: &[(Theme, Difficulty)], rng: &mut ChaCha8Rng) -> LineSet {
    // Safe lines only get fewer, so a game passes from the hard puzzles to the easy ones.
    let difficulty = Difficulty::of(position);
    let is_past = difficulty.is_some_and(|now| kinds.iter().all(|&(_, wanted)| wanted > now));
    if is_past || position.decided().is_some() {
        return LineSet::EMPTY;
    }
    if position.capturing_lines().is_empty() && rng.random_ratio(1, SLIP) {
        let themes = kinds.iter().filter(|kind| Some(kind.1) == difficulty);
        let slips = themes.fold(LineSet::EMPTY, |lines, (theme, _)| lines | theme.inviting_lines(position));
        if !slips.is_empty() {
            return slips;
        }
    }
    obvious_lines(position)
}

/// The puzzle in the game's present position, if it is one of these kinds.
fn examine(
    game: &Game,
    kinds: &[(Theme, Difficulty)],
    prover: &mut Prover,
    rng: &mut ChaCha8Rng,
) -> Result<Option<Puzzle>, Stopped> {
    let position = game.position();
    let Some(difficulty) = Difficulty::of(position) else { return Ok(None) };
    let is_candidate = kinds.iter().any(|&(theme, wanted)| wanted == difficulty && theme.may_arise(position));
    if !is_candidate || estimate_nodes(position) > MOST_NODES {
        return Ok(None);
    }
    let Some(solutions) = few_solutions(position, prover)? else { return Ok(None) };
    let Some(obvious) = (obvious_lines(position) - solutions).choose(rng) else { return Ok(None) };

    let (before, played) = (prover.solved(position)?, prover.value_of(position, obvious)?);
    let explanation = Mistake { before, line: obvious, played }.explain(prover)?;
    let theme = explanation.reason.and_then(Theme::of).filter(|&theme| kinds.contains(&(theme, difficulty)));
    let why = explanation.why(position.to_move(), &Voice::default());
    Ok(theme.zip(why).map(|(theme, why)| Puzzle {
        position: game.clone(),
        solutions: solutions.in_reading_order(),
        theme,
        difficulty,
        final_score: position.final_score(before.value).into(),
        obvious,
        why,
    }))
}

/// The winning lines, if there are some, but few: at most a third of all lines, and half of the obvious ones.
fn few_solutions(position: &Position, prover: &mut Prover) -> Result<Option<LineSet>, Stopped> {
    let (obvious, margin) = (obvious_lines(position), Goal::Win.margin(position));
    if !prover.reaches(position, margin)? {
        return Ok(None);
    }
    let (most, mut solutions) = (MOST_SOLUTIONS.min(position.free_lines().len() / 3), LineSet::EMPTY);
    // Most positions are ruled out by an obvious line that wins, so those are tried first.
    let mut untried = obvious.iter().chain(position.free_lines() - obvious);
    while let Some(line) = prover.first_reaching(position, &mut untried, margin)? {
        solutions |= line;
        if solutions.len() > most || 2 * (solutions & obvious).len() > obvious.len() {
            return Ok(None);
        }
    }
    Ok(Some(solutions))
}
