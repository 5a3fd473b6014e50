//! Writes the expert level's opening book for 4x4: `cargo xtask book`.
//!
//! The book has a line for each position that its own lines can lead to, from either seat.

use std::collections::HashMap;

use dots_engine::{Line, LineSet, Player, Position};
use dots_solver::bots::book;
use dots_solver::{Limits, Options, Solver};

/// With more lines drawn than this, a proof takes well under a second on one thread.
const MOST_LINES: usize = 7;
const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../dots-solver/src/bots/book/4x4.bin");

struct Book {
    solver: Solver,
    /// By the canonical form's free lines and the mover's lead, which decide the outcome.
    lines: HashMap<(LineSet, i32), (Position, Line)>,
}

impl Book {
    /// Adds all that `seat` needs from a position on. All that follows a known position is known too.
    fn cover(&mut self, position: Position, seat: Player) {
        if position.drawn_lines().len() > MOST_LINES {
            return;
        }
        if position.to_move() != seat {
            return position.free_lines().iter().for_each(|line| self.cover(position.after(line), seat));
        }
        let position = position.canonical();
        let key = (position.free_lines(), position.lead(seat));
        if !self.lines.contains_key(&key) {
            let line = self.solver.solve_outcome(&position, &Limits::none()).best.expect("lines are free");
            self.lines.insert(key, (position, line));
            self.cover(position.after(line), seat);
        }
    }
}

pub fn run() -> anyhow::Result<()> {
    // One thread and a fixed table give the same book on every machine.
    let solver = Solver::with_options(Options { memory: 4 << 30, ..Options::default().single_threaded() });
    let (mut book, start) = (Book { solver, lines: HashMap::new() }, "4x4".parse::<Position>()?);
    Player::BOTH.into_iter().for_each(|seat| book.cover(start, seat));

    let bytes = book::encode(book.lines.into_values());
    println!("The book has {} bytes.", bytes.len());
    Ok(std::fs::write(FILE, bytes)?)
}
