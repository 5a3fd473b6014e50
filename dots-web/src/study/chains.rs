//! The chains and loops of a position, drawn on its board.

use dots_app::study::{Overlay, OverlayChain};
use dots_engine::Player;
use dots_web::ui::board::Strand;
use dots_web::ui::prelude::*;

use crate::parts::key_to_marks;

pub fn strands(overlay: &Overlay) -> Vec<Strand> {
    overlay.chains.iter().map(strand).collect()
}

fn strand(chain: &OverlayChain) -> Strand {
    let links = chain.boxes.iter().flat_map(|id| {
        let open_sides = chain.lines.iter().filter(|&&line| id.sides().contains(line));
        open_sides.map(|line| [id.point(), line.point()])
    });
    Strand { links: links.collect(), class: chain.kind.replace(' ', "-") }
}

pub fn key() -> View {
    key_to_marks(&[
        ("long-chain", "", "Long chain"),
        ("short-chain", "", "Short chain"),
        ("loop", "", "Loop"),
    ])
}

/// What a player wants of the count of long chains, and whether they have control.
pub fn aim(overlay: &Overlay, player: Player) -> String {
    let Some(wants_even) = overlay.wants_even else { return String::new() };
    let parity = if wants_even == player { "even" } else { "odd" };
    match (overlay.control == Some(player), overlay.control_is_proven) {
        (false, _) => format!("wants {parity}"),
        (true, true) => format!("{parity} · control"),
        (true, false) => format!("{parity} · control?"),
    }
}
