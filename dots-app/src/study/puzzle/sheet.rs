//! Puzzles to print, with their answers on pages of their own.

use super::Puzzle;
use crate::drawing::{Align, BEST, Board, Canvas, GREY, INK, POINTS_PER_MM, Paper, Spot};

const ACROSS: usize = 2;
const DOWN: usize = 3;
const MARGIN: f32 = 12.0 * POINTS_PER_MM;
/// The height of a page's title and instructions, and of the two rows above a board.
const CAPTION: f32 = 13.0 * POINTS_PER_MM;
const TEXT_SIZE: f32 = 10.0;

/// The pages of the puzzles, and then those of their answers, which have the same layout.
pub fn puzzle_sheet(puzzles: &[Puzzle], paper: Paper) -> impl Iterator<Item = Canvas> {
    let pages = move |with_answers| {
        let chunks = puzzles.chunks(ACROSS * DOWN).zip((1..).step_by(ACROSS * DOWN));
        chunks.map(move |(puzzles, first_number)| page(puzzles, first_number, paper, with_answers))
    };
    pages(false).chain(pages(true))
}

fn page(puzzles: &[Puzzle], first_number: usize, paper: Paper, with_answers: bool) -> Canvas {
    let [width, height] = paper.upright();
    let mut canvas = Canvas::new("Dots and Boxes puzzles".into(), [width, height]);
    let rows = match with_answers {
        false => [
            "Dots and Boxes puzzles",
            "In each, draw a line that wins for the player to move. The obvious line fails. The last line drawn is in colour.",
        ],
        true => ["Answers", "Each line that wins is marked with a ring."],
    };
    caption(&mut canvas, [MARGIN, MARGIN], rows.map(String::from), 1.4 * TEXT_SIZE);
    let panel = [(width - MARGIN) / ACROSS as f32, (height - MARGIN - CAPTION) / DOWN as f32];
    for (index, puzzle) in puzzles.iter().enumerate() {
        let left = MARGIN + (index % ACROSS) as f32 * panel[0];
        let top = MARGIN + CAPTION + (index / ACROSS) as f32 * panel[1];
        let (position, number) = (puzzle.position.position(), first_number + index);
        let (size, score, [first, second]) = (position.size(), position.score(), puzzle.final_score);
        let rows = match with_answers {
            false => [
                format!("{number}. {}", puzzle.task()),
                format!(
                    "A has {}, B has {}. Difficulty: {}.",
                    score.first,
                    score.second,
                    puzzle.difficulty.name()
                ),
            ],
            true => [
                format!("{number}. {}", puzzle.theme.title()),
                format!("With best play A gets {first}, B {second}."),
            ],
        };
        caption(&mut canvas, [left, top], rows, TEXT_SIZE);
        let room = [panel[0] - 2.0 * MARGIN, panel[1] - CAPTION - MARGIN];
        let side = (room[0] / f32::from(size.cols())).min(room[1] / f32::from(size.rows()));
        let board = Board { size, corner: [left + TEXT_SIZE / 2.0, top + 0.8 * CAPTION], side };
        board.draw(&mut canvas, &puzzle.position);
        for line in puzzle.solutions.iter().filter(|_| with_answers) {
            // The ring tells it from the drawn lines in a print without colour.
            canvas.stroke(line.ends().map(|end| board.spot(end)), 0.08 * side, BEST);
            canvas.disc(board.spot(line.point()), 0.2 * side, BEST);
            canvas.disc(board.spot(line.point()), 0.12 * side, [0xff; 3]);
        }
    }
    canvas
}

fn caption(canvas: &mut Canvas, [x, y]: Spot, [title, note]: [String; 2], title_size: f32) {
    canvas.text(title, [x, y], title_size, Align::Left, INK);
    canvas.text(note, [x, y + title_size + 0.4 * TEXT_SIZE], TEXT_SIZE, Align::Left, GREY);
}
