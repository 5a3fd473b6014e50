//! The game in a terminal: a [`Host`] for the shared controller, behind a full-screen front and a line-by-line one.

mod host;
pub mod plain;
mod runner;
mod save;
pub mod screen;
mod store;

pub use self::host::{Host, ReviewHost};
pub use self::store::Store;
