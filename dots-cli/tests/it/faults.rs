//! Full disks, closed pipes, kills and tight memory, for every kind of output.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::support::{Run, command, shell};

const PRINTERS: [&str; 15] = [
    "solve 2x2",
    "solve 2x2 --json",
    "solve --batch positions.txt",
    "analyze 2x2 --nim",
    "review 2x2 b1",
    "convert 2x2",
    "split 2x2",
    "match easy medium --pairs 1",
    "report games.jsonl",
    "play",
    "record",
    "engine --level hard",
    "engine --level easy",
    "completions bash",
    "man",
];

/// Each replaces a file with one of over 512 bytes.
const WRITERS: [&str; 5] = [
    "dots sheet --force",
    "dots convert 2x2 --output board.svg --force",
    "dots analyze 2x2 --svg analysis.svg --force",
    "dots solve 3x3 --checkpoint work.ckpt",
    "for size in 2x2 2x3 3x2; do printf '%s\\n' a2 a4 a6 b1 b3 b5 b7 c2 c4 c6 d1 d3 d5 d7 e2 e4 e6 f1 f3 f5 g2 g4 |
         dots play --size $size || exit; done",
];

fn printing_to(stdout: impl Fn() -> Stdio, check: impl Fn(Run)) {
    let folder = tempfile::tempdir().unwrap();
    let inputs = "echo 2x2 > positions.txt; echo go > typed.txt; dots match easy medium --output games.jsonl";
    shell(folder.path(), inputs).exits(0);
    for args in PRINTERS {
        println!("dots {args}");
        let typed = File::open(folder.path().join("typed.txt")).unwrap();
        let mut dots = command(args);
        dots.current_dir(&folder).env("DOTS_HOME", folder.path()).stdin(typed).stdout(stdout());
        check(dots.output().unwrap().into());
    }
}

#[test]
fn a_full_standard_output_is_an_error() {
    printing_to(|| File::create("/dev/full").unwrap().into(), |run| drop(run.exits(1).says("No space left")));
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    printing_to(|| std::io::pipe().unwrap().1.into(), |run| assert_eq!(run.exits(0).stderr, ""));
}

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

/// Writes each kind of file, then again with a limit on the size of files, which must leave the folder as it was.
fn rewriting_after(setting: &str, check: impl Fn(Run)) {
    for script in WRITERS {
        let folder = tempfile::tempdir().unwrap();
        shell(folder.path(), script).exits(0);
        let before = files(folder.path());
        assert!(before.values().any(|contents| contents.len() > 512), "{script}");
        check(shell(folder.path(), &format!("{setting}; ulimit -f 1; {script}; exit $?")));
        assert!(files(folder.path()) == before, "{script}");
    }
}

#[test]
fn a_write_that_runs_out_of_room_is_reported_and_changes_nothing() {
    rewriting_after("trap '' XFSZ", |run| {
        let said = run.stdout + &run.stderr;
        assert!(said.contains("cannot write") && said.contains("File too large"), "{said}");
    });
}

/// The limit's signal kills as abruptly as `kill -9`, and always in the middle of the write.
#[test]
fn a_kill_during_a_write_changes_nothing_and_leaves_no_draft() {
    rewriting_after("ulimit -c 0", |run| assert!(run.code > 128, "{run:?}"));
}

#[test]
fn a_folder_that_cannot_be_written_is_named_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    for args in [
        "sheet --output /sys/new.pdf",
        "convert 2x2 --output /sys/new.txt",
        "analyze 5x5 --svg /sys/new.svg",
        "solve 5x5 --checkpoint /sys/new.ckpt",
        "match expert expert --output /sys/new.jsonl",
    ] {
        shell(folder.path(), &format!("dots {args}")).exits(1).says("cannot write /sys/new.");
    }
}

#[test]
fn a_tight_limit_on_addresses_costs_no_correctness() {
    let folder = tempfile::tempdir().unwrap();
    for script in ["dots solve 3x3", "dots analyze 3x3 --nim", "echo 3x3 | dots solve --batch -"] {
        let run = shell(folder.path(), &format!("ulimit -v 100000; {script} --threads 2 --json"));
        assert_eq!(run.exits(0).object()["value"], -3);
    }
    let games = "ulimit -v 100000; dots match expert expert --size 4x4 --nodes 2000 --pairs 2 --json";
    assert_eq!(shell(folder.path(), games).exits(0).object()["games"], 4);
}
