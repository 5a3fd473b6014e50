//! `dots convert`, and the reading of files that every command shares.

use std::fs;
use std::path::{Path, PathBuf};

use dots_engine::notation::Format;
use dots_engine::{Game, Position};
use tempfile::TempDir;

use crate::support::{Run, dots, dots_at, dots_fed};

const GAME: &str = "5x5 f5 g6 e6 f7 b11 a10";

/// A path quoted for [`dots`].
fn quoted(path: &Path) -> String {
    shlex::try_quote(path.to_str().unwrap()).unwrap().into()
}

fn file(folder: &TempDir, name: &str, contents: impl AsRef<[u8]>) -> String {
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    quoted(&path)
}

#[track_caller]
fn position_in(run: Run) -> Position {
    run.exits(0).stdout.parse().unwrap()
}

#[test]
fn every_format_is_written_and_recognised() {
    for format in Format::ALL.iter().filter(|&&format| format != Format::Dbn) {
        let written = dots(&format!("convert {GAME} --to {format}")).exits(0).stdout;
        assert_eq!(position_in(dots_fed("convert - --size 5x5", written)), GAME.parse().unwrap(), "{format}");
    }
    let svg = dots(&format!("convert {GAME} --to SVG")).exits(0).stdout;
    assert!(svg.contains("<svg") && svg.trim_end().ends_with("</svg>"));
}

#[test]
fn a_file_named_svg_gets_a_picture() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.SVG");
    dots(&format!("convert {GAME} -o {}", quoted(&path))).exits(0);
    assert!(fs::read_to_string(path).unwrap().contains("<svg"));
}

#[test]
fn a_dbl_file_of_either_dialect_is_known_by_its_header() {
    let folder = TempDir::new().unwrap();
    let path = file(&folder, "game.dbl", dots("convert 3x3 b3 --to dabble").stdout);
    let run = dots(&format!("convert {path}")).exits(0);
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("3x3 b3\n", ""));
    assert!(
        dots_at(folder.path(), &format!("play --from {path}"), "").exits(0).stdout.ends_with("\n3x3 b3\n")
    );
}

#[test]
fn nothing_is_lost_unasked() {
    let refused = dots("convert 2x2 b5 --to dbn").exits(2).says("second player is to move; add --lines-only");
    assert_eq!(refused.stdout, "");
    assert_eq!(dots("convert 2x2 b5 --to dbn --lines-only").exits(0).stdout, "100000000000\n");
    dots("convert 3x3+frame --to dbl")
        .exits(2)
        .says("cannot write ksquares: the format cannot hold the variant");

    let folder = TempDir::new().unwrap();
    let path = file(&folder, "game.dbl", "precious");
    dots(&format!("convert 2x2 b5 --to dbl -o {path}")).exits(2).says("--force");
    dots(&format!("convert 2x2+frame --to dbl -o {path} --force")).exits(2);
    assert_eq!(fs::read_to_string(folder.path().join("game.dbl")).unwrap(), "precious");
    dots(&format!("convert 2x2 b5 --to dbl -o {path} --force")).exits(0);
    assert_eq!(dots(&format!("convert {path}")).stdout, "2x2 b5\n");
}

#[test]
fn flags_settle_what_the_text_leaves_open() {
    let dbl = "3,3\n(1, 1) - (2, 1)\n";
    assert_eq!(dots_fed("convert -", dbl).says("choose that with --size 2x2").stdout, "3x3 d5\n");
    dots("convert 4,2 --size 3x1").exits(2).says("choose with --from dabble or --from openspiel");
    assert_eq!(dots_fed("solve - --from dabble --json", dbl).object()["position"], "2x2 c4");
    dots("convert 0 11").exits(2).says("give it with --size");
    assert_eq!(dots("convert 0 11 --size 2x2").stdout, "2x2 b5 e2\n");
    dots("convert 3x3 --size 2x2").exits(2).says("the board is 3x3, not 2x2 as --size says");
    dots_fed("convert -", "2x2\n3x3\n").exits(2).says("there are 2 games; choose with --game N");
    assert_eq!(dots_fed("convert - --game 2", "2x2\n3x3\n").stdout, "3x3\n");
}

#[test]
fn an_error_names_the_file_the_place_and_the_cause() {
    let folder = TempDir::new().unwrap();
    let path = file(&folder, "twice.dbl", "2,2\n(0,0)-(1,0)\n\n(1,0)-(0,0)\n");
    dots(&format!("solve {path}"))
        .exits(2)
        .says("twice.dbl: line 4, move 2: \"(1,0)-(0,0)\" is already drawn");
    dots("solve absent.dbl").exits(2).says("cannot read absent.dbl");
    dots("review https://example.org/game.jsp?gid=1").exits(2).says("download the game and give its file");
    dots("solve 3x3 b1.").exits(2).says("at character 7");
    dots(&format!("solve {}", quoted(folder.path()))).exits(2).says("cannot read");
    dots_fed("solve -", *b"\x1f\x8b\x08\x00\x1b[2J").exits(2).says("standard input: line 1: cannot read");
}

