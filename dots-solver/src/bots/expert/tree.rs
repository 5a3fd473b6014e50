//! Monte Carlo tree search, which ranks the moves of a position that is too large to solve.
//!
//! Its results are estimates. Only [`proof`](super::proof) makes claims.

use std::ops::Range;
use std::sync::Mutex;

use dots_engine::{Line, Outcome, Player, Position};
use rand::Rng;
use rand::seq::SliceRandom;

use super::moves::advance;
use super::playout::{Sample, Sampler};
use crate::platform::fan_out;
use crate::{Budget, Options};

const ROOT: usize = 0;
/// Enough for hours, and quick to free.
const MAX_BYTES: u64 = 32 << 20;

/// A guess at a move's chance counts as this many playouts.
const PRIOR_WEIGHT: f32 = 12.0;
/// A line matters more when it is drawn now than at some time, so its shared results are magnified.
const SHARED_GAIN: f32 = 2.0;
/// The chance that a sacrifice is guessed to lose for each box.
const BOX_COST: f32 = 0.08;
/// How much doubt speaks for a move when it is explored, and against it when it is ranked.
const CURIOSITY: f32 = 0.2;
const CAUTION: f32 = 0.5;

/// Results that are each worth 0, ½ or 1.
#[derive(Clone, Copy, Default)]
struct Tally {
    points: f32,
    count: f32,
}

impl Tally {
    /// The mean, as if `weight` more results had been `prior`.
    fn mean(self, prior: f32, weight: f32) -> f32 {
        (self.points + prior * weight) / (self.count + weight)
    }
}

fn points(outcome: Option<Outcome>, player: Player) -> f32 {
    outcome.and_then(Outcome::winner).map_or(0.5, |winner| f32::from(winner == player))
}

/// A move, and the position after it. Its points are those of the player who makes it.
struct Node {
    line: Line,
    /// The boxes that it gives away by choice.
    gift: u8,
    /// The playouts that began with the move.
    own: Tally,
    /// The playouts of the position before it in which either player drew the line. Safe lines can be drawn in
    /// any order, so these say much about it.
    shared: Tally,
    known: Option<Outcome>,
    replies: Range<usize>,
}

impl Node {
    fn new(line: Line, gift: u8) -> Self {
        Self { line, gift, own: Tally::default(), shared: Tally::default(), known: None, replies: 0..0 }
    }

    /// The mover's chance, plus `boldness` times the doubt about it. `usual` is the mean over all the moves.
    fn merit(&self, mover: Player, usual: f32, boldness: f32) -> f32 {
        let prior = match (self.known, self.gift) {
            (Some(Outcome::Draw), _) => return 0.5,
            (Some(Outcome::Win(winner)), _) => return if winner == mover { f32::MAX } else { f32::MIN },
            (None, 0) => usual + SHARED_GAIN * (self.shared.mean(usual, PRIOR_WEIGHT) - usual),
            (None, 1 | 2) => usual - BOX_COST * f32::from(self.gift),
            (None, _) => usual - 1.0,
        };
        self.own.mean(prior, PRIOR_WEIGHT) + boldness / (self.own.count + PRIOR_WEIGHT / 2.0).sqrt()
    }
}

/// The nodes from the root to a leaf, each with the player to move there.
type Path = Vec<(usize, Player)>;

pub(super) struct Tree {
    root: Position,
    options: Options,
    nodes: Vec<Node>,
}

impl Tree {
    /// A tree of the root's moves, or `None` if the game is over.
    pub(super) fn new(root: &Position, options: Options, rng: &mut dyn Rng) -> Option<Self> {
        let mut tree = Self { root: *root, options, nodes: vec![Node::new(root.free_lines().first()?, 0)] };
        tree.expand(ROOT, root, rng);
        Some(tree)
    }

    /// The root's moves, the most promising first.
    pub(super) fn ranking(&self) -> Vec<Line> {
        let mut moves: Vec<_> = self.merits(ROOT, self.root.to_move(), -CAUTION).collect();
        moves.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        moves.into_iter().map(|(index, _)| self.nodes[index].line).collect()
    }

