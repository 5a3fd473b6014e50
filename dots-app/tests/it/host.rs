//! What the controller hands its host: jobs, the pace and snapshots.

use std::time::Duration;

use dots_app::play::{
    Action, Certainty, GameEvent, Job, JobResult, Opponent, Pace, Refusal, Settings, Side, Snapshot, Starter,
};
use dots_app::stored::{Stored, StoredError};
use dots_engine::{DiceKind, Rules};
use dots_solver::Limits;
use dots_solver::bots::Level;

use crate::support::{TestHost, controller, two_players, worker};

/// Runs the job as a web worker would, with the question and the answer crossing as text.
fn answer(game: &TestHost) -> JobResult {
    let job: Job = serde_json::from_str(&serde_json::to_string(game.job().unwrap()).unwrap()).unwrap();
    let result = worker().run(job, &Limits::none().with_nodes(10_000));
    serde_json::from_str(&serde_json::to_string(&result).unwrap()).unwrap()
}

#[test]
fn jobs_and_results_cross_as_text_even_with_a_throw_pending() {
    let mut game = controller("4x4", |settings| {
        (settings.dice, settings.starter) = (Some(DiceKind::Add), Starter::Computer);
    });
    game.play_from("2x2 add=7,7,6,8 3:4".parse().unwrap());
    game.act(Action::Start).unwrap();
    let result = answer(&game);
    assert!(!game.is_ready());
    game.submit(result);
    assert!(game.is_ready() && game.job().is_none() && game.game().lines().count() == 0);
    game.advance();
    assert_eq!(game.game().lines().count(), 1);
}

#[test]
fn a_result_is_dropped_once_its_question_is_no_longer_asked() {
    for action in [Action::Undo, Action::NewGame] {
        let mut game = controller("3x3", |_| {});
        game.draw_all("b1");
        let stale = answer(&game);
        game.act(action).unwrap();
        game.submit(stale.clone());
        assert!(!game.is_busy());
        // Not even the same position makes it good again.
        game.draw_all("b1");
        game.submit(stale);
        game.advance();
        assert!(game.job().is_some() && game.game().lines().count() == 1);
    }
}

#[test]
fn a_late_hint_is_never_played_for_the_computer() {
    let mut game = controller("3x3", |_| {});
    game.act(Action::Hint).unwrap();
    let hint = answer(&game);
    game.draw_all("b1");
    game.submit(hint);
    assert!(!game.is_ready() && game.hint().is_none());
}

#[test]
fn hints_are_experts_against_expert_or_from_a_set_position() {
    for (level, is_given, expected) in [
        (Level::Easy, false, Level::Hard),
        (Level::Hard, false, Level::Hard),
        (Level::Expert, false, Level::Expert),
        (Level::Easy, true, Level::Expert),
    ] {
        let mut game = controller("3x3", |settings| settings.opponent = Opponent::Computer(level));
        if is_given {
            game.play_from("3x3 b1".parse().unwrap());
        }
        game.act(Action::Hint).unwrap();
        assert_eq!(game.job().map(Job::level), Some(expected));
    }
}

#[test]
fn every_hint_says_whether_it_is_proven_or_a_guess() {
    let mut seen = Vec::new();
    for (size, rules, dice) in [
        ("3x3", Rules::STANDARD, None),
        ("5x5", Rules { extra_turn: false, frame: false }, None),
        ("2x2", Rules::STANDARD, Some(DiceKind::Add)),
    ] {
        let mut game = controller(size, |settings| {
            *settings = Settings { rules, dice, opponent: Opponent::Person, ..*settings };
        });
        game.reach_line();
        while game.act(Action::Hint).is_ok() {
            game.catch_up();
            let hint = game.hint().unwrap();
            let text = game.describe(&GameEvent::Hinted(hint));
            assert_eq!([text.contains("proven"), !text.contains("guess")], [hint.certainty.is_proven(); 2]);
            assert!(!text.contains("time"), "{text}");
            seen.push(hint.certainty);
            game.act(Action::Draw(hint.line)).unwrap();
            game.reach_line();
        }
    }
    for certainty in [Certainty::Habit, Certainty::Estimate, Certainty::Best, Certainty::Forced] {
        assert!(seen.contains(&certainty), "{certainty:?}");
    }
}

#[test]
fn every_pass_stays_long_enough_to_read() {
    let mut game = controller("2x2", |_| {});
    game.play_from("1x1 multiply=36".parse().unwrap());
    game.act(Action::Start).unwrap();
    let (mut pace, mut passes, now) = (Pace::new(Pace::PAUSE), 0, Duration::from_secs(5));
    while !game.is_over() {
        let line = game.game().legal_lines().first();
        if game.act(line.map_or(Action::Throw, Action::Draw)).is_err() {
            game.step();
        }
        game.take_events().iter().for_each(|event| pace.hear(event, &game, now));
        if game.has_passed() {
            // The person's pass holds the computer back, and the computer's stays until the person throws.
            assert!(pace.wait(now) >= Duration::from_millis(1500) || !game.is_busy());
            passes += 1;
        }
    }
    assert!(passes > 20);
}

