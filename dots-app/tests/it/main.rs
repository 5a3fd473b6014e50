//! The tests of the shared crate, in one binary.

mod help;
mod host;
mod play;
mod record;
mod study;
mod support;
