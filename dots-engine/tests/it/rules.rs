//! Moves, captures and scores agree with the twin.

use std::collections::HashSet;

use dots_engine::notation::NameError;
use dots_engine::{Game, Line, LineSet, Outcome, PlayError, Player, Position, Rules, Size};
use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::games::{games, positions, seeded, twins};
use crate::twin::{Twin, box_places, line_at, line_places, place};

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_board_and_the_score((position, twin) in twins()) {
        prop_assert_eq!(&line_places(position.free_lines()), &twin.free);
        prop_assert_eq!(position.drawn_lines() ^ position.free_lines(), position.size().lines());
        prop_assert_eq!(position.to_move(), twin.to_move);
        prop_assert_eq!(box_places(position.open_boxes()), twin.boxes_where(|sides| sides > 0));
        prop_assert_eq!(box_places(position.closed_boxes()), twin.boxes_where(|sides| sides == 0));
        for count in 0..=5 {
            let boxes = twin.boxes_where(|sides| sides == usize::from(count));
            prop_assert_eq!(box_places(position.boxes_with_free_sides(count)), boxes);
        }
        for id in position.size().boxes() {
            prop_assert_eq!(position.owner(id), twin.owners.get(&place(id.point())).copied());
        }
        for player in Player::BOTH {
            prop_assert_eq!(usize::from(position.score()[player]), twin.score(player));
            prop_assert_eq!(position.lead(player), twin.score(player) as i32 - twin.score(player.opponent()) as i32);
        }
    }

    #[test]
    fn the_kinds_of_line((position, twin) in twins()) {
        prop_assert_eq!(line_places(position.capturing_lines()), twin.lines_where(|line| twin.touches(line, 1)));
        prop_assert_eq!(line_places(position.handover_lines()), twin.lines_where(|line| twin.touches(line, 2)));
        let safe = twin.lines_where(|line| !twin.touches(line, 1) && !twin.touches(line, 2));
        prop_assert_eq!(line_places(position.safe_lines()), safe);
    }

    #[test]
    fn every_line_is_played_or_refused((position, twin) in twins()) {
        for line in Size::MAX.lines() {
            let (mut next, at) = (position, place(line.point()));
            let result = next.play(line);
            if twin.free.contains(&at) {
                let mut next_twin = twin.clone();
                prop_assert_eq!(result.map(box_places), Ok(next_twin.play(at)));
                prop_assert_eq!((result, next), (Ok(position.captures(line)), position.after(line)));
                prop_assert_eq!(next.to_move(), next_twin.to_move);
            } else {
                let off_board = twin.boxes_beside(at).is_empty();
                let reason =
                    if off_board { PlayError::OffBoard(line, position.size()) } else { PlayError::AlreadyDrawn(line) };
                prop_assert_eq!((result, next), (Err(reason), position));
                prop_assert!(position.captures(line).is_empty());
            }
        }
    }

    #[test]
    fn a_game_is_decided_by_more_than_half_and_ends_with_the_last_line((position, twin) in twins()) {
        let in_play = twin.owners.len() + twin.boxes_where(|sides| sides > 0).len();
        let holds = |least| Player::BOTH.into_iter().find(|&player| 2 * twin.score(player) > least);
        prop_assert_eq!(position.decided(), holds(in_play));
        prop_assert_eq!(position.outcome().map(Outcome::winner), twin.free.is_empty().then(|| holds(in_play)));
    }

    #[test]
    fn a_margin_gives_the_final_score(start in positions(), seed: u64) {
        let end = start.random_playout(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        prop_assert!(end.is_over());
        prop_assert_eq!(end.to_string().parse(), Ok(end));
        let margin = end.lead(start.to_move()) - start.lead(start.to_move());
        prop_assert_eq!(start.final_score(margin), end.score());
        prop_assert_eq!(start.final_score(i32::MAX), start.final_score(start.open_boxes().len() as i32));
        for player in Player::BOTH {
            prop_assert!((start.boxes_of(player) - end.boxes_of(player)).is_empty());
        }
    }

    /// The twin shuffles its lines with the same draws, so both must play the very same game.
    #[test]
    fn a_playout_keeps_the_rules((start, mut twin) in twins(), seed: u64) {
        let end = start.random_playout(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut lines: Vec<_> = start.free_lines().iter().collect();
        while let Some(last) = lines.len().checked_sub(1) {
            twin.play(place(lines.swap_remove(rng.random_range(0..=last as u32) as usize).point()));
        }
        prop_assert_eq!(end.to_move(), twin.to_move);
        for id in start.size().boxes() {
            prop_assert_eq!(end.owner(id), twin.owners.get(&place(id.point())).copied());
        }
    }

    #[test]
    fn undo_retraces_the_game(game in games()) {
        let mut undone = game.clone();
        for (before, entry) in game.replay().collect::<Vec<_>>().into_iter().rev() {
            prop_assert_eq!((entry.player, entry.captured), (before.to_move(), before.captures(entry.line.unwrap())));
            prop_assert_eq!(undone.undo(), Some(entry));
            prop_assert_eq!(*undone.position(), before);
        }
        prop_assert_eq!(undone.undo(), None);
        prop_assert_eq!(undone, Game::from(*game.start()));
    }

    #[test]
    fn sets_behave_as_sets(one in positions(), other in positions(), seed: u64) {
        let (a, b) = (one.free_lines(), other.drawn_lines());
        let (plain_a, plain_b) = (line_places(a), line_places(b));
        prop_assert_eq!(line_places(a | b), &plain_a | &plain_b);
        prop_assert_eq!(line_places(a & b), &plain_a & &plain_b);
        prop_assert_eq!(line_places(a ^ b), &plain_a ^ &plain_b);
        prop_assert_eq!(line_places(a - b), &plain_a - &plain_b);
        prop_assert_eq!((a.len(), a.iter().len()), (plain_a.len(), plain_a.len()));
        prop_assert_eq!(plain_a.into_iter().map(line_at).collect::<LineSet>(), a);

        let rng = || Xoshiro256PlusPlus::seed_from_u64(seed);
        let (boxes, rank) = (one.open_boxes(), |count: usize| rng().random_range(0..count.max(1) as u32) as usize);
        prop_assert_eq!(a.choose(&mut rng()), a.iter().nth(rank(a.len())));
        prop_assert_eq!(boxes.choose(&mut rng()), boxes.iter().nth(rank(boxes.len())));
    }
}

/// The end of the game for every order of the free lines.
fn endings(position: Position, found: &mut Vec<Position>) {
    found.extend(position.is_over().then_some(position));
    position.free_lines().iter().for_each(|line| endings(position.after(line), found));
}

/// Asserts that the samples have only the given outcomes, each within five standard deviations of its share.
fn assert_uniform<T: Copy + Eq + std::hash::Hash + std::fmt::Debug>(
    outcomes: &[T],
    sample: impl FnMut() -> T,
) {
    let samples: Vec<_> = std::iter::repeat_with(sample).take(20_000).collect();
    let distinct: HashSet<_> = outcomes.iter().copied().collect();
    assert!(samples.iter().all(|sample| distinct.contains(sample)));
    for outcome in distinct {
        let count = |among: &[T]| among.iter().filter(|&&other| other == outcome).count() as f64;
        let expected = count(outcomes) / outcomes.len() as f64 * samples.len() as f64;
        assert!((count(&samples) - expected).abs() < 5.0 * expected.sqrt(), "{outcome:?}");
    }
}

#[test]
fn random_lines_and_games_are_uniform() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for lines in [Size::MAX.lines(), Size::MAX.frame(), Size::default().lines()] {
        assert_uniform(&lines.iter().collect::<Vec<_>>(), || lines.choose(&mut rng).unwrap());
    }
    for text in ["2x1", "2x2 b1 a2 d5 b3", "3x2+frame+alternate"] {
        let (start, mut ends) = (text.parse().unwrap(), Vec::new());
        endings(start, &mut ends);
        assert_uniform(&ends, || start.random_playout(&mut rng));
    }
}

