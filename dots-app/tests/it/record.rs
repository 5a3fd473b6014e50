//! The record, its first format, and the games that it keeps.

use dots_app::play::{Action, Starter, Variant};
use dots_app::record::{KeptGame, Record};
use dots_app::stored::Stored;
use dots_engine::notation::{self, Hints};
use dots_engine::{Game, Player, Setup, Size};
use dots_solver::bots::Level;

use crate::support::controller;

/// Written by version 0.1.0 after 17 games, of which the last ten have 3 + 2 + 1 + 1 + 1 in variants.
const VERSION_1: &str = include_str!("../data/record-1.json");

/// A game that ended with so many of the boxes the person's.
fn played(level: Level, board: &str, you: usize) -> KeptGame {
    let start = *board.parse::<Game>().unwrap().start();
    let size: Size = start.size();
    let mut setup = Setup { drawn: size.lines(), ..Setup::from(start) };
    setup.owned.first = size.boxes().iter().take(you).collect();
    setup.owned.second = size.boxes().iter().skip(you).collect();
    KeptGame { level, you: Player::First, given: None, game: setup.build().unwrap().into() }
}

#[test]
fn the_record_counts_each_level_and_size_with_the_widest_win() {
    let mut record = Record::default();
    for you in [9, 14, 8, 10, 0] {
        record.add(played(Level::Hard, "4x4", you));
    }
    record.add(played(Level::Medium, "4x4", 1));
    record.add(played(Level::Hard, "2x3+frame", 4));
    let table = "\
Level    Size    Won  Drawn   Lost   Widest win
medium   4x4       0      0      1   none
hard     2x3       1      0      0   4–2     outer edge
hard     4x4       3      1      1   14–2

Last games, the newest first
hard     2x3   won   4–2   outer edge
medium   4x4   lost  1–15
hard     4x4   lost  0–16
hard     4x4   won  10–6
hard     4x4   drew  8–8
hard     4x4   won  14–2
hard     4x4   won   9–7
";
    assert_eq!(record.to_string(), table);
}

#[test]
fn the_record_lists_the_last_ten_games() {
    let mut record = Record::default();
    for you in 0..=12 {
        record.add(played(Level::Easy, "5x5", you));
    }
    assert_eq!(record.games_counted(), 13);
    assert!(record.recent().iter().map(|game| game.you).eq((3..=12).rev()));
}

#[test]
fn games_in_a_variant_are_counted_apart() {
    let mut record = Record::default();
    for (board, you) in [("3x3", 5), ("3x3+frame", 9), ("3x3+frame+alternate", 0), ("3x3", 6)] {
        record.add(played(Level::Easy, board, you));
    }
    let rows: Vec<_> =
        record.results().iter().map(|row| (row.variants.len(), row.wins, row.widest_win)).collect();
    assert_eq!(rows, [(0, 2, Some([6, 3])), (2, 0, None), (1, 1, Some([9, 0]))]);
    assert_eq!(
        record.results()[2].sentence(),
        "Your record against easy on 3x3 (outer edge): 1 won, 0 drawn, 0 lost."
    );
}

#[test]
fn a_record_of_version_1_opens_whole_with_its_recent_variants_apart() {
    let record = Record::from_json(VERSION_1).unwrap();
    let table = "\
Level    Size    Won  Drawn   Lost   Widest win
random   2x2       3      0      0   3–1     no extra turn
easy     2x2       3      2      2   4–0
easy     2x2       1      0      0   3–1     no extra turn, adding dice
easy     2x2       2      0      0   4–0     outer edge
easy     2x2       0      1      0   none    adding dice
medium   2x2       0      0      2   none
hard     2x2       0      1      0   none    multiplying dice

";
    assert!(record.to_string().starts_with(table), "{record}");
    let [old, new] = [VERSION_1, &record.to_json()].map(|text| text.parse::<serde_json::Value>().unwrap());
    assert_eq!(
        (record.games_counted(), &new["recent"], new["version"].as_u64()),
        (17, &old["recent"], Some(2))
    );
    assert_eq!(Record::from_json(&record.to_json()), Ok(record));
}

#[test]
fn a_variants_widest_win_is_not_left_to_the_usual_game() {
    let old = r#"{"version": 1,
        "results": [{"level": "hard", "size": "3x3", "wins": 4, "draws": 0, "losses": 0, "widest_win": [9, 0]}],
        "recent": [{"level": "hard", "size": "3x3", "variants": ["outer edge"], "you": 9, "computer": 0}]}"#;
    let record = Record::from_json(old).unwrap();
    let rows: Vec<_> =
        record.results().iter().map(|row| (row.variants.clone(), row.wins, row.widest())).collect();
    assert_eq!(rows, [(vec![], 3, "unknown".into()), (vec![Variant::OuterEdge], 1, "9–0".into())]);
}

#[test]
fn the_last_200_games_are_kept_and_can_be_cleared_apart_from_the_results() {
    let mut record = Record::default();
    for number in 0..205 {
        record.add(played(Level::Easy, "5x5", number % 26));
    }
    let mut record = Record::from_json(&record.to_json()).unwrap();
    let kept = record.games().iter().map(|game| usize::from(game.final_score().you));
    assert!(kept.eq((5..205).rev().map(|number| number % 26)));
    record.clear_games();
    assert_eq!((record.games().len(), record.games_counted(), record.recent().len()), (0, 205, 10));
    record.clear();
    assert!(record.is_empty());
}

#[test]
fn a_kept_game_knows_the_seats_and_the_given_lines() {
    let mut game = controller("2x2", |settings| settings.starter = Starter::Computer);
    game.play_out();
    game.act(Action::NewGame).unwrap();
    game.play_from("2x2 b1 d1 a2".parse().unwrap());
    game.play_out();
    let reports: Vec<_> =
        game.record.games().iter().map(|kept| kept.review().unwrap().report().clone()).collect();
    let known: Vec<_> = reports.iter().map(|report| (report.voice.you(), report.given)).collect();
    assert_eq!(known, [(Some(Player::First), 3), (Some(Player::Second), 0)]);
    assert_eq!((&reports[0].position, game.record.games_counted()), (game.game(), 1));
}

#[test]
fn an_exported_game_keeps_its_number_seats_and_given_lines() {
    let mut game = controller("2x2", |settings| settings.dice = Some(dots_engine::DiceKind::Add));
    game.play_out();
    game.play_from("2x2 b1 d1 a2".parse().unwrap());
    game.play_out();
    let export = game.record.export();
    for (index, opening) in [(0, 3), (1, 0)] {
        let (kept, game) = (&game.record.games()[index], (index + 1).try_into().ok());
        let read = notation::read(&export, Hints { game, ..Hints::default() }).unwrap();
        let names = [kept.you, kept.you.opponent()].map(|player| read.names[player].as_deref());
        assert_eq!(
            (&read.game, read.opening, names),
            (&kept.game, opening, [Some("Person"), Some("medium")])
        );
    }
}
