//! `dots review`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::arena::{MatchFolder, PATIENT, mock};
use crate::support::{dots, dots_fed};

/// Two chains of three. The first player takes all of the first, and with it gives up the win.
const GREEDY: &str = "3x2 drawn=b5,d5,f5,b3,d3,f3,b1,d1,f1 turn=2 a4 c4 e4 g4 a2 c2 e2 g2";
/// A game of the Chinese computer games championship, from wyh163/Dots-and-Boxes.
const REAL: &str = "5x5 b3 f3 c6 d11 f7 k8 c10 g4 j3 h11 g2 j1 c8 b11 h3 j9 c2 g10 f11 k4 b5 k6 e6 i2 h1 k2 d1 \
    e2 d3 f1 a8 i10 h9 e8 a4 c4 i8 j7 a2 b1 k10 j11 a10 b9 a6 b7 i6 j5 h5 i4 e10 d9 f9 g8 d7 h7 g6 d5 e4 f5";

fn column(review: &Value, field: &str) -> Vec<Value> {
    review["moves"].as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
}

#[test]
fn the_page_has_the_chart_the_mistakes_and_the_deciding_line() {
    assert_snapshot!(dots(&format!("review {GREEDY}")).exits(0).page());
}

#[test]
fn the_page_names_a_double_deal() {
    assert_snapshot!(dots(&format!("review {}", GREEDY.replace("e4 g4", "g4 e4"))).exits(0).page());
}

#[test]
fn json_gives_each_lines_loss() {
    let review = dots(&format!("review {GREEDY} --json")).exits(0).object();
    assert_eq!(column(&review, "loss"), [0, 0, 2, 0, 0, 0, 0, 0]);
    assert_eq!(column(&review, "player"), [2, 1, 1, 1, 1, 2, 2, 2]);
    let mistake = json!({
        "line": "e4", "turn": 2, "player": 1, "loss": 2, "value": -1, "final_score": [3, 3], "better": "g4",
        "estimate": null, "tactic": null, "judgement": "mistake", "chance": 0.5, "proven": true,
        "better_score": [4, 2], "changed_result": true, "boxes_given": 0, "reason": {"took-all": 2},
        "why": "First player took everything and lost control, where g4 declines the last 2 boxes and keeps it.",
        "rest_of_turn": ["g4", "a2"], "reply": ["c2", "e2", "g2"],
        "punishment": "After g4 a2, the second player answers c2 e2 g2.",
    });
    assert_eq!(review["moves"][2], mistake);
    assert_eq!(review["score"], json!([3, 3]));
    assert_eq!([&review["unsolved"], &review["decisive"]], [0, 3]);
}

#[test]
fn an_unfinished_game_names_the_line_that_lost_it() {
    // The line f3 is the only way to win this problem of Berlekamp's.
    let page = dots("review 3x3 drawn=d7,b7,a6,a4,f5,d5,c4,c2,d1,g2 f7").exits(0).stdout;
    assert!(page.contains("The game is unfinished. First player loses 4–5"), "{page}");
    assert!(
        page.contains("after f3 it ends 6–3") && page.contains("First player lost the game with line 1, f7.")
    );
}

#[test]
fn the_unsolved_opening_is_marked_and_has_no_losses() {
    let review = dots(&format!("review {REAL} --time-limit 1s --json")).exits(0).object();
    let losses = column(&review, "loss");
    let (opening, rest) = losses.split_at(review["unsolved"].as_u64().unwrap() as usize);
    assert!(!opening.is_empty() && opening.iter().all(Value::is_null));
    assert!(!rest.is_empty() && rest.iter().all(Value::is_u64));
    let estimated = column(&review, "estimate").iter().map(Value::is_string).collect::<Vec<_>>();
    assert_eq!(estimated, losses.iter().map(Value::is_null).collect::<Vec<_>>());
    assert!(column(&review, "chance").iter().all(Value::is_number));
    assert_eq!((&review["score"], losses.len()), (&json!([19, 6]), 60));

    let page = dots(&format!("review {REAL} --time-limit 1s")).exits(0).stdout;
    assert_eq!(page.matches("The unsolved opening ends here").count(), 1, "{page}");
}

#[test]
fn unsolved_positions_get_labelled_estimates() {
    let page = dots("review 8x8 b1 d1 --time-limit 50ms").exits(3).stdout;
    let rows = page.lines().filter(|row| row.contains('│') && row.contains('~'));
    assert!(page.contains("an estimate, not proven") && rows.count() == 2, "{page}");
    let page = dots("review 8x8+alternate b1 d1 --time-limit 50ms").exits(3).stdout;
    let labels = ["Estimate, not proven: the expert", "Estimates, not proven", "estimate: "];
    assert!(labels.iter().all(|label| page.contains(label)), "{page}");
}

#[test]
fn a_game_with_nothing_to_judge_says_so() {
    dots("review 5x5 --time-limit 50ms").exits(3);
    assert!(dots("review 8x8 b1 d1").exits(3).says("--time-limit").stdout.contains("No line was solved"));
    assert!(dots("review 2x2").exits(0).stdout.contains("No line has been played"));
}

