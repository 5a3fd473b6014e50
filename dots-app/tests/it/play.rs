//! The course of a game, by the rules of docs/rules.md.

use dots_app::play::{Action, GameEvent, Opponent, Refusal, Setting, Settings, Side, Snapshot, Starter};
use dots_app::stored::Stored;
use dots_app::study::{Judgement, ReviewReport, StudyWorker};
use dots_engine::{DiceKind, Game, LineSet, PlayError, Rules};
use dots_solver::bots::Level;
use dots_solver::{Limits, Options};

use crate::support::{TestHost, controller, line, two_players};

#[test]
fn the_default_is_5x5_and_columns_and_rows_each_go_from_2_to_8() {
    let steps = |from: Settings, setting| {
        (0..7).scan(from, move |now, _| {
            *now = now.stepped(setting, true);
            Some(*now)
        })
    };
    let all =
        steps(Settings::default(), Setting::Columns).flat_map(|settings| steps(settings, Setting::Rows));
    let mut sizes: Vec<_> = all.map(|settings| settings.size).collect();
    sizes.sort();
    let accepted = dots_engine::Size::all().filter(|size| Settings::parse_size(&size.to_string()).is_ok());
    assert!(accepted.eq(sizes.iter().copied()));
    assert_eq!((sizes.len(), sizes[0].to_string()), (49, "2x2".into()));
    assert_eq!(Settings::default().size.to_string(), "5x5");
}

#[test]
fn the_first_line_begins_the_game_when_the_person_starts() {
    let mut game = controller("3x3", |_| {});
    assert!(!game.needs_start() && !game.is_started());
    assert!(matches!(game.act(Action::Draw(line("h1"))), Err(Refusal::Illegal(PlayError::OffBoard(..)))));
    assert!(!game.is_started());
    game.draw_all("b1");
    assert!(game.is_started());
    assert_eq!(game.act(Action::Draw(line("d1"))), Err(Refusal::NotYourTurn));
}

#[test]
fn the_computer_waits_for_start() {
    let mut game = controller("3x3", |settings| settings.starter = Starter::Computer);
    assert!(!game.is_busy());
    assert_eq!(game.act(Action::Draw(line("b1"))), Err(Refusal::NotStarted));
    game.act(Action::Start).unwrap();
    game.catch_up();
    assert_eq!((game.game().lines().count(), game.mover()), (1, Side::Blue));
    assert_eq!(game.act(Action::Undo), Err(Refusal::NothingToUndo));
}

#[test]
fn players_start_in_turn_from_game_to_game() {
    for opponent in [Opponent::Computer(Level::Easy), Opponent::Person] {
        let mut game =
            controller("2x2", |settings| (settings.starter, settings.opponent) = (Starter::InTurn, opponent));
        for starter in [Side::Blue, Side::Orange, Side::Blue] {
            // A game that never began uses up nobody's turn.
            game.act(Action::NewGame).unwrap();
            assert_eq!(game.mover(), starter);
            game.play_out();
            game.act(Action::NewGame).unwrap();
        }
    }
}

#[test]
fn nothing_is_dealt_or_thrown_before_start() {
    let mut game = controller("3x3", |settings| settings.dice = Some(DiceKind::Add));
    game.advance();
    assert_eq!(game.act(Action::Draw(line("b1"))), Err(Refusal::NotStarted));
    assert_eq!(game.act(Action::Throw), Err(Refusal::NotStarted));
    assert_eq!((game.game().dice(), game.last_throw()), (None, None));
    game.reach_line();
    assert!(game.game().dice().is_some() && game.game().pending_throw().is_some());
}

#[test]
fn a_seed_repeats_the_dice_and_another_gives_others() {
    let played = |seed| {
        let mut game =
            TestHost::new(Settings { dice: Some(DiceKind::Multiply), ..Settings::default() }, seed);
        game.play_out();
        game.game().clone()
    };
    assert_eq!(played(7), played(7));
    assert_ne!(played(7), played(8));
}

#[test]
fn a_person_throws_by_an_action_and_the_computer_for_itself() {
    let mut game = controller("3x3", |settings| settings.dice = Some(DiceKind::Add));
    game.act(Action::Start).unwrap();
    game.catch_up();
    assert_eq!((game.last_throw(), game.headline().as_str()), (None, "Your throw."));
    assert_eq!(
        [Action::Draw(line("b1")), Action::Hint].map(|action| game.act(action)),
        [Err(Refusal::NotThrown); 2]
    );
    game.reach_line();
    assert_eq!(game.act(Action::Throw), Err(Refusal::Thrown));
    let allowed = game.game().legal_lines().first().unwrap();
    game.act(Action::Draw(allowed)).unwrap();
    assert_eq!(game.act(Action::Throw), Err(Refusal::NotYourTurn));
    game.catch_up();
    assert!(matches!(game.last_throw(), Some((Side::Orange, _))) && game.awaits_throw());
    assert_eq!(controller("3x3", |_| {}).act(Action::Throw), Err(Refusal::NoDice));
}

