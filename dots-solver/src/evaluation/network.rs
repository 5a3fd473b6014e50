//! A graph network: joints pass messages along their strings, and each string then values its own cut.

use std::slice;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, Simd, dispatch};

use super::input::{AMOUNTS, COUNT_KINDS, Edge, FACE_KINDS, NetworkInput, STRING_KINDS};
use super::matrix::{Matrix, Vector, add_products};

/// How many strings away a joint can see, apart from what the sum over all joints tells it.
pub const ROUNDS: usize = 8;
/// How many residual blocks turn what a string knows into the value of its move.
pub const BLOCKS: usize = 2;
/// Scales the sum over all joints to about the size of one of them.
pub const POOLING: f32 = 1.0 / 16.0;

/// The weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Network {
    /// The weights that multiply.
    pub matrices: Matrices,
    /// The weights that are added.
    pub biases: Biases,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Matrices {
    pub rounds: [Round; ROUNDS],
    /// From each of a string's joints to its move.
    pub ends: Matrix,
    /// From the sum of all joints to every move.
    pub pooled: Matrix,
    /// Into each block's hidden layer, and out of it.
    pub blocks: [[Matrix; 2]; BLOCKS],
    pub output: Matrix,
}

/// The matrices of one round of messages.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Round {
    pub send: Matrix,
    /// These three lead to the hidden layer: from the joint, from its messages and from the sum of all joints.
    pub own: Matrix,
    pub received: Matrix,
    pub pooled: Matrix,
    /// From the hidden layer back to the joint.
    pub update: Matrix,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Biases {
    pub counts: [Vector; COUNT_KINDS],
    pub amounts: [Vector; AMOUNTS],
    /// What a string adds to its joints at the start, to its messages in each round, and to its move.
    pub start: EdgeBiases,
    pub messages: [EdgeBiases; ROUNDS],
    pub moves: EdgeBiases,
    /// How much of each number gets along each kind of string, in each round.
    pub gates: [[Vector; STRING_KINDS]; ROUNDS],
    pub rounds: [Vector; ROUNDS],
    pub blocks: [Vector; BLOCKS],
    pub output: Vector,
}

/// What each kind of string and of face stands for.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct EdgeBiases {
    /// By [`Edge::kind`].
    pub kinds: [Vector; STRING_KINDS],
    /// By [`Edge::faces`].
    pub faces: [Vector; FACE_KINDS],
}

impl EdgeBiases {
    /// The sum that stands for one string.
    #[inline(always)]
    pub fn of(&self, edge: &Edge) -> Vector {
        let [one, other] = edge.faces.map(usize::from);
        self.kinds[usize::from(edge.kind)] + self.faces[one] + self.faces[other]
    }
}

/// What one round worked out, with a vector for each joint. The last three have one more, for the ground.
#[derive(Clone, Default)]
pub struct RoundActivations {
    pub joints: Vec<Vector>,
    pub hidden: Vec<Vector>,
    pub own: Vec<Vector>,
    pub sent: Vec<Vector>,
    pub received: Vec<Vector>,
}

/// The room for running the network, and what the last run worked out.
#[derive(Clone)]
pub struct Activations {
    /// The vector instructions to use.
    pub level: Level,
    /// Either one for each round, or one that all rounds share.
    pub rounds: Vec<RoundActivations>,
    /// Each joint after the last round, and then the ground, which stands for the counts.
    pub joints: Vec<Vector>,
    ends: Vec<Vector>,
    /// Each move before each block, and after the last.
    pub moves: [Vec<Vector>; BLOCKS + 1],
    /// Each move in each block's hidden layer.
    pub hidden: [Vec<Vector>; BLOCKS],
    logits: Vec<Vector>,
}

impl Activations {
    /// Room that stays in the processor's nearest cache.
    pub fn new() -> Self {
        let (joints, ends, moves, hidden, logits) = Default::default();
        Self {
            level: Level::new(),
            rounds: vec![RoundActivations::default()],
            joints,
            ends,
            moves,
            hidden,
            logits,
        }
    }

    /// Room that keeps every round, as a gradient needs.
    pub fn for_training() -> Self {
        Self { rounds: vec![RoundActivations::default(); ROUNDS], ..Self::new() }
    }
}

impl Default for Activations {
    fn default() -> Self {
        Self::new()
    }
}

/// Makes `vectors` hold `count` copies of one.
#[inline(always)]
pub fn fill(vectors: &mut Vec<Vector>, count: usize, vector: Vector) -> &mut [Vector] {
    vectors.clear();
    vectors.extend(std::iter::repeat_n(vector, count));
    vectors
}

