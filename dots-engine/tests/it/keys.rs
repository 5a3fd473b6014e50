//! What a search needs: numbers for lines, masks, keys and the lines worth searching.

use std::collections::{HashMap, HashSet};

use dots_engine::{
    BoxSet, ByPlayer, Line, LineSet, Player, Position, PositionKey, Rules, Setup, Size, Symmetry, Throw,
};
use proptest::prelude::*;

use crate::games::{positions, seeded};

#[test]
fn every_board_numbers_its_lines_in_order_and_without_gaps() {
    for size in Size::all() {
        assert!(size.lines().iter().is_sorted());
        assert!(size.lines().iter().map(|line| size.line_index(line).unwrap()).eq(0..size.lines().len()));
        assert!((0..300).filter_map(|index| size.line_at(index)).eq(size.lines()));
        assert!((Size::MAX.lines() - size.lines()).iter().all(|line| size.line_index(line).is_none()));
    }
    assert!((0..300).filter_map(Line::from_index).map(Line::index).eq(0..LineSet::CAPACITY));
    assert_eq!("b1 a2".parse::<LineSet>().unwrap().mask("2x1".parse().unwrap()), [0b10001, 0, 0]);
}

#[test]
fn the_small_types_are_read_as_they_are_written() {
    assert!(Rules::ALL.iter().all(|rules| rules.to_string().parse() == Ok(*rules)));
    assert!(Throw::all().all(|throw| throw.to_string().parse() == Ok(throw)));
    for player in Player::BOTH {
        let names = [player.to_string(), player.number().to_string(), player.letter().to_string()];
        assert!(names.iter().all(|name| name.parse() == Ok(player)));
    }
    assert!("frame".parse::<Rules>().is_err() && "0:1".parse::<Throw>().is_err());
    assert!("3".parse::<Player>().is_err() && "b1 b2".parse::<LineSet>().is_err());
}

#[test]
fn keys_tell_apart_every_line_board_and_rule() {
    let boards =
        Size::all().flat_map(|size| [Rules::ALL[0], Rules::ALL[2]].map(|rules| Position::new(size, rules)));
    let with_one_line = |board: Position| board.free_lines().iter().map(move |line| board.after(line));
    let keys: Vec<_> = boards.flat_map(with_one_line).map(|position| position.key()).collect();
    assert_eq!(keys.iter().map(|key| key.hash64()).collect::<HashSet<_>>().len(), keys.len());
}

fn value(position: &Position, lines: fn(&Position) -> LineSet, known: &mut HashMap<PositionKey, i32>) -> i32 {
    if let Some(&value) = known.get(&position.key()) {
        return value;
    }
    let worth = |line| {
        let next = position.after(line);
        let rest = value(&next, lines, known);
        position.captures(line).len() as i32 + if next.to_move() == position.to_move() { rest } else { -rest }
    };
    let best = lines(position).iter().map(worth).max().unwrap_or(0);
    known.insert(position.key(), best);
    best
}

#[test]
fn a_best_line_is_always_worth_searching() {
    for start in ["2x2", "2x2+alternate", "3x3+frame", "4x1"].map(|text| text.parse::<Position>().unwrap()) {
        let (mut all, mut some) = (HashMap::new(), HashMap::new());
        for mask in 0..1 << start.free_lines().len() {
            let drawn = start.free_lines().iter().zip(0..).filter(|(_, bit)| mask >> bit & 1 == 1);
            let position = drawn.fold(start, |position, (line, _)| position.after(line));
            let pruned = value(&position, Position::lines_worth_searching, &mut some);
            assert_eq!(pruned, value(&position, Position::free_lines, &mut all), "{position}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn sets_come_back_from_their_masks_and_their_text(position in positions()) {
        let (lines, boxes, size) = (position.free_lines(), position.open_boxes(), position.size());
        prop_assert_eq!(LineSet::from_mask(lines.mask(size), size), lines);
        prop_assert_eq!(BoxSet::from_mask(boxes.mask()), boxes);
        prop_assert_eq!(lines.to_string().parse(), Ok(lines));
        prop_assert_eq!(boxes.to_string().parse(), Ok(boxes));
    }

    #[test]
    fn a_key_leaves_out_owners_and_mover(position in positions()) {
        let other = Setup { owned: ByPlayer::default(), to_move: position.to_move().opponent(), ..position.into() };
        prop_assert_eq!(other.build().unwrap().key(), position.key());
    }

    #[test]
    fn all_images_share_the_key_of_the_canonical_form(position in positions()) {
        for image in Symmetry::of(position.size()).map(|symmetry| position.transformed(symmetry)) {
            let (key, symmetry) = image.canonical_key();
            prop_assert_eq!(key, position.canonical().key());
            prop_assert_eq!(key, image.transformed(symmetry).key());
        }
    }
}
