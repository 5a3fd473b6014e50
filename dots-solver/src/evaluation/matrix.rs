//! The vectors and matrices of the network. Multiplying them takes nearly all of its time.

use std::array;
use std::ops::{Add, AddAssign, Mul};

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;

/// The numbers in a vector. They fill three AVX-512 registers.
pub const WIDTH: usize = 48;
/// A product is summed in tiles of this many rows and registers, which every instruction set has room for.
const TILE_ROWS: usize = 4;
const TILE_REGISTERS: usize = 3;

/// What the network knows about one joint or move.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Vector(pub [f32; WIDTH]);

/// One row for each input.
pub type Matrix = [Vector; WIDTH];

impl Vector {
    /// All zeros.
    pub const ZERO: Self = Self([0.0; WIDTH]);

    /// Combines each number with its partner in `other`.
    #[inline(always)]
    fn zip_with(mut self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for index in 0..WIDTH {
            self.0[index] = combine(self.0[index], other.0[index]);
        }
        self
    }

    /// The positive numbers, and zero for the others.
    #[inline(always)]
    pub fn relu(self) -> Self {
        self.where_positive(&self)
    }

    /// The numbers whose partners in `gate` are positive, and zero for the others.
    #[inline(always)]
    pub fn where_positive(self, gate: &Self) -> Self {
        self.zip_with(gate, |number, gate| if gate > 0.0 { number } else { 0.0 })
    }

    /// Adds the vectors up.
    #[inline(always)]
    pub fn sum(vectors: &[Self]) -> Self {
        let mut sum = Self::ZERO;
        for &vector in vectors {
            sum += vector;
        }
        sum
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip_with(&other, |one, other| one + other)
    }
}

impl AddAssign for Vector {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Vector {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip_with(&other, |one, other| one * other)
    }
}

impl Mul<f32> for Vector {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.zip_with(&self, |number, _| number * factor)
    }
}

/// Adds each input times the matrix to its sum.
pub fn add_products<S: Simd>(simd: S, sums: &mut [Vector], inputs: &[Vector], matrix: &Matrix) {
    #[inline(always)]
    fn rows<S: Simd, const ROWS: usize>(simd: S, sums: &mut [Vector], inputs: &[Vector], matrix: &Matrix) {
        let inputs = &inputs[..ROWS];
        add_tiles::<S, ROWS>(simd, sums, matrix, |row, term| inputs[row].0[term]);
    }

    simd.vectorize(
        #[inline(always)]
        || {
            for (sums, inputs) in sums.chunks_mut(TILE_ROWS).zip(inputs.chunks(TILE_ROWS)) {
                match inputs.len() {
                    1 => rows::<S, 1>(simd, sums, inputs, matrix),
                    2 => rows::<S, 2>(simd, sums, inputs, matrix),
                    3 => rows::<S, 3>(simd, sums, inputs, matrix),
                    _ => rows::<S, TILE_ROWS>(simd, sums, inputs, matrix),
                }
            }
        },
    );
}

/// Adds the outer product of each input and its output, which is how a matrix's gradient is summed.
pub fn add_outer_products<S: Simd>(simd: S, sums: &mut Matrix, inputs: &[Vector], outputs: &[Vector]) {
    simd.vectorize(
        #[inline(always)]
        || {
            for first in (0..WIDTH).step_by(TILE_ROWS) {
                let factor = |row: usize, term: usize| inputs[term].0[first..first + TILE_ROWS][row];
                add_tiles::<S, TILE_ROWS>(simd, &mut sums[first..], &outputs[..inputs.len()], factor);
            }
        },
    );
}

/// Adds every term, times `factor(row, term)`, to each of the first `ROWS` sums, which stay in registers meanwhile.
#[inline(always)]
fn add_tiles<S: Simd, const ROWS: usize>(
    simd: S,
    sums: &mut [Vector],
    terms: &[Vector],
    factor: impl Fn(usize, usize) -> f32,
) {
    let (sums, lanes) = (&mut sums[..ROWS], S::f32s::LEN);
    for tile in 0..WIDTH / (TILE_REGISTERS * lanes) {
        let columns: [_; TILE_REGISTERS] =
            array::from_fn(|register| (tile * TILE_REGISTERS + register) * lanes);
        let mut totals = [[S::f32s::splat(simd, 0.0); TILE_REGISTERS]; ROWS];
        for (index, term) in terms.iter().enumerate() {
            for (row, totals) in totals.iter_mut().enumerate() {
                let factor = S::f32s::splat(simd, factor(row, index));
                for (total, column) in totals.iter_mut().zip(columns) {
                    *total =
                        S::f32s::from_slice(simd, &term.0[column..column + lanes]).mul_add(factor, *total);
                }
            }
        }
        for (sum, totals) in sums.iter_mut().zip(totals) {
            for (total, column) in totals.into_iter().zip(columns) {
                let sum = &mut sum.0[column..column + lanes];
                (S::f32s::from_slice(simd, sum) + total).store_slice(sum);
            }
        }
    }
}
