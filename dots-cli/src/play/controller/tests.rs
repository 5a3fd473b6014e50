use dots_engine::{DiceKind, LineSet, PlayError, Rules};
use tempfile::TempDir;

use super::*;
use crate::play::settings::Setting;

/// A controller with a record of its own, which lasts as long as the folder.
pub fn controller(size: &str, change: impl FnOnce(&mut Settings)) -> (Controller, TempDir) {
    let mut settings = Settings { size: size.parse().unwrap(), ..Settings::default() };
    change(&mut settings);
    let folder = tempfile::tempdir().unwrap();
    (Controller::new(settings, Store::in_folder(folder.path()), Some(1)), folder)
}

pub fn two_players(settings: &mut Settings) {
    settings.opponent = Opponent::Person;
}

fn line(name: &str) -> Line {
    name.parse().unwrap()
}

impl Controller {
    pub fn catch_up(&mut self) {
        while self.is_busy() {
            self.advance();
        }
    }

    pub fn draw_all(&mut self, names: &str) {
        for name in names.split(' ') {
            self.act(Action::Draw(line(name))).unwrap();
        }
    }

    pub fn play_out(&mut self) {
        self.act(Action::Start).ok();
        self.catch_up();
        while let Some(line) = self.game.legal_lines().first() {
            self.act(Action::Draw(line)).unwrap();
            self.catch_up();
        }
    }

    fn games_recorded(&self) -> usize {
        self.store.load().unwrap().games()
    }
}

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
    let (mut game, _home) = controller("3x3", |_| {});
    assert!(!game.needs_start() && !game.is_started());
    assert!(matches!(game.act(Action::Draw(line("h1"))), Err(Refusal::Illegal(PlayError::OffBoard(..)))));
    assert!(!game.is_started());
    game.draw_all("b1");
    assert!(game.is_started());
    assert_eq!(game.act(Action::Draw(line("d1"))), Err(Refusal::NotYourTurn));
}

#[test]
fn the_computer_waits_for_start() {
    let (mut game, _home) = controller("3x3", |settings| settings.starter = Starter::Computer);
    assert!(!game.is_busy());
    assert_eq!(game.act(Action::Draw(line("b1"))), Err(Refusal::NotStarted));
    game.act(Action::Start).unwrap();
    game.catch_up();
    assert_eq!((game.game.lines().count(), game.mover()), (1, Side::Blue));
    assert_eq!(game.act(Action::Undo), Err(Refusal::NothingToUndo));
}

