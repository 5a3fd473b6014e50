//! The screens beside the game.

pub mod help;
pub mod print;
pub mod record;
pub mod study;
