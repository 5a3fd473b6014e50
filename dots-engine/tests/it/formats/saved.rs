//! The lines of a match's file.

use dots_engine::notation::saved::{self, Fault, FaultKind, MoveStats, SavedGame};
use dots_engine::notation::{self, Ending, Hints};
use dots_engine::{ByPlayer, Player};

use super::{game, numbered, read_with};

/// Written by version 0.1.0.
const VERSION_1: &str = r#"{"version":1,"pair":0,"players":["bot","easy"],"score":[0,0],"winner":2,"number":0,"forfeit":{"player":1,"reason":"illegal","detail":"answered \"z9\": that is off the board"},"opening_lines":4,"game":"2x2 b3 d1 c4 d5","event":{"players":[{"name":"bot","player":"ugi:sh match-bot.sh","settings":["movetime=1s","threads=1","memory=268435456"]},{"name":"easy","player":"easy","settings":["nodes=2000000","threads=1","memory=268435456"]}],"gauntlet":false,"board":"2x2","dice":null,"openings":"4 random lines","seed":1,"pairs":1,"time_margin":"100ms","sprt":null}}"#;

fn finished(number: u64, last_lines: [&str; 2]) -> SavedGame {
    let names = ByPlayer { first: "Ann \"A\"".into(), second: "Bob".into() };
    let mut saved = SavedGame::new(number, names, game("1x1 b1 b3"));
    for line in last_lines {
        saved.game.play(line.parse().unwrap()).unwrap();
    }
    saved.moves = vec![MoveStats { time_ms: 12, nodes: Some(3), score: Some(-100) }, MoveStats::default()];
    saved
}

#[test]
fn version_1_opens_whole_and_counts_from_one() {
    let entry = saved::parse_line(VERSION_1).unwrap();
    let (settings, game) = (entry.settings.unwrap(), entry.game.unwrap());
    assert_eq!((game.number, game.opening_lines, game.winner()), (1, 4, Some(Player::Second)));
    assert_eq!(game.forfeit.unwrap().reason, FaultKind::Illegal);
    assert_eq!((&*game.players.first, &*settings.players[0].player), ("bot", "ugi:sh match-bot.sh"));
    // Files that were resumed hold this id, so it may never change.
    assert_eq!(entry.match_id, "9aee303740af04b4");
    assert_eq!(saved::game_number(VERSION_1), Some(1));
}

#[test]
fn a_reading_knows_the_names_the_opening_and_the_forfeit() {
    let reading = notation::read(VERSION_1, Hints::default()).unwrap();
    assert_eq!(
        (reading.names.second.as_deref(), reading.opening, reading.number),
        (Some("easy"), 4, Some(1))
    );
    assert!(
        matches!(reading.ending, Some(Ending::Forfeit(Player::First, why)) if why.starts_with("illegal: "))
    );
}

#[test]
fn what_is_written_reads_the_same() {
    let settings = saved::parse_line(VERSION_1).unwrap().settings.unwrap();
    let entry = saved::parse_line(&saved::settings_line("id", &settings)).unwrap();
    assert_eq!((&*entry.match_id, entry.settings, entry.game), ("id", Some(settings), None));

    let fault = |player| Fault { player, reason: FaultKind::Absence, detail: "gone".into() };
    let mut unplayed = SavedGame::new(2, ByPlayer::default(), game("2x2"));
    (unplayed.forfeit, unplayed.second_forfeit) = (Some(fault(Player::First)), Some(fault(Player::Second)));
    unplayed.restarts.push(fault(Player::First));
    assert_eq!(unplayed.winner(), None);
    for game in [finished(1, ["a2", "c2"]), unplayed] {
        let entry = saved::parse_line(&saved::game_line("id", &game)).unwrap();
        assert_eq!((entry.settings, entry.game), (None, Some(game)));
    }
}

#[test]
fn a_line_that_contradicts_itself_is_refused() {
    let line = saved::game_line("id", &finished(1, ["a2", "c2"]));
    for (right, wrong, message) in [
        (r#""version":2"#, r#""version":3,"settings":7"#, "this is version 3"),
        (r#""match":"id","#, "", "belongs to no match"),
        (r#""number":1"#, r#""number":0"#, "numbered from 1"),
        (r#""number":1"#, r#""number":3"#, "do not fit the game"),
        (r#""winner":2"#, r#""winner":1"#, "do not fit the game"),
        (" c2", "", "neither finished nor forfeited"),
        ("[12,0]", "[12]", "the game's length"),
        (r#""opening_lines":2"#, r#""opening_lines":9"#, "the game's length"),
    ] {
        let error = saved::parse_line(&line.replace(right, wrong)).unwrap_err().to_string();
        assert!(error.contains(message), "{wrong}: {error}");
    }
}

#[test]
fn a_game_is_picked_by_its_number_wherever_it_stands() {
    let line = |number, last_lines| saved::game_line("id", &finished(number, last_lines));
    let settings = saved::settings_line("id", &Default::default());
    let file = [line(4, ["c2", "a2"]), settings, line(1, ["a2", "c2"]), line(4, ["c2", "a2"])].concat();
    assert_eq!(read_with(&file, numbered(1)), "1x1 b1 b3 a2 c2");
    assert_eq!(read_with(&file, numbered(4)), "1x1 b1 b3 c2 a2");
    assert_eq!(read_with(&file, numbered(2)), "no game has the number 2");
    let two_matches = file + &line(1, ["c2", "a2"]);
    assert!(read_with(&two_matches, numbered(1)).starts_with("different games have the number 1"));
}
