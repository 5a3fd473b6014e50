{
use dots_engine::Position;
use dots_solver::{Limits, Solver};

let position: Position = "3x3".parse().unwrap();
let solution = Solver::new().solve(&position, &Limits::none());
assert_eq!(solution.value(), Some(-3)); // the second player wins 6–3
}
