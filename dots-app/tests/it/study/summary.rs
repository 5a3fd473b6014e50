//! Reviews of many games, by player.

use dots_app::study::{ReviewedGame, Summary};
use dots_engine::notation::{Ending, Reading};
use dots_engine::{Game, Player};
use dots_solver::Limits;

use super::{GREEDY, careless_game, solver};

fn named(game: Game, names: [&str; 2]) -> Reading {
    let mut reading = Reading::from(game);
    (reading.names.first, reading.names.second) = (Some(names[0].into()), Some(names[1].into()));
    reading
}

fn reviewed(reading: Reading, place: u64, free: Option<usize>) -> ReviewedGame {
    ReviewedGame::new(reading, place, free, &mut solver(), &Limits::none()).unwrap()
}

fn summary<'a>(games: impl IntoIterator<Item = &'a ReviewedGame>) -> Summary {
    let mut summary = Summary::default();
    games.into_iter().for_each(|game| summary.add(game));
    summary
}

#[test]
fn the_totals_are_those_of_the_solvers_reviews_in_any_order() {
    let (mut games, mut expected) = (Vec::new(), [[0; 2]; 2]);
    for seed in 0..12 {
        let (game, is_swapped) = (careless_game("3x3", seed), seed % 2 == 1);
        let review = solver().review(&game, &Limits::none());
        for entry in review.moves.iter().filter(|entry| entry.position.free_lines().len() <= 16) {
            let [mistakes, boxes] =
                &mut expected[entry.position.to_move() as usize ^ usize::from(is_swapped)];
            *mistakes += u64::from(entry.loss() > Some(0));
            *boxes += entry.loss().unwrap() as u64 / 2;
        }
        games.push(reviewed(
            named(game, if is_swapped { ["Bo", "Ann"] } else { ["Ann", "Bo"] }),
            seed,
            Some(16),
        ));
    }
    let summary = summary(&games);
    assert_eq!(summary, self::summary(games.iter().rev()));
    for (player, [mistakes, boxes]) in summary.players.iter().zip(expected) {
        assert_eq!([player.games, player.losses.mistakes, player.losses.boxes_lost], [12, mistakes, boxes]);
        assert_eq!(player.by_free_lines.iter().map(|phase| phase.losses.boxes_lost).sum::<u64>(), boxes);
        assert_eq!(player.kinds.iter().map(|kind| kind.losses.mistakes).sum::<u64>(), mistakes);
        assert_eq!(player.worst.len(), 5);
    }
}

#[test]
fn openings_and_forfeits_are_nobodys_play_and_a_repeated_mistake_is_listed_once() {
    let greedy = named(GREEDY.parse().unwrap(), ["Ann\x1b[2J", "Bo"]);
    let (mut given, mut forfeit) = (greedy.clone(), named("8x8 b1 a2 b3".parse().unwrap(), ["Bo", "Cy"]));
    given.opening = 3;
    forfeit.ending = Some(Ending::Forfeit(Player::Second, "time".into()));
    let games = [given, greedy.clone(), greedy, forfeit].into_iter().zip(1..);
    let summary = summary(&games.map(|(game, place)| reviewed(game, place, None)).collect::<Vec<_>>());
    let totals = summary.players.iter().map(|player| [player.games, player.forfeits, player.losses.mistakes]);
    assert_eq!(totals.collect::<Vec<_>>(), [[3, 0, 2], [4, 0, 0], [1, 1, 0]]);
    assert_eq!(summary.players[0].worst.iter().map(|blunder| blunder.game).collect::<Vec<_>>(), [2]);
    assert!(summary.cut_short == 0 && !summary.to_string().contains('\x1b'));
}

#[test]
fn a_game_that_a_limit_cuts_short_is_counted_as_such() {
    let limits = Limits::none().with_nodes(1000);
    let game =
        ReviewedGame::new(careless_game("5x5", 0).into(), 1, Some(60), &mut solver(), &limits).unwrap();
    let summary = summary([&game]);
    assert_eq!((summary.cut_short, summary.players[0].name.as_str()), (1, "First player"));
    assert!(summary.to_string().contains("The time ran out in 1 game"));
}
