//! A position as a figure for a paper or a post, with coordinates and a caption.

use dots_engine::{ChainKind, Game, Outcome, Player, Point, Position};
use dots_solver::Bounds;

use super::board::{BEST, Board, GREY, INK};
use super::canvas::{Align, Canvas, Colour, Spot, text_width};
use crate::study::{AnalysisReport, LineReport};
use crate::text;

const SIDE: f32 = 48.0;
const PADDING: f32 = 14.0;
/// From the outer dots to their coordinates, clear of a value on the outer edge.
const COORDINATE_GAP: f32 = 24.0;
const TEXT_SIZE: f32 = 10.0;
const ROW_HEIGHT: f32 = 15.0;
/// The room for a colour sample before a row of the caption.
const SAMPLE_WIDTH: f32 = 16.0;

const WHITE: Colour = [0xff; 3];

/// A row of the caption, with the colour that it explains.
type CaptionRow = (Option<Colour>, String);

/// The SVG of a game's present position. A bare position converts with `Game::from`.
pub fn game_svg(game: &Game) -> String {
    let (mut canvas, board) = frame(game, &state_rows(game));
    board.draw(&mut canvas, game);
    canvas.to_svg()
}

/// As [`game_svg`], with the chains and each line's value from an analysis of the present position.
pub fn analysis_svg(game: &Game, analysis: &AnalysisReport) -> String {
    let position = game.position();
    let (mut canvas, board) = frame(game, &[state_rows(game), analysis_rows(position, analysis)].concat());
    for chain in position.chains() {
        for id in chain.boxes {
            for line in id.sides() & chain.lines {
                canvas.stroke([id.point(), line.point()].map(|end| board.spot(end)), 9.0, band(chain.kind()));
            }
        }
    }
    board.draw(&mut canvas, game);
    for entry in &analysis.moves {
        let (fill, ink) = if analysis.is_best(entry) { (BEST, WHITE) } else { (WHITE, INK) };
        let (label, [x, y]) = (value_label(entry, position), board.spot(entry.line.point()));
        let reach = (text_width(&label, TEXT_SIZE) / 2.0 - 4.0).max(0.5);
        canvas.stroke([[x - reach, y], [x + reach, y]], 14.0, fill);
        canvas.text(label, [x, y], TEXT_SIZE, Align::Centre, ink);
    }
    canvas.to_svg()
}

/// A canvas with the coordinates and the caption, and the place that they leave for the board.
pub(super) fn frame(game: &Game, caption: &[CaptionRow]) -> (Canvas, Board) {
    let size = game.position().size();
    let board = Board { size, corner: [PADDING + COORDINATE_GAP, PADDING], side: SIDE };
    let [right, bottom] = board.spot(Point { x: 2 * size.cols(), y: 0 });
    let row_start =
        |index: usize| -> Spot { [PADDING, bottom + COORDINATE_GAP + ROW_HEIGHT * (index as f32 + 1.2)] };
    let indent = |row: &CaptionRow| row.0.map_or(0.0, |_| SAMPLE_WIDTH);
    let row_ends = caption.iter().map(|row| indent(row) + text_width(&row.1, TEXT_SIZE));
    let extent = [row_ends.fold(right + 6.0, f32::max) + PADDING, row_start(caption.len())[1]];

    let mut canvas = Canvas::new(game.position().to_string(), extent);
    for x in 0..=2 * size.cols() {
        let foot = Point { x, y: 0 };
        let spot = [board.spot(foot)[0], bottom + 0.8 * COORDINATE_GAP];
        canvas.text(foot.letter(), spot, TEXT_SIZE, Align::Centre, GREY);
    }
    for y in 0..=2 * size.rows() {
        canvas.text(y + 1, [PADDING, board.spot(Point { x: 0, y })[1]], TEXT_SIZE, Align::Centre, GREY);
    }
    for (index, row) in caption.iter().enumerate() {
        let [x, y] = row_start(index);
        if let Some(colour) = row.0 {
            canvas.disc([x + 5.0, y], 5.0, colour);
        }
        canvas.text(&row.1, [x + indent(row), y], TEXT_SIZE, Align::Left, INK);
    }
    (canvas, board)
}

fn state_rows(game: &Game) -> Vec<CaptionRow> {
    let position = game.position();
    let state = match position.outcome() {
        None => format!("{} to move", name(position.to_move())),
        Some(Outcome::Win(player)) => format!("{} wins", name(player)),
        Some(Outcome::Draw) => "A draw".into(),
    };
    let dice = game.dice().map(|dice| match game.pending_throw() {
        Some(throw) => format!("Dice {}; the throw makes {}", dice.kind(), dice.kind().result(throw)),
        None => format!("Dice {}", dice.kind()),
    });
    let rows = [
        Some(state),
        (!position.closed_boxes().is_empty()).then(|| format!("Score: {}", score(position.score().into()))),
        (!position.rules().extra_turn).then(|| "No extra turn".into()),
        dice,
    ];
    rows.into_iter().flatten().map(|text| (None, text)).collect()
}

