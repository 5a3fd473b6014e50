//! Seeded positions of several shapes, and solvers with unusual resources.

use std::num::NonZeroUsize;

use dots_engine::{BoxSet, Line, LineSet, Position, Rules, Setup, Size};
use dots_solver::{Options, Solver};
use rand::rngs::Xoshiro256PlusPlus as SeededRng;
use rand::{RngExt, SeedableRng};

pub const ALTERNATE: Rules = Rules { extra_turn: false, frame: false };

/// A cap of no bytes gives a table of a single bucket.
pub const SMALLEST_TABLE: u64 = 0;

/// Entries are replaced all the time, yet the search of `+alternate` still finds its transpositions.
pub const SMALL_TABLE: u64 = 16 << 10;

pub fn default_table() -> u64 {
    Options::default().memory
}

pub fn solver(threads: usize, memory: u64) -> Solver {
    Solver::with_options(Options { threads: NonZeroUsize::new(threads).unwrap(), memory })
        .with_tiny_table(memory)
}

pub fn position(text: &str) -> Position {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

pub fn with_free_lines(size: Size, rules: Rules, free: LineSet) -> Position {
    Setup { drawn: size.lines() - free, ..Setup::new(size, rules) }.build().unwrap()
}

/// Every set of free lines that a board can have.
pub fn every_position(size: Size, rules: Rules) -> impl Iterator<Item = Position> {
    (0..1_u32 << size.lines().len()).map(move |subset| {
        let free = size.lines().iter().enumerate().filter(|(index, _)| subset >> index & 1 == 1);
        with_free_lines(size, rules, free.map(|(_, line)| line).collect())
    })
}

/// A source of positions that is the same on every run and every platform.
pub struct Samples(SeededRng);

impl Samples {
    pub fn new(seed: u64) -> Self {
        Self(SeededRng::seed_from_u64(seed))
    }

    /// One endgame of each shape with at most `free` free lines, on every board.
    pub fn of_every_size(&mut self, rules: Rules, free: usize) -> Vec<Position> {
        let shapes = [Self::careless, Self::careful, Self::tangled, Self::opened];
        Size::all().flat_map(|size| shapes.map(|shape| shape(self, size, rules, free))).collect()
    }

    /// A careful game on every board, stopped about `depth` lines before the loony endgame.
    pub fn middle_games(&mut self, depth: usize) -> Vec<Position> {
        Size::all().map(|size| self.careful(size, Rules::STANDARD, size.boxes().len() + depth)).collect()
    }

    /// A game of random lines, which leaves many boxes on offer at once.
    pub fn careless(&mut self, size: Size, rules: Rules, free: usize) -> Position {
        self.play_until(Position::new(size, rules), free, |_| LineSet::EMPTY)
    }

    /// A game between players who take what they can and give nothing away while they need not.
    pub fn careful(&mut self, size: Size, rules: Rules, free: usize) -> Position {
        self.play_until(Position::new(size, rules), free, |position| {
            let captures = position.capturing_lines();
            if captures.is_empty() { position.safe_lines() } else { captures }
        })
    }

    /// Paths that wander until they meet the edge or a path, so chains, loops, joints and lollipops.
    pub fn tangled(&mut self, size: Size, rules: Rules, free: usize) -> Position {
        let room = Position::new(size, rules).free_lines();
        let mut lines = LineSet::EMPTY;
        for _ in 0..free {
            let grown = lines | self.path(size, room, lines);
            if grown.len() <= free {
                lines = grown;
            }
        }
        with_free_lines(size, rules, lines)
    }

    /// A tangle in which up to three lines have just been drawn, so that chains and loops lie open.
    pub fn opened(&mut self, size: Size, rules: Rules, free: usize) -> Position {
        let cuts = self.0.random_range(1..=3_u32) as usize;
        let tangle = self.tangled(size, rules, free + cuts);
        self.play_until(tangle, tangle.free_lines().len().saturating_sub(cuts), |_| LineSet::EMPTY)
    }

    /// A whole board of long chains and loops, played on until it has at most `strings` moves that differ.
    pub fn loony(&mut self, size: Size, rules: Rules, strings: usize) -> Position {
        let mut position = self.play_until(Position::new(size, rules), 0, |_| LineSet::EMPTY);
        let mut next = position;
        for _ in 0..size.boxes().len() {
            if next.chains().count() + next.safe_lines().len() <= strings {
                position = next;
            }
            let free = position.free_lines();
            next = with_free_lines(size, rules, free | self.long_path(size, rules, position.open_boxes()));
        }
        position
    }

    fn play_until(&mut self, start: Position, free: usize, liked: fn(&Position) -> LineSet) -> Position {
        let mut position = start;
        while position.free_lines().len() > free {
            let line = self.pick(liked(&position)).or_else(|| self.pick(position.free_lines()));
            position.play(line.unwrap()).unwrap();
        }
        position
    }

    /// Walks both ways from a random line, until each end leaves the board or meets a line.
    fn path(&mut self, size: Size, room: LineSet, others: LineSet) -> LineSet {
        let start = self.pick(room - others).map_or(LineSet::EMPTY, LineSet::from);
        self.extend(size, others | start, |_, exits| exits & room) - others
    }

    /// Like [`Self::path`], but keeps to the inside of the board and away from `taken` for a while.
    fn long_path(&mut self, size: Size, rules: Rules, taken: BoxSet) -> LineSet {
        let room = Position::new(size, rules).free_lines();
        let vacant = (size.boxes() - taken).inner_lines();
        let start = self.pick(vacant).map_or(LineSet::EMPTY, LineSet::from);
        let length = self.0.random_range(1..=12_u32) as usize;
        self.extend(size, start, |path, exits| {
            let exits = (exits - taken.sides()) & room;
            if path.len() < length && !(exits & vacant).is_empty() { exits & vacant } else { exits }
        })
    }

    /// Frees one more of the `allowed` sides of a box on offer, until no such side is left.
    fn extend(
        &mut self,
        size: Size,
        mut free: LineSet,
        allowed: impl Fn(LineSet, LineSet) -> LineSet,
    ) -> LineSet {
        loop {
            let ends = with_free_lines(size, Rules::STANDARD, free).boxes_with_free_sides(1);
            let Some(line) = self.pick(allowed(free, ends.sides() - free)) else { return free };
            free |= line;
        }
    }

    fn pick(&mut self, lines: LineSet) -> Option<Line> {
        lines.choose(&mut self.0)
    }
}
