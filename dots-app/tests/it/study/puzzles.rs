//! Puzzles, and playing them.

use dots_app::drawing::Paper;
use dots_app::stored::Stored;
use dots_app::study::{
    Difficulty, Goal, Puzzle, PuzzleProgress, PuzzleRequest, Stage, Theme, Trainer, puzzle_sheet,
};
use dots_solver::Limits;

use super::{follow_answers, lines_reaching, run, settle, solver};

fn request(theme: Option<Theme>, difficulty: Option<Difficulty>, seed: u64) -> PuzzleRequest {
    PuzzleRequest { size: "5x5".parse().unwrap(), frame: false, theme, difficulty, seed }
}

fn puzzle(request: PuzzleRequest) -> Puzzle {
    request.generate(&mut solver(), &Limits::none()).unwrap_or_else(|| panic!("{request:?}"))
}

#[test]
fn every_kind_of_puzzle_is_won_by_its_solutions_alone() {
    let mut solver = solver();
    for theme in Theme::ALL {
        for &difficulty in theme.difficulties() {
            let puzzle = puzzle(request(Some(theme), Some(difficulty), 1));
            let position = puzzle.position.position();
            let winning = lines_reaching(&mut solver, position, Goal::Win.margin(position));
            assert_eq!((puzzle.theme, puzzle.difficulty), (theme, difficulty));
            assert_eq!(winning.in_reading_order(), puzzle.solutions, "{position}");
            assert!((1..=4).contains(&winning.len()) && !winning.contains(puzzle.obvious), "{position}");
        }
    }
}

#[test]
fn a_seed_gives_the_same_puzzle_whatever_the_solver_knows() {
    let mut used = solver().with_tiny_table(4096);
    for request in (0..5).map(|seed| request(None, Some(Difficulty::Easy), seed)) {
        assert_eq!(request.generate(&mut used, &Limits::none()), Some(puzzle(request)));
        assert_ne!(puzzle(request), puzzle(request.next()));
    }
}

#[test]
fn every_winning_line_is_accepted_and_the_computer_resists_best() {
    for puzzle in (0..4).map(|seed| puzzle(request(None, Some(Difficulty::Medium), seed))) {
        for &solution in &puzzle.solutions {
            let mut exercise = puzzle.exercise();
            assert!(exercise.draw(solution));
            assert_ne!(settle(&mut exercise), Stage::Wrong);
        }
        let mut exercise = puzzle.exercise();
        follow_answers(&mut exercise);
        let end = exercise.game().position();
        assert_eq!(end.decided(), Some(exercise.player()));
        let value = solver().solve(end, &Limits::none()).value().unwrap();
        assert_eq!(<[u8; 2]>::from(end.final_score(value)), puzzle.final_score);
    }
}

#[test]
fn a_wrong_line_gets_its_reason_and_counts_once_against_the_progress() {
    let mut trainer = Trainer::new(request(Some(Theme::DoubleDeal), Some(Difficulty::Easy), 3));
    let found = run(&trainer.job().unwrap());
    trainer.submit(found.clone());
    let obvious = trainer.puzzle().unwrap().obvious;
    trainer.exercise_mut().unwrap().draw(obvious);
    assert_eq!(settle(trainer.exercise_mut().unwrap()), Stage::Wrong);
    assert!(trainer.message().starts_with("You took everything and lost control."), "{}", trainer.message());

    let mut progress = PuzzleProgress::default();
    progress.add(trainer.take_attempt().unwrap());
    follow_answers(trainer.exercise_mut().unwrap());
    assert_eq!(trainer.take_attempt(), None);
    assert_eq!(progress.summary(), "Solved 0 of 1. In a row: 0, and at best 0.");

    trainer.next_puzzle();
    trainer.submit(found);
    assert_eq!(trainer.puzzle(), None);
}

#[test]
fn progress_of_format_1_keeps_opening() {
    let stored = r#"{"version":1,"tallies":[{"theme":"loop","difficulty":"easy","tried":3,"solved":2}],"streak":1,"best_streak":2}"#;
    let progress = PuzzleProgress::from_json(stored).unwrap();
    assert_eq!(progress.summary(), "Solved 2 of 3. In a row: 1, and at best 2.");
    assert_eq!(progress.to_json(), stored);
}

#[test]
fn a_sheet_has_the_answers_on_pages_of_their_own() {
    let puzzles = vec![puzzle(request(Some(Theme::Handout), None, 0)); 7];
    let pages: Vec<_> = puzzle_sheet(&puzzles, Paper::A4).map(|page| page.to_svg()).collect();
    let counts = |text| pages.iter().map(|page| page.matches(text).count()).collect::<Vec<_>>();
    assert_eq!(counts("to move and win"), [6, 1, 0, 0]);
    assert_eq!(counts(Theme::Handout.title()), [0, 0, 6, 1]);
}
