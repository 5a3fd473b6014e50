//! The speed of the rules. The targets on one core are 2 million random 5x5 games a second, and 100 ns for a
//! canonical key.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use dots_engine::notation::{self, Format, Hints};
use dots_engine::{Game, Position, Rules, Size};
use rand::SeedableRng;
use rand::rngs::SmallRng;

const QUERIED_POSITIONS: usize = 256;

fn random_games(criterion: &mut Criterion) {
    let mut rng = SmallRng::seed_from_u64(1);
    let mut group = criterion.benchmark_group("random games");
    group.throughput(Throughput::Elements(1));
    for size in [Size::default(), Size::MAX] {
        let start = Position::new(size, Rules::STANDARD);
        group.bench_function(format!("playout/{size}"), |bencher| {
            bencher.iter(|| black_box(start).random_playout(&mut rng));
        });
        group.bench_function(format!("line by line/{size}"), |bencher| {
            bencher.iter(|| {
                let mut position = black_box(start);
                while let Some(line) = position.free_lines().choose(&mut rng) {
                    position.play_unchecked(line);
                }
                position
            });
        });
        group.bench_function(format!("with history/{size}"), |bencher| {
            bencher.iter(|| {
                let mut game = Game::from(black_box(start));
                while let Some(line) = game.legal_lines().choose(&mut rng) {
                    game.play(line).expect("the line is legal");
                }
                game
            });
        });
    }
}

/// 5x5 positions in which the safe lines have nearly run out.
fn middle_games() -> Vec<Position> {
    let mut rng = SmallRng::seed_from_u64(2);
    let middle_game = || {
        let mut position = Position::new(Size::default(), Rules::STANDARD);
        while let Some(line) =
            position.safe_lines().choose(&mut rng).filter(|_| position.safe_lines().len() > 4)
        {
            position.play_unchecked(line);
        }
        position
    };
    std::iter::repeat_with(middle_game).take(QUERIED_POSITIONS).collect()
}

/// A whole random game of 5x5.
fn finished_game() -> Game {
    let (mut game, mut rng) = (Game::new(Size::default(), Rules::STANDARD), SmallRng::seed_from_u64(3));
    while let Some(line) = game.legal_lines().choose(&mut rng) {
        game.play(line).expect("the line is legal");
    }
    game
}

fn query<T, R>(criterion: &mut Criterion, name: &str, inputs: &[T], answer: impl Fn(&T) -> R) {
    let mut inputs = inputs.iter().cycle();
    criterion
        .bench_function(&format!("queries/{name}"), |bencher| bencher.iter(|| inputs.next().map(&answer)));
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    random_games(criterion);

    let positions = middle_games();
    query(criterion, "safe lines", &positions, Position::safe_lines);
    query(criterion, "chains", &positions, |position| position.chains().map(black_box).count());
    query(criterion, "loony lines", &positions, Position::loony_lines);
    query(criterion, "canonical", &positions, Position::canonical);
    query(criterion, "key", &positions, |position| position.key().hash64());
    query(criterion, "canonical key", &positions, Position::canonical_key);
    query(criterion, "lines worth searching", &positions, Position::lines_worth_searching);
    query(criterion, "write", &positions, Position::to_string);
    let texts: Vec<_> = positions.iter().map(Position::to_string).collect();
    query(criterion, "read", &texts, |text| text.parse::<Position>());
    let game = finished_game();
    for &format in Format::ALL {
        // A format without owners gets the empty board.
        let text = format.write(&game).or_else(|_| format.write(&(*game.start()).into())).expect("5x5 fits");
        let hints = Hints { size: Some(Size::default()), ..Hints::default() };
        query(criterion, &format!("read {format}"), &[text], |text| {
            notation::read(text, hints).expect("it was written")
        });
    }
    criterion.final_summary();
}
