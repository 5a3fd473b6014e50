//! Dots and Boxes in a browser.
//!
//! The site is three WebAssembly programs, which `cargo xtask web` builds. `src/page` is the game and all that the
//! first visit waits for, `src/study` is loaded when one of its screens opens, and `src/worker` searches for both.
//! This library holds what they share. All of it but `ui` needs no browser, so `cargo test` covers it.

pub mod fragment;
pub mod geometry;
pub mod link;
pub mod on_board;
pub mod protocol;
pub mod shelf;
pub mod study_links;
#[cfg(feature = "browser")]
pub mod ui;
