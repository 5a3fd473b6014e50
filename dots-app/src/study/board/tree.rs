//! A game with its variations.

use dots_engine::{Game, Line, Player, Position};
use serde::Serialize;

/// A place in the tree of variations. It stays valid while the board lasts.
pub type NodeId = usize;

/// The place before the first line.
pub(super) const ROOT: NodeId = 0;

#[derive(Clone, Debug)]
struct VariationNode {
    position: Position,
    /// The node before this one, and the line that leads from it.
    parent: Option<(NodeId, Line)>,
    /// The first goes on with the same variation, and the others branch from it.
    children: Vec<NodeId>,
}

/// A piece of the list of moves. Each variation stands between an `Open` and a `Close`, after the line that it replaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum MoveToken {
    /// A line.
    Line {
        /// The place after it.
        node: NodeId,
        /// Its number in the game, from 1.
        number: usize,
        /// Its name.
        line: Line,
        /// Who draws it.
        player: Player,
    },
    /// The start of a variation.
    Open,
    /// The end of a variation.
    Close,
}

#[derive(Clone, Debug)]
pub(super) struct VariationTree {
    nodes: Vec<VariationNode>,
}

impl VariationTree {
    pub fn new(start: Position) -> Self {
        Self { nodes: vec![VariationNode { position: start, parent: None, children: Vec::new() }] }
    }

    pub fn position(&self, node: NodeId) -> &Position {
        &self.nodes[node].position
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node].parent.map(|(parent, _)| parent)
    }

    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[node].children
    }

    pub fn line(&self, node: NodeId) -> Option<Line> {
        self.nodes[node].parent.map(|(_, line)| line)
    }

    /// Whether the node exists, and its variation has not been removed.
    pub fn contains(&self, node: NodeId) -> bool {
        node < self.nodes.len()
            && self.steps_to(node).all(|(parent, child)| self.children(parent).contains(&child))
    }

    /// Each step from the root to the node as a parent and its child, the last step first.
    fn steps_to(&self, node: NodeId) -> impl Iterator<Item = (NodeId, NodeId)> {
        let step = |child| Some((self.parent(child)?, child));
        std::iter::successors(step(node), move |&(parent, _)| step(parent))
    }

    /// The last step on the way to the node that left a variation for another.
    pub fn last_branch(&self, node: NodeId) -> Option<(NodeId, NodeId)> {
        self.steps_to(node).find(|&(parent, child)| self.children(parent).first() != Some(&child))
    }

    /// Where the way to the node first leaves the main line, if it does.
    pub fn first_branch(&self, node: NodeId) -> Option<NodeId> {
        let branches = std::iter::successors(self.last_branch(node), |&(parent, _)| self.last_branch(parent));
        branches.last().map(|(parent, _)| parent)
    }

    /// The end of the node's variation.
    pub fn end(&self, node: NodeId) -> NodeId {
        self.children(node).first().map_or(node, |&child| self.end(child))
    }

    /// The node after a free line, which is added if it is new.
    pub fn after(&mut self, node: NodeId, line: Line) -> NodeId {
        if let Some(&known) = self.children(node).iter().find(|&&child| self.line(child) == Some(line)) {
            return known;
        }
        let (position, child) = (self.position(node).after(line), self.nodes.len());
        self.nodes.push(VariationNode { position, parent: Some((node, line)), children: Vec::new() });
        self.nodes[node].children.push(child);
        child
    }

    /// Makes the way to the node the main line.
    pub fn promote(&mut self, node: NodeId) {
        for (parent, child) in self.steps_to(node).collect::<Vec<_>>() {
            self.nodes[parent].children.sort_by_key(|&other| other != child);
        }
    }

    /// Removes a child with all that follows it.
    pub fn remove(&mut self, parent: NodeId, child: NodeId) {
        self.nodes[parent].children.retain(|&other| other != child);
    }

    /// The game that leads to the node.
    pub fn game(&self, node: NodeId) -> Game {
        let lines: Vec<_> = self.steps_to(node).filter_map(|(_, child)| self.line(child)).collect();
        let mut game = Game::from(*self.position(ROOT));
        for &line in lines.iter().rev() {
            game.play(line).expect("only free lines are added");
        }
        game
    }

    pub fn tokens(&self) -> Vec<MoveToken> {
        let mut tokens = Vec::new();
        self.write_from(ROOT, 1, &mut tokens);
        tokens
    }

    fn write_from(&self, parent: NodeId, number: usize, tokens: &mut Vec<MoveToken>) {
        let player = self.position(parent).to_move();
        let token = |node| self.line(node).map(|line| MoveToken::Line { node, number, line, player });
        let Some((&main, others)) = self.children(parent).split_first() else { return };
        tokens.extend(token(main));
        for &other in others {
            tokens.push(MoveToken::Open);
            tokens.extend(token(other));
            self.write_from(other, number + 1, tokens);
            tokens.push(MoveToken::Close);
        }
        self.write_from(main, number + 1, tokens);
    }
}
