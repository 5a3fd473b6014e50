//! The computer players. Every game is seeded and limited by nodes, so no test depends on the clock.

mod book;
mod dice;
mod expert;
mod habits;
mod hard;
mod ranking;

use dots_engine::{DiceKind, Game, LineSet, Player, Position};
use dots_solver::bots::{Bot, Choice, Level};
use dots_solver::{Limits, Options};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as SeededRng;

fn bot(level: Level) -> Box<dyn Bot> {
    level.bot(Options::default())
}

fn nodes(limit: u64) -> Limits<'static> {
    Limits::none().with_nodes(limit)
}

/// What a new player of a level chooses with each of the first seeds.
fn choices(level: Level, game: &Game, limits: &Limits, seeds: u64) -> Vec<Choice> {
    (0..seeds)
        .map(|seed| bot(level).choose(game, limits, &mut SeededRng::seed_from_u64(seed)).unwrap())
        .collect()
}

fn lines_of(choices: &[Choice]) -> LineSet {
    choices.iter().map(|choice| choice.line).collect()
}

/// Plays a game between two bots, the first to start, and shows each choice to `watch` before it is played.
fn play(
    bots: &mut [Box<dyn Bot>; 2],
    (start, dice): (Position, Option<DiceKind>),
    limits: &Limits,
    seed: u64,
    mut watch: impl FnMut(&Game, Choice),
) -> Game {
    let mut rng = SeededRng::seed_from_u64(seed);
    let mut game = match dice {
        Some(kind) => Game::deal(start, kind, &mut rng),
        None => start.into(),
    };
    while !game.position().is_over() {
        game.throw_until_playable(&mut rng);
        let seat = usize::from(game.position().to_move() == Player::Second);
        let choice = bots[seat].choose(&game, limits, &mut rng).unwrap();
        watch(&game, choice);
        game.play(choice.line).unwrap();
    }
    game
}