#[test]
fn every_board_has_the_lines_of_its_lattice() {
    assert_eq!(Size::all().count(), 64);
    assert_eq!((Size::default().lines().len(), Size::MAX.lines().len()), (60, 144));
    for size in Size::all() {
        let twin = Twin::new(size, Rules::STANDARD);
        assert_eq!(line_places(size.frame()), twin.lines_where(|line| twin.boxes_beside(line).len() == 1));
        for id in size.boxes() {
            let sides = [id.left(), id.right(), id.bottom(), id.top()];
            assert_eq!(twin.free_sides(place(id.point())), sides.map(|side| place(side.point())));
            assert_eq!(id.sides(), sides.into_iter().collect());
        }
        for line in size.lines() {
            let ([(x0, y0), (x1, y1)], at) = (line.ends().map(place), place(line.point()));
            assert_eq!((((x0 + x1) / 2, (y0 + y1) / 2), x1 - x0 + y1 - y0), (at, 2));
            assert_eq!(box_places(line.boxes(size)), twin.boxes_beside(at).into_iter().collect());
        }
    }
    assert!(Size::MAX.boxes().iter().map(|id| id.index()).eq(0..64));
}

#[test]
fn a_box_earns_another_move() {
    let position: Position = "2x1 b3 b1 a2 c2".parse().unwrap();
    assert_eq!(position.boxes_of(Player::Second).to_string(), "b2");
    assert_eq!(position.to_move(), Player::Second);
}

#[test]
fn captures_do_not_run_on_by_themselves() {
    let mut position: Position = "3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4".parse().unwrap();
    assert_eq!(position.closed_boxes().to_string(), "b4");
    assert_eq!(position.play("g4".parse().unwrap()).map(|closed| closed.len()), Ok(0));
}

#[test]
fn bad_coordinates_are_refused_with_their_reason() {
    let reasons = [
        ("z9", NameError::OffBoard),
        ("a0", NameError::OffBoard),
        ("b2", NameError::Box),
        ("a1", NameError::Dot),
    ];
    for (name, reason) in reasons {
        assert_eq!(name.parse::<Line>(), Err(reason));
    }
    let start: Game = "2x2 b1".parse().unwrap();
    for (name, reason) in [("f1", "f1 is off the 2x2 board"), ("b1", "b1 is already drawn")] {
        let mut game = start.clone();
        assert_eq!(game.play(name.parse().unwrap()).unwrap_err().to_string(), reason);
        assert_eq!(game, start);
    }
}
