//! The time of one evaluation of every line, on each size of board.

use criterion::Criterion;
use dots_engine::{Position, Rules, Size};
use dots_solver::evaluation::evaluate;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as SeededRng;

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    for side in 2..=Size::MAX_SIDE {
        let empty = Position::new(Size::new(side, side).expect("the side is in range"), Rules::STANDARD);
        let (mut middle, mut rng) = (empty, SeededRng::seed_from_u64(1));
        for _ in 0..empty.free_lines().len() / 3 {
            middle
                .play_unchecked(middle.safe_lines().choose(&mut rng).expect("a third of the lines are safe"));
        }
        let mut group = criterion.benchmark_group(format!("evaluate {}", empty.size()));
        for (name, position) in [("empty", empty), ("a third drawn", middle)] {
            group.bench_function(name, |bencher| bencher.iter(|| evaluate(&position)));
        }
    }
    criterion.final_summary();
}