#[test]
fn the_result_of_a_throw_is_shown_only_with_the_marks_or_after_a_wrong_try() {
    let mut game = controller("2x2", two_players);
    game.play_from("2x2 multiply=12,6,4,30 3:4".parse().unwrap());
    game.act(Action::Start).unwrap();
    let shown = |game: &TestHost| (game.sum().unwrap(), game.allowed_lines().len());
    let told = game.describe(&GameEvent::Threw {
        side: Side::Blue,
        throw: game.last_throw().unwrap().1,
        passed: false,
    });
    assert_eq!((shown(&game), told.contains("12")), (("3 × 4 = ?".into(), 0), false));
    game.marks = true;
    assert_eq!(shown(&game), ("3 × 4 = 12".into(), 4));
    game.marks = false;
    game.act(Action::Draw(line("d5"))).unwrap_err();
    assert_eq!(shown(&game), ("3 × 4 = 12".into(), 4));
    game.draw_all("b1");
    game.reach_line();
    assert!(game.allowed_lines().is_empty());
}

#[test]
fn owners_marks_are_never_numbers_in_a_dice_game() {
    let mut game = controller("2x2", two_players);
    assert_eq!(game.initials(3), ["1", "2"]);
    let settings = game.settings().stepped(Setting::Dice, true);
    game.configure(settings).unwrap();
    assert_eq!(game.initials(3), ["P1", "P2"]);
    game.rename(Side::Blue, "7 of 9");
    assert_eq!(game.initials(3), ["P1", "P2"]);
    game.rename(Side::Blue, "Ann");
    assert_eq!(game.initials(3), ["A", "P"]);
}

#[test]
fn every_throw_and_pass_is_told_and_only_allowed_lines_are_drawn() {
    let mut game = controller("2x2", |settings| settings.dice = Some(DiceKind::Multiply));
    game.reach_line();
    let barred = (game.position().free_lines() - game.game().legal_lines()).first().unwrap();
    assert!(matches!(game.act(Action::Draw(barred)), Err(Refusal::Illegal(PlayError::WrongNumber(..)))));
    game.play_out();
    let told = game.take_events().into_iter().filter_map(|event| match event {
        GameEvent::Threw { throw, passed, .. } => Some((Some(throw), passed)),
        _ => None,
    });
    assert!(told.eq(game.game().history().iter().map(|entry| (entry.throw, entry.line.is_none()))));
    assert!(game.game().history().len() > 12);
    let rows: Vec<Game> = game.position_text().lines().map(|row| row.parse().unwrap()).collect();
    assert_eq!(rows, [game.game().clone(), Game::from(*game.position())]);
}

#[test]
fn variants_are_locked_during_a_game_and_new_game_unlocks_them() {
    let mut game = controller("3x3", |_| {});
    let framed = game.settings().stepped(Setting::OuterEdge, true);
    game.draw_all("b1");
    assert_eq!(game.configure(framed), Err(Refusal::Locked));
    game.act(Action::NewGame).unwrap();
    assert!(game.position().drawn_lines().is_empty() && !game.is_busy());
    game.configure(framed).unwrap();
    assert_eq!(game.position().rules(), Rules { frame: true, extra_turn: true });
}

#[test]
fn undo_takes_back_the_persons_line_and_the_computers_reply() {
    let mut game = controller("3x2", |_| {});
    game.play_from("3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1".parse().unwrap());
    let before = game.game().clone();
    for waits in [true, false] {
        game.draw_all("a4");
        if waits {
            game.catch_up();
            assert_eq!(game.score(Side::Orange), 3);
            assert_eq!(game.fresh_lines().len(), 4);
        }
        game.act(Action::Undo).unwrap();
        assert!(*game.game() == before && !game.is_busy());
        assert_eq!(game.act(Action::Undo), Err(Refusal::NothingToUndo));
    }
}

#[test]
fn undo_is_refused_after_the_game() {
    let mut game = controller("2x2", |_| {});
    game.play_out();
    assert_eq!(game.act(Action::Undo), Err(Refusal::Over));
}

#[test]
fn undo_with_two_players_takes_back_one_line_whoever_drew_it() {
    let mut game = controller("2x2", two_players);
    game.draw_all("b1 d1 a2");
    for left in ["2x2 b1 d1", "2x2 b1"] {
        game.act(Action::Undo).unwrap();
        assert_eq!(game.position_text(), left);
    }
}

