//! `dots report`: one list from many matches, and its page and table.

use serde_json::{Value, json};

use crate::arena::MatchFolder;

const ODD_NAME: &str = r#"=1+1</script><img src=x>,"a""#;

/// Three matches that chain four players, one of them with a name that looks like markup and a formula.
fn season() -> MatchFolder {
    let (arena, odd) = (MatchFolder::new(), format!("easy 'name={ODD_NAME}'"));
    for (players, file) in
        [("medium easy".into(), "a"), (format!("easy random {odd}"), "b"), (format!("{odd} medium"), "c")]
    {
        arena.json(&format!("match {players} --size 2x3 --pairs 40 --output @/{file}"));
    }
    arena
}

fn rows(summary: &Value) -> &[Value] {
    summary["players"].as_array().unwrap()
}

/// At the maximum of the likelihood, every player has the points that the ratings predict.
#[test]
fn different_matches_make_one_list_whose_ratings_predict_each_players_points() {
    let arena = season();
    let summary = arena.json("report @/c @/a @/b");
    assert_eq!(summary, arena.json("report @/a @/b @/c"));
    assert_eq!(json!([summary["games"], summary["matches"], rows(&summary).len()]), json!([400, 3, 4]));
    let number = |row: &Value, key: &str| row[key].as_f64().unwrap();
    let rating =
        |name: &Value| number(rows(&summary).iter().find(|row| row["name"] == *name).unwrap(), "rating");
    for row in rows(&summary) {
        let predicted = row["against"].as_array().unwrap().iter().map(|games| {
            let lead = rating(&row["name"]) - rating(&games["name"]);
            ["wins", "draws", "losses"].map(|key| number(games, key)).iter().sum::<f64>()
                / (1.0 + 10_f64.powf(-lead / 400.0))
        });
        assert!((predicted.sum::<f64>() - number(row, "wins") - number(row, "draws") / 2.0).abs() < 1e-4);
    }
}

#[test]
fn matches_on_other_boards_or_rules_make_no_list() {
    let arena = season();
    for rules in ["--size 3x3", "--size 2x3+frame", "--size 2x3 --dice add"] {
        arena.json(&format!("match medium easy --pairs 1 {rules} --output @/other --force"));
        arena.dots("report @/a @/other").exits(2).says("one board and the same rules");
    }
}

#[test]
fn the_table_has_the_standings_and_its_names_stay_text() {
    let arena = season();
    let summary = arena.json("report @/a @/b @/c --csv @/table");
    let table = csv::Reader::from_path(arena.path("table")).unwrap();
    let records: Vec<_> = table.into_records().map(Result::unwrap).collect();
    assert_eq!(records.len(), 4);
    assert_eq!(arena.dots("report @/a @/b @/c --csv -").exits(0).stdout, arena.read("table"));
    arena.dots("report @/a --csv - --json").exits(2).says("only one of");
    for row in rows(&summary) {
        let (record, name) =
            (&records[row["rank"].as_u64().unwrap() as usize - 1], row["name"].as_str().unwrap());
        assert_eq!(record[1], if name == ODD_NAME { format!("'{name}") } else { name.into() });
        assert!((record[2].parse::<f64>().unwrap() - row["rating"].as_f64().unwrap()).abs() < 1e-3);
        assert_eq!(record[5], row["wins"].to_string());
    }
}

#[test]
fn the_page_holds_every_game_needs_no_other_file_and_its_names_stay_text() {
    let arena = season();
    arena.json("report @/a @/b @/c --html @/page");
    let page = arena.read("page");
    assert!(page.contains("=1+1&lt;/script&gt;&lt;img src=x&gt;") && page.contains("default-src 'none'"));
    assert_eq!(["<img", "<link", "</script>"].map(|tag| page.matches(tag).count()), [0, 0, 2]);
    let data = page.split_once(r#"type="application/json">"#).unwrap().1.split_once("</script>").unwrap().0;
    let data: Value = data.parse().unwrap();
    assert_eq!(json!([data["names"][3], data["games"].as_array().unwrap().len()]), json!([ODD_NAME, 400]));
    let lines = data["games"][0]["steps"].as_array().unwrap().iter().map(|step| step[0].as_str().unwrap());
    assert_eq!(format!("2x3 {}", lines.collect::<Vec<_>>().join(" ")), arena.games("a")[0]["game"]);
    arena.dots("report @/a --html @/page").exits(2).says("--force");
    arena.dots("report @/a --csv @/a --force").exits(2);
}

#[test]
fn a_name_that_would_steer_the_terminal_is_refused_or_escaped() {
    let arena = MatchFolder::new();
    arena.dots("match easy name=a\u{202e}b random").exits(2).says("control character");
    arena.json("match easy name=a_b random --size 2x2 --pairs 1 --output @/games");
    arena.write("games", arena.read("games").replace("a_b", "a\u{202e}\\u001b\\nb"));
    let text = arena.dots("report @/games --html @/page --csv @/table").exits(0).stdout;
    for output in [text, arena.read("page"), arena.read("table")] {
        assert!(
            output.contains(r"a\u{202e}\u{1b}\nb") && !output.contains(['\u{202e}', '\u{1b}']),
            "{output}"
        );
    }
}

#[test]
#[ignore = "needs python3 with statsmodels"]
fn ratings_and_intervals_equal_those_that_statsmodels_fits_to_the_saved_games() {
    let arena = season();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/fit_ratings.py");
    let mut python = assert_cmd::Command::new("python3");
    let fitted = python.arg(script).args(["a", "b", "c"].map(|file| arena.path(file))).assert().success();
    let fitted: Value = serde_json::from_slice(&fitted.get_output().stdout).unwrap();
    for row in rows(&arena.json("report @/a @/b @/c")) {
        for key in ["rating", "rating_error"] {
            let theirs = &fitted[row["name"].as_str().unwrap()][key];
            assert!((row[key].as_f64().unwrap() - theirs.as_f64().unwrap()).abs() < 0.01, "{theirs}: {row}");
        }
    }
}
