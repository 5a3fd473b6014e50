//! The text that passes between engines and runners.

pub mod codingame;
pub mod reply;
pub use dots_solver::ugi;
