//! The positions that a search has reached, and what it believes about each.
//!
//! Lines can be drawn in any order, so positions are shared between branches. A chance is always that of the player
//! to move, with the boxes already won.

use std::ops::Range;

use dots_engine::{Line, Position, PositionKey};
use hashbrown::HashMap;

use super::stakes::Stakes;
use crate::steps::advance;

const ROOT: u32 = 0;
/// A line's prior counts as this many visits of the position that it leads to.
const PRIOR_VISITS: f32 = 0.3;
/// The weight of doubt in the upper confidence bound.
const EXPLORATION: f32 = 0.4;
/// The network can be sure and wrong, so every line has at least this much variance.
const LEAST_VARIANCE: f32 = 0.02;
/// A line this much worse than the best has no weight in a position's chance.
const BACKUP_WIDTH: f32 = 0.3;
/// There, a line with no visit has the weight of this many.
const UNVISITED_WEIGHT: f32 = 0.1;
/// A chance that rests on few visits may be luck, so a line's merit is this many standard errors lower.
const CAUTION: f32 = 0.4;
/// A node's first proof is tried once it has had one visit for this many of the nodes that are forecast.
const FORECAST_PER_VISIT: f32 = 100.0;
/// A try at a proof gets this many of the solver's nodes for each visit so far.
const PROOF_NODES_PER_VISIT: f32 = 200.0;

/// What is known about a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Belief {
    pub(crate) chance: f32,
    pub(crate) is_proven: bool,
}

impl Belief {
    const WON: Self = Self { chance: 1.0, is_proven: true };

