//! Reflections and rotations keep the game as it is.

use std::collections::HashSet;

use dots_engine::{Line, Position, Rules, Size, Symmetry};
use proptest::prelude::*;

use crate::games::{games, positions, seeded};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_image_of_a_game_is_the_game_of_the_images(game in games()) {
        let (position, size) = (*game.position(), game.start().size());
        for symmetry in Symmetry::all() {
            let mut image = Position::new(symmetry.size(size), position.rules());
            for line in game.lines() {
                image.play(symmetry.line(line, size).unwrap()).unwrap();
            }
            prop_assert_eq!(position.transformed(symmetry), image);
        }
    }

    #[test]
    fn all_images_share_one_canonical_form(position in positions()) {
        let images: Vec<_> = Symmetry::of(position.size()).map(|symmetry| position.transformed(symmetry)).collect();
        prop_assert!(images.contains(&position.canonical()));
        prop_assert!(images.iter().all(|image| image.canonical() == position.canonical()));
    }

    #[test]
    fn the_canonical_form_is_the_least_image_and_its_symmetry_leads_there_and_back(position in positions()) {
        let (canonical, symmetry) = position.canonical_with_symmetry();
        let images = Symmetry::of(position.size()).map(|symmetry| position.transformed(symmetry));
        prop_assert_eq!(images.map(|image| image.free_lines()).min(), Some(canonical.free_lines()));
        prop_assert_eq!(position.transformed(symmetry), canonical);
        for symmetry in Symmetry::all() {
            prop_assert_eq!(position.transformed(symmetry).transformed(symmetry.inverse()), position);
        }
    }

    #[test]
    fn a_position_knows_its_symmetries(position in positions()) {
        let keeps_lines = |&symmetry: &Symmetry| position.transformed(symmetry).free_lines() == position.free_lines();
        prop_assert!(position.symmetries().eq(Symmetry::of(position.size()).filter(keeps_lines)));
    }
}

#[test]
fn a_square_has_eight_images_and_an_oblong_four() {
    let line: Line = "b1".parse().unwrap();
    let images = |size: Size| -> HashSet<_> {
        Symmetry::of(size).map(|symmetry| symmetry.line(line, size).unwrap().to_string()).collect()
    };
    assert_eq!(images("2x2".parse().unwrap()).len(), 8);
    assert_eq!(images("3x2".parse().unwrap()), ["b1", "f1", "b5", "f5"].map(String::from).into());
}

#[test]
fn the_empty_5x5_board_has_nine_distinct_openings() {
    let start = Position::new(Size::default(), Rules::STANDARD);
    let openings: HashSet<_> = start.free_lines().iter().map(|line| start.after(line).canonical()).collect();
    assert_eq!(openings.len(), 9);
}
