//! Tests through the public interface, one module for each topic.

mod chains;
mod dice;
mod formats;
mod games;
mod keys;
mod referee;
mod rules;
mod stored;
mod symmetries;
mod twin;
