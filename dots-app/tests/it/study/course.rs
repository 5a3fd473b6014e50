//! The course, with the solver confirming what it says.

use std::collections::BTreeSet;

use dots_app::stored::Stored;
use dots_app::study::{Course, CourseProgress, LESSONS, Overlay, Stage, Task, TaskId};
use dots_engine::{Chain, Game, LineSet, Player, Position};
use dots_solver::nimstring::{self, NimValue};
use dots_solver::{Limits, Solver};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{follow_answers, line, lines, lines_reaching, settle, solver};

/// For each task in order: every first line that is right, and each score that it states. A score follows the lines
/// that lead to it with best play, where `others` stands for each wrong line and `safe` for each safe one.
const FACTS: &[(&str, &[(&str, &str)])] = &[
    ("c2", &[("c2 e2 g2", "3–0")]),
    ("c4 c2", &[("c4 d3 c2", "4–0")]),
    ("e4", &[("e4", "7–2"), ("others", "1–8")]),
    ("a4", &[("a4", "7–2")]),
    ("a4", &[("a4 f5", "6–0")]),
    ("a2 b1", &[("a2", "3–1"), ("others", "1–3")]),
    ("b7 h7 a6 i6 a2 b1", &[("b7", "10–2")]),
    ("c4", &[("c4 g4", "4–2"), ("c4 e4 g4", "3–3")]),
    ("c6", &[("c6 e6 i6", "8–4"), ("c6 e6 g6 i6", "6–6")]),
    ("d3", &[("d3", "6–4"), ("c4", "4–6"), ("c2", "4–6")]),
    ("b5 c2", &[("b5 c6 d3", "8–4"), ("b5 c6 d5 d3 c2", "6–6")]),
    ("c8", &[("c8 e8 g8", "7–5"), ("c8 g8", "6–6")]),
    ("f5", &[("f5", "7–2"), ("g6", "2–7"), ("g4", "2–7")]),
    ("h5", &[("h5", "8–4"), ("i6", "4–8"), ("i4", "4–8")]),
    ("f3", &[("f3", "7–2"), ("others", "0–9")]),
    ("c6", &[("c6", "10–6")]),
    ("b11 a10", &[("b11", "16–9"), ("a10", "16–9")]),
    ("f5 f3", &[("f5", "7–2"), ("f3", "7–2"), ("safe", "2–7")]),
    ("b5 b3", &[("b5", "10–6"), ("b3", "10–6")]),
];

fn start(task: &Task) -> Position {
    *task.game().position()
}

fn tasks(lesson: &str) -> &'static [Task] {
    LESSONS.iter().find(|other| other.id == lesson).unwrap().tasks
}

fn right_lines(solver: &mut Solver, task: &Task) -> LineSet {
    lines_reaching(solver, &start(task), task.goal.margin(&start(task)))
}

#[test]
fn the_solver_confirms_every_answer_and_every_score() {
    let mut solver = solver();
    assert_eq!(TaskId::all().count(), FACTS.len());
    for (task, &(right, scores)) in TaskId::all().map(TaskId::task).zip(FACTS) {
        let (position, right) = (start(task), lines(right));
        assert_eq!(right_lines(&mut solver, task), right, "{}", task.position);
        for &(play, score) in scores {
            let ends: Vec<_> = match play {
                "others" => (position.free_lines() - right).iter().map(|one| position.after(one)).collect(),
                "safe" => position.safe_lines().iter().map(|one| position.after(one)).collect(),
                _ => vec![play.split(' ').map(line).fold(position, Position::after)],
            };
            for end in ends {
                let boxes = end.final_score(solver.solve(&end, &Limits::none()).value().unwrap());
                let (own, other) = (boxes[position.to_move()], boxes[position.to_move().opponent()]);
                assert_eq!(format!("{own}–{other}"), score, "{play} in {}", task.position);
            }
        }
        let words = [task.prompt, task.moral].into_iter().flat_map(|text| text.split([' ', '.', ',']));
        let stated: BTreeSet<_> = words.filter(|word| word.contains('–')).collect();
        assert_eq!(stated, scores.iter().map(|fact| fact.1).collect(), "{}", task.position);
    }
    assert!(LESSONS.iter().flat_map(|lesson| lesson.text).all(|text| !text.contains('–')));
}

/// The lengths of the chains, with those of loops negative, in order.
fn chain_lengths(position: &Position) -> Vec<i32> {
    let length = |chain: Chain| chain.length() as i32 * if chain.is_loop() { -1 } else { 1 };
    let mut lengths: Vec<_> = position.chains().map(length).collect();
    lengths.sort_unstable();
    lengths
}

