//! The text that passes between engines and runners.

pub mod codingame;
pub mod reply;
pub mod ugi;