    /// Runs playouts until the budget is spent or the root's outcome is known. The threads share the tree.
    pub(super) fn grow(&mut self, budget: &mut Budget, rng: &mut dyn Rng) {
        let (threads, mover) = (self.options.threads, self.root.to_move());
        let options = Options { memory: self.options.memory / 2, threads }.shared_by(threads);
        let shared = Mutex::new((self, budget));
        let work = |mut sampler: Sampler| -> Option<()> {
            let (mut path, mut guard) = (Path::new(), shared.lock().ok()?);
            while !guard.1.is_spent() && guard.0.nodes[ROOT].known.is_none() {
                let (leaf, known) = guard.0.descend(&mut path, &mut sampler.rng);
                let limits = guard.1.left();
                drop(guard);
                let sample = known.map_or_else(|| sampler.play_out(&leaf, limits), Sample::known);
                guard = shared.lock().ok()?;
                guard.0.back_up(&path, &sample);
                guard.1.add(sample.nodes);
            }
            Some(())
        };
        fan_out((0..threads.get()).map(|_| Sampler::new(options, mover, rng)), work);
    }

    fn replies(&self, index: usize) -> &[Node] {
        &self.nodes[self.nodes[index].replies.clone()]
    }

    fn merits(&self, index: usize, mover: Player, boldness: f32) -> impl Iterator<Item = (usize, f32)> {
        let add = |sum: Tally, Node { own, .. }: &Node| Tally {
            points: sum.points + own.points,
            count: sum.count + own.count,
        };
        let usual = self.replies(index).iter().fold(Tally::default(), add).mean(0.5, 1.0);
        let merit = move |reply: usize| (reply, self.nodes[reply].merit(mover, usual, boldness));
        self.nodes[index].replies.clone().map(merit)
    }

    fn expand(&mut self, index: usize, position: &Position, rng: &mut dyn Rng) {
        let (start, is_quiet) = (self.nodes.len(), position.capturing_lines().is_empty());
        let is_sacrifice = |line| is_quiet && !position.safe_lines().contains(line);
        let node = |line| Node::new(line, if is_sacrifice(line) { position.giveaway(line) } else { 0 });
        self.nodes.extend(position.lines_worth_searching().iter().map(node));
        self.nodes[start..].shuffle(rng);
        self.nodes[index].replies = start..self.nodes.len();
    }

    /// Walks to a leaf, and gives its position and any known outcome. Until the playout is backed up it counts as
    /// a loss, which sends other threads elsewhere.
    fn descend(&mut self, path: &mut Path, rng: &mut dyn Rng) -> (Position, Option<Outcome>) {
        let has_room =
            ((self.nodes.len() * size_of::<Node>()) as u64) < MAX_BYTES.min(self.options.memory / 2);
        let (mut index, mut position) = (ROOT, self.root);
        path.clear();
        loop {
            path.push((index, position.to_move()));
            self.nodes[index].own.count += 1.0;
            let Node { own: Tally { count, .. }, known, ref replies, .. } = self.nodes[index];
            // A playout cannot choose whether to decline boxes, so that is always left to the tree.
            let is_due = count > 2.0 || !position.capturing_lines().is_empty();
            if known.is_none() && replies.is_empty() && is_due && has_room {
                self.expand(index, &position, rng);
            }
            let merits = self.merits(index, position.to_move(), CURIOSITY * count.ln_1p().sqrt());
            match merits.max_by(|(_, one), (_, other)| one.total_cmp(other)).filter(|_| known.is_none()) {
                Some((next, _)) => (index, position) = (next, advance(&position, self.nodes[next].line)),
                None => return (position, known),
            }
        }
    }

    fn back_up(&mut self, path: &Path, sample: &Sample) {
        let (mut lines, mut known) = (sample.lines, sample.outcome.filter(|_| sample.is_exact));
        for &[(parent, mover), (index, _)] in path.array_windows().rev() {
            let (node, points) = (&mut self.nodes[index], points(sample.outcome, mover));
            node.own.points += points;
            node.known = node.known.or(known);
            lines |= node.line;
            let replies = self.nodes[parent].replies.clone();
            for reply in self.nodes[replies].iter_mut().filter(|reply| lines.contains(reply.line)) {
                reply.shared.points += points;
                reply.shared.count += 1.0;
            }
            known = known.and_then(|_| self.outcome(parent, mover));
        }
        self.nodes[ROOT].known = self.nodes[ROOT].known.or(known);
    }

    /// A position's outcome, once one move is known to win or every move is known.
    fn outcome(&self, index: usize, mover: Player) -> Option<Outcome> {
        let has = |outcome| self.replies(index).iter().any(|reply| reply.known == outcome);
        [Some(Outcome::Win(mover)), None, Some(Outcome::Draw)]
            .into_iter()
            .find(|&outcome| has(outcome))
            .unwrap_or(Some(Outcome::Win(mover.opponent())))
    }
}
