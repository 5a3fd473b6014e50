//! Estimates beside proofs. No test depends on what the network believes.

use dots_app::study::{AnalysisReport, GameInfo, Judgement, MarkKind, Ranking, Reviewer};
use dots_engine::{Game, Position};
use dots_solver::{Analysis, Limits};
use serde_json::json;

use super::{GREEDY, careless_game, options, solver};

fn ranked(position: &Position, nodes: u64) -> AnalysisReport {
    let ranking = Ranking::search(position, &Limits::none().with_nodes(nodes), options());
    AnalysisReport::new(&(*position).into(), &Analysis::unsearched(position), ranking.as_ref())
}

#[test]
fn whatever_a_ranking_calls_proven_is_true_and_the_rest_is_shown_as_an_estimate() {
    let (mut solver, mut counts) = (solver(), [0; 2]);
    for (seed, nodes) in (0..24).zip([0, 300, 3000].into_iter().cycle()) {
        let (position, _) = careless_game(["4x4", "3x3"][seed as usize % 2], seed).replay().nth(14).unwrap();
        let report = ranked(&position, nodes);
        let truth = AnalysisReport::new(&position.into(), &solver.analyze(&position, &Limits::none()), None);
        let holds = |bounds: dots_app::study::Value, exact| (bounds.lower..=bounds.upper).contains(&exact);
        assert!(holds(report.solution.value, truth.solution.value.lower), "{position}");
        assert!(!report.chance.proven || report.chance == truth.chance, "{position}");
        for (entry, mark) in report.moves.iter().zip(report.marks()) {
            let exact = truth.moves.iter().find(|other| other.line == entry.line).unwrap();
            assert!(holds(entry.value, exact.value.lower), "{} in {position}", entry.line);
            assert_eq!(
                [mark.kind == MarkKind::Estimate, mark.label.ends_with('%')],
                [!entry.chance.proven; 2]
            );
            match entry.chance.estimate() {
                Some(chance) => assert!((0.01..=0.99).contains(&chance)),
                None => assert_eq!(entry.chance, exact.chance),
            }
            counts[usize::from(entry.chance.proven)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn a_node_limit_gives_the_same_ranking_every_time() {
    let position = "5x5 f5 g6".parse().unwrap();
    assert_eq!(ranked(&position, 5000), ranked(&position, 5000));
}

#[test]
fn a_review_charts_the_game_from_its_first_line() {
    let mut reviewer = Reviewer::new(careless_game("5x5", 2), GameInfo::default()).unwrap();
    reviewer.prove(&mut solver(), &Limits::none().with_nodes(5000));
    reviewer.estimate(&Limits::none().with_nodes(5000), options());
    let report = reviewer.report();
    assert!((1..60).contains(&report.unsolved));
    let graph = report.graph();
    assert!(
        graph.iter().all(|point| point.height.is_some())
            && !graph[0].chance.proven
            && graph[60].chance.proven
    );
    assert!(!report.to_string().contains('?'), "{report}");
}

/// The report of a game in which nothing is proven, with these chances for the lines of each position.
fn estimated(game: &str, chances: &[&[(&str, f32)]]) -> dots_app::study::ReviewReport {
    let game: Game = game.parse().unwrap();
    let mut reviewer = serde_json::to_value(Reviewer::new(game, GameInfo::default())).unwrap();
    for (finding, lines) in reviewer["findings"].as_array_mut().unwrap().iter_mut().zip(chances) {
        let entry =
            |(line, chance): &(&str, f32)| json!({"line": line, "chance": chance, "is_proven": false});
        finding["ranking"] =
            json!({"best": lines[0].0, "lines": lines.iter().map(entry).collect::<Vec<_>>()});
    }
    serde_json::from_value::<Reviewer>(reviewer).unwrap().report()
}

#[test]
fn a_likely_mistake_is_marked_as_an_estimate_and_has_no_loss() {
    let game = GREEDY.split(" c4").next().unwrap();
    let report = estimated(game, &[&[("a2", 0.7), ("a4", 0.3)], &[("c4", 0.8)]]);
    let entry = &report.moves[0];
    assert_eq!((entry.judgement, entry.loss, entry.changed_result), (Judgement::LikelyMistake, None, false));
    let why = "Estimate, not proven: the second player's chance falls to 20%, where a2 keeps 70%.";
    assert_eq!((entry.why.as_deref(), report.turning_point), (Some(why), Some(1)));

    // Here the next position's search shows that the line was underrated.
    let report = estimated(game, &[&[("a2", 0.7), ("a4", 0.3)], &[("c4", 0.1)]]);
    assert_eq!((report.moves[0].judgement, report.start.chance), (Judgement::Unsolved, Some(0.1)));
}