#[test]
fn the_hint_is_hards_choice_at_any_level() {
    let mut game = controller("3x2", |settings| settings.opponent = Opponent::Computer(Level::Easy));
    let mut set_up = controller("3x2", two_players);
    set_up.draw_all("b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4");
    let against_easy = set_up.snapshot().to_json().replace(r#""person""#, r#"{"computer":"easy"}"#);
    game.restore(Snapshot::from_json(&against_easy).unwrap());
    game.act(Action::Hint).unwrap();
    game.catch_up();
    // Only hard declines the box.
    assert_eq!(game.hint().map(|hint| hint.line), Some(line("g4")));
    game.draw_all("e4");
    assert_eq!(game.hint(), None);
}

#[test]
fn marks_are_the_lines_that_add_a_third_side() {
    let mut game = controller("2x2", two_players);
    game.draw_all("b1 a2");
    assert!(game.marked_lines().is_empty());
    game.marks = true;
    assert_eq!(game.marked_lines(), LineSet::from_iter(["b3", "c2"].map(line)));
}

#[test]
fn a_decided_game_is_announced_once_and_goes_on() {
    let mut game = controller("3x2", two_players);
    game.draw_all("b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4 e4 g4 a2 c2 e2");
    assert_eq!(game.decided(), None);
    game.act(Action::NewGame).unwrap();
    game.draw_all("b5 d5 f5 b3 d3 f3 b1 a2 a4 c4 e4 g4 c2");
    assert_eq!(game.take_events().last(), Some(&GameEvent::Decided(Side::Orange)));
    game.draw_all("d1 e2");
    assert!(!game.take_events().contains(&GameEvent::Decided(Side::Orange)) && game.awaits_line());
}

#[test]
fn only_whole_games_against_the_computer_are_recorded() {
    let mut game = controller("2x2", |_| {});
    game.draw_all("b1");
    game.act(Action::NewGame).unwrap();
    assert_eq!(game.record.games_counted(), 0);
    game.play_out();
    assert_eq!(game.record.games_counted(), 1);
    game.play_from("2x2 b1".parse().unwrap());
    game.play_out();
    assert_eq!(game.record.games_counted(), 1);
}

#[test]
fn two_players_leave_no_name_and_no_record() {
    let mut game = controller("2x2", two_players);
    game.rename(Side::Blue, "Zoe");
    game.play_out();
    assert_eq!(game.name(Side::Blue), "Zoe");
    assert!(game.position_text().lines().all(|row| row.parse::<Game>().is_ok()));
    assert!(game.record.is_empty());
}

#[test]
fn a_given_position_comes_back_until_the_board_is_changed() {
    let mut game = controller("5x5", |_| {});
    game.play_from("2x2 b1".parse().unwrap());
    assert!(game.awaits_line());
    game.play_out();
    game.act(Action::NewGame).unwrap();
    let settings = game.settings().stepped(Setting::Starter, true);
    game.configure(settings).unwrap();
    assert_eq!((game.game().to_string().as_str(), game.mover()), ("2x2 b1", Side::Orange));
    let settings = game.settings().stepped(Setting::Rows, true);
    game.configure(settings).unwrap();
    assert_eq!(game.game().to_string(), "2x3");
}

#[test]
fn a_cleared_game_is_still_printed_until_the_next_has_a_line() {
    let mut game = controller("2x2", two_players);
    game.draw_all("b1 d1");
    for _ in 0..2 {
        game.act(Action::NewGame).unwrap();
        assert_eq!(game.position_text(), "2x2 b1 d1");
    }
    game.draw_all("a2");
    assert_eq!(game.position_text(), "2x2 a2");
}

fn reviewed(game: &TestHost) -> ReviewReport {
    let (mut session, mut worker) = (game.review().unwrap(), StudyWorker::new(Options::default()));
    while let Some(job) = session.job() {
        session.submit(worker.run(job, &Limits::none()));
    }
    session.report().clone()
}

#[test]
fn a_finished_game_without_dice_can_be_reviewed() {
    let mut game = controller("2x2", |settings| settings.starter = Starter::Computer);
    assert_eq!(game.check_review(), Err(Refusal::NotOver));
    game.play_out();
    let review = reviewed(&game).to_string();
    assert!(review.contains("Computer") && review.contains("You") && review.lines().count() > 8);
    let dice = controller("2x2", |settings| settings.dice = Some(DiceKind::Add));
    assert_eq!(dice.check_review(), Err(Refusal::Luck));
}

#[test]
fn lines_before_a_given_position_are_nobodys_choice_in_the_review() {
    let mut game = controller("3x2", two_players);
    // The given e4 throws a win away.
    game.play_from("3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4 e4".parse().unwrap());
    game.draw_all("g4 a2 c2 e2 g2");
    let report = reviewed(&game);
    let judgements: Vec<_> = report.moves.iter().map(|entry| entry.judgement).collect();
    assert_eq!(judgements, [vec![Judgement::Given; 12], vec![Judgement::Best; 5]].concat());
    assert_eq!(report.turning_point, None);
}