fn analysis_rows(position: &Position, analysis: &AnalysisReport) -> Vec<CaptionRow> {
    if position.is_over() {
        return Vec::new();
    }
    let ending = |margin| score(position.final_score(margin).into());
    let Bounds { lower, upper } = analysis.solution.value.bounds();
    let verdict = match analysis.solution.value.value {
        Some(value) => format!("Best play ends {}", ending(value)),
        None => format!("Unsolved: from {} to {}", ending(lower), ending(upper)),
    };
    let mover = position.to_move().letter();
    let mut rows = vec![(None, verdict), (None, format!("Values: the margin to come for {mover}"))];
    if analysis.moves.iter().any(|entry| entry.chance.estimate().is_some()) {
        rows.push((None, format!("Percentages: estimated chances for {mover}, not proven")));
    }
    if analysis.moves.iter().any(|entry| analysis.is_best(entry)) {
        rows.push((Some(BEST), "Best line".into()));
    }
    for kind in [ChainKind::Long, ChainKind::Loop, ChainKind::Short] {
        let chains = position.chains().filter(|chain| chain.kind() == kind);
        let mut lengths: Vec<_> = chains.map(|chain| chain.length()).collect();
        lengths.sort_unstable();
        let lengths: Vec<_> = lengths.iter().rev().map(ToString::to_string).collect();
        let plural = if lengths.len() > 1 { "s" } else { "" };
        if !lengths.is_empty() {
            let mut label = format!("{kind}{plural} of {}", lengths.join(", "));
            label[..1].make_ascii_uppercase();
            rows.push((Some(band(kind)), label));
        }
    }
    rows
}

fn band(kind: ChainKind) -> Colour {
    match kind {
        ChainKind::Long => [0xa9, 0xdf, 0xc3],
        ChainKind::Loop => [0xd9, 0xc2, 0xf0],
        ChainKind::Short => [0xdd, 0xdd, 0xdd],
    }
}

fn name(player: Player) -> String {
    format!("{player} ({})", player.letter())
}

fn score([first, second]: [u8; 2]) -> String {
    format!("{} {first} – {} {second}", Player::First.letter(), Player::Second.letter())
}

/// A value, else an estimated chance, else a proven bound marked as one.
fn value_label(entry: &LineReport, position: &Position) -> String {
    let signed = |value| text::signed(value).replace('-', "−");
    let (bounds, trivial) = (entry.value.bounds(), Bounds::trivial(position));
    match bounds.exact() {
        Some(value) => signed(value),
        None if entry.chance.estimate().is_some() => entry.label(),
        None if bounds.upper < trivial.upper => format!("≤{}", signed(bounds.upper)),
        None if bounds.lower > trivial.lower => format!("≥{}", signed(bounds.lower)),
        None => "?".into(),
    }
}

#[cfg(test)]
mod tests {
    use dots_solver::{Limits, Solver};

    use super::*;

    fn analysed(text: &str, limits: &Limits) -> String {
        let game: Game = text.parse().unwrap();
        analysis_svg(
            &game,
            &AnalysisReport::new(&game, &Solver::new().analyze(game.position(), limits), None),
        )
    }

    fn count(svg: &str, text: &str) -> usize {
        svg.matches(&format!(">{text}</text>")).count()
    }

    #[test]
    fn a_diagram_shows_coordinates_owners_and_the_mover() {
        let svg = game_svg(&"2x1 b3 b1 a2 c2".parse().unwrap());
        for text in ["a", "e", "1", "3", "B", "Second player (B) to move", "Score: A 0 – B 1"] {
            assert_eq!(count(&svg, text), 1, "{text} in {svg}");
        }
        assert_eq!([count(&svg, "A"), count(&svg, "f")], [0, 0]);
        assert_eq!([svg.matches("<line").count(), svg.matches("<circle").count()], [4, 6]);
    }

    #[test]
    fn an_analysis_shows_chains_and_values() {
        let svg = analysed("3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1", &Limits::none());
        assert_eq!(count(&svg, "−2"), 8);
        assert_eq!([count(&svg, "Long chains of 3, 3"), count(&svg, "Best play ends A 4 – B 2")], [1, 1]);
    }

    #[test]
    fn an_unfinished_analysis_claims_no_value() {
        let svg = analysed("5x5", &Limits::none().with_nodes(0));
        assert_eq!([count(&svg, "?"), count(&svg, "Best line")], [60, 0]);
        assert!(svg.contains("Unsolved"));
    }
}
