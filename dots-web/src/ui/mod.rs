//! What the screens are made of. It runs only in a browser, and its views are Sycamore's.

#![allow(missing_docs, reason = "only this crate's own programs use it")]

pub mod board;
pub mod controls;
pub mod host;
pub mod notices;
pub mod prelude;
