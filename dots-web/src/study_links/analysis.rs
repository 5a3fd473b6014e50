//! The analysis board as a link.
//!
//! `position` is the game up to the position that is shown. If the board holds more than that, `moves` has every
//! line, with each variation in brackets after the line that it replaces: `f5g6(h7i8)j9`.

use dots_app::study::{AnalysisBoard, BoardAction, MoveToken};
use dots_engine::Game;

use super::{Seats, Studied};
use crate::fragment::Fragment;

/// The most characters of `moves`, which is some thousands of lines.
const LONGEST_MOVES: usize = 20_000;

/// The link to a board as it stands.
pub fn analysis_link(board: &AnalysisBoard, seats: &Seats) -> Fragment {
    let (game, tokens) = (board.game(), board.moves());
    let link = Fragment::default().with("position", &game);
    let word = |token: &MoveToken| match token {
        MoveToken::Line { line, .. } => line.to_string(),
        MoveToken::Open => "(".into(),
        MoveToken::Close => ")".into(),
    };
    let holds_more = tokens.len() > game.history().len();
    seats.add_to(if holds_more {
        link.with("moves", tokens.iter().map(word).collect::<String>())
    } else {
        link
    })
}

/// The board of a game that was read from a link, with the link's variations.
///
/// # Errors
/// With the cause, if the game has dice or the variations are not legal.
pub fn read_analysis(studied: &Studied, fragment: &Fragment) -> Result<AnalysisBoard, String> {
    let open = |game: &Game| AnalysisBoard::new(game, studied.info.clone()).map_err(|it| it.to_string());
    let plain = open(&studied.game)?;
    let Some(moves) = fragment.get("moves") else { return Ok(plain) };
    if moves.len() > LONGEST_MOVES {
        return Err(format!("its variations are longer than {LONGEST_MOVES} characters"));
    }
    let mut board = open(&Game::from(*studied.game.start()))?;
    add_moves(&mut board, moves).ok_or("its variations are not legal")?;
    board.act(BoardAction::Start);
    for line in studied.game.lines() {
        board.act(BoardAction::Draw(line));
    }
    Ok(board)
}

fn add_moves(board: &mut AnalysisBoard, moves: &str) -> Option<()> {
    let (mut rest, mut replaced) = (moves, Vec::new());
    while !rest.is_empty() {
        let digits = rest.get(1..)?.bytes().take_while(u8::is_ascii_digit).count();
        let (word, after) = rest.split_at(1 + digits);
        rest = after;
        match word {
            "(" => {
                replaced.push(board.node());
                board.act(BoardAction::Back).then_some(())?;
            }
            ")" => _ = board.act(BoardAction::Go(replaced.pop()?)),
            name => board.act(BoardAction::Draw(name.parse().ok()?)).then_some(())?,
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The link of the board that a link opens.
    fn reopened(link: &str) -> Result<String, String> {
        let fragment = Fragment::parse(link);
        let studied = Studied::read(&fragment, "position")?;
        let again = analysis_link(&read_analysis(&studied, &fragment)?, &studied.seats()).to_string();
        Ok(percent_encoding::percent_decode_str(&again).decode_utf8_lossy().into())
    }

    #[test]
    fn variations_and_the_place_among_them_come_back() {
        for link in [
            "#position=5x5 f5 g6",
            "#position=5x5&moves=f5g6&you=second",
            "#position=5x5 f5 k10 b11&moves=f5(b1)g6(k10a2(b11d11))(c2)h7",
            "#position=2x2 drawn=b1 turn=2 a2&moves=c2(a2)",
        ] {
            assert_eq!(reopened(link).as_deref(), Ok(link));
        }
    }

    #[test]
    fn faulty_variations_are_refused() {
        for moves in ["f5f5", "(f5)", "f5)", "é5", "f5 g6", "z99", &"f5(g6)".repeat(10_000)] {
            assert!(reopened(&format!("#position=5x5&moves={moves}")).unwrap_err().contains("variations"));
        }
    }
}
