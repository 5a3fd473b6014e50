//! The positions that a search has reached, and what it believes about each.
//!
//! Lines can be drawn in any order, so positions are shared between branches. A chance is always that of the player
//! to move, with the boxes already won.

use std::ops::Range;

use dots_engine::{Line, Position, PositionKey};
use hashbrown::HashMap;

use super::belief::Belief;
use super::stakes::Stakes;
use crate::steps::advance;

const ROOT: u32 = 0;
/// A line's prior counts as this many visits of the position that it leads to.
const PRIOR_VISITS: f32 = 0.2;
/// Where every line is shown, a line's share of the visits goes by its chance plus this.
const LEAST_INTEREST: f32 = 0.05;
/// A node's first proof is tried once it has had one visit for this many of the nodes that are forecast.
const FORECAST_PER_VISIT: f32 = 100.0;
/// A try at a proof gets this many of the solver's nodes for each visit so far.
const PROOF_NODES_PER_VISIT: f32 = 200.0;

/// What a search is to find out.
#[derive(Clone, Copy)]
pub(crate) enum TreeGoal {
    /// The root's outcome, and a line that gets it.
    BestLine,
    /// The outcome of each of its lines.
    EveryLine,
}

#[derive(Clone, Copy, PartialEq)]
enum Child {
    Unvisited,
    /// Some thread is evaluating it.
    Pending,
    Node(u32),
}

struct TreeBranch {
    line: Line,
    /// Whether the same player is to move in the child.
    keeps_turn: bool,
    /// The network's view of the line.
    prior: Belief,
    visits: u32,
    child: Child,
}

struct TreeNode {
    position: Position,
    belief: Belief,
    visits: u32,
    /// The visits at which the solver is next asked about it.
    next_proof: u32,
    branches: Range<u32>,
}

/// The nodes from the root on, each with the branch that was taken from it.
pub(super) type TreePath = Vec<(u32, u32)>;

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
    nodes: Vec<TreeNode>,
    branches: Vec<TreeBranch>,
    places: HashMap<(PositionKey, i32), u32, ahash::RandomState>,
    pub(super) stakes: Stakes,
    goal: TreeGoal,
}

/// Reflections and owners change no chance, but the lead does.
fn key(position: &Position, stakes: Stakes) -> (PositionKey, i32) {
    (position.canonical_key().0, stakes.lead(position))
}

impl Tree {
    /// A tree of the root's lines and their chances.
    pub(crate) fn new(root: &Position, priors: &[(Line, Belief)], stakes: Stakes, goal: TreeGoal) -> Self {
        let places = HashMap::with_hasher(ahash::RandomState::with_seeds(1, 2, 3, 4));
        let mut tree = Self { nodes: Vec::new(), branches: Vec::new(), places, stakes, goal };
        tree.add(root, priors, None);
        tree
    }

    pub(super) fn bytes(&self) -> u64 {
        (2 * self.nodes.len() * size_of::<TreeNode>() + self.branches.len() * size_of::<TreeBranch>()) as u64
    }

    /// The root's lines in the order given, each with its belief and its visits.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (Line, Belief, u32)> {
        self.branches_of(ROOT).iter().map(|branch| (branch.line, self.belief(branch), branch.visits))
    }

    /// Whether there is nothing more to find out.
    pub(super) fn is_done(&self) -> bool {
        match self.goal {
            TreeGoal::BestLine => self.nodes[ROOT as usize].belief.is_proven,
            TreeGoal::EveryLine => self.lines().all(|(_, belief, _)| belief.is_proven),
        }
    }

    fn branches_of(&self, node: u32) -> &[TreeBranch] {
        let Range { start, end } = self.nodes[node as usize].branches;
        &self.branches[start as usize..end as usize]
    }

    /// The belief of the player who takes a branch.
    #[inline]
    fn belief(&self, branch: &TreeBranch) -> Belief {
        let Child::Node(child) = branch.child else { return branch.prior };
        let TreeNode { belief, visits, .. } = self.nodes[child as usize];
        let belief = if branch.keeps_turn { belief } else { belief.opposite() };
        belief.towards(branch.prior, PRIOR_VISITS / (PRIOR_VISITS + visits as f32))
    }

    /// The branch that is not proven and matters most for its visits.
    fn most_urgent(&self, node: u32) -> Option<u32> {
        let TreeNode { belief: whole, ref branches, .. } = self.nodes[node as usize];
        let mut best = (f32::MIN, None);
        for (index, branch) in branches.clone().zip(self.branches_of(node)) {
            let belief = self.belief(branch);
            // The root has to tell its lines apart, so it spreads its visits more widely than other nodes.
            let weight = match (node, self.goal) {
                (ROOT, TreeGoal::EveryLine) => belief.chance() + LEAST_INTEREST,
                (ROOT, TreeGoal::BestLine) => belief.influence(whole),
                _ => belief.influence(whole).powi(2),
            };
            let urgency = weight / (1.0 + branch.visits as f32);
            if !belief.is_proven && branch.child != Child::Pending && urgency > best.0 {
                best = (urgency, Some(index));
            }
        }
        best.1
    }

    /// Walks down to the next piece of work.
    pub(super) fn descend(&mut self, path: &mut TreePath) -> Leaf {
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
        path: &TreePath,
        position: &Position,
        priors: &[(Line, Belief)],
        proven: Option<f32>,
    ) {
        let known = self.places.get(&key(position, self.stakes)).copied();
        let child = Child::Node(known.unwrap_or_else(|| self.add(position, priors, proven)));
        if let Some(&(_, branch)) = path.last() {
            self.branches[branch as usize].child = child;
        }
    }

    fn add(&mut self, position: &Position, priors: &[(Line, Belief)], proven: Option<f32>) -> u32 {
        let (index, start) = (self.nodes.len() as u32, self.branches.len() as u32);
        let branch = |&(line, prior)| TreeBranch {
            line,
            keeps_turn: false,
            prior,
            visits: 0,
            child: Child::Unvisited,
        };
        self.branches.extend(priors.iter().map(branch));
        let belief =
            proven.map_or_else(|| summary(position, priors.iter().map(|&(_, prior)| prior)), Belief::proven);
        self.nodes.push(TreeNode {
            position: *position,
            belief,
            visits: 1,
            next_proof: (crate::estimate_nodes(position) as f32 / FORECAST_PER_VISIT) as u32,
            branches: start..self.branches.len() as u32,
        });
        self.places.insert(key(position, self.stakes), index);
        index
    }

    pub(super) fn prove(&mut self, node: u32, chance: f32) {
        self.nodes[node as usize].belief = Belief::proven(chance);
    }

    /// Brings each node of a path up to date with its branches, from the last to the root.
    pub(super) fn back_up(&mut self, path: &TreePath) {
        for &(node, _) in path.iter().rev() {
            let beliefs = self.branches_of(node).iter().map(|branch| self.belief(branch));
            let belief = summary(&self.nodes[node as usize].position, beliefs);
            let node = &mut self.nodes[node as usize];
            node.visits += 1;
            node.belief = if node.belief.is_proven { node.belief } else { belief };
        }
    }
}

/// The mover's belief about a position, given that about each of its lines.
fn summary(position: &Position, lines: impl ExactSizeIterator<Item = Belief>) -> Belief {
    let are_opposites = lines.len() == 2 && !position.capturing_lines().is_empty();
    Belief::of_choice(lines, are_opposites)
}