#[test]
fn a_false_score_is_reported_and_the_moves_decide() {
    let record = r#"{"version": 1, "game": "1x1 b1", "score": [1, 0]}"#;
    let run =
        dots_fed("convert -", record).exits(0).says("warning: standard input: the record gives the first");
    assert_eq!(run.stdout, "1x1 b1\n");
    dots_fed("solve --batch -", format!("1x1\n{record}")).exits(0).says("warning: line 2: the record gives");
}

#[test]
fn files_saved_by_windows_programs_are_decoded() {
    let text = "\u{feff}Partie à Paris\r\n2,2\r\n(0, 0) - (1, 0)\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = text.chars().skip(1).map(|c| c as u8).collect();
    for bytes in [text.into(), utf16, latin1] {
        assert_eq!(dots_fed("convert -", bytes).exits(0).stdout, "2x2 b5\n");
    }
}

#[test]
fn a_batch_takes_every_format_that_fits_on_a_line() {
    let lines = "2x2 b5\nhttps://www.trmph.com/dnb/board#2,b5\n[Size \"2\"];b[haa]\n[0]\nP1(h,0,0)\nb5\n";
    let answers = dots_fed("solve --batch - --size 2x2 --json", lines).exits(0).objects();
    assert_eq!(answers.iter().filter(|answer| answer["position"] == "2x2 b5").count(), 6, "{answers:?}");
}

#[test]
fn only_a_list_of_games_may_pass_the_size_limit() {
    let folder = TempDir::new().unwrap();
    let huge = file(&folder, "huge.txt", format!("2x2{}", " ".repeat(1 << 20)));
    dots(&format!("convert {huge}")).exits(2).says("huge.txt is longer than the limit of 1 MiB");

    let line = |game: &str| format!("{{\"version\":1,\"game\":\"{game}\",\"note\":\"{:1000}\"}}\n", "");
    let games = file(&folder, "games.jsonl", line("2x2").repeat(1500) + &line("2x2 d1") + &line("2x2 z9"));
    assert_eq!(dots(&format!("convert {games} --game 1501")).exits(0).stdout, "2x2 d1\n");
    dots(&format!("convert {games}")).exits(2).says("choose with --game N");
    dots(&format!("convert {games} --game 1502")).exits(2).says("games.jsonl: line 1502: cannot read \"z9\"");
    dots(&format!("convert {games} --game 1503")).exits(2).says("the last is game 1502");
}

#[test]
fn a_long_list_of_games_is_read_as_a_stream() {
    let folder = TempDir::new().unwrap();
    let entry = |size, moves| format!("[Event \"{:400}\"]\r\n[Size \"{size}\"]\r\n\r\n{moves}\r\n\r\n", "");
    let list =
        (entry(5, ";b[hdb]") + &entry(7, "")).repeat(4000) + &entry(4, ";b[hbb]") + &entry(4, ";b[hzz]");
    let list = file(&folder, "list.txt", list);
    for (number, game) in [(1, "5x5 d5\n"), (5000, "7x7\n"), (8001, "4x4 d7\n")] {
        assert_eq!(dots(&format!("convert {list} --game {number}")).exits(0).stdout, game);
    }
    dots(&format!("convert {list}")).exits(2).says("choose with --game N");
    dots(&format!("convert {list} --game 8002")).exits(2).says("list.txt: line 40009, move 1: \"hzz\"");
    dots(&format!("convert {list} --game 8003")).exits(2).says("the last is game 8002");
}

#[test]
fn a_damaged_tail_is_a_half_written_line() {
    let game = r#"{"version":1,"game":"2x2 b1"}"#;
    assert_eq!(dots_fed("convert -", format!("{game}\n{{\"vers\0\0")).says("cut short").stdout, "2x2 b1\n");
    assert_eq!(dots_fed("convert -", "2x2 b1\n\0\0").exits(0).stdout, "2x2 b1\n");
    dots_fed("convert -", "5x5 f1\0\0").exits(2).says("the file is damaged");
}

#[test]
fn what_dots_prints_can_be_pasted_back() {
    let positions = [
        "2x2",
        "3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4 g4 e4",
        "3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4 e4",
        "3x2+frame+alternate c2 b3 d3",
        "2x2 drawn=b1,b3,a2,c2 turn=2",
        "1x5+frame b3 b5",
    ];
    for text in positions {
        for command in ["solve", "solve --json", "analyze", "review"] {
            let page = dots(&format!("{command} {text}")).exits(0).stdout;
            assert_eq!(position_in(dots_fed("convert -", &*page)), text.parse().unwrap(), "{page}");
        }
    }
}

