//! A flag means the same in every command, and a wrong one is quoted safely.

use crate::help::command_names;
use crate::support::{dots, dots_fed};

/// The commands whose help lists this flag.
fn commands_with(flag: &str) -> Vec<String> {
    let mut names = command_names();
    names.retain(|name| dots(&format!("{name} --help")).stdout.contains(&format!("{flag} ")));
    assert!(names.len() > 1, "{flag}");
    names
}

/// Asserts that a command takes these flags. Their values are checked before `--help` is seen.
#[track_caller]
fn takes(command: &str, flags: &str) {
    dots(&format!("{command} {flags} --help")).exits(0);
}

#[test]
fn every_command_with_a_board_takes_it_in_every_spelling() {
    for command in commands_with("--size") {
        takes(&command, "--size 3x3+frame+alternate --frame --alternate");
        takes(&command, "--size 3X3 --outer-edge --no-extra-turn");
        dots(&format!("{command} --size '3x3 b1' --help")).exits(2).says("no lines");
    }
}

#[test]
fn every_time_may_have_a_unit_or_count_milliseconds() {
    let mut count = 0;
    for command in command_names() {
        let help = dots(&format!("{command} --help")).stdout;
        for before in help.split(" <TIME>").take(help.matches(" <TIME>").count()) {
            let flag = before.rsplit(' ').next().unwrap();
            ["2", "1.5s", "5min"].iter().for_each(|time| takes(&command, &format!("{flag} {time}")));
            dots(&format!("{command} {flag} soon --help")).exits(2).says("expected a time");
            count += 1;
        }
    }
    assert!(count > 5);
    dots("solve 5x5 --time-limit 2").exits(3).says("counts milliseconds; write 2s");
}

#[test]
fn every_output_has_the_short_flag_and_force() {
    for command in commands_with("--output") {
        takes(&command, "-o file --force");
    }
}

#[test]
fn a_variant_as_a_flag_gives_the_same_game_as_in_the_text() {
    let expected = dots("solve 3x3+frame+alternate c2 b3 d3 --json").exits(0).object();
    for args in ["3x3 c2 b3 d3 --frame --alternate", "3x3+alternate c2 b3 d3 --size 3x3+frame"] {
        for run in [dots(&format!("solve {args} --json")), dots(&format!("analyze {args} --json"))] {
            let found = run.exits(0).object();
            assert!(["position", "to_move", "score", "value"].iter().all(|&key| found[key] == expected[key]));
        }
    }
    let batch = dots_fed("solve --batch - --frame --json", "2x2 c2\n2x2 b1\n").exits(2).objects();
    assert_eq!(batch[0]["position"], "2x2+frame c2");
    assert!(batch[1]["error"].as_str().unwrap().contains("cannot be played with +frame"));
    for board in ["--size 3x3+frame", "--size 3x3 --frame", "--frame --from 3x3"] {
        let played = dots_fed(&format!("play --two-players {board}"), "c2\n").exits(0).stdout;
        assert!(played.ends_with("3x3+frame c2\n"), "{played}");
    }
}

#[test]
fn a_usage_error_shows_control_characters_as_text() {
    for args in ["report --x\x1b]0;T\x07", "solve 2x2 --threads \u{9b}2J", "solve\x07", "solve --\u{202e}x"] {
        let run = crate::support::command(args).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output();
        let said = crate::support::Run::from(run.unwrap()).exits(2).says("\\u{").stderr;
        assert!(!said.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']), "{said:?}");
    }
}
