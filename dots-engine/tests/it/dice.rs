//! The dice variant.

use dots_engine::{Dice, DiceError, DiceKind, Game, PlayError, Position, Rules, Size, Throw};
use proptest::prelude::*;
use proptest::sample::select;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::games::{seeded, sizes};
use crate::twin::{Twin, box_places, line_places, place};

const KINDS: [DiceKind; 2] = [DiceKind::Add, DiceKind::Multiply];

fn new_games() -> impl Strategy<Value = (Game, Xoshiro256PlusPlus)> {
    (sizes(), select(&Rules::ALL[..]), select(&KINDS[..]), any::<u64>()).prop_map(
        |(size, rules, kind, seed)| {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
            (Game::deal(Position::new(size, rules), kind, &mut rng), rng)
        },
    )
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_throw_allows_the_free_sides_of_the_boxes_that_show_it((mut game, mut rng) in new_games()) {
        let (dice, size) = (*game.dice().unwrap(), game.start().size());
        let mut twin = Twin::new(size, game.start().rules());
        while !twin.free.is_empty() {
            prop_assert!(game.needs_throw() && game.legal_lines().is_empty());
            let throw = Throw::random(&mut rng);
            let [one, other] = throw.faces();
            let result = if dice.kind() == DiceKind::Add { one + other } else { one * other };
            let showing = size.boxes().iter().filter(|&id| dice.number(id) == result);
            let sides = showing.flat_map(|id| twin.free_sides(place(id.point()))).collect();

            let allowed = game.throw(throw).unwrap();
            prop_assert_eq!(line_places(allowed), sides);
            if let Some(line) = allowed.choose(&mut rng) {
                if let Some(wrong) = (game.position().free_lines() - allowed).choose(&mut rng) {
                    prop_assert_eq!(game.play(wrong), Err(PlayError::WrongNumber(wrong, result)));
                }
                prop_assert_eq!(game.play(line).map(box_places), Ok(twin.play(place(line.point()))));
            } else {
                twin.to_move = twin.to_move.opponent();
            }
            prop_assert_eq!(game.position().to_move(), twin.to_move);
        }
        prop_assert_eq!(game.throw(Throw::random(&mut rng)), Err(DiceError::GameOver));
    }

    #[test]
    fn undo_gives_the_throw_back_and_the_text_keeps_it((mut game, mut rng) in new_games()) {
        let mut before_each_line = Vec::new();
        for _ in 0..game.position().free_lines().len().min(25) {
            game.throw_until_playable(&mut rng);
            before_each_line.push(game.clone());
            game.play(game.legal_lines().choose(&mut rng).unwrap()).unwrap();
        }
        game.throw_until_playable(&mut rng);
        for earlier in before_each_line.into_iter().rev() {
            prop_assert_eq!(&game.to_string().parse::<Game>().unwrap(), &game);
            prop_assert!(game.undo().is_some());
            prop_assert_eq!(&game, &earlier);
        }
        prop_assert_eq!(game.undo(), None);
    }
}

#[test]
fn the_odds_are_those_of_two_dice() {
    let results = |kind: DiceKind| (0..=u8::MAX).filter(|&result| kind.ways(result) > 0).count();
    assert_eq!(KINDS.map(results), [11, 18]);
    assert_eq!(DiceKind::Add.ways(7), 6);
    assert_eq!([6, 12, 1, 9, 16, 25, 36].map(|n| DiceKind::Multiply.ways(n)), [4, 4, 1, 1, 1, 1, 1]);

    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for kind in KINDS {
        let deals =
            std::iter::repeat_with(|| Dice::deal(kind, Size::new(6, 6).unwrap(), &mut rng)).take(1000);
        let numbers: Vec<_> = deals.flat_map(|dice| dice.numbers().collect::<Vec<_>>()).collect();
        for result in 0..=36 {
            let count = numbers.iter().filter(|&&number| number == result).count() as f64;
            let expected = 1000.0 * f64::from(kind.ways(result));
            assert!((count - expected).abs() <= 5.0 * expected.sqrt(), "{kind} gave {result} {count} times");
        }
    }
}

#[test]
fn dice_out_of_turn_or_out_of_range_are_refused() {
    let (throw, line) = (Throw::new(3, 4).unwrap(), "b1".parse().unwrap());
    let mut game: Game = "2x1 add=7,5".parse().unwrap();
    assert_eq!(game.play(line), Err(PlayError::NotThrown(line)));
    assert_eq!(game.throw(throw).unwrap().to_string(), "b3 a2 c2 b1");
    assert_eq!(game.throw(throw), Err(DiceError::AlreadyThrown));
    assert_eq!(Game::from(*game.start()).throw(throw), Err(DiceError::NoDice));
    assert_eq!([Throw::new(0, 1), Throw::new(1, 7)], [None, None]);

    let (size, other) = (game.start().size(), Size::default());
    assert_eq!(Dice::from_numbers(DiceKind::Add, size, &[7]), Err(DiceError::WrongCount(size)));
    let impossible = DiceError::Impossible(DiceKind::Multiply, 7);
    assert_eq!(Dice::from_numbers(DiceKind::Multiply, size, &[6, 7]), Err(impossible));
    let mismatched = Game::with_dice(Position::new(other, Rules::STANDARD), *game.dice().unwrap());
    assert_eq!(mismatched, Err(DiceError::WrongCount(other)));
}
