//! `--checkpoint`: resuming, refusing and surviving a kill.

use std::fs;
use std::path::{Path, PathBuf};

use crate::arena::wait_until;
use crate::support::{Running, dots};

fn scratch() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("work.ckpt");
    (folder, file)
}

fn with_file(command: &str, file: &Path) -> String {
    format!("{command} --json --threads 1 --checkpoint '{}'", file.display())
}

fn size(file: &Path) -> u64 {
    file.metadata().map_or(0, |found| found.len())
}

#[test]
fn a_second_run_goes_on_from_the_first_with_any_memory() {
    let (_folder, file) = scratch();
    let first = dots(&with_file("solve 3x3", &file)).exits(0).object();
    for again in ["solve 3x3", "solve 3x3 --memory 7MiB"] {
        let again = dots(&with_file(again, &file)).exits(0).object();
        assert_eq!(again["value"], -3);
        assert!(again["nodes"].as_u64().unwrap() * 20 < first["nodes"].as_u64().unwrap(), "{again}");
    }
    assert_eq!(dots(&with_file("analyze 3x3", &file)).exits(0).object()["value"], -3);
}

#[test]
fn a_file_that_does_not_fit_is_refused_and_left_alone() {
    let (_folder, file) = scratch();
    dots(&with_file("solve 3x3", &file)).exits(0);
    let good = fs::read(&file).unwrap();
    dots(&with_file("solve 3x3 b1", &file)).exits(2).says("belongs to another position: 3x3");
    assert_eq!(fs::read(&file).unwrap(), good);

    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    for (bytes, cause) in
        [(&flipped[..], "damaged"), (&good[..good.len() - 16], "damaged"), (b"my notes", "not a checkpoint")]
    {
        fs::write(&file, bytes).unwrap();
        dots(&with_file("solve 3x3", &file)).exits(2).says("work.ckpt").says(cause);
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
}

#[test]
fn a_missing_folder_is_reported_before_the_search() {
    let (_folder, file) = scratch();
    dots(&with_file("solve 5x5", &file.join("inside"))).exits(1).says("cannot write");
}

#[test]
fn a_killed_run_leaves_a_checkpoint_with_work_in_it() {
    let (_folder, file) = scratch();
    let mut running = Running::start(&with_file("solve 5x5 --memory 16MiB", &file));
    wait_until(|| size(&file) > 1000);
    running.child.kill().unwrap();
    running.child.wait().unwrap();
    dots(&with_file("solve 5x5 --time-limit 1ms", &file)).exits(3);
    assert!(size(&file) > 1000);
}

#[cfg(unix)]
#[test]
fn ctrl_c_a_request_to_end_and_a_closed_terminal_save() {
    for signal in ["INT", "TERM", "HUP"] {
        let (_folder, file) = scratch();
        let running = Running::start(&with_file("solve 5x5", &file));
        wait_until(|| size(&file) > 0);
        fs::remove_file(&file).unwrap();
        running.signal(signal).exits(130);
        assert!(file.exists(), "{signal}");
    }
}

#[test]
fn a_run_with_little_memory_or_time_leaves_no_less_than_it_found() {
    let (_folder, file) = scratch();
    let first = dots(&with_file("solve 3x4", &file)).exits(0).object();
    let before = size(&file);
    for poor in ["solve 3x4 --memory 64KiB", "analyze 3x4 --memory 64KiB --time-limit 50ms"] {
        dots(&with_file(poor, &file));
        assert!(size(&file) > before - before / 100, "{poor}: {} of {before}", size(&file));
    }
    let again = dots(&with_file("solve 3x4", &file)).exits(0).object();
    assert!(again["nodes"].as_u64().unwrap() * 100 < first["nodes"].as_u64().unwrap(), "{again}");
}

#[test]
fn an_empty_file_is_a_new_checkpoint() {
    let (_folder, file) = scratch();
    fs::write(&file, "").unwrap();
    dots(&with_file("solve 3x3", &file)).exits(0);
    assert!(size(&file) > 1000);
}

#[test]
fn a_checkpoint_of_the_first_release_is_resumed_and_keeps_all_its_entries() {
    let ((_folder, file), solve) = (scratch(), "solve 3x3 c4 d3 b5");
    let released = include_bytes!("../../../dots-solver/tests/data/strings-v1.ckpt");
    fs::write(&file, released).unwrap();
    let fresh = dots(&format!("{solve} --json --threads 1")).exits(0).object();
    let resumed = dots(&with_file(solve, &file)).exits(0).object();
    assert_eq!(resumed["value"], 3);
    assert!(resumed["nodes"].as_u64().unwrap() * 4 < fresh["nodes"].as_u64().unwrap(), "{resumed}");
    assert!(size(&file) >= released.len() as u64);
}
