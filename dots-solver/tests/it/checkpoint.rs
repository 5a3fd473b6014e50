//! Saving a solver's proofs and going on from them.

use std::io::Cursor;

use dots_engine::Position;
use dots_solver::{CheckpointError, Limits, Options, Solver};

fn solver() -> Solver {
    Solver::with_options(Options::default().single_threaded())
}

fn saved_after(nodes: u64, position: &Position) -> Vec<u8> {
    let (mut solver, mut bytes) = (solver(), Vec::new());
    solver.solve(position, &Limits::none().with_nodes(nodes));
    solver.checkpoint(position).write_to(&mut bytes).unwrap();
    bytes
}

#[test]
fn a_restored_solver_needs_only_the_rest_of_the_work() {
    let position = "3x4".parse().unwrap();
    let whole = solver().solve(&position, &Limits::none());
    let mut resumed = solver();
    resumed.restore(&position, Cursor::new(saved_after(whole.nodes / 4 * 3, &position))).unwrap();
    let rest = resumed.solve(&position, &Limits::none());
    assert_eq!(rest.value(), whole.value());
    assert!(rest.nodes < whole.nodes / 2, "{} of {}", rest.nodes, whole.nodes);
}

#[test]
fn any_changed_or_missing_byte_is_refused_and_teaches_nothing() {
    let position = "2x2".parse().unwrap();
    let (good, mut refuser) = (saved_after(u64::MAX, &position), solver());
    for place in 0..good.len() {
        let mut changed = good.clone();
        changed[place] ^= 0x10;
        assert!(refuser.restore(&position, Cursor::new(changed)).is_err(), "byte {place}");
        assert!(refuser.restore(&position, Cursor::new(&good[..place])).is_err(), "cut at {place}");
    }
    assert_eq!(
        refuser.solve(&position, &Limits::none()).nodes,
        solver().solve(&position, &Limits::none()).nodes
    );
}

#[test]
fn another_position_and_another_version_are_named() {
    let mut bytes = saved_after(10, &"2x2 b1".parse().unwrap());
    let position = "2x2".parse().unwrap();
    let refusal = solver().restore(&position, Cursor::new(&bytes));
    assert!(matches!(refusal, Err(CheckpointError::OtherPosition(text)) if text == "2x2 drawn=b1 turn=2"));
    bytes[16] = 2;
    assert!(matches!(solver().restore(&position, Cursor::new(&bytes)), Err(CheckpointError::Version(2))));
}

#[test]
fn a_solver_with_a_tiny_table_keeps_all_the_work_of_an_earlier_checkpoint() {
    let position = "3x4".parse().unwrap();
    let (earlier, mut merged) = (saved_after(u64::MAX, &position), Vec::new());
    let mut tiny = Solver::with_options(Options { memory: 64 << 10, ..Options::default().single_threaded() });
    tiny.restore(&position, Cursor::new(&earlier)).unwrap();
    tiny.checkpoint(&position).write_merged(Cursor::new(&earlier), &mut merged).unwrap();
    assert!(earlier.len() as u64 > 4 * tiny.memory_used());
    let [before, after] = [&earlier, &merged].map(|saved| {
        let mut resumed = solver();
        resumed.restore(&position, Cursor::new(saved)).unwrap();
        resumed.solve(&position.after("f5".parse().unwrap()), &Limits::none()).nodes
    });
    assert!(after <= before + before / 20, "{before} and {after}");
    assert!(merged.len().abs_diff(earlier.len()) < earlier.len() / 100);
}

/// Release 0.1.0 wrote these, one for each kind of key. They fail if keys change without a new format version.
#[test]
fn checkpoints_of_the_first_release_still_save_their_work() {
    for (text, value, saved) in [
        ("3x3 c4 d3 b5", 3, include_bytes!("../data/strings-v1.ckpt").as_slice()),
        ("2x2+alternate", -2, include_bytes!("../data/lines-v1.ckpt")),
    ] {
        let (position, mut resumed) = (text.parse().unwrap(), solver());
        resumed.restore(&position, Cursor::new(saved)).unwrap();
        let [fresh, rest] = [solver(), resumed].map(|mut solver| solver.solve(&position, &Limits::none()));
        assert_eq!(rest.value(), Some(value));
        assert!(rest.nodes * 4 < fresh.nodes, "{text}: {} of {}", rest.nodes, fresh.nodes);
    }
}

#[test]
fn a_later_positions_proofs_can_be_saved_under_the_first() {
    let (first, later, mut bytes) = ("2x2".parse().unwrap(), "2x2 b1".parse().unwrap(), Vec::new());
    solver().checkpoint(&later).for_position(&first).write_to(&mut bytes).unwrap();
    assert!(solver().restore(&first, Cursor::new(&bytes)).is_ok());
    assert!(solver().restore(&later, Cursor::new(&bytes)).is_err());
}
