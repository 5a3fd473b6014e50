//! Tests through the public interface, one module for each topic.

mod analyze;
mod arena;
mod batch;
mod checkpoint;
mod class;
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
mod puzzle;
mod report;
mod review;
mod rules;
mod saved_games;
mod screen;
mod sheet;
mod solve;
mod split;
mod support;
mod tournament;
mod verdicts;
mod workbench;
