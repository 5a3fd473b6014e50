use std::collections::HashSet;

use dots_engine::{Line, Position, Rules, Size, Symmetry};
use fearless_simd::{Level, dispatch};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::key::Key;

/// Quiet positions of every size, from the opening to the end.
pub(crate) fn quiet_positions(seed: u64) -> impl Iterator<Item = Position> {
    let mut rng = SmallRng::seed_from_u64(seed);
    Size::all().cycle().map(move |size| {
        let mut position = Position::new(size, Rules::STANDARD);
        for _ in 0..rng.random_range(0..size.lines().len()) {
            let lines = if rng.random_ratio(1, 30) { position.free_lines() } else { position.safe_lines() };
            position = lines.choose(&mut rng).map_or(position, |line| without(position, line));
        }
        position
    })
}

/// The quiet position that is left once a line is drawn and its boxes are taken. Without the extra turn,
/// the position after the line.
fn without(position: Position, line: Line) -> Position {
    position.after(line).offer().map_or(position.after(line), |offer| offer.rest)
}

fn contract(position: &Position) -> Option<Contraction> {
    Contraction::new(position, usize::MAX, |_| 0)
}

fn key_of(position: &Position) -> Option<Key> {
    let contraction = contract(position)?;
    Some(dispatch!(Level::new(), simd => contraction.graph(simd).keys().get(0)))
}

#[inline(always)]
fn check_cuts<L: Layout>(graph: &Graph<L>, contraction: &Contraction, position: Position) {
    let mut list = MoveList::new();
    graph.list_moves(-64, &mut list);
    for moves in (0..list.len()).map(|first| list.eight(first)) {
        let (name, gift) = (moves.names[0], i32::from(moves.gifts[0]));
        let Some(line) = contraction.cutting_line(name) else { continue };
        match position.rules().extra_turn {
            true => assert_eq!(gift, i32::from(position.giveaway(line)), "{position} {line}"),
            false => assert_eq!(-gift, position.captures(line).len() as i32, "{position} {line}"),
        }
        let played = graph.play_each(u64::from(name) << (8 * (L::GRAPHS - 1)));
        for key in [played.keys().get(L::GRAPHS - 1), played.copy(L::GRAPHS - 1).keys().get(0)] {
            assert_eq!(Some(key), key_of(&without(position, line)), "{position} {line}");
        }
    }
}

#[test]
fn a_cut_in_any_layout_gives_the_graph_of_the_position_after_it() {
    let mut rng = SmallRng::seed_from_u64(1);
    let without_extra_turn = Size::all().cycle().take(500).map(|size| {
        let mut position = Position::new(size, Rules { extra_turn: false, frame: false });
        for _ in 0..rng.random_range(0..size.lines().len()) {
            position.play_unchecked(position.free_lines().choose(&mut rng).unwrap());
        }
        position
    });
    for position in quiet_positions(1).take(3000).chain(without_extra_turn) {
        let Some(contraction) = contract(&position) else { continue };
        dispatch!(Level::new(), simd => {
            let graph = contraction.graph(simd);
            check_cuts(&graph, &contraction, position);
            if graph.joints() <= 16 {
                check_cuts(&graph.repacked::<Narrow<_, 16>>(), &contraction, position);
            }
            if graph.joints() <= 8 {
                check_cuts(&graph.repacked::<Narrow<_, 16>>().repacked::<Narrow<_, 8>>(), &contraction, position);
            }
        });
    }
}

#[test]
fn most_reflections_share_a_key() {
    let turn = Symmetry { flip_cols: true, flip_rows: false, transpose: true };
    let keyed: Vec<_> = quiet_positions(2).filter(|position| key_of(position).is_some()).take(1000).collect();
    let shared =
        keyed.iter().filter(|position| key_of(position) == key_of(&position.transformed(turn))).count();
    assert!(shared > 700, "{shared}");
}

/// The odds of a false hit rest on the check bits being spread evenly, whatever the bucket.
#[test]
fn pieces_of_keys_collide_no_more_often_than_chance() {
    // Graphs that differ only in their detached parts differ in the check for certain, not by chance.
    let attached_key = |position: Position| {
        let contraction = contract(&position)?;
        dispatch!(Level::new(), simd => Some({
 let graph = contraction.graph(simd); Graph { detached: graph.layout.splat(0), ..graph }.keys().get(0) }))
    };
    let keys: HashSet<Key> = quiet_positions(3).take(40_000).filter_map(attached_key).collect();
    let expected = (keys.len() * keys.len() / 2) >> 20;
    assert!(expected > 150, "{expected}");
    for shift in [0, 14, 28, 42, 54] {
        let pieces: HashSet<_> =
            keys.iter().map(|key| (key.index % 1024, (key.check >> shift) % 1024)).collect();
        let collisions = keys.len() - pieces.len();
        assert!(
            collisions.abs_diff(expected) < expected / 3,
            "{collisions} against {expected} at bit {shift}"
        );
    }
}

/// Checkpoints hold keys. If this changes, so must their format version.
#[test]
fn keys_are_those_of_checkpoint_version_1() {
    let key = |text: &str| key_of(&text.parse().unwrap()).map(|key| (key.index as u32, key.check));
    assert_eq!(key("4x3 b7 a4 d5 f5 e4 h1 b3 d3 c2"), Some((828_738_363, 9_112_426_818_018_512_924)));
    assert_eq!(key(WITH_DETACHED_PARTS), Some((3818148058, 17697337394921066908)));
}

/// Chains and a loop beside a few joints.
const WITH_DETACHED_PARTS: &str =
    "5x5 drawn=b11,d11,f11,h11,j11,b9,d9,f9,h9,j9,b7,d7,f7,h7,j7,a6,a4,b3,d3,e6,e4,c2";
