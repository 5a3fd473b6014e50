//! What the terminal and the page share: the game's controller, the record, reports with their wording, and pictures.
//!
//! Nothing here does I/O, starts a thread or reads a clock. A host does those, and draws from the data that it is given.

pub mod drawing;
pub mod help;
pub mod play;
pub mod record;
pub mod stored;
pub mod study;
pub mod text;
pub mod workbench;
