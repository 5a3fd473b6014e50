//! A board with every piece that a game can put on it, so that a page can show any position by hiding the others.

use dots_engine::{Game, Player, Rules, Size};

use super::canvas::Canvas;
use super::diagram::frame;

/// The SVG of a board with its coordinates. The shapes of each piece carry its name as `data-piece`.
///
/// | Name | Piece |
/// |---|---|
/// | `f5` | A drawn line |
/// | `f5-1`, `f5-2` | That line as the last one, drawn by the first or the second player |
/// | `b2-1`, `b2-2` | A box with its owner |
/// | `b2-number` | With dice, the text for the box's number |
pub fn pieces_svg(size: Size, has_dice: bool) -> String {
    let (mut canvas, board) = frame(&Game::new(size, Rules::STANDARD), &[]);
    let mut names = vec![None; canvas.shapes.len()];
    let mut add = |name: Option<String>, draw: &dyn Fn(&mut Canvas)| {
        draw(&mut canvas);
        names.resize(canvas.shapes.len(), name);
    };
    for id in size.boxes() {
        if has_dice {
            add(None, &|canvas| board.draw_tile(canvas, id));
        }
        for owner in Player::BOTH {
            add(Some(format!("{id}-{}", owner.number())), &|canvas| {
                board.draw_box(canvas, id, owner, has_dice);
            });
        }
        if has_dice {
            add(Some(format!("{id}-number")), &|canvas| board.draw_number(canvas, id, 0));
        }
    }
    for line in size.lines() {
        add(Some(line.to_string()), &|canvas| board.draw_line(canvas, line, None));
        for drawer in Player::BOTH {
            add(Some(format!("{line}-{}", drawer.number())), &|canvas| {
                board.draw_line(canvas, line, Some(drawer));
            });
        }
    }
    board.draw_dots(&mut canvas);
    canvas.to_svg_with_pieces(&names)
}
