//! Backpropagation through the network, step for step the reverse of `Network::run`.

use std::slice;

use dots_solver::evaluation::training::{
    Activations, BLOCKS, Edge, EdgeBiases, Matrix, Network, NetworkInput, POOLING, ROUNDS, Vector,
    add_outer_products, add_products, fill, message,
};
use fearless_simd::{Simd, dispatch};

use super::optimizer::{matrices_mut, transposed};

/// Sums the gradient of a batch. Its other vectors hold the gradient at each layer of the present sample.
pub struct Gradient {
    pub sum: Box<Network>,
    /// The network with every matrix transposed, which carries a gradient backwards.
    reverse: Box<Network>,
    joints: Vec<Vector>,
    sent: Vec<Vector>,
    received: Vec<Vector>,
    hidden: Vec<Vector>,
}

impl Gradient {
    pub fn new() -> Self {
        let [joints, sent, received, hidden] = Default::default();
        Self { sum: bytemuck::zeroed_box(), reverse: bytemuck::zeroed_box(), joints, sent, received, hidden }
    }

    /// Starts a batch for these weights.
    pub fn reset(&mut self, network: &Network) {
        self.sum.weights_mut().fill(0.0);
        self.reverse.weights_mut().copy_from_slice(network.weights());
        matrices_mut(&mut self.reverse).iter_mut().for_each(|matrix| *matrix = transposed(matrix));
    }

    /// Adds the sample that `run` holds. `errors` are the gradients at the logits of the moves in `edges`.
    pub fn add(&mut self, input: &NetworkInput, run: &Activations, edges: &[u8], errors: &[Vector]) {
        dispatch!(run.level, simd => {
            self.through_moves(simd, input, run, edges, errors);
            for round in (0..ROUNDS).rev() {
                self.through_round(simd, round, input, run);
            }
            self.through_start(input);
        });
    }

    #[inline(always)]
    fn through_moves<S: Simd>(
        &mut self,
        simd: S,
        input: &NetworkInput,
        run: &Activations,
        edges: &[u8],
        errors: &[Vector],
    ) {
        let (sum, reverse) = (&mut *self.sum, &self.reverse.matrices);
        let labelled =
            |layer: &[Vector]| edges.iter().map(|&edge| layer[usize::from(edge)]).collect::<Vec<_>>();

        sum.biases.output += Vector::sum(errors);
        let (moves, at_moves) =
            (labelled(&run.moves[BLOCKS]), fill(&mut self.received, edges.len(), Vector::ZERO));
        through_matrix(simd, &moves, errors, &reverse.output, &mut sum.matrices.output, at_moves);
        through_relu(at_moves, &moves);
        for block in (0..BLOCKS).rev() {
            let ([into, out_of], [at_into, at_out_of]) =
                (&reverse.blocks[block], &mut sum.matrices.blocks[block]);
            let (hidden, at_hidden) =
                (labelled(&run.hidden[block]), fill(&mut self.hidden, edges.len(), Vector::ZERO));
            through_matrix(simd, &hidden, at_moves, out_of, at_out_of, at_hidden);
            through_relu(at_hidden, &hidden);
            sum.biases.blocks[block] += Vector::sum(at_hidden);
            through_matrix(simd, &labelled(&run.moves[block]), at_hidden, into, at_into, at_moves);
        }

        let at_ends = fill(&mut self.sent, input.joints + 1, Vector::ZERO);
        for (&edge, &at_move) in edges.iter().zip(&*at_moves) {
            let edge = &input.edges[usize::from(edge)];
            add_to_biases(&mut sum.biases.moves, edge, at_move);
            for end in edge.ends {
                at_ends[usize::from(end)] += at_move;
            }
        }
        let at_joints = fill(&mut self.joints, input.joints + 1, Vector::ZERO);
        let joints = &run.joints[..input.joints];
        through_matrix(simd, joints, at_ends, &reverse.ends, &mut sum.matrices.ends, at_joints);
        through_pool(
            simd,
            &run.joints,
            Vector::sum(at_moves),
            &reverse.pooled,
            &mut sum.matrices.pooled,
            at_joints,
        );
    }

    #[inline(always)]
    fn through_round<S: Simd>(&mut self, simd: S, round: usize, input: &NetworkInput, run: &Activations) {
        let (sum, reverse) = (&mut self.sum.matrices.rounds[round], &self.reverse.matrices.rounds[round]);
        let (run, at_joints) = (&run.rounds[round], &mut self.joints[..input.joints]);

        let at_hidden = fill(&mut self.hidden, input.joints, Vector::ZERO);
        through_matrix(simd, &run.hidden, at_joints, &reverse.update, &mut sum.update, at_hidden);
        through_relu(at_hidden, &run.hidden);

        let at_shared = Vector::sum(at_hidden);
        self.sum.biases.rounds[round] += at_shared;
        through_pool(simd, &run.joints, at_shared, &reverse.pooled, &mut sum.pooled, at_joints);
        let at_received = fill(&mut self.received, input.joints + 1, Vector::ZERO);
        let received = &run.received[..input.joints];
        through_matrix(simd, received, at_hidden, &reverse.received, &mut sum.received, at_received);

        // A joint's own state goes both into the hidden layer and into its messages.
        self.hidden.push(Vector::ZERO);
        let (at_own, at_sent) = (&mut self.hidden, fill(&mut self.sent, input.joints + 1, Vector::ZERO));
        for edge in &input.edges {
            let (bias, [one, other]) =
                (self.reverse.biases.messages[round].of(edge), edge.ends.map(usize::from));
            let gate = self.reverse.biases.gates[round][usize::from(edge.kind)];
            let from_other =
                at_received[one].where_positive(&message(run.sent[other], gate, bias, run.own[one]));
            let from_one =
                at_received[other].where_positive(&message(run.sent[one], gate, bias, run.own[other]));
            at_sent[other] += from_other * gate;
            at_sent[one] += from_one * gate;
            at_own[one] += from_other;
            at_own[other] += from_one;
            self.sum.biases.gates[round][usize::from(edge.kind)] +=
                from_other * run.sent[other] + from_one * run.sent[one];
            add_to_biases(&mut self.sum.biases.messages[round], edge, from_one + from_other);
        }
        through_matrix(simd, &run.joints, at_sent, &reverse.send, &mut sum.send, at_joints);
        through_matrix(simd, &run.joints, at_own, &reverse.own, &mut sum.own, at_joints);
    }