#[test]
fn the_boards_are_as_the_prompts_describe_them() {
    let shapes = |lesson| tasks(lesson).iter().map(|task| chain_lengths(&start(task))).collect::<Vec<_>>();
    assert_eq!(shapes("chains"), [vec![1, 3], vec![1, 1, 1, 9]]);
    assert_eq!(shapes("double-dealing"), [vec![3, 3], vec![4, 4, 4]]);
    assert_eq!(shapes("loops"), [vec![4, 6], vec![6, 6], vec![3, 3, 3, 3]]);
    assert_eq!(shapes("handout"), [vec![2, 7], vec![2, 5, 5]]);
    assert!(tasks("safe-lines").iter().all(|task| start(task).safe_lines().len() == 1));

    let declined = |task| start(task).offer().unwrap().double_deal.unwrap().boxes.len();
    let offers = tasks("double-dealing").iter().chain(tasks("loops"));
    assert_eq!(offers.map(declined).collect::<Vec<_>>(), [2, 2, 4, 4, 2]);
    for task in tasks("handout") {
        let (position, middle) = (start(task), right_lines(&mut solver(), task).first().unwrap());
        let pair = position.chains().find(|chain| chain.length() == 2).unwrap();
        assert_eq!(pair.lines - position.loony_lines(), middle.into());
    }
}

/// The long chains that are opened in a game.
fn long_chains_opened(mut position: Position, play: &[dots_engine::Line]) -> usize {
    let opens_one = |&line: &dots_engine::Line| {
        let deal = position.after(line).offer().unwrap().double_deal;
        let is_long = position.giveaway(line) > 2 && deal.is_some_and(|deal| deal.boxes.len() == 2);
        position = position.after(line);
        is_long
    };
    play.iter().copied().filter(opens_one).count()
}

#[test]
fn the_counts_of_long_chains_are_those_of_best_play() {
    let mut solver = solver();
    let counted = tasks("long-chain-rule").iter().chain(tasks("sacrifices"));
    for (task, (before, after)) in counted.zip([(1, 2), (1, 3), (3, 4), (1, 1), (1, 1)]) {
        let (position, you) = (start(task), start(task).to_move());
        let rule = position.long_chain_rule().unwrap();
        assert_eq!(task.prompt.starts_with("You started"), you == Player::First, "{}", task.position);
        assert_eq!(task.prompt.contains("an even number"), rule.wants_even == you, "{}", task.position);
        assert_eq!(rule.long_chains, before, "{}", task.position);
        for right in right_lines(&mut solver, task) {
            let play = solver.principal_variation(&position.after(right), &Limits::none());
            assert_eq!(long_chains_opened(position.after(right), &play), after, "{}", task.position);
            assert_eq!(Overlay::new(&position.after(right), Some(&play)).control, Some(you));
            assert_eq!(position.giveaway(right), u8::from(tasks("sacrifices").contains(task)));
        }
    }
}

#[test]
fn the_long_chain_rule_names_the_winner_of_the_fight_for_control() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (board, dots) in [("3x3", 16), ("4x4", 25), ("5x5", 36)] {
        let mut checked = 0;
        while checked < 20 {
            let mut game: Game = board.parse().unwrap();
            while let Some(safe) = game.position().safe_lines().choose(&mut rng) {
                game.play(safe).unwrap();
            }
            // The count is settled once every box lies in a chain or a loop.
            let position = game.position();
            let long_chains = position.chains().filter(Chain::is_long).count();
            if position.boxes_with_free_sides(2) == position.open_boxes() && long_chains > 0 {
                let value = nimstring::analyze(position, &Limits::none(), 1 << 20).unwrap().value.unwrap();
                let starter_wins = (value != NimValue::Heap(0)) == (position.to_move() == Player::First);
                assert_eq!(starter_wins, (dots + long_chains).is_multiple_of(2), "{game}");
                checked += 1;
            }
        }
    }
}

#[test]
fn the_course_can_be_played_through_and_its_progress_is_kept() {
    let mut progress = CourseProgress::default();
    let mut course = Course::new(&progress);
    for id in TaskId::all() {
        assert_eq!(course.place(), Course::new(&progress).place());
        assert_eq!((course.message().as_str(), course.take_solved()), (id.task().prompt, None));
        follow_answers(course.exercise_mut());
        assert!(course.message().ends_with(id.task().moral));
        assert_eq!([course.take_solved(), course.take_solved()], [Some(id), None]);
        progress.add(id);
        progress = CourseProgress::from_json(&progress.to_json()).unwrap();
        assert_eq!(course.has_next_task(), course.next_task());
    }
    assert_eq!(progress.summary(), "Every lesson is finished.");
    assert!(!course.open(LESSONS.len(), 0) && !course.open(0, 99) && course.open(1, 2));
}

#[test]
fn a_wrong_line_in_a_lesson_gets_its_reason() {
    let mut course = Course::new(&CourseProgress::default());
    course.open(3, 0);
    for (name, stage) in [("c4", Stage::YourTurn), ("e4", Stage::Wrong)] {
        course.exercise_mut().draw(line(name));
        assert_eq!(settle(course.exercise_mut()), stage);
    }
    assert!(course.message().starts_with("You took everything and lost control."), "{}", course.message());
}

#[test]
fn progress_of_format_1_keeps_opening() {
    let stored = r#"{"version":1,"solved":{"rules":[0,1],"safe-lines":[0,7],"later":[0]}}"#;
    let progress = CourseProgress::from_json(stored).unwrap();
    assert_eq!(progress.summary(), "Finished 1 of 8 lessons.");
    assert_eq!((progress.solved(&LESSONS[1]), Course::new(&progress).place()), (1, (1, 1)));
    assert!(progress.to_json().contains("later"));
}
