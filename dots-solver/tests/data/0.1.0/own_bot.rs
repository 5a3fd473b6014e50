//! Writes a bot and measures it against hard: `cargo run --release -p dots-solver --example own_bot`

use dots_engine::rand::rngs::SmallRng;
use dots_engine::rand::{Rng, SeedableRng};
use dots_engine::{Game, Line, PlayError, Player, Rules, Size};
use dots_solver::bots::{self, Bot, Choice, Level};
use dots_solver::{Limits, Options};

/// Takes what it is offered, and otherwise draws the safe line that does best in random games.
struct Playouts(usize);

impl Bot for Playouts {
    fn choose(&mut self, game: &Game, _: &Limits, rng: &mut dyn Rng) -> Option<Choice> {
        let (position, legal) = (game.position(), game.legal_lines());
        let preferred = [position.capturing_lines(), position.safe_lines()].map(|lines| lines & legal);
        let candidates = preferred.into_iter().find(|lines| !lines.is_empty()).unwrap_or(legal);
        let total_lead = |&line: &Line| -> i32 {
            (0..self.0).map(|_| position.after(line).random_playout(rng).lead(position.to_move())).sum()
        };
        candidates.iter().max_by_key(total_lead).map(Choice::from)
    }
}

/// Plays a game with `ours` in `seat`, and gives its lead at the end.
fn play(ours: &mut dyn Bot, theirs: &mut dyn Bot, seat: Player, rng: &mut dyn Rng) -> Result<i32, PlayError> {
    let mut game = Game::new(Size::default(), Rules::STANDARD);
    let seats: [&mut dyn Bot; 2] = if seat == Player::First { [ours, theirs] } else { [theirs, ours] };
    bots::play_out(&mut game, seats, &Limits::none(), rng)?;
    Ok(game.position().lead(seat))
}

fn main() -> Result<(), PlayError> {
    const GAMES: usize = 20;

    let (mut ours, mut hard) = (Playouts(200), Level::Hard.bot(Options::default()));
    let mut rng = SmallRng::seed_from_u64(1);
    let seats = Player::BOTH.into_iter().cycle().take(GAMES);
    let leads =
        seats.map(|seat| play(&mut ours, &mut *hard, seat, &mut rng)).collect::<Result<Vec<_>, _>>()?;
    let wins = leads.iter().filter(|&&lead| lead > 0).count();
    let margin = f64::from(leads.iter().sum::<i32>()) / GAMES as f64;
    println!("Won {wins} of {GAMES} games against hard on 5x5, with a mean margin of {margin:+.1} boxes.");
    Ok(())
}