#[test]
fn a_session_of_play_can_be_pasted_back() {
    let home = TempDir::new().unwrap();
    let session =
        |flags: &str, typed| dots_at(home.path(), &format!("play --plain {flags}"), typed).exits(0).stdout;

    let played = session("--names Ann Bob --size 3x2 --frame --alternate", "c2\nd3\nundo\nb3\nhelp\n");
    let run = dots_fed("convert -", &*played).exits(0).says("the last one is read");
    assert_eq!(run.stdout, "3x2+frame+alternate c2 b3\n");
    let (boards, _) = played.trim_end().rsplit_once('\n').unwrap();
    assert_eq!(position_in(dots_fed("convert -", boards)), run.stdout.parse().unwrap());

    let with_dice = session("--names Ann Bob --dice add --seed 1", "start\n");
    let (boards, game) = with_dice.split_at(with_dice.find("5x5 add=").unwrap());
    assert_eq!(dots_fed("convert -", &*with_dice).exits(0).stdout.lines().next(), game.lines().next());
    dots_fed("convert -", boards).exits(2).says("the board of a dice game");
}

fn shared_data() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data")
}

/// The name in `positions.tsv` of a file's position. Two of the records repeat a third in older forms.
fn table_name(folder: &str, stem: &str) -> String {
    match (folder, stem) {
        ("berlekamp", _) => stem.into(),
        ("wilson", "12_15") => "berlekamp-12.15".into(),
        ("wilson", _) => format!("empty-{stem}"),
        ("ccgc", "old-string-noscore" | "old-string-upper") => "ccgc-sample".into(),
        _ => format!("{folder}-{stem}"),
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_real_file_gives_its_published_position() {
    let table = fs::read_to_string(shared_data().join("positions.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split('\t').collect()).collect();
    let folders =
        fs::read_dir(shared_data()).unwrap().filter_map(|entry| fs::read_dir(entry.unwrap().path()).ok());
    let paths =
        folders.flatten().map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some());
    let mut files = 0;
    for path in paths {
        let [folder, stem] =
            [path.parent().unwrap(), &path].map(|path| path.file_stem().unwrap().to_str().unwrap());
        let run = dots(&format!("convert {}", quoted(&path))).exits(0);
        assert_eq!(run.stderr.is_empty(), stem != "old-string-upper", "{run:?}");
        let game: Game = run.stdout.parse().unwrap();
        files += 1;
        if folder == "littlegolem" {
            assert_eq!(<[u8; 2]>::from(game.position().score()), [18, 7]);
            continue;
        }
        let name = table_name(folder, stem);
        let facts: Vec<_> = rows.iter().filter(|row| row[0] == name).collect();
        assert!(!facts.is_empty(), "{name} is not in the table");
        for fact in facts {
            let published: Game = fact[1].parse().unwrap();
            assert_eq!(game.position(), published.position(), "{name}");
            assert!(folder == "wilson" || game == published, "{name}");
            check_fact(&path, &game, fact[2], fact[3]);
        }
    }
    assert!(files >= 33, "only {files} files were found");
}

/// Larger positions take a debug build minutes, so only their lines are compared.
const MAX_FREE_LINES: usize = 32;

fn check_fact(path: &Path, game: &Game, kind: &str, expected: &str) {
    let (position, score) = (game.position(), game.position().score());
    let analysis = || dots(&format!("analyze --json {}", quoted(path))).exits(0).object();
    let found = match kind {
        "final_score" => format!("{}-{}", score.first, score.second),
        _ if position.free_lines().len() > MAX_FREE_LINES => return,
        "value" => analysis()["value"].to_string(),
        "best" => {
            let analysis = analysis();
            let best = analysis["moves"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|line| line["value"] == analysis["value"]);
            best.map(|line| line["line"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
        }
        _ => panic!("{kind} is an unknown kind of fact"),
    };
    assert_eq!(found, expected, "{kind} of {}", path.display());
}

#[test]
fn a_stated_mover_is_read_or_refused_and_never_passed_over() {
    for board in ["+ +\n+ +\n".into(), dots("convert 1x1 --to diagram").stdout] {
        let under = |note| dots_fed("convert -", format!("{board}{note}\n"));
        for note in ["turn=2", "Turn: B", "B's turn", "Second player’s turn.", "second to move"] {
            assert_eq!(under(note).exits(0).stdout, "1x1 turn=2\n", "{note}");
        }
        for note in ["Blue to move", "Ann's turn", "Turn 2", "turn=3", "not B's turn", "B is first to play"] {
            under(note).exits(2).says(note).says("\"B to move\"");
        }
    }
}
