//! Tests through the public interface, one module for each topic.

mod analyze;
mod arena;
mod batch;
mod checkpoint;
mod convert;
mod engine;
#[cfg(target_os = "linux")]
mod faults;
mod flags;
mod help;
#[cfg(unix)]
mod manual;
#[cfg(unix)]
mod outputs;
mod play;
mod programs;
mod review;
mod rules;
mod screen;
mod sheet;
mod solve;
mod split;
mod support;
mod tournament;
