use super::*;

/// Bounds that follow from the key, so that any other answer shows a mix-up.
fn bounds_of(key: Key) -> Bounds {
    let value = (key.check % 121) as i32 - 60;
    Bounds { lower: value, upper: value + (key.index % 3) as i32 }
}

fn keys(count: u64) -> impl Iterator<Item = Key> + Clone {
    (0..count).map(Key::from_seed)
}

fn fill(table: &Table, count: u64) {
    keys(count).for_each(|key| table.record(table.fetch(key), bounds_of(key), key.index % 1000 + 1));
}

fn held(table: &Table, count: u64) -> Vec<Key> {
    keys(count).filter(|&key| table.fetch(key).probe() == bounds_of(key)).collect()
}

#[test]
fn an_empty_entry_says_nothing_even_to_the_zero_key() {
    assert_eq!(Table::new(64 << 10).fetch(Key::default()).probe(), Bounds::WIDEST);
}

#[test]
fn two_tests_of_one_position_add_up() {
    let table = Table::new(64 << 10);
    let place = table.fetch(Key::from_seed(1));
    table.record(place, Bounds::from_test(-2, -2), 1);
    table.record(place, Bounds::from_test(8, 4), 1);
    assert_eq!(place.probe(), Bounds { lower: -2, upper: 4 });
}

#[test]
fn every_check_bit_counts() {
    let (table, key) = (Table::new(64 << 10), Key::from_seed(1));
    table.record(table.fetch(key), bounds_of(key), 1);
    for bit in 0..64 {
        assert_eq!(table.fetch(Key { check: key.check ^ 1 << bit, ..key }).probe(), Bounds::WIDEST);
    }
}

#[test]
fn growth_keeps_every_entry_at_every_step_and_stops_at_the_cap() {
    let cap = 13_000_000;
    let mut table = Table::new(cap);
    fill(&table, 5000);
    let before = held(&table, 5000);
    assert!(before.len() > 3000);
    while table.can_grow() {
        table.grow(table.capacity() / 3 * 2, 2);
        assert_eq!(held(&table, 5000), before);
    }
    assert_eq!(table.bytes(), cap);
}

#[test]
fn costly_entries_outlast_cheap_ones_until_they_grow_old() {
    let (mut table, costly) = (Table::new(64 << 10), Key::from_seed(u64::MAX));
    table.record(table.fetch(costly), bounds_of(costly), 1 << 20);
    fill(&table, 100_000);
    assert_eq!(table.fetch(costly).probe(), bounds_of(costly));
    (0..20).for_each(|_| table.next_generation());
    fill(&table, 100_000);
    assert_eq!(table.fetch(costly).probe(), Bounds::WIDEST);
}

#[test]
fn saved_entries_tell_their_work() {
    let (table, copy) = (Table::new(64 << 10), Table::new(64 << 10));
    fill(&table, 1000);
    table.saved_entries().filter(|entry| entry.work() >= 10).for_each(|entry| copy.restore_entry(entry));
    let costly: Vec<_> = held(&table, 1000).into_iter().filter(|key| key.index % 1000 + 1 >= 512).collect();
    assert_eq!(held(&copy, 1000), costly);
}

#[test]
fn racing_threads_never_read_another_keys_bounds() {
    let table = Table::new(64 << 10);
    // Sixteen keys fight over each of two buckets.
    let crowded = keys(32).map(|key| Key { index: key.index % 2, ..key });
    let hits = AtomicUsize::new(0);
    std::thread::scope(|scope| {
        for thread in 0..4 {
            let (table, hits, crowded) = (&table, &hits, crowded.clone());
            scope.spawn(move || {
                for key in crowded.cycle().step_by(2 * thread + 1).take(1_000_000) {
                    table.record(table.fetch(key), bounds_of(key), 1);
                    let found = table.fetch(key).probe();
                    assert!(found == bounds_of(key) || found == Bounds::WIDEST, "{key:?} gave {found:?}");
                    hits.fetch_add(usize::from(found != Bounds::WIDEST), Relaxed);
                }
            });
        }
    });
    assert!(hits.into_inner() > 1000);
}
