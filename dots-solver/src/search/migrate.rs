//! Puts the work of checkpoints from release 0.1.0 to use in the game without the extra turn.
//!
//! That release searched the whole game over lines, so its proofs are under keys that the search over graphs never
//! asks for. A key does not tell its position, but the positions near the root can be listed, and their proofs are
//! the costliest.

use std::collections::BTreeMap;

use dots_engine::Position;
use fearless_simd::dispatch;

use super::Resources;
use super::line_keys::LineKeys;
use crate::Bounds;
use crate::graph::Contraction;

/// No more positions than this are followed by another line. It allows four lines ahead on 3x4.
const MOST_PARENTS: usize = 5000;

impl Resources {
    /// Copies what the table knows about the sets of lines near `root` to their graphs.
    pub(crate) fn migrate_line_proofs(&self, root: &Position) {
        let (keys, mut parents) = (LineKeys::new(root), vec![*root]);
        while (1..=MOST_PARENTS).contains(&parents.len()) {
            let children =
                parents.iter().flat_map(|parent| parent.free_lines().iter().map(|line| parent.after(line)));
            let children: BTreeMap<_, _> = children.map(|child| (child.free_lines(), child)).collect();
            parents = children.into_values().collect();
            for position in &parents {
                let known = self.table.fetch(keys.of_position(position).least()).probe();
                if known != Bounds::WIDEST
                    && let Some(contraction) = Contraction::new(position, self.most_joints, |_| 0)
                {
                    let key = dispatch!(self.level, simd => contraction.graph(simd).key());
                    self.table.record(
                        self.table.fetch(key),
                        known,
                        1 << (position.free_lines().len() / 2).min(32),
                    );
                }
            }
        }
    }
}