    /// How much a line with this belief and these visits is to be preferred. A proven win beats every estimate.
    pub(crate) fn merit(self, visits: u32) -> f32 {
        let Self { chance, is_proven } = self;
        match is_proven {
            true => chance + 2.0 * (chance - 0.5),
            false => chance - CAUTION * (chance * (1.0 - chance) / (1.0 + visits as f32)).sqrt(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Child {
    Unvisited,
    /// Some thread is evaluating it.
    Pending,
    Node(u32),
}

struct Branch {
    line: Line,
    /// Whether the same player is to move in the child.
    keeps_turn: bool,
    /// The network's chance for the line.
    prior: f32,
    visits: u32,
    child: Child,
}

struct Node {
    position: Position,
    belief: Belief,
    visits: u32,
    /// The visits at which the solver is next asked about it.
    next_proof: u32,
    branches: Range<u32>,
}

/// The nodes from the root on, each with the branch that was taken from it.
pub(super) type Path = Vec<(u32, u32)>;

/// The work that a descent ends in.
pub(super) enum Leaf {
    /// A position that is not in the tree.
    New(Position),
    /// A node that has had so many visits that a proof of up to this many nodes is worth a try.
    Proof(u32, Position, u64),
    /// A node that knows more than the branch into it, from another order of the lines, or one whose lines other
    /// threads are at work on.
    Known,
}

pub(crate) struct Tree {
    nodes: Vec<Node>,
    branches: Vec<Branch>,
    places: HashMap<(PositionKey, i32), u32, ahash::RandomState>,
    pub(super) stakes: Stakes,
    root_exploration: f32,
}

/// Reflections and owners change no chance, but the lead does.
fn key(position: &Position, stakes: Stakes) -> (PositionKey, i32) {
    (position.canonical_key().0, stakes.lead(position))
}

impl Tree {
    /// A tree of the root's lines and their chances. Exploration at the root is `root_exploration` times the usual.
    pub(crate) fn new(
        root: &Position,
        priors: &[(Line, f32)],
        stakes: Stakes,
        root_exploration: f32,
    ) -> Self {
        let places = HashMap::with_hasher(ahash::RandomState::with_seeds(1, 2, 3, 4));
        let mut tree = Self { nodes: Vec::new(), branches: Vec::new(), places, stakes, root_exploration };
        tree.add(root, priors, None);
        tree
    }

    pub(super) fn bytes(&self) -> u64 {
        (2 * self.nodes.len() * size_of::<Node>() + self.branches.len() * size_of::<Branch>()) as u64
    }

    /// The root's lines in the order given, each with its belief and its visits.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (Line, Belief, u32)> {
        self.branches_of(ROOT).iter().map(|branch| (branch.line, self.belief(branch), branch.visits))
    }

    pub(crate) fn root_belief(&self) -> Belief {
        self.nodes[ROOT as usize].belief
    }

    fn branches_of(&self, node: u32) -> &[Branch] {
        let Range { start, end } = self.nodes[node as usize].branches;
        &self.branches[start as usize..end as usize]
    }

    /// The belief of the player who takes a branch.
    #[inline]
    fn belief(&self, branch: &Branch) -> Belief {
        let Child::Node(child) = branch.child else {
            return Belief { chance: branch.prior, is_proven: false };
        };
        let Node { belief: Belief { chance, is_proven }, visits, .. } = self.nodes[child as usize];
        let chance = if branch.keeps_turn { chance } else { 1.0 - chance };
        let prior_share = if is_proven { 0.0 } else { PRIOR_VISITS / (PRIOR_VISITS + visits as f32) };
        Belief { chance: chance + prior_share * (branch.prior - chance), is_proven }
    }

    /// The branch that is not proven and has the highest upper confidence bound.
    fn most_urgent(&self, node: u32) -> Option<u32> {
        let Node { visits, ref branches, .. } = self.nodes[node as usize];
        let boldness = if node == ROOT { self.root_exploration } else { 1.0 };
        let exploration = boldness * EXPLORATION * (visits as f32 + 1.0).sqrt().sqrt();
        let mut best = (f32::MIN, None);
        for (index, branch) in branches.clone().zip(self.branches_of(node)) {
            let Belief { chance, is_proven } = self.belief(branch);
            let variance = chance * (1.0 - chance) + LEAST_VARIANCE;
            let urgency = chance + exploration * (variance / (1.0 + branch.visits as f32)).sqrt();
            if !is_proven && branch.child != Child::Pending && urgency > best.0 {
                best = (urgency, Some(index));
            }
        }
        best.1
    }

    /// Walks down to the next piece of work.
    pub(super) fn descend(&mut self, path: &mut Path) -> Leaf {
        path.clear();
        let mut node = ROOT;
        loop {
            let Some(index) = self.most_urgent(node) else { return Leaf::Known };
            path.push((node, index));
            let (position, branch) =
                (&self.nodes[node as usize].position, &mut self.branches[index as usize]);
            branch.visits += 1;
            if branch.child == Child::Unvisited {
                let next = advance(position, branch.line);
                branch.keeps_turn = next.to_move() == position.to_move();
                branch.child = self
                    .places
                    .get(&key(&next, self.stakes))
                    .map_or(Child::Pending, |&known| Child::Node(known));
                if branch.child == Child::Pending {
                    return Leaf::New(next);
                }
            }
            let Child::Node(next) = branch.child else { return Leaf::Known };
            let child = &mut self.nodes[next as usize];
            if child.belief.is_proven || child.visits >= branch.visits {
                return Leaf::Known;
            }
            if child.visits >= child.next_proof {
                child.next_proof = child.visits.saturating_mul(4);
                return Leaf::Proof(
                    next,
                    child.position,
                    (PROOF_NODES_PER_VISIT * child.visits as f32) as u64,
                );
            }
            node = next;
        }
    }

    /// Adds the position at the end of a path, with its lines' chances or else its proven one.
    pub(super) fn attach(
        &mut self,
        path: &Path,
        position: &Position,
        priors: &[(Line, f32)],
        proven: Option<f32>,
    ) {
        let known = self.places.get(&key(position, self.stakes)).copied();
        let child = Child::Node(known.unwrap_or_else(|| self.add(position, priors, proven)));
        if let Some(&(_, branch)) = path.last() {
            self.branches[branch as usize].child = child;
        }
    }

    fn add(&mut self, position: &Position, priors: &[(Line, f32)], proven: Option<f32>) -> u32 {
        let (index, start) = (self.nodes.len() as u32, self.branches.len() as u32);
        let branch =
            |&(line, prior)| Branch { line, keeps_turn: false, prior, visits: 0, child: Child::Unvisited };
        self.branches.extend(priors.iter().map(branch));
        let chance = proven.unwrap_or_else(|| priors.iter().map(|&(_, prior)| prior).fold(0.0, f32::max));
        self.nodes.push(Node {
            position: *position,
            belief: Belief { chance, is_proven: proven.is_some() },
            visits: 1,
            next_proof: (crate::estimate_nodes(position) as f32 / FORECAST_PER_VISIT) as u32,
            branches: start..self.branches.len() as u32,
        });
        self.places.insert(key(position, self.stakes), index);
        index
    }

    pub(super) fn prove(&mut self, node: u32, chance: f32) {
        self.nodes[node as usize].belief = Belief { chance, is_proven: true };
    }

    /// Brings each node of a path up to date with its branches, from the last to the root.
    pub(super) fn back_up(&mut self, path: &Path) {
        for &(node, _) in path.iter().rev() {
            let belief = self.summary(node);
            let node = &mut self.nodes[node as usize];
            node.visits += 1;
            node.belief = if node.belief.is_proven { node.belief } else { belief };
        }
    }

    /// A mean over the branches in which the best and the most visited count most. The plain maximum would follow
    /// every lucky error of the network.
    fn summary(&self, node: u32) -> Belief {
        let branches = self.branches_of(node);
        let (mut best, mut is_proven) = (0.0_f32, true);
        for belief in branches.iter().map(|branch| self.belief(branch)) {
            if belief == Belief::WON {
                return belief;
            }
            (best, is_proven) = (best.max(belief.chance), is_proven && belief.is_proven);
        }
        let (mut sum, mut weights) = (0.0, 0.0);
        for branch in branches {
            let shortfall = best - self.belief(branch).chance;
            let weight =
                (branch.visits as f32 + UNVISITED_WEIGHT) * (1.0 - shortfall / BACKUP_WIDTH).max(0.0).powi(2);
            (sum, weights) = (sum + weight * shortfall, weights + weight);
        }
        Belief { chance: if is_proven { best } else { best - sum / weights }, is_proven }
    }
}