/// What a joint hears along a string, given what the far joint sent and its own state.
#[inline(always)]
pub fn message(sent: Vector, gate: Vector, bias: Vector, own: Vector) -> Vector {
    (sent * gate + bias + own).relu()
}

/// Applies [`Vector::relu`] to each vector.
#[inline(always)]
fn rectify(vectors: &mut [Vector]) {
    for vector in vectors {
        *vector = vector.relu();
    }
}

impl Network {
    /// The logits of each edge's move.
    pub fn run<'a>(&self, input: &NetworkInput, activations: &'a mut Activations) -> &'a [Vector] {
        dispatch!(activations.level, simd => {
            self.start(input, &mut activations.joints);
            for round in 0..ROUNDS {
                let room = round % activations.rounds.len();
                self.pass_messages(simd, round, input, &mut activations.joints, &mut activations.rounds[room]);
            }
            self.value_moves(simd, input, activations);
        });
        &activations.logits
    }

    #[inline(always)]
    fn start(&self, input: &NetworkInput, joints: &mut Vec<Vector>) {
        let mut whole = Vector::ZERO;
        for count in input.counts {
            whole += self.biases.counts[usize::from(count)];
        }
        for (&bias, amount) in self.biases.amounts.iter().zip(input.amounts) {
            whole += bias * amount;
        }
        let joints = fill(joints, input.joints + 1, whole);
        for edge in &input.edges {
            let bias = self.biases.start.of(edge);
            for end in edge.ends {
                joints[usize::from(end)] += bias;
            }
        }
        joints[input.joints] = whole;
    }

    #[inline(always)]
    fn pass_messages<S: Simd>(
        &self,
        simd: S,
        round: usize,
        input: &NetworkInput,
        joints: &mut [Vector],
        kept: &mut RoundActivations,
    ) {
        let (matrices, joints) = (&self.matrices.rounds[round], &mut joints[..input.joints]);
        joints[..].clone_into(&mut kept.joints);
        let sent = fill(&mut kept.sent, input.joints + 1, Vector::ZERO);
        add_products(simd, sent, joints, &matrices.send);
        let own = fill(&mut kept.own, input.joints + 1, Vector::ZERO);
        add_products(simd, own, joints, &matrices.own);

        let received = fill(&mut kept.received, input.joints + 1, Vector::ZERO);
        for edge in &input.edges {
            let (bias, [one, other]) = (self.biases.messages[round].of(edge), edge.ends.map(usize::from));
            let gate = self.biases.gates[round][usize::from(edge.kind)];
            received[one] += message(sent[other], gate, bias, own[one]);
            received[other] += message(sent[one], gate, bias, own[other]);
        }

        let mut shared = self.biases.rounds[round];
        add_products(simd, slice::from_mut(&mut shared), &[Vector::sum(joints) * POOLING], &matrices.pooled);
        let hidden = fill(&mut kept.hidden, input.joints, shared);
        for (hidden, &own) in hidden.iter_mut().zip(&*own) {
            *hidden += own;
        }
        add_products(simd, hidden, &received[..input.joints], &matrices.received);
        rectify(hidden);
        add_products(simd, joints, hidden, &matrices.update);
    }

    #[inline(always)]
    fn value_moves<S: Simd>(&self, simd: S, input: &NetworkInput, activations: &mut Activations) {
        let Activations { joints, ends, moves, hidden, logits, .. } = activations;
        let ends = fill(ends, input.joints + 1, Vector::ZERO);
        add_products(simd, ends, &joints[..input.joints], &self.matrices.ends);
        let mut shared = Vector::ZERO;
        add_products(
            simd,
            slice::from_mut(&mut shared),
            &[Vector::sum(joints) * POOLING],
            &self.matrices.pooled,
        );

        let count = input.edges.len();
        for (vector, edge) in fill(&mut moves[0], count, shared).iter_mut().zip(&input.edges) {
            let [one, other] = edge.ends.map(usize::from);
            *vector += ends[one] + ends[other] + self.biases.moves.of(edge);
        }
        for (block, [into, out_of]) in self.matrices.blocks.iter().enumerate() {
            let (before, after) = moves.split_at_mut(block + 1);
            let hidden = fill(&mut hidden[block], count, self.biases.blocks[block]);
            add_products(simd, hidden, &before[block], into);
            rectify(hidden);
            after[0].clone_from(&before[block]);
            add_products(simd, &mut after[0], hidden, out_of);
        }
        rectify(&mut moves[BLOCKS]);
        add_products(simd, fill(logits, count, self.biases.output), &moves[BLOCKS], &self.matrices.output);
    }
}
