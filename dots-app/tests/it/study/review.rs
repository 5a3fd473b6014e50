//! Reviews of one game.

use dots_app::study::{
    EarlyEnd, GameInfo, Judgement, ReviewReport, ReviewSession, ReviewStep, Reviewer, Stage, Voice,
};
use dots_engine::Player;
use dots_solver::Limits;

use super::{GREEDY, careless_game, line, run, settle, solver};

fn report(game: &str, info: GameInfo) -> ReviewReport {
    let mut reviewer = Reviewer::new(game.parse().unwrap(), info).unwrap();
    reviewer.prove(&mut solver(), &Limits::none());
    reviewer.report()
}

fn against_computer(you: Player) -> GameInfo {
    GameInfo { voice: Voice::against_computer(you), ..GameInfo::default() }
}

#[test]
fn every_score_has_your_boxes_first() {
    let page = report(GREEDY, against_computer(Player::Second)).to_string();
    assert!(page.contains("Computer let the win go with line 3, e4."), "{page}");
    assert!(page.contains("after g4 it ends 2–4") && !page.contains("4–2"), "{page}");
}

#[test]
fn given_lines_are_nobodys_mistakes() {
    let report = report(GREEDY, GameInfo { given_lines: 3, ..GameInfo::default() });
    assert!(
        report.moves[..3].iter().all(|entry| entry.judgement == Judgement::Given && entry.loss.is_none())
    );
    assert_eq!((report.decisive, report.turning_point), (None, None));
    assert_eq!(report.conclusion, "The game was a draw once the given lines were drawn, after line 3.");
}

#[test]
fn a_forfeit_in_a_won_position_is_blamed_on_no_line() {
    let early_end = Some(EarlyEnd::Forfeit(Player::First, "time\x1b[2J".into()));
    let info = GameInfo { voice: Voice::named([Some("Ann"), Some("Bo")]), given_lines: 0, early_end };
    let report = report(GREEDY.split(" e4").next().unwrap(), info);
    assert_eq!(report.result, "Ann forfeited the game (time\\u{1b}[2J). Ann wins 4–2 with best play.");
    assert_eq!(report.conclusion, "The position on the board was not lost for Ann.");
}

#[test]
fn a_review_in_many_short_steps_finds_what_one_search_does() {
    let game = careless_game("4x3", 1);
    let info = GameInfo { given_lines: 8, ..GameInfo::default() };
    let (mut reviewer, mut solver) = (Reviewer::new(game.clone(), info.clone()).unwrap(), solver());
    let mut steps = 0;
    while !reviewer.is_complete() {
        steps += 1;
        reviewer.prove(&mut solver, &Limits::none().with_nodes(10 * steps));
    }
    assert!(steps > 3);
    assert_eq!(reviewer.report().moves, report(&game.to_string(), info).moves);
}

#[test]
fn a_session_opens_at_the_turning_point_and_lets_you_try_again_without_the_answer() {
    let mut session = ReviewSession::new(GREEDY.parse().unwrap(), against_computer(Player::First)).unwrap();
    while let Some(job) = session.job() {
        session.submit(run(&job));
    }
    assert_eq!((session.shown(), session.retries()), (3, vec![3]));
    let leads: Vec<_> = session.report().graph().iter().map(|point| point.lead.unwrap()).collect();
    assert_eq!(leads, [2, 2, 2, 0, 0, 0, 0, 0, 0]);

    session.step(ReviewStep::End);
    assert!(session.try_again());
    let retry = session.retry_mut().unwrap();
    assert_eq!(retry.message(), "Find a way to win.");
    retry.draw(line("e4"));
    assert_eq!(settle(retry), Stage::Wrong);
    assert!(
        retry.message().starts_with("You took everything and lost control. After"),
        "{}",
        retry.message()
    );
    retry.take_back();
    retry.draw(line("g4"));
    assert_eq!(settle(retry), Stage::Solved);
    assert!(!session.try_again());
}
