//! A quiet position as the network sees it: the solver's joints and strings, and a few counts.
//!
//! Nothing here says where a string lies, so one network serves every board and all its reflections.

use dots_engine::{Line, Point, Position, Size};

use crate::graph::{self, BoardString};

/// Longer strings than this are of one kind.
const MOST_BOXES: u8 = 7;
/// Each length may be between joints, grounded, back to its own joint, a detached chain or a detached loop.
pub const STRING_KINDS: usize = 5 * (MOST_BOXES as usize + 1);
/// The outside, or a cycle of one to five strings that has four, six or more boxes.
pub const FACE_KINDS: usize = 1 + 5 * 3;
/// How many values each of [`counts`] can have.
const COUNT_RANGES: [u8; 14] = [2, 2, 2, 2, 2, 2, 6, 5, 4, 3, 3, 8, 33, 17];
pub const COUNT_KINDS: usize = 91;
/// How many numbers are given as amounts too, so that rare sizes need not be learnt one by one.
pub const AMOUNTS: usize = 3;

const DOTS_ACROSS: usize = Size::MAX_SIDE as usize + 1;
const DOTS: usize = DOTS_ACROSS * DOTS_ACROSS;

/// A string, which is also a move.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// A line that cuts it.
    pub line: Line,
    /// The boxes that cutting it hands over.
    pub gift: u8,
    /// How many of those the opponent may decline: 2 or 4 if the move is loony, and otherwise 0.
    pub declinable: u8,
    /// The joints at its ends. The ground comes after the last joint.
    pub ends: [u8; 2],
    /// Its length and how its ends are tied, as one number.
    pub kind: u8,
    /// The kinds of the cycles on its two sides. Messages between neighbours cannot find cycles, and a cycle may
    /// become a loop.
    pub faces: [u8; 2],
}

/// The network's input.
#[derive(Clone, Debug)]
pub struct NetworkInput {
    /// How many joints there are.
    pub joints: usize,
    /// The strings and the detached parts.
    pub edges: Vec<Edge>,
    /// Each count and its value, as one number.
    pub counts: [u8; COUNT_RANGES.len()],
    /// A few of the counts again, as plain numbers.
    pub amounts: [f32; AMOUNTS],
}

impl NetworkInput {
    /// The input for a position that has the extra turn and no box on offer.
    pub fn new(position: &Position) -> Self {
        let strings: Vec<_> = graph::strings(position).collect();
        let (joints, faces) = (graph::joints(position).len(), Faces::new(position, &strings));
        let edge = |string: &BoardString| {
            let [one, other] = string.ends;
            let shape = match (one == graph::GROUND, other == graph::GROUND) {
                (true, _) => 3 + u8::from(string.is_loop),
                (false, true) => 1,
                (false, false) => 2 * u8::from(one == other),
            };
            Edge {
                line: string.line,
                // A string that returns to its joint may take the joint and its stem with it.
                gift: if shape == 2 { position.giveaway(string.line) } else { string.boxes },
                declinable: if string.boxes < 3 { 0 } else { 2 + 2 * u8::from(string.is_loop) },
                ends: string.ends.map(|end| end.min(joints as u8)),
                kind: 5 * string.boxes.min(MOST_BOXES) + shape,
                faces: dots(string.line).map(|dot| faces.kind(dot)),
            }
        };
        let (counts, amounts) = counts(position, &strings);
        Self { joints, edges: strings.iter().map(edge).collect(), counts, amounts }
    }
}

/// What a network would find hard to add up by itself, above all the parities of the long chain rule.
fn counts(position: &Position, strings: &[BoardString]) -> ([u8; COUNT_RANGES.len()], [f32; AMOUNTS]) {
    let (mut chains, mut loops, mut long_strings) = ([0; 4], [0; 3], [0; 64]);
    // The long chains that can no longer be prevented, and what keeping control through the long parts earns.
    let (mut committed, mut detached_gain, mut tied_gain) = (0, 0, 0);
    for string in strings {
        let boxes = i32::from(string.boxes);
        if string.is_loop {
            loops[(boxes as usize / 2 - 2).min(2)] += 1;
            detached_gain += boxes - 8;
            continue;
        }
        committed += i32::from(boxes >= 3);
        if string.ends[0] == graph::GROUND {
            chains[boxes.min(4) as usize - 1] += 1;
            detached_gain += if boxes >= 3 { boxes - 4 } else { 0 };
        } else if boxes >= 3 {
            tied_gain += (boxes - i32::from(MOST_BOXES)).max(0);
            for end in string.ends.into_iter().filter(|&end| end != graph::GROUND) {
                long_strings[usize::from(end)] += 1;
                // Two long strings at one joint will be taken as one chain.
                committed -= i32::from(long_strings[usize::from(end)] == 2);
            }
        }
    }
    let open = position.open_boxes().len() as i32;
    let turns = position.free_lines().len() as i32 + open;
    let values = [
        open & 1,
        turns & 1,
        (turns + chains[2] + chains[3]) & 1,
        (turns + committed) & 1,
        chains[0] & 1,
        chains[1] & 1,
        chains[2],
        chains[3],
        loops[0],
        loops[1],
        loops[2],
        committed,
        detached_gain + 12,
        tied_gain,
    ];
    let mut next = 0;
    let counts = std::array::from_fn(|index| {
        let range = COUNT_RANGES[index];
        next += range;
        next - range + values[index].clamp(0, i32::from(range) - 1) as u8
    });
    debug_assert_eq!(usize::from(next), COUNT_KINDS);
    (counts, [detached_gain, tied_gain, committed].map(|amount| amount as f32 / 8.0))
}

/// The dots at the ends of a line.
fn dots(line: Line) -> [usize; 2] {
    let Point { x, y } = line.point();
    [0, 1].map(|step| usize::from((y + step) / 2) * DOTS_ACROSS + usize::from((x + step) / 2))
}

/// The faces of the graph. Dots that drawn lines join lie in one face, and the board's edge is the outside.
struct Faces {
    /// A forest in which each face is a tree. The outside has the root 0.
    parents: [u8; DOTS],
    /// The strings and the lines around each root's face.
    around: [(u8, u8); DOTS],
}

impl Faces {
    fn new(position: &Position, strings: &[BoardString]) -> Self {
        let mut faces = Self { parents: std::array::from_fn(|dot| dot as u8), around: [(0, 0); DOTS] };
        for line in position.drawn_lines() | position.size().frame() {
            let [one, other] = dots(line).map(|dot| faces.root(dot));
            faces.parents[one.max(other)] = one.min(other) as u8;
        }
        for string in strings {
            for root in dots(string.line).map(|dot| faces.root(dot)).into_iter().filter(|&root| root != 0) {
                faces.around[root].0 += 1;
                faces.around[root].1 += string.boxes + 1;
            }
        }
        faces
    }

    fn root(&self, mut dot: usize) -> usize {
        while usize::from(self.parents[dot]) != dot {
            dot = self.parents[dot].into();
        }
        dot
    }

    fn kind(&self, dot: usize) -> u8 {
        match self.around[self.root(dot)] {
            (0, _) => 0,
            (strings, lines) => 1 + 3 * (strings.min(5) - 1) + (lines.clamp(4, 8) - 4) / 2,
        }
    }
}