#[test]
fn a_saved_game_keeps_its_names_and_its_opening_is_nobodys_choice() {
    let arena = MatchFolder::new();
    arena
        .dots("match hard medium --size 4x4 --pairs 1 --opening-lines 16 --seed 1 --output @/games")
        .exits(0);
    let review = arena.json("review @/games --game 2 --time-limit 5s");
    assert_eq!(review["names"], json!(["medium", "hard"]));
    assert_eq!(column(&review, "judgement")[..16], ["given"; 16]);
    assert_eq!(column(&review, "loss").iter().position(Value::is_number), Some(16));
}

#[test]
fn a_resignation_is_reported() {
    let game = "[Size \"2\"]\n[Black \"Ann\"]\n[White \"Bo\"]\n;b[haa];r[resign]\n";
    assert!(dots_fed("review -", game).exits(0).stdout.contains("Bo resigned."));
}

#[test]
fn all_the_games_of_a_match_add_up_to_their_own_reviews() {
    let arena = MatchFolder::new();
    arena.dots("match easy medium --size 3x3 --pairs 3 --opening-lines 4 --seed 1 --output @/games").exits(0);
    let reviews: Vec<_> = (1..=6).map(|game| arena.json(&format!("review @/games --game {game}"))).collect();
    let summary = arena.json("review @/games --all --threads 3");
    assert_eq!(json!([summary["games"], summary["players"][0]["name"]]), json!([6, "easy"]));
    for player in summary["players"].as_array().unwrap() {
        let own_losses = |review: &Value| {
            let is_own = |entry: &&Value| {
                review["names"][entry["player"].as_u64().unwrap() as usize - 1] == player["name"]
            };
            let own = review["moves"].as_array().unwrap().iter().filter(is_own);
            own.filter_map(|entry| entry["loss"].as_u64()).filter(|&loss| loss > 0).collect::<Vec<_>>()
        };
        let losses: Vec<_> = reviews.iter().flat_map(own_losses).collect();
        assert_eq!(
            [&player["mistakes"], &player["boxes_lost"]],
            [losses.len() as u64, losses.iter().sum::<u64>() / 2]
        );

        let worst = &player["worst"][0];
        let analysis =
            dots(&format!("analyze {} --json", worst["position"].as_str().unwrap())).exits(0).object();
        let played =
            analysis["moves"].as_array().unwrap().iter().find(|entry| entry["line"] == worst["line"]);
        let loss = analysis["value"].as_i64().unwrap() - played.unwrap()["value"].as_i64().unwrap();
        assert_eq!(worst["boxes_lost"], loss / 2);
    }
}

#[cfg(unix)]
#[test]
fn a_forfeit_is_reported_and_is_no_mistake() {
    let arena = MatchFolder::new();
    let broken = mock("go", "exit 1");
    arena
        .dots(&format!(
            "match {broken} hard --size 2x2 --opening-lines 0 --pairs 1 {PATIENT} --output @/games"
        ))
        .exits(0);
    assert!(arena.dots("review @/games --game 1").exits(0).stdout.contains(" forfeited the game ("));
    let summary = arena.json("review @/games --all");
    let forfeiter =
        summary["players"].as_array().unwrap().iter().find(|player| player["name"] != "hard").unwrap();
    assert_eq!([&forfeiter["forfeits"], &forfeiter["mistakes"]], [2, 0]);
}

#[test]
fn a_double_forfeit_counts_for_both_and_a_repeated_game_once() {
    let arena = MatchFolder::new();
    arena
        .dots("match ugi:@/gone name=ann ugi:@/lost name=bob easy --size 2x2 --pairs 1 --keep-going --output @/games")
        .exits(0);
    let games = arena.read("games");
    let summary = dots_fed("review - --all --json", games.repeat(2)).exits(0).object();
    let forfeits: Vec<_> =
        summary["players"].as_array().unwrap().iter().map(|player| &player["forfeits"]).collect();
    assert_eq!(summary["games"], 6);
    assert_eq!(forfeits, [4, 4, 0]);
}

#[test]
fn the_page_of_all_games_has_the_phases_the_kinds_and_the_worst_positions() {
    assert_snapshot!(
        dots_fed("review - --all", format!("{GREEDY}\n{}\n", GREEDY.replace("e4 g4", "g4 e4")))
            .exits(0)
            .page()
    );
}

#[test]
fn a_bad_game_is_named_and_the_others_are_still_reviewed() {
    let games = format!("{GREEDY}\n2x2 b2\n1x1 add=7 3:4 b1\n{GREEDY}\n");
    let summary = dots_fed("review - --all --json", games).exits(2).says("line 2").says("dice").object();
    assert_eq!([&summary["games"], &summary["unreadable"], &summary["with_dice"]], [2, 1, 1]);
    dots("review 1x1 add=7 --all").exits(2).says("no game to review");
    dots("review 2x2 --free 5").exits(2).says("--all");
}