#[test]
fn players_start_in_turn_from_game_to_game() {
    for opponent in [Opponent::Computer(Level::Easy), Opponent::Person] {
        let (mut game, _home) =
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
    let (mut game, _home) = controller("3x3", |settings| settings.dice = Some(DiceKind::Add));
    game.advance();
    assert_eq!(game.act(Action::Draw(line("b1"))), Err(Refusal::NotStarted));
    assert_eq!((game.game.dice(), game.last_throw(), game.rng.get_word_pos()), (None, None, 0));
    game.act(Action::Start).unwrap();
    game.catch_up();
    assert!(game.game.dice().is_some() && game.game.pending_throw().is_some());
}

#[test]
fn live_dice_are_unpredictable_and_a_seed_repeats_them() {
    let played = |seed| {
        let (game, _home) = controller("5x5", |settings| settings.dice = Some(DiceKind::Multiply));
        let mut game = Controller::new(game.settings, game.store, seed);
        game.play_out();
        game.game
    };
    assert_eq!(played(Some(7)), played(Some(7)));
    assert_ne!(played(None), played(None));
}

#[test]
fn every_throw_and_pass_is_told_and_only_allowed_lines_are_drawn() {
    let (mut game, _home) = controller("2x2", |settings| settings.dice = Some(DiceKind::Multiply));
    game.act(Action::Start).unwrap();
    game.catch_up();
    let barred = (game.position().free_lines() - game.game.legal_lines()).first().unwrap();
    assert!(matches!(game.act(Action::Draw(barred)), Err(Refusal::Illegal(PlayError::WrongNumber(..)))));
    game.play_out();
    let told = game.take_events().into_iter().filter_map(|event| match event {
        Event::Threw { throw, passed, .. } => Some((Some(throw), passed)),
        _ => None,
    });
    assert!(told.eq(game.game.history().iter().map(|entry| (entry.throw, entry.line.is_none()))));
    assert!(game.game.history().len() > 12);
    let rows: Vec<Game> = game.position_text().lines().map(|row| row.parse().unwrap()).collect();
    assert_eq!(rows, [game.game().clone(), Game::from(*game.position())]);
}

#[test]
fn variants_are_locked_during_a_game_and_new_game_unlocks_them() {
    let (mut game, _home) = controller("3x3", |_| {});
    let framed = game.settings.stepped(Setting::OuterEdge, true);
    game.draw_all("b1");
    assert_eq!(game.configure(framed), Err(Refusal::Locked));
    game.act(Action::NewGame).unwrap();
    assert!(game.position().drawn_lines().is_empty() && !game.is_busy());
    game.configure(framed).unwrap();
    assert_eq!(game.position().rules(), Rules { frame: true, extra_turn: true });
}

#[test]
fn undo_takes_back_the_persons_line_and_the_computers_reply() {
    let (mut game, _home) = controller("3x2", |_| {});
    game.play_from("3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1".parse().unwrap());
    let before = game.game.clone();
    for waits in [true, false] {
        game.draw_all("a4");
        if waits {
            game.catch_up();
            assert_eq!(game.score(Side::Orange), 3);
            assert_eq!(game.fresh_lines().len(), 4);
        }
        game.act(Action::Undo).unwrap();
        assert!(game.game == before && !game.is_busy());
        assert_eq!(game.act(Action::Undo), Err(Refusal::NothingToUndo));
    }
}

#[test]
fn undo_is_refused_after_the_game() {
    let (mut game, _home) = controller("2x2", |_| {});
    game.play_out();
    assert_eq!(game.act(Action::Undo), Err(Refusal::Over));
}

#[test]
fn undo_with_two_players_takes_back_one_line_whoever_drew_it() {
    let (mut game, _home) = controller("2x2", two_players);
    game.draw_all("b1 d1 a2");
    for left in ["2x2 b1 d1", "2x2 b1"] {
        game.act(Action::Undo).unwrap();
        assert_eq!(game.position_text(), left);
    }
}

#[test]
fn the_hint_is_hards_choice_at_any_level() {
    let (mut game, _home) = controller("3x2", |settings| settings.opponent = Opponent::Computer(Level::Easy));
    game.play_from("3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4".parse().unwrap());
    game.act(Action::Hint).unwrap();
    game.catch_up();
    // Only hard declines the box.
    assert_eq!(game.hint(), Some(line("g4")));
    game.draw_all("e4");
    assert_eq!(game.hint(), None);
}

#[test]
fn marks_are_the_lines_that_add_a_third_side() {
    let (mut game, _home) = controller("2x2", two_players);
    game.draw_all("b1 a2");
    assert!(game.marked_lines().is_empty());
    game.marks = true;
    assert_eq!(game.marked_lines(), LineSet::from_iter(["b3", "c2"].map(line)));
}

#[test]
fn a_decided_game_is_announced_once_and_goes_on() {
    let (mut game, _home) = controller("3x2", two_players);
    game.draw_all("b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4 e4 g4 a2 c2 e2");
    assert_eq!(game.decided(), None);
    game.act(Action::NewGame).unwrap();
    game.draw_all("b5 d5 f5 b3 d3 f3 b1 a2 a4 c4 e4 g4 c2");
    assert_eq!(game.take_events().last(), Some(&Event::Decided(Side::Orange)));
    game.draw_all("d1 e2");
    assert!(!game.take_events().contains(&Event::Decided(Side::Orange)) && game.awaits_line());
}

#[test]
fn only_whole_games_against_the_computer_are_recorded() {
    let (mut game, _home) = controller("2x2", |_| {});
    game.draw_all("b1");
    game.act(Action::NewGame).unwrap();
    assert_eq!(game.games_recorded(), 0);
    game.play_out();
    assert_eq!(game.games_recorded(), 1);
    game.play_from("2x2 b1".parse().unwrap());
    game.play_out();
    assert_eq!(game.games_recorded(), 1);
}

#[test]
fn two_players_leave_no_name_and_no_record() {
    let (mut game, home) = controller("2x2", two_players);
    game.rename(Side::Blue, "Zoe");
    game.play_out();
    assert_eq!(game.name(Side::Blue), "Zoe");
    assert!(game.position_text().lines().all(|row| row.parse::<Game>().is_ok()));
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_given_position_comes_back_until_the_board_is_changed() {
    let (mut game, _home) = controller("5x5", |_| {});
    game.play_from("2x2 b1".parse().unwrap());
    assert!(game.awaits_line());
    game.play_out();
    game.act(Action::NewGame).unwrap();
    game.configure(game.settings.stepped(Setting::Starter, true)).unwrap();
    assert_eq!((game.game().to_string().as_str(), game.mover()), ("2x2 b1", Side::Orange));
    game.configure(game.settings.stepped(Setting::Rows, true)).unwrap();
    assert_eq!(game.game().to_string(), "2x3");
}

#[test]
fn a_cleared_game_is_still_printed_until_the_next_has_a_line() {
    let (mut game, _home) = controller("2x2", two_players);
    game.draw_all("b1 d1");
    for _ in 0..2 {
        game.act(Action::NewGame).unwrap();
        assert_eq!(game.position_text(), "2x2 b1 d1");
    }
    game.draw_all("a2");
    assert_eq!(game.position_text(), "2x2 a2");
}

#[test]
fn a_finished_game_without_dice_can_be_reviewed() {
    let (mut game, _home) = controller("2x2", |settings| settings.starter = Starter::Computer);
    assert_eq!(game.act(Action::Review), Err(Refusal::NotOver));
    game.play_out();
    game.act(Action::Review).unwrap();
    game.catch_up();
    let review = game.review_text().unwrap();
    assert!(review.starts_with("First player: Computer. Second player: You.") && review.lines().count() > 8);
}
