use fearless_simd::Level;

use super::Resources;
use crate::graph::tests::quiet_positions;
use crate::query::Query;
use crate::{Limits, Options, estimate_nodes};

/// Every instruction set that this processor has, down to the one that needs no detection.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser: [Option<Level>; 0] = [];
    [best, Level::baseline()].into_iter().chain(lesser.into_iter().flatten()).collect()
}

#[test]
fn every_instruction_set_searches_the_very_same_tree() {
    let searched_with = |level| {
        let mut resources = Resources::new(Options::default().single_threaded());
        resources.level = level;
        let limits = Limits::none().with_nodes(3000);
        let easy = quiet_positions(4).filter(|position| (100.0..1e4).contains(&estimate_nodes(position)));
        let positions = easy.take(60).chain(quiet_positions(5).take(64));
        let solve = |position| {
            let mut query = Query::new(&mut resources, &position, &limits);
            query.find_value().ok();
            (query.solution().bounds, query.solution().best, query.solution().nodes)
        };
        positions.map(solve).collect::<Vec<_>>()
    };
    let expected = searched_with(Level::new());
    assert!(expected.iter().filter(|(bounds, ..)| bounds.exact().is_some()).count() > 20);
    for level in levels() {
        assert_eq!(searched_with(level), expected, "{level:?}");
    }
}

#[test]
fn the_table_grows_only_while_the_machine_has_memory_to_spare() {
    let mut resources = Resources::new(Options { memory: 1 << 30, ..Options::default().single_threaded() });
    let search = |resources: &mut Resources, nodes| {
        let (position, limits) = ("4x4".parse().unwrap(), Limits::none().with_nodes(nodes));
        let mut query = Query::new(resources, &position, &limits);
        assert!(query.find_value().is_err() && query.solution().nodes == nodes);
        drop(query);
        resources.table.bytes()
    };
    resources.has_spare_memory = || false;
    assert_eq!(search(&mut resources, 600_000), 8 << 20);
    resources.has_spare_memory = || true;
    assert_eq!(search(&mut resources, 600_000), 16 << 20);
}

/// Checkpoints hold keys. If this changes, so must their format version.
#[test]
fn line_keys_are_those_of_checkpoint_version_1() {
    let position = "3x2+alternate b1 c2".parse().unwrap();
    let key = super::line_keys::LineKeys::new(&position).of_position(&position).least();
    assert_eq!((key.index as u32, key.check), (1_100_684_014, 2_651_192_482_653_703_019));
}