    #[inline(always)]
    fn through_start(&mut self, input: &NetworkInput) {
        let (biases, at_whole) = (&mut self.sum.biases, Vector::sum(&self.joints));
        for count in input.counts {
            biases.counts[usize::from(count)] += at_whole;
        }
        for (bias, amount) in biases.amounts.iter_mut().zip(input.amounts) {
            *bias += at_whole * amount;
        }
        self.joints[input.joints] = Vector::ZERO;
        for edge in &input.edges {
            let [one, other] = edge.ends.map(usize::from);
            add_to_biases(&mut biases.start, edge, self.joints[one] + self.joints[other]);
        }
    }
}

/// Takes the gradient at a matrix's outputs to the matrix and to its inputs.
#[inline(always)]
fn through_matrix<S: Simd>(
    simd: S,
    inputs: &[Vector],
    at_outputs: &[Vector],
    reverse: &Matrix,
    at_matrix: &mut Matrix,
    at_inputs: &mut [Vector],
) {
    add_outer_products(simd, at_matrix, inputs, at_outputs);
    add_products(simd, at_inputs, &at_outputs[..inputs.len()], reverse);
}

/// The same for a matrix whose input is the sum of the joints.
#[inline(always)]
fn through_pool<S: Simd>(
    simd: S,
    joints: &[Vector],
    at_output: Vector,
    reverse: &Matrix,
    at_matrix: &mut Matrix,
    at_joints: &mut [Vector],
) {
    let (pooled, mut at_pooled) = (Vector::sum(joints) * POOLING, Vector::ZERO);
    through_matrix(simd, &[pooled], &[at_output], reverse, at_matrix, slice::from_mut(&mut at_pooled));
    for at_joint in at_joints {
        *at_joint += at_pooled * POOLING;
    }
}

#[inline(always)]
fn through_relu(gradients: &mut [Vector], outputs: &[Vector]) {
    for (gradient, output) in gradients.iter_mut().zip(outputs) {
        *gradient = gradient.where_positive(output);
    }
}

#[inline(always)]
fn add_to_biases(biases: &mut EdgeBiases, edge: &Edge, gradient: Vector) {
    biases.kinds[usize::from(edge.kind)] += gradient;
    for face in edge.faces {
        biases.faces[usize::from(face)] += gradient;
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::train::optimizer::random_network;

    #[test]
    fn the_gradient_matches_small_changes_of_the_weights() {
        const NUDGE: f32 = 2e-3;

        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut network = random_network(&mut rng);
        let input = NetworkInput::new(&"4x3 b7 d7 f7 h7 b5 d5 f5 h5 a2 d1".parse().unwrap());
        let edges: Vec<u8> = (0..input.edges.len() as u8).step_by(2).collect();
        let errors: Vec<_> =
            edges.iter().map(|_| Vector(std::array::from_fn(|_| rng.random_range(-1.0..1.0)))).collect();
        let (mut run, mut gradient) = (Activations::for_training(), Gradient::new());
        network.run(&input, &mut run);
        gradient.reset(&network);
        gradient.add(&input, &run, &edges, &errors);

        let mut loss = |network: &Network| {
            let logits = network.run(&input, &mut run);
            let products = edges.iter().zip(&errors).flat_map(|(&edge, error)| {
                logits[usize::from(edge)]
                    .0
                    .into_iter()
                    .zip(error.0)
                    .map(|(logit, error)| f64::from(logit * error))
            });
            products.sum::<f64>()
        };
        // The weights are checked in blocks of a matrix's size, each roughly along its own gradient.
        let block = size_of::<Matrix>() / size_of::<f32>();
        for (index, slopes) in gradient.sum.weights().chunks(block).enumerate() {
            let size = slopes.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
            let direction: Vec<f32> =
                slopes.iter().map(|slope| slope / size.max(1e-9) + rng.random_range(-0.02..0.02)).collect();
            let mut nudged = |step: f32| {
                let weights = &mut network.weights_mut()[index * block..];
                weights.iter_mut().zip(&direction).for_each(|(weight, along)| *weight += step * along);
                loss(&network)
            };
            let measured = (nudged(NUDGE) - nudged(-2.0 * NUDGE)) / f64::from(2.0 * NUDGE);
            nudged(NUDGE);
            let expected =
                f64::from(slopes.iter().zip(&direction).map(|(slope, along)| slope * along).sum::<f32>());
            assert!(
                (measured - expected).abs() < 0.03 * expected.abs() + 0.01,
                "block {index}: {measured} {expected}"
            );
        }
    }
}
