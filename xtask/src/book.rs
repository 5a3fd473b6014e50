//! Writes the expert level's opening book for 4x4: `cargo xtask book`.
//!
//! The book has a line for each position that its own lines can lead to, from either seat.

#[path = "../../dots-solver/src/bots/expert/book/entry.rs"]
mod entry;

use std::collections::BTreeMap;

use dots_engine::{Line, Player, Position};
use dots_solver::{Limits, Options, Solver};

/// With more lines drawn than this, a proof takes well under a second on one thread.
const MOST_LINES: usize = 7;
const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../dots-solver/src/bots/expert/book/4x4.bin");

struct Book {
    solver: Solver,
    lines: BTreeMap<entry::Key, Line>,
}

impl Book {
    /// Adds all that `seat` needs from a position on. An entry that is there already has all that follows it.
    fn cover(&mut self, position: Position, seat: Player) {
        if position.drawn_lines().len() > MOST_LINES {
            return;
        }
        if position.to_move() != seat {
            return position.free_lines().iter().for_each(|line| self.cover(position.after(line), seat));
        }
        let position = position.canonical();
        if !self.lines.contains_key(&entry::key(&position)) {
            let line = self.solver.solve_outcome(&position, &Limits::none()).best.expect("lines are free");
            self.lines.insert(entry::key(&position), line);
            self.cover(position.after(line), seat);
        }
    }
}

pub fn run() -> anyhow::Result<()> {
    // One thread and a fixed table give the same book on every machine.
    let solver = Solver::with_options(Options { memory: 4 << 30, ..Options::default().single_threaded() });
    let (mut book, start) = (Book { solver, lines: BTreeMap::new() }, "4x4".parse::<Position>()?);
    Player::BOTH.into_iter().for_each(|seat| book.cover(start, seat));

    let mut bytes = entry::HEADER.to_vec();
    for (key, &line) in &book.lines {
        bytes.extend(key);
        bytes.extend(start.free_lines().iter().position(|other| other == line).map(|place| place as u8));
    }
    println!("{} positions in {} bytes", book.lines.len(), bytes.len());
    Ok(std::fs::write(FILE, bytes)?)
}
