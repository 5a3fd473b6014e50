//! Turns gradients into new weights: Muon (Jordan and others, 2024) for the matrices, and Adam for the rest.

use std::slice;

use bytemuck::{Pod, Zeroable};
use dots_solver::evaluation::training::{Matrix, Network, Vector, WIDTH, add_products};
use fearless_simd::{Level, dispatch};
use rand::{Rng, RngExt};

/// The peak learning rates.
const MATRIX_RATE: f32 = 0.006;
const BIAS_RATE: f32 = 0.006;
/// Each step shrinks a weight by this share of its learning rate.
const MATRIX_DECAY: f32 = 0.04;
const BIAS_DECAY: f32 = 0.01;
/// The share of the running mean that each step makes up.
const MEAN_RATE: f32 = 0.01;
const MOMENTUM: f32 = 0.9;
const SQUARES_MEMORY: f32 = 0.99;

/// The weights, and what the optimizer remembers about each.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Optimizer {
    pub network: Network,
    /// A running mean of the weights. It is steadier, so it makes the labels and is the result.
    pub mean: Network,
    momentum: Network,
    squares: Network,
}

impl Optimizer {
    pub fn new(network: &Network) -> Box<Self> {
        let mut optimizer = bytemuck::zeroed_box::<Self>();
        optimizer.network.weights_mut().copy_from_slice(network.weights());
        optimizer.mean.weights_mut().copy_from_slice(network.weights());
        optimizer
    }

    /// Takes one step. `pace`, from 0 to 1, scales the learning rates.
    pub fn step(&mut self, gradient: &mut Network, pace: f32) {
        // Nesterov's momentum. The tiny term keeps unused weights clear of subnormal numbers, which are slow.
        let memory = self.momentum.weights_mut().iter_mut().zip(self.squares.weights_mut());
        for (slope, (momentum, square)) in gradient.weights_mut().iter_mut().zip(memory) {
            *momentum = MOMENTUM * *momentum + (1.0 - MOMENTUM) * *slope + 1e-20;
            *square = SQUARES_MEMORY * *square + (1.0 - SQUARES_MEMORY) * *slope * *slope + 1e-10;
            *slope = MOMENTUM * *momentum + (1.0 - MOMENTUM) * *slope;
        }
        let (matrix_rate, bias_rate) = (pace * MATRIX_RATE, pace * BIAS_RATE);
        for (matrix, slopes) in matrices_mut(&mut self.network).iter_mut().zip(matrices_mut(gradient)) {
            for (row, direction) in matrix.iter_mut().zip(orthogonalized(slopes)) {
                *row = *row * (1.0 - matrix_rate * MATRIX_DECAY) + direction * -matrix_rate;
            }
        }
        let first_bias = size_of_val(&gradient.matrices) / size_of::<f32>();
        let slopes = gradient.weights().iter().zip(self.squares.weights());
        for (bias, (slope, square)) in self.network.weights_mut().iter_mut().zip(slopes).skip(first_bias) {
            *bias -= bias_rate * (slope / square.sqrt() + BIAS_DECAY * *bias);
        }
        for (mean, weight) in self.mean.weights_mut().iter_mut().zip(self.network.weights()) {
            *mean += MEAN_RATE * (weight - *mean);
        }
    }
}

/// The matrix with all its singular values brought near 1, by Muon's Newton–Schulz iteration.
fn orthogonalized(matrix: &Matrix) -> Matrix {
    const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];

    let norm = matrix.iter().flat_map(|row| row.0).map(|number| number * number).sum::<f32>().sqrt();
    let mut matrix = matrix.map(|row| row * (1.0 / (norm + 1e-12)));
    dispatch!(Level::new(), simd => for _ in 0..5 {
        let mut gram = [Vector::ZERO; WIDTH];
        add_products(simd, &mut gram, &matrix, &transposed(&matrix));
        let mut factor = gram.map(|row| row * COEFFICIENTS[1]);
        add_products(simd, &mut factor, &gram.map(|row| row * COEFFICIENTS[2]), &gram);
        let mut next = matrix.map(|row| row * COEFFICIENTS[0]);
        add_products(simd, &mut next, &factor, &matrix);
        matrix = next;
    });
    matrix
}

pub fn transposed(matrix: &Matrix) -> Matrix {
    std::array::from_fn(|row| Vector(std::array::from_fn(|column| matrix[column].0[row])))
}

pub fn matrices_mut(network: &mut Network) -> &mut [Matrix] {
    bytemuck::cast_slice_mut(slice::from_mut(&mut network.matrices))
}

/// Weights to start from. Each round and block at first changes its input only a little.
pub fn random_network(rng: &mut dyn Rng) -> Box<Network> {
    let mut network = bytemuck::zeroed_box::<Network>();
    network.weights_mut().fill_with(|| rng.random_range(-0.2..0.2));
    network.biases.gates.as_flattened_mut().fill(Vector([1.0; WIDTH]));
    let matrices = &mut network.matrices;
    let updates = matrices.rounds.iter_mut().map(|round| &mut round.update);
    for matrix in
        updates.chain(matrices.blocks.iter_mut().map(|[_, out_of]| out_of)).chain([&mut matrices.output])
    {
        *matrix = matrix.map(|row| row * 0.25);
    }
    network
}
