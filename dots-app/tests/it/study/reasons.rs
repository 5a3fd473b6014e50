//! The reasons for mistakes, checked against the value of every line.

use std::collections::BTreeSet;

use dots_app::study::{Explanation, Reason, Voice, explain};
use dots_engine::{Line, Player, Position};
use dots_solver::{Limits, Solver};

use super::{careless_game, line, lines_reaching, solver};

#[test]
fn each_classic_mistake_gets_its_sentence() {
    for (position, drawn, sentence) in [
        (
            "3x1 drawn=b3,d3,f3,a2,b1,d1,f1",
            "e2",
            "You left 3 boxes for Computer to take, where c2 was right.",
        ),
        (
            "3x3 b5 g6 d7 e6 g2 b3 b1 f1 g4 d3 b7 d1",
            "c6",
            "You gave away 2 boxes while there was a better safe line, e4.",
        ),
        (
            "3x3 c6 b7 b1 e4 f3 d7 c2 g6 f7 d1 c4 f1",
            "d5",
            "You opened a chain of 6 while there was a safe line, a4.",
        ),
        (
            "3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4",
            "e4",
            "You took everything and lost control, where g4 declines the last 2 boxes and keeps it.",
        ),
        (
            "3x4 b9 d9 f9 b7 d7 f7 b5 d5 f5 b3 d3 f3 b1 d1 f1 a8 c8",
            "g8",
            "You declined 2 boxes when control was not worth them, where e8 was right.",
        ),
        (
            "3x3 e4 f3 c2 g2 b1 a4 c4 e6 d1 b7 f7 a6 d7",
            "g6",
            "You handed over a pair by its end, so Computer can decline it; after the middle line f5 it must be taken.",
        ),
        (
            "3x3 e6 e4 b3 a6 g4 d5 b7 b1 d1 a4 e2",
            "f7",
            "You missed a sacrifice: giving away a single box with f3 is better than any safe line.",
        ),
        (
            "3x3 d1 a2 g6 b7 b3 d5 d7 f5 a6 a4 d3 g2",
            "g4",
            "You let the number of long chains go wrong: you needed it even, and best play now makes 1, against 2 after f3.",
        ),
    ] {
        let position: Position = position.parse().unwrap();
        let explanation = explain(&mut solver(), &position, line(drawn), &Limits::none()).unwrap();
        let why = explanation.why(position.to_move(), &Voice::against_computer(position.to_move()));
        assert_eq!(why.as_deref(), Some(sentence), "{drawn} in {position}");
    }
}

fn best_lines(solver: &mut Solver, position: &Position) -> dots_engine::LineSet {
    let value = solver.solve(position, &Limits::none()).value().unwrap();
    lines_reaching(solver, position, value)
}

/// Plays lines that must all be best ones of this player.
fn play_best(solver: &mut Solver, position: Position, player: Player, lines: &[Line]) -> Position {
    lines.iter().fold(position, |position, &line| {
        assert!(position.to_move() == player && best_lines(solver, &position).contains(line), "{position}");
        position.after(line)
    })
}

fn is_borne_out(solver: &mut Solver, position: &Position, line: Line, explanation: &Explanation) -> bool {
    let (mover, better, best) = (position.to_move(), explanation.better, best_lines(solver, position));
    let answered = play_best(solver, position.after(line), mover, &explanation.rest_of_turn);
    let end = play_best(solver, answered, mover.opponent(), &explanation.reply);
    let is_whole_turn = end.is_over() || end.to_move() == mover;
    let boxes_taken = end.score()[mover.opponent()] - position.score()[mover.opponent()];
    let (captures, safe) = (position.capturing_lines(), position.safe_lines());
    let wanted =
        |count: u8| count.is_multiple_of(2) == (position.long_chain_rule().unwrap().wants_even == mover);

    let holds = explanation.reason.is_none_or(|reason| match reason {
        Reason::LeftBoxes(_) => !captures.is_empty() && boxes_taken > 0,
        Reason::TookAll(_) => captures.contains(line) && (best & captures).is_empty(),
        Reason::WrongOrder(_) => captures.contains(line) && captures.contains(better),
        Reason::MissedDoubleDeal(_) => {
            !captures.contains(line) && position.offer().unwrap().double_deal.is_some()
        }
        Reason::NeedlessDoubleDeal(count) => position.giveaway(line) >= count && captures.contains(better),
        Reason::OpenedEarly(gift) => position.giveaway(line) == gift.boxes && safe.contains(better),
        Reason::NeedlessSacrifice(_) => position.giveaway(line) > 0 && safe.contains(better),
        Reason::HalfHeartedHandout => {
            position.is_loony(line) && !position.is_loony(better) && boxes_taken == 0
        }
        Reason::WrongChain(given, other) => {
            [line, better].map(|one| position.giveaway(one)) == [given.boxes, other.boxes]
        }
        Reason::MissedSacrifice(gift) => position.giveaway(better) == gift.boxes && (best & safe).is_empty(),
        Reason::AllowedSacrifice(_) => (best_lines(solver, &answered) & answered.safe_lines()).is_empty(),
        Reason::ChainCount(played, best) => !wanted(played) && wanted(best),
        Reason::Loops(played, best)
        | Reason::ChainSplit(played, best)
        | Reason::ChainLength(played, best) => played != best,
        Reason::ShortChains(played, best) => played < best,
        _ => true,
    });
    holds && is_whole_turn && best.contains(better)
}

#[test]
fn every_reason_and_reply_agrees_with_the_values_of_the_lines() {
    let (mut solver, mut kinds) = (solver(), BTreeSet::new());
    for (board, games) in [("3x3", 40), ("4x3", 30), ("4x4+frame", 10), ("3x2+alternate", 10)] {
        for game in (0..games).map(|seed| careless_game(board, seed)) {
            let moves = game.replay().map(|(position, _)| position).zip(game.lines());
            for (position, line) in moves.filter(|(position, _)| position.free_lines().len() <= 20) {
                let explanation = explain(&mut solver, &position, line, &Limits::none());
                assert_eq!(explanation.is_none(), best_lines(&mut solver, &position).contains(line));
                let Some(explanation) = explanation else { continue };
                assert!(
                    is_borne_out(&mut solver, &position, line, &explanation),
                    "{line} in {position}: {explanation:?}"
                );
                let hint = explanation.why_without_answer(position.to_move(), &Voice::default());
                assert!(hint.is_none_or(|hint| !hint.contains(&explanation.better.to_string())));
                kinds.extend(explanation.reason.map(Reason::title));
            }
        }
    }
    assert!(kinds.len() >= 14, "{kinds:?}");
}
