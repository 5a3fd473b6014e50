//! The file of weights: a header, then each weight as a little-endian 16-bit multiple of [`STEP`].
//!
//! `cargo xtask train` writes it.

use std::sync::LazyLock;

use super::network::Network;

const HEADER: &[u8] = b"dots evaluation, format 1\n";
const STEP: f32 = 1.0 / 2048.0;

impl Network {
    /// The network that is built into this library.
    pub fn embedded() -> &'static Self {
        static EMBEDDED: LazyLock<Box<Network>> = LazyLock::new(|| {
            Network::from_bytes(include_bytes!("weights.bin")).expect("the weights fit the network")
        });
        &EMBEDDED
    }

    /// The network in a file, if that has this format.
    pub fn from_bytes(bytes: &[u8]) -> Option<Box<Self>> {
        let mut network = bytemuck::zeroed_box::<Self>();
        let (weights, bytes) = (network.weights_mut(), bytes.strip_prefix(HEADER)?);
        let fits = bytes.len() == 2 * weights.len();
        for (weight, &bytes) in weights.iter_mut().zip(bytes.as_chunks().0) {
            *weight = STEP * f32::from(i16::from_le_bytes(bytes));
        }
        fits.then_some(network)
    }

    /// The file that holds this network.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.weights().iter().flat_map(|weight| ((weight / STEP).round() as i16).to_le_bytes());
        HEADER.iter().copied().chain(weights).collect()
    }

    /// Every weight, the matrices first.
    pub fn weights(&self) -> &[f32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    /// Every weight, for changing.
    pub fn weights_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}