#[test]
fn a_running_game_is_stored_without_names_and_comes_back() {
    let mut game = controller("3x2", |settings| {
        two_players(settings);
        (settings.dice, settings.starter) = (Some(DiceKind::Multiply), Starter::InTurn);
    });
    game.rename(Side::Blue, "Zoe");
    assert_eq!(game.take_snapshot(), None);
    game.marks = true;
    game.play_out();
    game.act(Action::NewGame).unwrap();
    for _ in 0..3 {
        game.reach_line();
        let line = game.game().legal_lines().first().unwrap();
        game.act(Action::Draw(line)).unwrap();
    }
    game.reach_line();
    let text = game.take_snapshot().unwrap().to_json();
    assert!(game.take_snapshot().is_none() && !text.contains("Zoe"));

    let mut reloaded = controller("5x5", |_| {});
    reloaded.restore(Snapshot::from_json(&text).unwrap());
    assert_eq!((reloaded.game(), reloaded.settings()), (game.game(), game.settings()));
    assert!(reloaded.marks && reloaded.awaits_line() && reloaded.starter() == Side::Orange);
    assert_eq!((reloaded.take_events(), reloaded.take_snapshot()), (vec![GameEvent::Resumed], None));
}

#[test]
fn the_computer_goes_on_after_a_restore_and_no_game_counts_twice() {
    let (mut game, mut reloaded) = (controller("2x2", |_| {}), controller("5x5", |_| {}));
    game.draw_all("b1");
    reloaded.restore(game.snapshot());
    reloaded.play_out();
    let ended = reloaded.snapshot();
    reloaded.restore(ended);
    reloaded.catch_up();
    assert_eq!(reloaded.record.games_counted(), 1);
}

#[test]
fn a_damaged_or_later_snapshot_is_refused() {
    let mut game = controller("2x2", two_players);
    game.play_from("2x2 b1".parse().unwrap());
    game.draw_all("d1");
    let text = game.snapshot().to_json();
    for (good, bad) in [
        ("2x2 b1 d1", "2x2 b1 b1"),
        ("2x2 b1 d1", "2x2 d1"),
        ("2x2 b1 d1", "2x2"),
        ("\"size\":\"2x2\"", "\"size\":\"3x3\""),
        ("\"dice\":null", "\"dice\":\"add\""),
        ("\"started\":true", "\"started\":false"),
        ("\"marks\"", "\"names\":[],\"marks\""),
        ("}", ""),
    ] {
        assert!(text.contains(good), "{good} in {text}");
        assert!(
            matches!(Snapshot::from_json(&text.replace(good, bad)), Err(StoredError::Damaged(_))),
            "{bad}"
        );
    }
    assert_eq!(Snapshot::from_json("{\"version\":2}"), Err(StoredError::Later { found: 2, known: 1 }));
}

#[test]
fn a_game_cleared_by_new_game_can_be_brought_back() {
    let mut game = controller("3x3", |settings| settings.starter = Starter::InTurn);
    assert_eq!(game.act(Action::BringBack), Err(Refusal::NothingToBringBack));
    game.draw_all("b1");
    let (lost, settings) = (game.game().clone(), game.settings());
    game.act(Action::NewGame).unwrap();
    game.act(Action::NewGame).unwrap();
    game.configure(settings.with("size", "4x4").unwrap()).unwrap();
    let stored = game.snapshot().to_json();
    game.restore(Snapshot::from_json(&stored).unwrap());

    game.act(Action::BringBack).unwrap();
    assert_eq!((game.game(), game.settings(), game.mover()), (&lost, settings, Side::Orange));
    game.play_out();
    assert_eq!(game.record.games_counted(), 1);
    game.act(Action::NewGame).unwrap();
    assert_eq!(game.act(Action::BringBack), Err(Refusal::NothingToBringBack));
}

#[test]
fn bringing_a_game_back_loses_none_that_is_under_way() {
    let mut game = controller("2x2", two_players);
    game.draw_all("b1");
    game.act(Action::NewGame).unwrap();
    game.draw_all("d1");
    for expected in ["2x2 b1", "2x2 d1"] {
        game.act(Action::BringBack).unwrap();
        assert_eq!(game.game().to_string(), expected);
    }
}

#[test]
fn settings_go_into_a_link_and_come_back() {
    assert_eq!(Settings::default().changes(), []);
    for opponent in Opponent::choices() {
        let (size, rules) = ("8x2".parse().unwrap(), Rules { extra_turn: false, frame: true });
        let settings =
            Settings { size, rules, dice: Some(DiceKind::Multiply), opponent, starter: Starter::InTurn };
        let read = settings
            .changes()
            .iter()
            .try_fold(Settings::default(), |read, (name, value)| read.with(name, value));
        assert_eq!(read, Ok(settings));
    }
}
