//! The analysis board.

use dots_app::study::{AnalysisBoard, BoardAction, Editor, MarkKind, MoveToken, OpenError, Overlay};
use dots_engine::{Player, Position};

use super::{GREEDY, line, run};

fn open(text: &str) -> AnalysisBoard {
    AnalysisBoard::open(text, Default::default()).unwrap().0
}

fn analyse(board: &mut AnalysisBoard) {
    while let Some(job) = board.job() {
        board.submit(run(&job));
    }
}

fn listed(board: &AnalysisBoard) -> String {
    let text = |token| match token {
        MoveToken::Line { line, .. } => line.to_string(),
        MoveToken::Open => "(".into(),
        MoveToken::Close => ")".into(),
    };
    board.moves().into_iter().map(text).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_variation_never_loses_the_game() {
    let mut board = open(GREEDY);
    board.show_line(2);
    assert!(!board.act(BoardAction::Draw(line("a4"))) && !board.act(BoardAction::RemoveVariation));
    assert!(board.act(BoardAction::Draw(line("g4"))));
    assert_eq!(listed(&board), "a4 c4 e4 ( g4 ) g4 a2 c2 e2 g2");
    board.act(BoardAction::Promote);
    assert_eq!(listed(&board), "a4 c4 g4 ( e4 g4 a2 c2 e2 g2 )");
    for action in [BoardAction::NextVariation, BoardAction::Promote, BoardAction::NextVariation] {
        assert!(board.act(action));
    }
    assert!(board.act(BoardAction::RemoveVariation) && board.act(BoardAction::End));
    assert_eq!(board.game(), GREEDY.parse().unwrap());
}

#[test]
fn a_solved_position_shows_final_scores_best_play_and_control() {
    let mut board = open("3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4");
    analyse(&mut board);
    let marks = board.marks();
    assert!(
        marks.iter().all(|mark| mark.kind == MarkKind::Exact && mark.is_best == (mark.line == line("g4")))
    );
    assert_eq!([&marks[0].label, &marks[1].label], ["4–2", "3–3"]);
    assert_eq!(board.verdict(), "First player wins 4–2 with best play.");
    assert_eq!((board.overlay().control, board.overlay().control_is_proven), (Some(Player::First), true));
    assert!(board.act(BoardAction::FollowBestPlay) && board.act(BoardAction::End));
    assert_eq!(<[u8; 2]>::from(board.position().score()), [4, 2]);
}

#[test]
fn a_late_result_is_never_shown_for_another_position() {
    let mut board = open("2x2 b1");
    let late = run(&board.job().unwrap());
    board.act(BoardAction::Back);
    board.submit(late);
    assert!(board.report().is_none());
    board.act(BoardAction::Forward);
    assert!(board.report().is_some());
}

#[test]
fn without_best_play_the_overlay_calls_control_a_guide() {
    let overlay = Overlay::new(&"3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1".parse().unwrap(), None);
    assert_eq!((overlay.control, overlay.control_is_proven), (Some(Player::First), false));
    assert!(overlay.sentences[0].contains("2 long chains") && overlay.sentences[2].contains("not a proof"));
}

#[test]
fn the_editor_keeps_the_position_legal() {
    let mut editor = Editor::new("2x2".parse().unwrap());
    ["b1", "a2", "c2", "b3", "d5"].into_iter().for_each(|name| editor.tap_line(line(name)));
    editor.tap_box("b2".parse().unwrap());
    editor.set_size("2x1".parse().unwrap());
    assert_eq!(*editor.position(), "2x1 drawn=b1,a2,c2,b3 second=b2".parse::<Position>().unwrap());
    editor.tap_line(line("c2"));
    assert_eq!(<[u8; 2]>::from(editor.position().score()), [0, 0]);
}

#[test]
fn a_dice_game_is_refused() {
    let refusal = AnalysisBoard::open("2x2 add=7,5,9,4", Default::default()).unwrap_err();
    assert_eq!(refusal, OpenError::Dice);
}
