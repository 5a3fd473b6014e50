//! What becomes of an output path that is a link, a stream, an input, or somebody else's file.

use std::os::unix::fs::PermissionsExt;

use crate::arena::{MatchFolder, wait_until};
use crate::support::{Run, shell};

const MATCH: &str = "dots match easy random --size 2x2 --pairs 2";
/// Each of these writes the file whose name follows it.
const WRITERS: [&str; 4] = [
    "dots convert 2x2 b1 --force --output",
    "dots analyze 2x2 --force --svg",
    "dots sheet --force --output",
    "dots match easy random --size 2x2 --pairs 2 --force --output",
];

fn run(arena: &MatchFolder, script: &str) -> Run {
    shell(&arena.path(""), script)
}

#[test]
fn a_link_stays_a_link_and_a_new_file_gets_the_usual_permissions() {
    for writer in WRITERS.into_iter().chain(["dots solve 2x2 --checkpoint"]) {
        let arena = MatchFolder::new();
        let links = "umask 022; mkdir far; ln -s made far/next; ln -s far/next link.svg";
        run(&arena, &format!("{links}; {writer} link.svg && {writer} link.svg")).exits(0);
        assert!(arena.path("link.svg").is_symlink() && arena.path("far/next").is_symlink(), "{writer}");
        let made = arena.path("far/made").metadata().unwrap();
        assert!(made.len() > 0 && made.permissions().mode() & 0o777 == 0o644, "{writer}");
    }
}

#[test]
fn a_replaced_file_keeps_its_permissions() {
    let arena = MatchFolder::new();
    run(&arena, "echo old > file; chmod 600 file; dots convert 2x2 b1 -o file --force").exits(0);
    assert_eq!(arena.read("file"), "2x2 b1\n");
    assert_eq!(arena.path("file").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn paths_that_can_hold_no_file_are_refused() {
    let arena = MatchFolder::new();
    run(&arena, "dots convert 2x2 -o . --force").exits(2).says("is a folder");
    run(&arena, "dots convert 2x2 -o new/").exits(1).says("cannot write new/");
    run(&arena, "ln -s loop loop; dots convert 2x2 -o loop --force").exits(1).says("symbolic links");
    assert!(!arena.path("new").exists() && arena.path("loop").is_symlink());
}

#[test]
fn a_file_that_the_shell_opened_is_added_to() {
    for output in ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log", "log >> log"] {
        let arena = MatchFolder::new();
        run(&arena, &format!("echo old > log; dots convert 2x2 b1 --force -o {output}")).exits(0);
        assert_eq!(arena.read("log"), "old\n2x2 b1\n", "{output}");
    }
}

#[test]
fn a_report_and_an_output_never_share_a_file() {
    let arena = MatchFolder::new();
    arena.write("log", "old\n");
    for command in [&format!("{MATCH} --force --output"), "dots solve 2x2 --checkpoint", WRITERS[1]] {
        for output in ["/dev/stdout", "log", "-"] {
            run(&arena, &format!("{command} {output} >> log")).exits(2).says("is standard output");
        }
    }
    assert_eq!(arena.read("log"), "old\n");
    let piped = run(&arena, &format!("{MATCH} --json --output /dev/stdout | cat")).exits(0);
    assert!(piped.objects().len() > 4);
}

#[test]
fn no_command_writes_its_own_input_by_any_name() {
    let arena = MatchFolder::new();
    arena.write("in", "2x2 b1\n");
    run(&arena, "ln in hard; ln -s in soft").exits(0);
    for script in [
        "dots convert in -o in --force",
        "dots convert soft -o ./hard --force",
        "dots convert - -o soft --force < in",
        "dots analyze in --svg in --force",
        "dots match easy random --openings in --output in --force",
        "dots solve --batch in >> in",
        "dots solve --batch - < in >> hard",
    ] {
        run(&arena, script).exits(2).says("both read and written");
        assert_eq!(arena.read("in"), "2x2 b1\n", "{script}");
    }
}

#[test]
fn two_outputs_never_share_a_file() {
    let arena = MatchFolder::new();
    let both = "dots analyze 2x2 --checkpoint work --svg ./work --force";
    run(&arena, both).exits(2).says("two outputs");
    run(&arena, "dots solve 2x2 --checkpoint work; cp work before").exits(0);
    run(&arena, both).exits(2).says("two outputs");
    run(&arena, "cmp work before").exits(0);
}

#[test]
fn a_file_that_another_run_writes_is_refused_whatever_the_flags() {
    for owner in [
        "match hard hard --pairs 100000 --nodes 5000 --concurrency 1 --output",
        "solve 5x5 --threads 1 --memory 8MiB --checkpoint",
    ] {
        let arena = MatchFolder::new();
        let running = arena.start(&format!("{owner} @/busy"));
        wait_until(|| arena.path("busy").metadata().is_ok_and(|found| found.len() > 0));
        for intruder in [WRITERS[0], "dots solve 5x5 --time-limit 1ms --checkpoint"] {
            run(&arena, &format!("{intruder} busy")).exits(2).says("another program is writing busy");
        }
        running.interrupt().exits(130);
        run(&arena, "dots report busy || dots solve 5x5 --time-limit 1ms --checkpoint busy; [ $? != 2 ]")
            .exits(0);
    }
}

#[test]
fn a_file_that_appears_during_the_work_is_left_alone() {
    let arena = MatchFolder::new();
    let mut running = arena.start("analyze 5x5 --exact --threads 1 --memory 8MiB --svg @/late");
    assert!(running.receive_note().contains("long search"));
    arena.write("late", "mine");
    let ended = running.interrupt().exits(1).says("made by another program meanwhile");
    assert!(ended.stdout.contains("to move"));
    assert_eq!(arena.read("late"), "mine");
}

#[test]
fn a_request_to_end_is_not_held_up_by_a_pipe_that_nobody_reads() {
    let arena = MatchFolder::new();
    run(&arena, "mkfifo pipe").exits(0);
    let mut running = arena.start("analyze 5x5 --exact --threads 1 --memory 8MiB --svg @/pipe");
    assert!(running.receive_note().contains("long search"));
    running.interrupt().exits(130);

    let running =
        arena.start("match random random --size 8x8 --pairs 100000 --concurrency 1 --output @/pipe");
    let _never_read = std::fs::File::open(arena.path("pipe")).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(500));
    running.signal("TERM").exits(130);
}

#[test]
fn signals_that_were_ignored_stay_ignored() {
    let search = "dots solve 5x5 --threads 1 --memory 8MiB --time-limit 1s --checkpoint work";
    let signals = "until [ -s work ]; do sleep 0.01; done; kill -INT $!; kill -HUP $!";
    run(&MatchFolder::new(), &format!("trap '' INT HUP; {search} & {signals}; wait $!")).exits(3);
}
