//! From a position to its graph, and from a string back to a line.

use arrayvec::ArrayVec;
use dots_engine::{BoxSet, Line, LineSet, Position};
use fearless_simd::prelude::*;

use super::detached::{LOOP, WITHOUT_EXTRA_TURN, add_part};
use super::{GROUND, Graph, Layout, NO_STRING, SLOTS, Wide};

/// The most joints that a graph can hold, as a label has five bits and 0 is the ground.
const MAX_JOINTS: usize = 31;

/// The boxes with three or four free sides.
#[inline(always)]
pub(crate) fn joints(position: &Position) -> BoxSet {
    position.boxes_with_free_sides(3) | position.boxes_with_free_sides(4)
}

/// A string with its place on the board. A detached part is one whose ends are both [`GROUND`].
#[derive(Clone, Copy)]
pub(crate) struct BoardString {
    /// A line that cuts it.
    pub(crate) line: Line,
    /// Its lines that touch a joint.
    end_lines: LineSet,
    pub(crate) boxes: u8,
    pub(crate) is_loop: bool,
    /// The joints at its ends, numbered in the order of [`joints`]. An end that is [`GROUND`] comes last.
    pub(crate) ends: [u8; 2],
}

/// Makes a string between some `joints` from a line that cuts it, its end lines, its boxes and whether it is a loop.
#[inline(always)]
fn string_maker(
    position: &Position,
    joints: BoxSet,
) -> impl Fn(Line, LineSet, usize, bool) -> BoardString + Copy {
    let size = position.size();
    let mut numbers = [GROUND; 64];
    joints.iter().zip(0..).for_each(|(joint, number)| numbers[joint.index()] = number);
    move |line, end_lines: LineSet, boxes: usize, is_loop| {
        let mut ends = end_lines.iter().flat_map(|line| line.boxes(size) & joints);
        let ends = [(); 2].map(|()| ends.next().map_or(GROUND, |joint| numbers[joint.index()]));
        BoardString { line, end_lines, boxes: boxes as u8, is_loop, ends }
    }
}

/// A string with no box for each of the lines.
#[inline(always)]
fn single_lines(
    lines: LineSet,
    string: impl Fn(Line, LineSet, usize, bool) -> BoardString,
) -> impl Iterator<Item = BoardString> {
    lines.iter().map(move |line| string(line, line.into(), 0, false))
}

/// The strings and the detached parts of a quiet position.
#[inline(always)]
pub(crate) fn strings(position: &Position) -> impl Iterator<Item = BoardString> {
    let joints = joints(position);
    let string = string_maker(position, joints);
    let chains = position.chains().filter_map(move |chain| {
        Some(string(chain.opening_line()?, chain.lines & joints.sides(), chain.length(), chain.is_loop()))
    });
    single_lines(position.safe_lines(), string).chain(chains)
}

/// What the search keeps of a [`BoardString`].
struct RankedString {
    /// Where the string comes in the move order.
    rank: u32,
    line: Line,
    boxes: u8,
    ends: [u8; 2],
}

/// The strings and the detached parts of a quiet position, ready to become a [`Graph`].
pub(crate) struct Contraction {
    /// In the move order, so that a string's index is its name.
    strings: ArrayVec<RankedString, { SLOTS * MAX_JOINTS }>,
    /// Each part in the form that [`add_part`] takes, and a line that opens it. The shortest chain is first.
    parts: ArrayVec<(u8, Line), 64>,
    extra_turn: bool,
}

impl Contraction {
    /// Contracts a position that is quiet or has no extra turn, unless it has more than `most_joints`, or more than
    /// a graph can hold. `rank` gives the move order.
    #[inline(always)]
    pub(crate) fn new(position: &Position, most_joints: usize, rank: impl Fn(Line) -> u32) -> Option<Self> {
        let extra_turn = position.rules().extra_turn;
        let joints = if extra_turn { joints(position) } else { position.open_boxes() };
        if joints.len() > most_joints.min(MAX_JOINTS) {
            return None;
        }
        let mut contraction = Self { strings: ArrayVec::new(), parts: ArrayVec::new(), extra_turn };
        let add =
            |BoardString { line, end_lines, boxes, is_loop, ends }| match end_lines.iter().map(&rank).min() {
                Some(rank) => contraction.strings.push(RankedString { rank, line, boxes, ends }),
                None => contraction.parts.push((boxes + LOOP * u8::from(is_loop), line)),
            };
        match extra_turn {
            true => strings(position).for_each(add),
            false => single_lines(position.free_lines(), string_maker(position, joints)).for_each(add),
        }
        contraction.strings.sort_by_key(|string| string.rank);
        contraction.parts.sort_by_key(|&(part, _)| part);
        Some(contraction)
    }

    #[inline(always)]
    pub(crate) fn graph<S: Simd>(&self, simd: S) -> Graph<Wide<S>> {
        let layout = Wide::new(simd);
        let mut graph = Graph::empty(layout);
        for (string, name) in self.strings.iter().zip(0..NO_STRING) {
            let [one, other] = string.ends;
            for (joint, far) in [(usize::from(one), other), (usize::from(other), one)] {
                if let Some(degree) = graph.degree.as_mut_slice().get_mut(joint) {
                    let slot = usize::from(*degree);
                    *degree += 1;
                    (graph.far[slot][joint], graph.lines[slot][joint], graph.names[slot][joint]) =
                        (far, string.boxes + 1, name);
                }
            }
        }
        for &(part, _) in &self.parts {
            graph.detached = add_part(layout, graph.detached, layout.splat(part));
        }
        if !self.extra_turn {
            graph.detached = layout.repeat_pattern(WITHOUT_EXTRA_TURN);
        }
        graph
    }

    /// A line that cuts the string of this name, or `None` for a move that opens a detached part.
    pub(crate) fn cutting_line(&self, name: u8) -> Option<Line> {
        self.strings.get(usize::from(name)).map(|string| string.line)
    }

    /// One line for each move: the detached parts, then the strings.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line> {
        self.parts.iter().map(|&(_, line)| line).chain(self.strings.iter().map(|string| string.line))
    }
}
