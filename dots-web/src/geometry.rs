//! Where things lie on a drawn board, and which line a finger means.

use dots_engine::{Line, Point, Size};

/// The side of a box. The style sheet uses the same unit.
pub const BOX: i32 = 100;
/// The space between the outer dots and the edge of the board.
pub const MARGIN: i32 = 40;

/// Within this distance of a box's middle, a tap means no line.
const MIDDLE: f64 = 19.0;
/// Within this distance of a dot, a stroke begins or ends on it.
const NEAR_DOT: f64 = 30.0;

/// Across and down from the top left corner of the board.
pub type BoardSpot = [f64; 2];

/// The width and height of a board.
pub fn extent(size: Size) -> [i32; 2] {
    [size.cols(), size.rows()].map(|boxes| i32::from(boxes) * BOX + 2 * MARGIN)
}

/// Where a dot, or the middle of a line or a box, is drawn.
pub fn place(point: Point, size: Size) -> [i32; 2] {
    [point.x, 2 * size.rows() - point.y].map(|steps| MARGIN + i32::from(steps) * BOX / 2)
}

/// The line whose diamond holds the spot: that between its two dots and the middles of the boxes beside it.
pub fn line_at(spot: BoardSpot, size: Size) -> Option<Line> {
    let on_board = spot.iter().zip(extent(size)).all(|(at, length)| (0.0..=f64::from(length)).contains(at));
    let in_a_middle = size.boxes().iter().any(|id| distance(spot, id.point(), size) < MIDDLE);
    let from_spot = |line: &Line| distance(spot, line.point(), size);
    let nearest = size.lines().iter().min_by(|one, other| from_spot(one).total_cmp(&from_spot(other)));
    nearest.filter(|_| on_board && !in_a_middle)
}

/// The line that a press means: that between two dots if it went from one to the other, as a pencil does, and
/// otherwise the line where it ended.
pub fn line_of_stroke(from: BoardSpot, to: BoardSpot, size: Size) -> Option<Line> {
    let joins = |one, other| distance(from, one, size) < NEAR_DOT && distance(to, other, size) < NEAR_DOT;
    let traced = size.lines().iter().find(|line| {
        let [one, other] = line.ends();
        joins(one, other) || joins(other, one)
    });
    traced.or_else(|| line_at(to, size))
}

fn distance([x, y]: BoardSpot, point: Point, size: Size) -> f64 {
    let [across, down] = place(point, size).map(f64::from);
    ((x - across).powi(2) + (y - down).powi(2)).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spot(point: Point, size: Size, [right, down]: BoardSpot) -> BoardSpot {
        let [x, y] = place(point, size).map(f64::from);
        [x + right, y + down]
    }

    #[test]
    fn the_whole_diamond_picks_its_line() {
        for size in Size::all() {
            for line in size.lines() {
                for [along, aside] in [[0.0, 0.0], [48.0, 0.0], [-48.0, 1.0], [0.0, 30.0], [24.0, -24.0]] {
                    let offset = if line.is_vertical() { [aside, along] } else { [along, aside] };
                    assert_eq!(line_at(spot(line.point(), size, offset), size), Some(line));
                }
            }
        }
    }

    #[test]
    fn the_middle_of_a_box_and_the_outside_pick_nothing() {
        let size = Size::default();
        assert!(size.boxes().iter().all(|id| line_at(spot(id.point(), size, [12.0, -9.0]), size).is_none()));
        assert_eq!(line_at([-1.0, 90.0], size), None);
    }

    #[test]
    fn a_stroke_from_dot_to_dot_draws_the_line_between_even_if_it_goes_too_far() {
        let (size, line) = (Size::default(), "f5".parse::<Line>().unwrap());
        let [left, right] = line.ends();
        let (from, to) = (spot(left, size, [-5.0, 10.0]), spot(right, size, [20.0, 3.0]));
        assert_eq!(line_of_stroke(from, to, size), Some(line));
        assert_eq!(line_of_stroke(to, from, size), Some(line));
        assert_eq!(line_of_stroke(to, to, size), "h5".parse().ok());
    }
}
