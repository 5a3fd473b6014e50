//! Vector pictures of boards: printable sheets, and diagrams of positions.
//!
//! [`Board`] draws every board onto a [`Canvas`], which [`Canvas::to_svg`] and [`pdf()`] write out.

mod board;
mod canvas;
mod diagram;
mod pdf;
mod pieces;
mod sheet;
mod svg;

pub use self::board::{BEST, Board, GREY, INK};
pub use self::canvas::{Align, Canvas, Colour, Shape, Spot, text_width};
pub use self::diagram::{analysis_svg, game_svg};
pub use self::pdf::pdf;
pub use self::pieces::pieces_svg;
pub use self::sheet::{POINTS_PER_MM, Paper, Sheet};
