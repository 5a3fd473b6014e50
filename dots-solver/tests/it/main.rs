//! Tests through the public interface, one module for each topic.

mod bots;
mod checkpoint;
mod evaluation;
mod exact;
mod first_release;
mod known;
mod limits;
mod nimstring;
mod outside;
mod progress;
mod questions;
mod review;
mod rounds;
mod samples;
mod split;
mod ugi;

use dots_minimax as minimax;
