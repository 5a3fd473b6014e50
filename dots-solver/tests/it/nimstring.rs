//! Nimstring agrees with its definition.

use std::collections::HashMap;
use std::time::Duration;

use dots_engine::{BoxSet, Line, LineSet, Position, Rules, Size, Symmetry};
use dots_solver::nimstring::{self, NimValue, Report};
use dots_solver::{Cancel, Limits};

use crate::samples::{
    ALTERNATE, SMALLEST_TABLE, Samples, default_table, every_position, position, with_free_lines,
};

/// Plays Nimstring beside one Nim heap, move by move, and knows no theory of chains or of sums.
#[derive(Default)]
struct NimstringTwin(HashMap<(LineSet, u8), bool>);

impl NimstringTwin {
    fn mover_wins(&mut self, position: &Position, heap: u8) -> bool {
        let key = (position.free_lines(), heap);
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let wins = (0..heap).any(|smaller| !self.mover_wins(position, smaller))
            || self.winning_lines(position, heap).next().is_some();
        self.0.insert(key, wins);
        wins
    }

    fn winning_lines(&mut self, position: &Position, heap: u8) -> impl Iterator<Item = Line> {
        position.free_lines().iter().filter(move |&line| {
            let next = position.after(line);
            self.mover_wins(&next, heap) == (next.to_move() == position.to_move())
        })
    }

    /// The heap that makes the sum a loss. A loony position wins beside every heap.
    fn value(&mut self, position: &Position) -> NimValue {
        let mut heaps = 0..=position.free_lines().len() as u8;
        heaps.find(|&heap| !self.mover_wins(position, heap)).map_or(NimValue::Loony, NimValue::Heap)
    }

    fn assert_agrees(&mut self, position: &Position) {
        let report = analyze(position, default_table());
        assert_eq!(report.value, Some(self.value(position)), "{position}");
        assert_eq!(report.winning_lines, Some(self.winning_lines(position, 0).collect()), "{position}");

        let mut covered = BoxSet::EMPTY;
        for region in report.regions {
            let free = region.boxes.sides() & position.free_lines();
            assert_eq!(free.touched_boxes(position.size()), region.boxes, "{position}");
            let alone = with_free_lines(position.size(), Rules::STANDARD, free);
            assert_eq!(region.value, Some(self.value(&alone)), "{:?} in {position}", region.boxes);
            covered ^= region.boxes;
        }
        assert_eq!(covered, position.open_boxes(), "{position}");
    }
}

/// Finds values by their definition too, but takes a whole turn as one step, so it reaches larger positions.
fn value_by_turns(position: &Position, memo: &mut HashMap<LineSet, u8>) -> NimValue {
    let Some(rest) = position.offer().filter(|offer| offer.double_deal.is_none()).map(|offer| offer.rest)
    else {
        return NimValue::Loony;
    };
    if let Some(&known) = memo.get(&rest.free_lines()) {
        return NimValue::Heap(known);
    }
    let options: Vec<_> =
        rest.free_lines().iter().map(|line| value_by_turns(&rest.after(line), memo)).collect();
    let least_missing = (0..=u8::MAX).find(|&size| !options.contains(&NimValue::Heap(size))).unwrap();
    memo.insert(rest.free_lines(), least_missing);
    NimValue::Heap(least_missing)
}

fn analyze(position: &Position, memory: u64) -> Report {
    nimstring::analyze(position, &Limits::none(), memory).unwrap()
}

#[test]
fn every_position_of_2x2_and_a_share_of_2x3() {
    for (rows, step) in [(2, 1), (3, 7)] {
        let mut twin = NimstringTwin::default();
        let positions = every_position(Size::new(2, rows).unwrap(), Rules::STANDARD);
        positions.step_by(step).for_each(|position| twin.assert_agrees(&position));
    }
}

#[test]
fn endgames_of_every_size() {
    for position in Samples::new(30).of_every_size(Rules::STANDARD, 12) {
        NimstringTwin::default().assert_agrees(&position);
    }
}

#[test]
fn middle_games_with_long_chains() {
    let mut samples = Samples::new(31);
    let mut largest = 0;
    for size in Size::all().filter(|size| size.boxes().len() <= 30) {
        let late = samples.careful(size, Rules::STANDARD, size.boxes().len() + 5);
        for position in [late, samples.tangled(size, Rules::STANDARD, 20)] {
            let value = value_by_turns(&position, &mut HashMap::new());
            assert_eq!(analyze(&position, default_table()).value, Some(value), "{position}");
            if let NimValue::Heap(size) = value {
                largest = largest.max(size);
            }
        }
    }
    assert!(largest >= 4, "the samples are too simple");
}

#[test]
fn regions_are_as_small_as_they_can_be_and_come_smallest_first() {
    let report = analyze(&position("5x4 b9 a8 d9 d7 f7 h7 i8 a6 b5 d5 f5 h5 j5 d3 g4 g2"), default_table());
    let regions: Vec<_> = report.regions.iter().map(|region| (region.boxes.len(), region.value)).collect();
    assert_eq!(regions, [(4, 2), (6, 4), (10, 1)].map(|(boxes, size)| (boxes, Some(NimValue::Heap(size)))));
    assert_eq!(report.winning_lines.unwrap().to_string(), "a2 c2 b1");
}

#[test]
fn a_small_memory_and_a_reflection_change_nothing() {
    let start = position("3x3 b1");
    let roomy = analyze(&start, default_table());
    let cramped = analyze(&start, SMALLEST_TABLE);
    assert_eq!((cramped.value, cramped.winning_lines), (roomy.value, roomy.winning_lines));
    assert!(cramped.nodes > roomy.nodes, "the cap was never reached");

    let turn = Symmetry { flip_cols: true, flip_rows: false, transpose: true };
    let image = analyze(&start.transformed(turn), default_table());
    assert_eq!(image.value, roomy.value);
    assert_eq!(image.winning_lines, roomy.winning_lines.map(|lines| turn.lines(lines, start.size())));
}

#[test]
fn a_limit_leaves_unknown_only_what_it_must() {
    let cancel = Cancel::new();
    cancel.cancel();
    let time = Limits::none().with_time(Duration::from_millis(20));
    for limits in [time, Limits::none().with_nodes(100), Limits::none().with_cancel(cancel)] {
        let stopped = |text| nimstring::analyze(&position(text), &limits, default_table()).unwrap();
        let empty = stopped("8x8");
        assert_eq!((empty.value, empty.regions[0].value, empty.winning_lines), (None, None, None));

        let with_a_single_box = stopped("8x8 b3 c2");
        let values: Vec<_> = with_a_single_box.regions.iter().map(|region| region.value).collect();
        assert_eq!((with_a_single_box.value, values), (None, vec![Some(NimValue::Heap(1)), None]));

        assert_eq!(stopped("8x8 b3 d3 b1 d1 a2").value, Some(NimValue::Loony));
    }
}

#[test]
fn there_is_no_nimstring_without_the_extra_turn() {
    let position = Position::new(Size::default(), ALTERNATE);
    assert_eq!(nimstring::analyze(&position, &Limits::none(), default_table()), None);
}
