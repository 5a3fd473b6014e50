//! What the benchmarks share.

pub mod parts;
